// A report never lets something pass for fine that was not checked.
import { expect, test } from "vitest";
import { BRIDGED, CODER, subagentFile } from "../../rules/support/examples.ts";
import { wordClosing } from "../../src/messages/closing.ts";
import { ENGLISH } from "../../src/messages/language.ts";
import { github } from "../../src/reporters/github.ts";
import { json } from "../../src/reporters/json.ts";
import { markdown } from "../../src/reporters/markdown.ts";
import { openSessionAt } from "../../src/session/session.ts";
import { Repo } from "../support/repo.ts";

const SKILL = "---\nname: spray\ndescription: Sprays the trees.\n---\nSpray.\n";
const GUARD = { hooks: { Stop: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/tools/guard.sh' }] }] } };

const check = async (repo, options = {}) => (await openSessionAt({ cwd: repo.directory })).check(options, false);
const lastLine = async (repo, options) => wordClosing((await check(repo, options)).closing, ENGLISH);

const orchard = () =>
  Repo.create({
    staged: {
      ...BRIDGED,
      ".claude/settings.json": JSON.stringify(GUARD),
      "tools/guard.sh": { executable: "#!/bin/sh\nexit 0\n" },
      "notes/a.md": "Notes.\n",
      "fixtures/AGENTS.md": "A sample.\n",
      ".gitignore": "out/\n",
    },
    unstaged: { "out/AGENTS.md": "Built.\n" },
  });

test.for([
  [["AGENTS.md", ".claude", ".claude/settings.json", "tools/guard.sh", "."], {}, "paths"],
  [["notes/a.md", "AGENTS.md"], { "notes/a.md": "not-loaded" }, "other-paths"],
  [
    ["notes", "fixtures/AGENTS.md", "out/AGENTS.md"],
    { notes: "not-loaded", "fixtures/AGENTS.md": "excluded", "out/AGENTS.md": "git-ignored" },
    "nothing",
  ],
])("of %j, these are not checked: %j", async ([paths, causes, scope]) => {
  const { skippedPaths, closing } = await check(orchard(), { paths });
  expect(Object.fromEntries(skippedPaths.map(({ path, cause }) => [path, cause]))).toEqual(causes);
  expect(closing.scope).toBe(scope);
});

test("the hook names a path that no agent reads too, even in a commit that it would let through", async () => {
  const repo = orchard();
  repo.git("commit", "-qm", "orchard");
  repo.write({ "notes/a.md": "More notes.\n" }).git("add", "notes");
  const { skippedPaths } = await check(repo, { staged: true, paths: ["notes/a.md", "tools/guard.sh", "AGENTS.md"] });
  expect(skippedPaths).toEqual([{ path: "notes/a.md", cause: "not-loaded" }]);
  expect(repo.cli(["--staged", "notes/a.md"]).stdout).toContain("notes/a.md was not checked");
});

test("each format names a path that was not checked", async () => {
  const result = await check(orchard(), { paths: ["notes/a.md"] });
  const note = "notes/a.md was not checked: no agent in use loads it.";
  expect(github(result)).toBe(`::notice title=lint-instructions::${note}\n`);
  expect(markdown(result)).toMatch(/Nothing was checked\.\n\n.*a\.md.* was not checked/);
  expect(JSON.parse(json(result)).unchecked).toEqual([{ path: "notes/a.md", cause: "not-loaded" }]);
});

test("each count says for whom it holds", async () => {
  const repo = Repo.create({
    staged: { ...BRIDGED, [CODER]: subagentFile(""), ".claude/skills/spray/SKILL.md": SKILL },
  });
  expect(await lastLine(repo, { agents: ["claude-code", "opencode"] })).toContain(
    "1 subagent and 1 skill load in Claude Code. 1 skill loads in OpenCode.",
  );
});

test("a guide that is cut is not simply said to load", async () => {
  const repo = Repo.create({ staged: { ...BRIDGED, "AGENTS.md": "Prune the trees in winter.\n".repeat(1500) } });
  expect(await lastLine(repo, { rules: { "size-limit": "off" } })).toContain("Codex gets only part of it.");
});

test("a clean run names the agents' folders that it could not see", async () => {
  const repo = Repo.create({
    staged: { ...BRIDGED, ".gitignore": ".claude/agents/\n", ".claude/skills": { symlink: "../../skills" } },
    unstaged: { [CODER]: "No frontmatter.\n" },
  });
  expect((await check(repo, { rules: { "symlink-resolves": "off" } })).closing.unseen).toEqual([
    { path: ".claude/agents", cause: "git-ignored" },
    { path: ".claude/skills", cause: "outside" },
  ]);
});
