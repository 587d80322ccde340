// Imports and symlinks follow what git takes for a rename.
import { expect, test } from "vitest";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { planFor } from "../../src/session/core.ts";
import { snapshotOf } from "../support/memory.ts";

const STYLE = { "docs/style.md": "Use litres.\n" };

/** The safety of the one fix, and what it leaves in its file. */
async function repairAfter(before, moves, similarity = 100) {
  const after = Object.fromEntries(Object.entries(before).map(([path, spec]) => [moves[path] ?? path, spec]));
  const pairs = Object.entries(moves);
  const snapshot = snapshotOf(after);
  const revision = {
    base: () => snapshotOf(before),
    paths: new Map(
      pairs.flatMap(([from, to]) => [
        [from, "deleted"],
        [to, "added"],
      ]),
    ),
    renames: () => new Map(pairs.map(([from, to]) => [from, { to, similarity }])),
  };
  const { drafts } = lintSnapshot(snapshot, { ...(await planFor()), revision });
  expect(drafts).toHaveLength(1);
  const [{ path, fix }] = drafts;
  return [fix?.safety, fix && snapshot.with(fix.changes).node(path).content.text];
}

test.each([
  ["CLAUDE.md", "@docs/style.md\n", "@docs/code.md\n"],
  ["CLAUDE.md", "See @./docs/style.md#units now\r\n", "See @./docs/code.md#units now\r\n"],
  [".claude/rules/a.md", "@../../docs/style.md\n", "@../../docs/code.md\n"],
  ["GEMINI.md", "@./docs/style.md\n", "@./docs/code.md\n"],
  [".github/copilot-instructions.md", "See @../docs/style.md.\n", "See @../docs/code.md.\n"],
  ["CLAUDE.md", { symlink: "./docs/style.md" }, "./docs/code.md"],
])("%s keeps the way it wrote %j", async (path, spec, fixed) => {
  expect(await repairAfter({ ...STYLE, [path]: spec }, { "docs/style.md": "docs/code.md" })).toEqual(["safe", fixed]);
});

test.each([["@docs/style.md"], [{ symlink: "docs/style.md" }]])("a doubtful rename of %j is unsafe", async (spec) => {
  const [safety] = await repairAfter({ ...STYLE, "CLAUDE.md": spec }, { "docs/style.md": "docs/code.md" }, 60);
  expect(safety).toBe("unsafe");
});

test("a new name is written as the agent needs it, or not at all", async () => {
  const moves = { "docs/style.md": "docs/our style.md" };
  expect(await repairAfter({ ...STYLE, "CLAUDE.md": "@docs/style.md" }, moves)).toEqual([
    "safe",
    "@docs/our\\ style.md",
  ]);
  expect(await repairAfter({ ...STYLE, "GEMINI.md": "@docs/style.md" }, moves)).toEqual([undefined, undefined]);
});

test.each([
  ["@../docs/style.md", "@../../docs/style.md"],
  [{ symlink: "../docs/style.md" }, "../../docs/style.md"],
])("%j is followed when the file that holds it moves", async (spec, fixed) => {
  const moves = { "web/CLAUDE.md": "apps/web/CLAUDE.md" };
  expect(await repairAfter({ ...STYLE, "web/CLAUDE.md": spec }, moves)).toEqual(["safe", fixed]);
});

test("a link follows a folder that has moved whole", async () => {
  const files = { "shared/a.md": "A.\n", ".claude/rules": { symlink: "../shared/" } };
  expect(await repairAfter(files, { "shared/a.md": "team/a.md" })).toEqual(["safe", "../team/"]);
});
