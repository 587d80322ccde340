import { expect, test } from "vitest";
import { runGit } from "../../src/git/run-git.ts";
import { Repo } from "../support/repo.ts";

const run = (args, options) => {
  const { directory } = Repo.create({ committed: { "a.md": "指示\n", "large.md": "x".repeat(1_000_000) } });
  return runGit(directory, args, options);
};

test("git is given its input, and gives what it prints", async () => {
  expect(String(await run(["cat-file", "--batch"], { input: "HEAD:a.md\n" }))).toMatch(/^\w+ blob 7\n指示\n\n$/);
});

test("git may print nothing", async () => {
  expect(await run(["ls-files", "--others"])).toHaveLength(0);
});

test("git is stopped once it has printed too much", async () => {
  const { length } = await run(["cat-file", "--batch"], { input: "HEAD:large.md\n".repeat(5), maxBytes: 1000 });
  expect(length).toBeGreaterThan(1000);
  expect(length).toBeLessThan(5_000_000);
});

test("git is quoted when it fails", async () => {
  await expect(run(["ls-tree", "gone"])).rejects.toThrow(/^git ls-tree failed: fatal: .*gone$/);
});
