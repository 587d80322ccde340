import { expect, test } from "vitest";
import { GUIDE, modelOf, rule } from "./others.ts";

const { loaded, later, skipped, reports, fixed } = modelOf("cursor");
const at = (name) => `.cursor/rules/${name}`;

test("the frontmatter decides when a rule applies", () => {
  const files = {
    "AGENTS.md": GUIDE,
    "db/AGENTS.md": GUIDE,
    [at("always.mdc")]: rule("globs: *.py\nalwaysApply: true"),
    [at("deep/sql.mdc")]: rule("globs: **/*.ddl,**/*.sql\nalwaysApply: false"),
    [at("chosen.mdc")]: rule("description: Releases\nglobs:"),
    [at("manual.mdc")]: GUIDE,
    [at("plain.md")]: GUIDE,
  };
  expect(loaded(files)).toEqual(["AGENTS.md", at("always.mdc")]);
  expect(later(files)).toEqual([at("chosen.mdc"), at("deep/sql.mdc"), "db/AGENTS.md"]);
  expect(later(files, { read: "a.sql" })).toEqual([at("deep/sql.mdc")]);
  expect(Object.keys(skipped(files))).toEqual([at("manual.mdc"), at("plain.md")]);
});

test.each([
  ["paths: db/**", "globs: db/**"],
  ["description: SQL\napplyTo: **/*.sql", "description: SQL\nglobs: **/*.sql"],
  ["always_apply: true", "alwaysApply: true"],
])("scope: mends %j", (before, after) => {
  expect(fixed("rule-scope", { [at("a.mdc")]: rule(before) })).toEqual({ [at("a.mdc")]: rule(after) });
});

test("scope: renames a .md rule", () => {
  const moved = fixed("rule-scope", { [at("a.md")]: GUIDE }, { safety: "unsafe" });
  expect(moved).toEqual({ [at("a.md")]: null, [at("a.mdc")]: GUIDE });
});

test.each([
  { [at("a.mdc")]: rule("description: SQL\nglobs: **/*.sql,**/*.ddl\nalwaysApply: false") },
  { [at("a.mdc")]: rule("paths: db/**\nglobs: db/**") },
  { [at("a.mdc")]: GUIDE, [at("a.md")]: GUIDE, [at("README.md")]: GUIDE },
  { ".cursor/rules": { symlink: "../.claude/rules" }, ".claude/rules/a.md": GUIDE },
  { [`templates/${at("a.md")}`]: GUIDE },
])("scope: is quiet on %j", (files) => expect(reports("rule-scope", files)).toEqual([]));

test("legacy-location: moves .cursorrules only to a free place", () => {
  const moved = fixed("no-legacy-location", { ".cursorrules": GUIDE }, { safety: "unsafe" });
  expect(moved).toEqual({ ".cursorrules": null, "AGENTS.md": GUIDE });
  expect(reports("no-legacy-location", { ".cursorrules": GUIDE, "AGENTS.md": GUIDE })[0].fix).toBeUndefined();
});
