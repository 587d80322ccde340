// What there is to commit after init. A package manager writes files of its own, so git is asked before and after.
import { Disk, stampOf } from "../../git/disk.ts";
import type { Repository } from "../../git/repository.ts";
import { recordsOf } from "../../git/run-git.ts";
import { command, seenFrom } from "../../messages/command.ts";
import { FOLDER } from "./launcher.ts";
import type { Setup } from "./setup.ts";

/** What an install leaves, and nobody commits, even where no .gitignore says so. */
const INSTALLED = ["**/node_modules/**", "**/.yarn/install-state.gz", "**/.yarn/unplugged/**"];

/** Matches the part of a path inside our folder or Yarn's cache, so that `git add` can name the folder instead. */
const IN_ONE_FOLDER = new RegExp(`(?<=(?:^|/)(?:\\${FOLDER}|\\.yarn/cache))/.*`);

/** The files that differ from the index, each with a stamp that changes when it is written. */
export async function unstagedFiles(repository: Repository): Promise<Map<string, string>> {
  const excluded = INSTALLED.map((glob) => `:(glob,exclude)${glob}`);
  const output = await repository.git(["ls-files", "-z", "--modified", "--others", "--exclude-standard", ...excluded]);
  const disk = new Disk(repository);
  return new Map(recordsOf(output).map((path) => [path, stampOf(disk.stat(path))]));
}

/** The closing advice. Paths in its `git add` commands are relative to `start`. */
export async function whatToCommit(
  setup: Setup,
  before: ReadonlyMap<string, string>,
  start: string,
): Promise<string[]> {
  const { repository, phrases, written } = setup;
  const changed = [...(await unstagedFiles(repository))].filter(([path, stamp]) => before.get(path) !== stamp);
  const paths = new Set(changed.map(([path]) => path.replace(IN_ONE_FOLDER, "")));
  const literals = [...written].map((path) => `:(literal)${path}`);
  const listIgnored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...literals];
  const ignored = written.size ? recordsOf(await repository.git(listIgnored)) : [];
  // A folder that git ignores cannot be named without -f.
  for (const path of ignored) if (path.endsWith(".tgz")) paths.delete(path.replace(IN_ONE_FOLDER, ""));
  const lines = seenFrom({ root: "/", directory: `/${start}`, isInside: true }, () => [
    ...(paths.size ? [phrases.commit({ add: command("git add", ...[...paths].sort()) })] : []),
    ...(ignored.length ? [phrases.commitIgnored({ add: command("git add -f", ...ignored) })] : []),
  ]);
  return lines.length ? ["", ...lines] : [];
}
