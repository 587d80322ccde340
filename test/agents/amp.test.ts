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
