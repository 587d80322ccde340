// On macOS and Windows, a path that the user gives may exist under another spelling than git's.
import { expect, test } from "vitest";
import { withinPaths } from "../../src/session/run/scope.ts";
import { snapshotOf } from "../support/memory.ts";

const PATH = "ガイド/AGENTS.md";

test.each([
  ["decomposed", {}, "ガイド".normalize("NFD"), 1],
  ["in another case", {}, "ガイド/agents.md", 1],
  ["of another file, which differs only in case", { "ガイド/agents.md": "" }, "ガイド/agents.md", 0],
])("a path %s", (_, others, given, count) => {
  const issue = { path: PATH, snapshot: snapshotOf({ [PATH]: "", ...others }) };
  expect(withinPaths([issue], [given])).toHaveLength(count);
});
