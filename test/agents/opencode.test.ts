import { expect, test } from "vitest";
import { GUIDE, modelOf } from "./others.ts";

const { loaded, later, skipped } = modelOf("opencode");

test("a package's AGENTS.md hides the root's CLAUDE.md", () => {
  const files = { "CLAUDE.md": GUIDE, "pkg/AGENTS.md": GUIDE };
  expect(skipped(files, { start: "pkg" })).toEqual({ "CLAUDE.md": "hidden by pkg/AGENTS.md" });
  expect(later(files)).toEqual(["pkg/AGENTS.md"]);
});

test("keeps walking up outside git", () => {
  const files = { "AGENTS.md": GUIDE, "pkg/AGENTS.md": GUIDE };
  expect(loaded(files, { start: "pkg", isGit: false })).toEqual(["pkg/AGENTS.md", "AGENTS.md"]);
});

test("a start directory's name is no pattern", () => {
  const files = { "opencode.json": '{ "instructions": ["*.txt", "../x", "~/y", ""] }', "[id]/a.txt": GUIDE };
  expect(loaded(files, { start: "[id]" })).toEqual(["[id]/a.txt"]);
});
