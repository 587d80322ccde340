import { describe, expect, test } from "vitest";
import { GUIDE, modelOf, rule } from "./others.ts";

const { later, reports, fixed } = modelOf("copilot");
const SQL = ".github/instructions/sql.instructions.md";
const OWN = ".github/copilot-instructions.md";

test("without a file to open, every scoped rule may arrive", () => {
  expect(later({ [SQL]: rule('applyTo: "db/**"'), "pkg/AGENTS.md": GUIDE })).toEqual([SQL, "pkg/AGENTS.md"]);
});

test("parentheses in a pattern are part of a folder's name", () => {
  expect(later({ [SQL]: rule('applyTo: "app/(shop)/**"') }, { read: "app/(shop)/a.ts" })).toEqual([SQL]);
});

describe("scope", () => {
  test.each([
    ["globs: **/*.sql", "applyTo: **/*.sql"],
    ['applyto: "db/**" # ours', 'applyTo: "db/**" # ours'],
    ["applyTo:\n  - **/*.sql\n  - **/*.{a,b}", 'applyTo: "**/*.sql,**/*.{a,b}"'],
    ['applyTo: "*.sql", "*.ddl"', 'applyTo: "*.sql,*.ddl"'],
    ["applyTo: [**/*.sql]", 'applyTo: "**/*.sql"'],
    ['applyTo: "db/*.sql, db"', 'applyTo: "db/*.sql, db/**"'],
    ['applyTo: ["/db/**", "lib/"]', 'applyTo: ["db/**", "lib/**"]'],
  ])("mends %j", (before, after) => {
    expect(fixed("rule-scope", { [SQL]: rule(before), "db/a.sql": "" })).toEqual({ [SQL]: rule(after) });
  });

  test("removes a blank line above the frontmatter", () => {
    expect(fixed("rule-scope", { [SQL]: `\n${rule("applyTo: db/**")}` })).toEqual({ [SQL]: rule("applyTo: db/**") });
  });

  test.each([".github/instructions/sql.md", ".github/instructions/sql-instructions.md", ".github/sql.instructions.md"])(
    "moves %s",
    (path) =>
      expect(fixed("rule-scope", { [path]: GUIDE }, { safety: "unsafe" })).toEqual({ [path]: null, [SQL]: GUIDE }),
  );

  test.each([
    { [SQL]: GUIDE },
    { [SQL]: rule("applyTo: **/*.sql, ./later/**, Makefile") },
    { [SQL]: rule('globs: "**"') },
    { [SQL]: rule("paths: db/**") },
    { ".github/instructions/README.md": GUIDE },
    { ".github/instructions/style.md": GUIDE, [OWN]: "Read instructions/style.md." },
  ])("is quiet: %j", (files) => expect(reports("rule-scope", files)).toEqual([]));
});

describe("import-resolves", () => {
  test("paths start in .github", () => {
    expect(fixed("import-resolves", { [OWN]: "See @docs/a.md.", "docs/a.md": GUIDE })).toEqual({
      [OWN]: "See @../docs/a.md.",
    });
  });

  test("a missing file", () => {
    expect(reports("import-resolves", { "AGENTS.md": "(@gone.md)" })).toMatchObject([{ text: "@gone.md" }]);
  });

  test.each([
    { "AGENTS.md": "@types/node, @alice, @/lib/a.md, me@example.md, @path/to/file.md, @~/a.md, @./src", "src/a": "" },
    { "AGENTS.md": "<!-- @old.md -->\n\n    @example.md\n" },
    { [OWN]: "@AGENTS.md", "AGENTS.md": GUIDE },
    { [OWN]: { symlink: "../AGENTS.md" }, "AGENTS.md": "@docs/a.md", "docs/a.md": GUIDE },
    { "GEMINI.md": "@gone.md", "CLAUDE.md": "@gone.md", "docs/agents.md": "@gone.md" },
  ])("is quiet: %j", (files) => expect(reports("import-resolves", files)).toEqual([]));
});
