// The conditions of each proof, through the real rules.
import { expect, test } from "vitest";
import { CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";
import { afterChange, lintChange } from "../support/change.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";

const TEXT = "Prune in winter, before the buds swell, and never in the rain.\n";
const group = (command, matcher) => [{ matcher, hooks: [{ type: "command", command }] }];
const fixesOf = (findings) => findings.map(({ fix }) => fix);

test.for([
  "tools: [glob, web_fetch]\n",
  "tools: [read, github/*]\n",
  "kind: local\ntools: [glob]\n",
  "target: vscode\ntools: [read, edit]\n",
  "mode: subagent\ntools: read, Bash\n",
])("beside another product's names, no safe fix replaces a tool: %j", async (fields) => {
  const files = { [CODER]: subagentFile(fields) };
  expect((await fixFiles(files)).changed).toEqual({});
  expect((await fixFiles(files, { unsafe: true })).changed[CODER]).toMatch(/Glob|Read/);
});

test("a key that no agent has shows no other product", async () => {
  const { changed } = await fixFiles({ [CODER]: subagentFile("team: pears\ntools: read\n") });
  expect(changed).toEqual({ [CODER]: subagentFile("team: pears\ntools: Read\n") });
});

test("beside another agent's event, a matcher gains a spelling and loses none", async () => {
  const hooks = { BeforeTool: group("true", "glob"), PreToolUse: group("true", "glob") };
  const { changed } = await fixFiles({
    ".claude-plugin/plugin.json": '{ "name": "kit" }',
    "hooks/hooks.json": JSON.stringify({ hooks }),
  });
  expect(changed["hooks/hooks.json"].match(/(?<="matcher":")[^"]+/g)).toEqual(["glob|Glob", "glob|Glob"]);
});

test.for([
  ["SessionStart", "cat AGENTS.md", "unsafe"],
  ["SessionStart", 'sh "$CLAUDE_PROJECT_DIR"/print.sh', "unsafe"],
  ["SessionStart", "git status", "safe"],
  ["Stop", "wc -l AGENTS.md", "safe"],
])("beside a %s hook that runs %s, the import is %s", async ([event, command, expected]) => {
  const findings = await lintFiles({
    "AGENTS.md": GUIDE,
    "CLAUDE.md": NOTES,
    "print.sh": "cat AGENTS.md\n",
    ".claude/settings.json": JSON.stringify({ hooks: { [event]: group(command) } }),
  });
  expect(fixesOf(findings)).toEqual([expected]);
});

test.for([
  ["docs/plan.md", "docs/next/plan.md", "safe"],
  ["docs/plan.md", "docs/archive/plan.md", "unsafe"],
  ["docs/plans/a.md", "docs/_archive/plans/a.md", "unsafe"],
  ["archive/plan.md", "docs/archive/plan.md", "safe"],
  ["tools/guard.sh", "tools/disabled/guard.sh", "unsafe"],
  ["config/app.local.json", "config/app.example.json", "unsafe"],
])("to follow %s to %s is %s", async ([from, to, expected]) => {
  const before = { "CLAUDE.md": `Write to \`${from}\`.\n`, [from]: TEXT };
  expect(fixesOf(await lintChange(before, { [from]: null, [to]: TEXT }))).toEqual([expected]);
});

test.for([
  ["db/schema.sql", "data/schema.sql"],
  ["bin/setup", "bin/bootstrap"],
])("an import of %s follows it to %s", async ([from, to]) => {
  const base = { "CLAUDE.md": `See @${from} first.\n`, [from]: TEXT };
  const { changed } = await fixFiles(afterChange(base, { [from]: null, [to]: TEXT }), { base });
  expect(changed).toEqual({ "CLAUDE.md": `See @${to} first.\n` });
  expect(await lintChange(base, { [from]: null })).toMatchObject([{ rule: "import-resolves" }]);
});

test.for([
  ["cat api/users.json | wc", "safe"],
  ['DATA="api/users.json" npm start', "safe"],
  ['open(root, "api/users.json")', "unsafe"],
  ['<a href="api/users.json">', "unsafe"],
  ['src="api/users.json"', "unsafe"],
  ["url: api/users.json", "unsafe"],
])("to follow a word of `%s` is %s", async ([code, expected]) => {
  const before = { "CLAUDE.md": `Use \`${code}\`.\n`, "api/users.json": TEXT };
  const findings = await lintChange(before, { "api/users.json": null, "public/api/users.json": TEXT });
  expect(fixesOf(findings)).toEqual([expected]);
});
