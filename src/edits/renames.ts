import type { Project, Rename } from "../model/project.ts";
import type { Fix } from "../model/report.ts";
import { nameOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** Git pairs files from 50%. Below this, what it takes for a rename may be another file that is much alike. */
const SURE_SIMILARITY = 90;

export interface Move {
  readonly to: string;
  /** Of a fix that follows it. */
  readonly safety: Fix["safety"];
}

export function moveOf(from: string, { to, similarity, isGuess }: Rename): Move {
  const isSure = !isGuess && (similarity >= SURE_SIMILARITY || nameOf(from) === nameOf(to));
  return { to, safety: isSure ? "safe" : "unsafe" };
}

/** Where the change has moved a file, or a whole folder. Git is asked only if the change took that path away. */
export function followRename({ snapshot, diff }: Project, path: string): Move | undefined {
  if (!diff || snapshot.resolve(path).kind !== "missing") return undefined;
  if (diff.paths.get(path) === "deleted") {
    const rename = diff.renames().get(path);
    return rename && moveOf(path, rename);
  }
  const files = filesToPair(diff.base.snapshot, path);
  return files.length ? folderMove(path, files, diff.renames()) : undefined;
}

/** Those of a folder's files for which git may find a rename. It pairs no empty file, such as a .gitkeep. */
export function filesToPair(base: Snapshot, folder: string): string[] {
  return base.resolve(folder).path === folder ? base.walk(folder).filter((file) => base.node(file)?.content.size) : [];
}

/** A folder has moved whole if each of its files went to the same place below one other folder. */
export function folderMove(
  folder: string,
  files: readonly string[],
  renames: ReadonlyMap<string, Rename>,
): Move | undefined {
  const targets = new Set(
    files.map((file) => {
      const [to, rest] = [renames.get(file)?.to, file.slice(folder.length)];
      return to?.endsWith(rest) ? to.slice(0, -rest.length) : undefined;
    }),
  );
  const [to] = targets;
  const isGuess = files.every((file) => renames.get(file)?.isGuess);
  return targets.size === 1 && to ? { to, safety: isGuess ? "unsafe" : "safe" } : undefined;
}
