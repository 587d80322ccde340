// Where new content waits until it is moved into place.
import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./repository.ts";
import { explainingFailure } from "./write-failure.ts";

/**
 * Lends a folder on the repository's file system, from which a rename is atomic. It lies in a `.git`, so that what
 * a killed run leaves behind cannot be committed: the repository's own, or else one made for the purpose.
 */
export async function withScratch<Result>(
  repository: Repository,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const gitDirectory = repository.isGit ? await repository.gitDirectory() : undefined;
  const isNear = gitDirectory !== undefined && statSync(gitDirectory).dev === statSync(repository.directory).dev;
  const top = explainingFailure("a temporary folder", "Nothing was changed.", () =>
    mkdtempSync(join(isNear ? gitDirectory : repository.directory, ".lint-instructions-")),
  );
  try {
    const folder = isNear ? top : join(top, ".git");
    mkdirSync(folder, { recursive: true });
    return await use(folder);
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
}
