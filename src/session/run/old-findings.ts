// Tells the findings that a change has brought from those that were there, in files that it may have edited or moved.

import { groupBy } from "../../collections.ts";
import type { Draft } from "../../engine/lint.ts";
import type { Revision } from "../../engine/plan.ts";
import { involvedIn } from "../../engine/verdict.ts";

/** The share of its lines that a moved file keeps. Git asks the same of a rename. */
const MIN_LIKENESS = 0.5;
/** The most added or deleted files that are compared to detect moves. Past this, a file moved without git counts as new. */
const MAX_FILES_PAIRED = 300;

export function withoutOld(drafts: readonly Draft[], old: readonly Draft[], revision: Revision): Draft[] {
  const moves = movesOf(drafts, old, revision);
  const pathNow = (path: string): string => moves.get(path) ?? path;
  // A subject may name a path too.
  const idNow = ({ id }: Draft): string => id.replace(/[^\0:]+/g, pathNow);
  const earlier = new Map(groupBy(old, idNow).map((alike) => [idNow(alike[0]), alike]));
  // A finding between two files is reported on the later name, which a rename can change.
  const between = new Set(old.map((draft) => placelessId(idNow(draft), involvedIn(draft).map(pathNow))));
  const textOf = ({ snapshot, path, span }: Draft): string | undefined =>
    span && snapshot.read(path)?.content.text.slice(span.start, span.end);

  return groupBy(drafts, ({ id }) => id).flatMap((alike) => {
    const before = earlier.get(alike[0].id);
    if (!before) return alike.filter((draft) => !between.has(placelessId(draft.id, involvedIn(draft))));
    if (alike.length <= before.length) return [];
    // Where a file has gained another finding with the same id, the text tells them apart.
    const texts = new Set(before.map(textOf));
    const unseen = alike.filter((draft) => !texts.has(textOf(draft)));
    return unseen.length ? unseen : alike.slice(before.length);
  });
}

function placelessId(id: string, paths: readonly string[]): string {
  const [rule, , ...subject] = id.split("\0");
  return JSON.stringify([rule, subject, [...new Set(paths)].sort()]);
}

/**
 * Maps old paths to new ones. After a plain `mv` git sees no rename, so files with findings are paired here by their lines.
 */
function movesOf(drafts: readonly Draft[], old: readonly Draft[], { paths, renames }: Revision): Map<string, string> {
  const moves = new Map([...renames()].map(([from, { to }]) => [from, to]));
  const taken = new Set([...moves].flat());
  const filesOf = (findings: readonly Draft[], status: string): { path: string; lines: Set<string> }[] =>
    [...new Set(findings.flatMap(involvedIn))]
      .filter((path) => paths.get(path) === status && !taken.has(path))
      .slice(0, MAX_FILES_PAIRED)
      .sort()
      .map((path) => ({ path, lines: new Set(findings[0]?.snapshot.node(path)?.content.text.match(/\S.*/g)) }));
  const added = filesOf(drafts, "added");
  const pairs = filesOf(old, "deleted").flatMap((from) =>
    added.map((to) => ({ from: from.path, to: to.path, likeness: likenessOf(from.lines, to.lines) })),
  );
  for (const { from, to, likeness } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness < MIN_LIKENESS || taken.has(from) || taken.has(to)) continue;
    moves.set(from, to);
    taken.add(from).add(to);
  }
  return moves;
}

function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((line) => b.has(line)).length / Math.max(a.size, b.size, 1);
}
