// A rule that the hook cannot see is no rule. So each one's examples go through real git, past the early exit.

import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { fix, lint } from "../../src/index.ts";
import { docsWithProse } from "../../src/reporters/rule-prose.ts";
import { lintFiles } from "../support/lint.ts";
import { Repo } from "../support/repo.ts";

// A version is raised once for a release, not in each commit.
const IN_HOOK = RULES.filter(({ name }) => name !== "plugin-version");

test.for(IN_HOOK)("the hook sees the commit that takes $name from good to bad", async ({ name, severity, docs }) => {
  const { good, bad, config = severity === "off" ? { rules: { [name]: "warn" } } : undefined } = docs;
  const setup = { "a.txt": "a\n", ...(config && { ".lint-instructionsrc.json": JSON.stringify(config) }) };
  const gone = Object.fromEntries(Object.keys(good).map((path) => [path, null]));
  const repo = Repo.create({ unstaged: { ...setup, ...good } });
  repo.git("add", "-A");
  repo.git("commit", "-qm", "good");
  repo.write(gone).write(bad).git("add", "-A");
  expect((await lint({ cwd: repo.directory, staged: true })).findings.map(({ rule }) => rule)).toContain(name);
});

test.for(RULES)("$name offers the kind of fix that it declares", async (rule) => {
  const { name, fixable } = rule;
  const docs = docsWithProse(rule);
  const findings = await lintFiles(docs.bad, { config: docs.config, base: docs.isAboutChange && docs.good });
  const offered = findings.flatMap(({ rule, fix }) => (rule === name && fix ? [fix] : []));
  const allowed = { safe: ["safe", "unsafe"], unsafe: ["unsafe"] }[fixable] ?? [];
  expect(allowed).toEqual(expect.arrayContaining(offered));
  expect(docs.fix === undefined || /^None/.test(docs.fix)).toBe(fixable === undefined);
});

const plugin = (triggers) => `export default [{ name: "team/a", severity: "error", docs: { summary: "A." }, ${triggers}
  *check() { yield { path: "a.txt", message: "Awake", related: [{ path: "src/deep/b.ts" }] }; } }];`;

test.for([
  ["", 1],
  ["triggers: {},", 0],
  ['triggers: { paths: ["LICENSE", "lib/**"] },', 0],
  ['triggers: { paths: ["src"] },', 1],
  ['triggers: { paths: ["**/*.ts"] },', 1],
  ['triggers: { paths: ["{lib,src}/*/b.?s"] },', 1],
  ['triggers: { paths: ["src/deep/[ab].ts"] },', 1],
])("a plugin's rule with %j reports %i times for a source file", async ([triggers, count]) => {
  const committed = { "a.txt": "a\n", "team.mjs": plugin(triggers), ".lint-instructionsrc": "plugins: [./team.mjs]\n" };
  const { directory: cwd } = Repo.create({ committed, staged: { "src/deep/b.ts": "b\n" } });
  expect((await lint({ cwd, staged: true })).findings).toHaveLength(count);
});

test("in the hook, a warning's fix is dropped if an error would follow from it", async () => {
  const repo = Repo.create({
    committed: { "AGENTS.md": "# Rules\n\n@docs\\a.md\n" },
    staged: { "GEMINI.md": "Be brief.\n" },
  });
  const { findings, fixed } = await fix({ cwd: repo.directory, staged: true, restage: true });
  expect([findings.map(({ rule, severity }) => `${severity} ${rule}`), fixed]).toEqual([["warn agents-md-loaded"], []]);
});

test.for([
  {
    change: "the manifest goes that made a guide payload",
    committed: { "AGENTS.md": "Use litres.\n", "GEMINI.md": "Prune.\n", "gemini-extension.json": "{}" },
    staged: { "gemini-extension.json": null },
    rule: "agents-md-loaded",
  },
  {
    change: "a file changes that a manifest names without ./",
    committed: {
      "kit/.claude-plugin/plugin.json": '{ "name": "kit", "commands": "tasks/ship.md" }',
      "kit/tasks/ship.md": "Ship.\n",
    },
    staged: { "kit/tasks/ship.md": "<<<<<<< HEAD\nShip.\n=======\nWait.\n>>>>>>> topic\n" },
    rule: "no-conflict-markers",
  },
  {
    change: "hooks are put in a file that Claude Code does not take them from",
    committed: { "CLAUDE.md": "Use litres.\n" },
    staged: { ".claude.json": '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] } }' },
    rule: "file-name",
  },
  {
    change: "VS Code is no longer told of a folder of rules",
    committed: {
      ".github/copilot-instructions.md": "Be brief.\n",
      ".github/ours/sql.instructions.md": "Use views.\n",
      ".vscode/settings.json": '{ "chat.instructionsFilesLocations": { ".github/ours": true } }',
    },
    staged: { ".vscode/settings.json": "{}" },
    rule: "rule-scope",
  },
  {
    change: "a file goes that a link names with an escape",
    committed: {
      "CLAUDE.md": "See [the cuts](notes/deep\\_cuts.md).\n",
      "notes/deep_cuts.md": "Cut.\n",
      "notes/b": "",
    },
    staged: { "notes/deep_cuts.md": null },
    rule: "no-stale-reference",
  },
  {
    change: "a file goes that a link names with percent signs",
    committed: { "CLAUDE.md": "See [the notes](docs/c%2B%2B.txt).\n", "docs/c++.txt": "C.\n", "docs/b": "" },
    staged: { "docs/c++.txt": null },
    rule: "no-stale-reference",
  },
  {
    change: "a guard that a subagent's frontmatter names gets CRLF",
    committed: {
      ".claude/agents/a.md":
        "---\nname: a\ndescription: A.\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ./tools/guard.sh\n---\nGo.\n",
      "tools/guard.sh": { executable: "#!/bin/sh\nexit 2\n" },
    },
    staged: { "tools/guard.sh": { executable: "#!/bin/sh\r\nexit 2\r\n" } },
    rule: "hook-runs",
  },
  {
    change: "a guard behind a symlink gets CRLF",
    committed: {
      ".claude/settings.json": JSON.stringify({
        hooks: { Stop: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/bin/guard' }] }] },
      }),
      "bin/guard": { symlink: "../tools/check.sh" },
      "tools/check.sh": { executable: "#!/bin/sh\nexit 2\n" },
    },
    staged: { "tools/check.sh": { executable: "#!/bin/sh\r\nexit 2\r\n" } },
    rule: "hook-runs",
  },
])("the hook wakes when $change", async ({ committed, staged, rule }) => {
  const { findings } = await lint({ cwd: Repo.create({ committed, staged }).directory, staged: true });
  expect(findings.map((finding) => finding.rule)).toContain(rule);
});
