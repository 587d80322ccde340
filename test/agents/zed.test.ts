import { expect, test } from "vitest";
import { GUIDE, modelOf } from "./others.ts";

const { loaded, skipped, reports } = modelOf("zed");

test("reads only the first file, and passes over a folder", () => {
  const files = { ".clinerules/a.md": GUIDE, "AGENTS.md": GUIDE, "CLAUDE.md": GUIDE, "a/AGENTS.md": GUIDE };
  expect(loaded(files)).toEqual(["AGENTS.md"]);
  expect(Object.keys(skipped(files))).toEqual(["CLAUDE.md", "a/AGENTS.md"]);
});

test.each([
  [".rules", ""],
  [".cursorrules", "Be brief."],
  [".github/copilot-instructions.md", "See AGENTS.md."],
])("agents-md: %s hides it", (path, text) => {
  expect(reports("agents-md-loaded", { "AGENTS.md": GUIDE, [path]: text })).toMatchObject([{ path }]);
});

test.each([{}, { ".rules": { symlink: "AGENTS.md" }, ".cursorrules": "Be brief." }, { ".rules": GUIDE }])(
  "agents-md: is quiet on %j",
  (files) => expect(reports("agents-md-loaded", { "AGENTS.md": GUIDE, ...files })).toEqual([]),
);
