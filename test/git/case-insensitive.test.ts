// A disk that ignores letter case, as on macOS and Windows. Linux has none to offer, so the lookup is played.
import { expect, test } from "vitest";
import { Disk } from "../../src/git/disk.ts";
import { readChanges, readIndex } from "../../src/git/entries.ts";
import { Repository } from "../../src/git/repository.ts";
import { IndexSource } from "../../src/git/tree-source.ts";
import { WorkingSource } from "../../src/git/working-source.ts";
import { Repo } from "../support/repo.ts";

class FoldingDisk extends Disk {
  stat(path) {
    return super.stat(path.toLowerCase());
  }
}

async function sourcesOf(files) {
  const repository = await Repository.open(Repo.create(files).directory);
  const disk = new FoldingDisk(repository);
  const checkout = { repository, disk, index: await readIndex(repository) };
  return {
    index: new IndexSource(checkout, await readChanges(repository, { staged: true })),
    working: await WorkingSource.open(repository, disk, { names: [], near: [] }),
  };
}

test("a tracked file changes only its case where the index is written too", async () => {
  const { index, working } = await sourcesOf({ staged: { "claude.md": "Notes.\n" } });
  const blockers = [index, index.readOnly(), working].map((source) => source.writeBlocker("CLAUDE.md", "create"));
  expect(blockers).toEqual([undefined, "case-only", "case-only"]);
});

test("an untracked one is renamed, but never overwritten", async () => {
  const { working } = await sourcesOf({ unstaged: { "claude.md": "Notes.\n" } });
  expect(working.writeBlocker("CLAUDE.md", "create")).toBeUndefined();
  expect(working.writeBlocker("CLAUDE.md", "create", "@AGENTS.md\n")).toBe("untracked");
});
