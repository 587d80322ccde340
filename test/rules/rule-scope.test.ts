import { expect, test } from "vitest";
import { agentCalled } from "../../src/engine/project.ts";
import { ROOT } from "../../src/snapshot/paths.ts";
import { snapshotOf } from "../../src/testing/memory.ts";
import { lintChange } from "../support/change.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { ruleCases } from "../support/rule-cases.ts";

const RULE = ".claude/rules/sql.md";
const scoped = (fields) => ({ [RULE]: `---\n${fields}\n---\nName every constraint.\n` });
const row = (fields, at, says, fixed) => ({
  files: scoped(fields),
  at: `${RULE}:${at}`,
  says,
  fixed: fixed && scoped(fixed),
});

const APART = "Be brief.\n<!-- lint-instructions-disable agents-md-imported -->\n";
const CURSOR = ".cursor/rules/sql.mdc";
const COPILOT = ".github/instructions/sql.instructions.md";
const link = (path) => ({ symlink: `../../${path}` });
const textOf = (fields) => scoped(fields)[RULE];
const importing = { [RULE]: `${textOf("paths: db/**")}@../../docs/sql.md\n`, "docs/sql.md": "Use views.\n" };

ruleCases("rule-scope", {
  silent: {
    "no frontmatter": { [RULE]: "Name every constraint.\n" },
    "forms that work": scoped('paths: ["db/**/*.{sql,ddl}", "!db/old.sql", "/docs/My Notes/**", "src/[ab].ts"]'),
    "everything, on purpose": scoped('paths: ["**"]'),
    "a Cursor rule that is always on": scoped('globs: "db/**"\nalwaysApply: true'),
    "an import that CLAUDE.md sends anyway": { ...importing, "CLAUDE.md": "@docs/sql.md\n" },
    "an import with a scope of its own": { ...importing, "docs/sql.md": textOf("paths: db/**") },
    "a collection of Copilot's rules": {
      ".github/copilot-instructions.md": "Be brief.\n",
      "instructions/sql.instructions.md": textOf("applyTo: db/**"),
    },
  },
  reports: {
    "a skill's paths": {
      files: { ".claude/skills/sql/SKILL.md": "---\ndescription: Writes SQL.\npaths: ./db/*.sql\n---\n" },
      at: ".claude/skills/sql/SKILL.md:3:8",
      says: /never offers this skill for/,
      fixed: { ".claude/skills/sql/SKILL.md": "---\ndescription: Writes SQL.\npaths: db/*.sql\n---\n" },
    },
    "a key that Cursor needs through a link": {
      files: { ...scoped("globs: db/**/*.sql # ours"), [CURSOR]: link(RULE) },
      at: `${RULE}:2:1`,
      says: /Add paths beside it/,
      fixed: scoped("globs: db/**/*.sql # ours\npaths: db/**/*.sql"),
    },
    "a key that Claude Code needs, in the file that Cursor links to": {
      files: { [RULE]: textOf('paths:\n  - "**/*.sql"\n  - db/**').replaceAll("\n", "\r\n"), [CURSOR]: link(RULE) },
      at: `${RULE}:2:1`,
      says: /Cursor.*Add globs/,
      fixed: { [RULE]: textOf('paths:\n  - "**/*.sql"\n  - db/**\nglobs: "**/*.sql,db/**"').replaceAll("\n", "\r\n") },
    },
    "a key that Copilot needs, in a folder that Claude Code links to": {
      files: { [COPILOT]: textOf("applyTo: db/**"), ".claude/rules": { symlink: "../.github/instructions" } },
      at: `${COPILOT}:2:1`,
      says: /Claude Code.*Add paths/,
      fixed: { [COPILOT]: textOf("applyTo: db/**\npaths: db/**") },
    },
    "a full-width colon in Cursor's rule": {
      files: { [CURSOR]: textOf("globs： *.sql") },
      at: `${CURSOR}:2:6`,
      says: /Cursor never.*U\+FF1A/,
      fixed: { [CURSOR]: textOf("globs: *.sql") },
    },
    "a full-width colon in Copilot's rule": {
      files: { [COPILOT]: textOf('applyTo："db/**"') },
      at: `${COPILOT}:2:8`,
      says: /Copilot.*every session.*U\+FF1A/,
      fixed: { [COPILOT]: textOf('applyTo: "db/**"') },
    },
    "an import in a scoped rule": { files: importing, at: `${RULE}:5:1`, says: /sends docs\/sql.md whatever/ },
    "an import of a scoped rule": {
      files: { ...scoped("paths: db/**"), "CLAUDE.md": `See @${RULE} too.\n` },
      at: "CLAUDE.md:1:5",
      says: /overrides its paths/,
    },
    "Copilot's rules in the wrong folder": {
      files: {
        ".github/copilot-instructions.md": "Be brief.\n",
        ".github/copilot/sql.instructions.md": "Use views.\n",
      },
      at: ".github/copilot/sql.instructions.md:1:1",
      says: /not in .github\/instructions/,
      unsafely: { ".github/copilot/sql.instructions.md": null, [COPILOT]: "Use views.\n" },
    },
    globs: row('globs: "db/**"', "2:1", /every session.*key globs/, 'paths: "db/**"'),
    "an unquoted item": row("paths:\n  - **/*.sql", "3:1", /every session.*not valid YAML/, 'paths:\n  - "**/*.sql"'),
    "two quoted strings": row('paths: "a/**", "b/**"', "2:1", /every session/, 'paths: ["a/**", "b/**"]'),
    "a blank line above": {
      files: { [RULE]: `\n${scoped("paths: db/**")[RULE]}` },
      at: `${RULE}:1:1`,
      says: /blank line/,
      fixed: scoped("paths: db/**"),
    },
    empty: row("paths: []", "2:1", /has no pattern/),
    "a leading dot": row('paths: ["./db/**"]', "2:10", /cannot match/, 'paths: ["db/**"]'),
    "an unquoted list": row("paths: [**/*.sql, db/**]", "2:8", /in quotes/, 'paths: ["**/*.sql", "db/**"]'),
    spaces: row("paths: a/** b/**", "2:8", /commas/),
    backslashes: row("paths: 'db\\*.sql'", "2:9", /with \//),
    "a route's brackets": row('paths: "app/[id]/**"', "2:9", /Brackets/),
    "only exclusions": row('paths: ["!db/**"]', "2:8", /only excludes/),
  },
});

test.for([
  [RULE, 'paths: ["api/**", "db/**/*.{sql,ddl}"]'],
  [CURSOR, "globs: api/**, db/**/*.{sql,ddl}"],
  [COPILOT, 'applyTo: "api/**, db/**/*.{sql,ddl}"'],
  [".devin/rules/sql.md", "trigger: glob\nglobs: api/**, db/**/*.{sql,ddl}"],
])("a pattern in %s that loses its last file", async ([path, fields]) => {
  const before = { [path]: textOf(fields), "db/a.sql": "A\n", "db/b.ddl": "B\n" };
  expect(await lintChange(before, { "db/a.sql": null })).toEqual([]);
  expect(await lintChange(before, { "db/a.sql": null, "db/b.ddl": null, ".gitignore": "db/\n" })).toEqual([]);
  expect(await lintChange(before, { "db/a.sql": null, "db/b.ddl": null, "sql/a.sql": "A\n" })).toMatchObject([
    { rule: "rule-scope", path, help: expect.stringContaining("db/a.sql is now sql/a.sql") },
  ]);
});

test.for([
  ["Amp imports the rule", 'globs: "db/**"', { "AGENTS.md": `See @${RULE}\n`, "CLAUDE.md": APART }],
  ["it holds another of Cursor's keys", 'globs: "db/**"\nalwaysApply: false', {}],
  ["a manifest names its folder", 'globs: "db/**"', { ".cursor-plugin/plugin.json": '{ "rules": ".claude/rules" }' }],
])("the key of another tool stays where %s", async ([, fields, others]) => {
  const { changed } = await fixFiles({ ...scoped(fields), ...others });
  expect(changed[RULE]).toContain('globs: "db/**"\npaths: db/**\n');
});

test.for([
  ["claude-code", RULE, 'paths: ["./src/**"]', "skipped"],
  ["claude-code", RULE, 'paths: ["!src/**"]', "skipped"],
  ["claude-code", RULE, 'paths: ["./src/**", "lib/**"]', "later"],
  ["copilot", COPILOT, 'applyTo: "/src/**"', "skipped"],
  ["copilot", COPILOT, 'applyTo: "/src/**,lib/**"', "later"],
])("for %s, %s with %s is %s", async ([id, path, fields, status]) => {
  const files = agentCalled(id).load(snapshotOf({ [path]: textOf(fields) }, {}), { start: ROOT });
  expect(files).toMatchObject([{ path, status }]);
});

test.for([
  ['"./src/**"', "safe"],
  ["./**/*.sql", "safe"],
  ['"./*.sql"', "unsafe"],
])("to drop the dot of %s is %s, since Copilot reads the rule too and takes no leading slash", async ([paths, fix]) => {
  expect(await lintFiles(scoped(`paths: ${paths}`))).toMatchObject([{ fix }]);
});

test("of two fixes that cannot both be made, only one is called safe", async () => {
  const files = { ...scoped('globs: "db/**"'), "AGENTS.md": `See @${RULE}\n` };
  const promised = (await lintFiles(files)).filter(({ fix }) => fix === "safe");
  expect((await fixFiles(files)).fixed.map(({ rule }) => rule)).toEqual(promised.map(({ rule }) => rule));
});
