import { describe, expect, test } from "vitest";
import { runGit } from "../../src/git/run-git.ts";
import { Repo } from "../support/repo.ts";

describe.each([true, false])("git, with blocks: %s", (blocks) => {
  const run = (args, options = {}) => {
    const { directory } = Repo.create({ committed: { "a.md": "指示\n", "large.md": "x".repeat(1_000_000) } });
    return runGit(directory, args, { ...options, blocks });
  };

  test("is given its input, and gives what it prints", async () => {
    expect(String(await run(["cat-file", "--batch"], { input: "HEAD:a.md\n" }))).toMatch(/^\w+ blob 7\n指示\n\n$/);
  });

  test("may print nothing", async () => {
    expect(await run(["ls-files", "--others"])).toHaveLength(0);
  });

  test("is stopped once it has printed too much", async () => {
    const { length } = await run(["cat-file", "--batch"], { input: "HEAD:large.md\n".repeat(5), maxBytes: 1000 });
    expect([length > 1000, length < 5_000_000]).toEqual([true, true]);
  });

  test("is quoted when it fails", async () => {
    await expect(run(["ls-tree", "gone"])).rejects.toThrow(/^git ls-tree failed: fatal: .*gone$/);
  });
});
