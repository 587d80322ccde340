import { expect, test } from "vitest";
import { GUIDE, modelOf, rule } from "./others.ts";

const { loaded, later, skipped, reports, fixed } = modelOf("amp");

test("each directory gives one file", () => {
  const files = { "AGENTS.md": GUIDE, "AGENT.md": GUIDE, "a/CLAUDE.md": GUIDE, "a/b/AGENT.md": GUIDE };
  expect(loaded(files, { start: "a" })).toEqual(["AGENTS.md", "a/CLAUDE.md"]);
  expect(later(files, { start: "a" })).toEqual(["a/b/AGENT.md"]);
  expect(skipped(files)).toEqual({ "AGENT.md": "hidden by AGENTS.md" });
});

test("mentions take globs, and a mentioned file may wait for a match", () => {
  const files = {
    "AGENTS.md": "See @docs/*.md.\n```\n@other.md\n```",
    "other.md": GUIDE,
    "docs/all.md": GUIDE,
    "docs/sql.md": rule("globs:\n  - '*.sql'"),
    "docs/src.md": rule("globs: ['../src/**']"),
  };
  expect(loaded(files)).toEqual(["AGENTS.md", "docs/all.md"]);
  expect(later(files, { read: "lib/src/a.sql" })).toEqual(["docs/sql.md"]);
  expect(later(files, { read: "src/a.ts" })).toEqual(["docs/src.md"]);
});

test("legacy-location: a symlink may stay", () => {
  const moved = fixed("no-legacy-location", { "AGENT.md": GUIDE }, { safety: "unsafe" });
  expect(moved).toEqual({ "AGENT.md": null, "AGENTS.md": GUIDE });
  expect(reports("no-legacy-location", { "AGENT.md": { symlink: "AGENTS.md" }, "AGENTS.md": GUIDE })).toEqual([]);
});

test("mentions are followed to any depth, each from its own file", () => {
  const chain = Array.from({ length: 12_000 }, (_, hop) => [`docs/${hop}.md`, `@${hop + 1}.md`]);
  expect(loaded({ "AGENTS.md": "@docs/0.md", ...Object.fromEntries(chain) })).toHaveLength(12_001);
});

test.each([
  ["@**/a.md", []],
  ["@docs/**/A.md", ["docs/a.md"]],
  ["@docs/a.mdを参照", ["docs/a.md"]],
  ["Text.\n\n    @docs/a.md\n\n<code>@docs/a.md</code>", []],
])("%j brings %j", (text, brought) => {
  expect(loaded({ "AGENTS.md": text, "docs/a.md": GUIDE })).toEqual(["AGENTS.md", ...brought]);
});

test("globs hold back AGENTS.md too, unless they are not YAML", () => {
  expect(later({ "AGENTS.md": rule("globs: ['*.ts']") })).toEqual(["AGENTS.md"]);
  expect(loaded({ "AGENTS.md": rule("globs: **/*.ts") })).toEqual(["AGENTS.md"]);
});

test("too many patterns leave the file unchecked, and say so", () => {
  expect(reports("size-limit", { "AGENTS.md": "@docs/*.md ".repeat(200) })).toEqual([]);
  expect(reports("size-limit", { "AGENTS.md": "@docs/*.md ".repeat(201) })).toMatchObject([{ path: "AGENTS.md" }]);
});
