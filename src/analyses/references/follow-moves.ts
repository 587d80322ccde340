// The edits that keep paths working when a fix moves a file or a folder.

import { edit, replace } from "../../edits/fixes.ts";
import { isProse } from "../../loading/names.ts";
import type { Project } from "../../model/project.ts";
import type { Change, Edit } from "../../snapshot/change.ts";
import { chainTo, childOf, isWithin, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { rewrite, targetOf } from "./paths.ts";
import { referencesIn } from "./references.ts";

/** Updates the agents' files, the READMEs above the old place, and the links inside whatever is moved. */
export function followMove({ snapshot, files }: Project, from: string, to: string): Change[] {
  const moved = [from, ...snapshot.walk(from)];
  const readmes = chainTo(parentOf(from)).map((folder) => childOf(folder, "README.md"));
  const namers = files.filter(({ content }) => content.text.includes(nameOf(from))).map(({ path }) => path);
  const newPlaceOf = (path: string): string => (isWithin(path, from) ? to + path.slice(from.length) : path);
  return [...new Set([...moved, ...readmes, ...namers])].flatMap((path) => {
    const file = isProse({ path }) ? snapshot.read(path) : undefined;
    const edits = file?.path === path ? editsIn(snapshot, file, newPlaceOf) : [];
    return edits.length ? edit(path, ...edits) : [];
  });
}

function editsIn(snapshot: Snapshot, { path, content }: TextFile, newPlaceOf: (path: string) => string): Edit[] {
  const edits = new Map<number, Edit>();
  for (const reference of referencesIn(content)) {
    if (reference.kind === "command") continue;
    // A path is read from its file's folder if it leads somewhere from there, and else from the root.
    const base = [parentOf(path), ROOT].find((each) => snapshot.resolve(targetOf(reference, each)).kind !== "missing");
    if (base === undefined) continue;
    const target = newPlaceOf(targetOf(reference, base));
    // A path in code that works from the root goes on doing so, wherever its file is.
    const isInCode = reference.kind === "span" || reference.kind === "word";
    const movesAlong = base === parentOf(path) && !(isInCode && base === ROOT);
    const newBase = movesAlong ? parentOf(newPlaceOf(path)) : ROOT;
    const text = targetOf(reference, newBase) === target ? undefined : rewrite(reference, newBase, target);
    if (text !== undefined) edits.set(reference.span.start, replace(reference.span, text));
  }
  return [...edits.values()];
}
