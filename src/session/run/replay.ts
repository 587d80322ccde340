// Carries the index's fixes over to another version of the same files, without merging.
import { type FixJob, fixAll } from "../../engine/fix.ts";
import { type Draft, lintSnapshot } from "../../engine/lint.ts";
import { offer } from "../../engine/offer.ts";
import type { Fixable } from "../../engine/verdict.ts";
import { withCrlf } from "../../git/conversions.ts";
import { applyEdits } from "../../snapshot/change.ts";
import { foldName } from "../../snapshot/paths.ts";
import { type FileChange, type Node, newModeOf, type Snapshot } from "../../snapshot/snapshot.ts";

export interface IndexFix {
  /** The index before the fixes. */
  readonly snapshot: Snapshot;
  readonly changes: readonly FileChange[];
  readonly fixed: readonly Fixable[];
}

export interface Replay {
  readonly changes: readonly FileChange[];
  /** The files that still have a mistake that was fixed in the index. */
  readonly missed: readonly string[];
}

type VersionOf = (path: string) => Node | undefined;

/** A file that the fixes edit, in a version with other text. */
interface DifferingCopy {
  readonly path: string;
  readonly own: Node;
  readonly before: string;
  readonly after: string;
}

/**
 * The changes to make to `versionOf`'s files. One that differs from the index has the same findings fixed again:
 * a merge would conflict on adjacent lines, and a copy would lose the unstaged work.
 */
export async function replay(index: IndexFix, versionOf: VersionOf, job: FixJob): Promise<Replay> {
  const changes: FileChange[] = [];
  const missed: string[] = [];
  const copies: DifferingCopy[] = [];
  for (const change of index.changes) {
    const { path, from, before, after } = change;
    const own = versionOf(from);
    if (!before && (!own || changes.some((carried) => carried.from === path))) changes.push(change);
    if (!before || !own) continue;
    const carried = isInTheWay(change, versionOf) ? undefined : carry(change, before, own);
    if (carried) changes.push(carried);
    else if (!after) continue;
    else if (
      from === path &&
      own.kind === "file" &&
      before.kind === "file" &&
      own.content.isText &&
      !own.content.isTooLarge
    )
      copies.push({ path, own, before: before.content.text, after: after.content.text });
    else if (from !== path || !own.content.equals(after.content)) missed.push(from);
  }
  const again = await fixAgain(index, copies, job);
  return {
    changes: withModes(index, [...changes, ...again.changes], versionOf),
    missed: [...missed, ...again.missed],
  };
}

function isInTheWay({ path, from }: FileChange, versionOf: VersionOf): boolean {
  const other = from === path ? undefined : versionOf(path);
  // Where letter case does not count, a file is found under its new name too.
  return other !== undefined && !(foldName(from) === foldName(path) && versionOf(from)?.content.equals(other.content));
}

/** The same change applied to `own`. Undefined unless `own` equals `before`, apart from its line ends. */
function carry(change: FileChange, before: Node, own: Node): FileChange | undefined {
  const { after } = change;
  if (own.kind !== before.kind && own.kind !== "file") return undefined;
  if (own.content.equals(before.content)) return { ...change, before: own };
  if (!after || before.kind !== "file" || !own.content.equals(withCrlf(before.content))) return undefined;
  return { ...change, before: own, after: { ...after, content: withCrlf(after.content) } };
}

async function fixAgain(index: IndexFix, copies: readonly DifferingCopy[], job: FixJob): Promise<Replay> {
  if (!copies.length) return { changes: [], missed: [] };
  const ids = new Set(index.fixed.map(({ id }) => id));
  const wrongWords = new Map(copies.map(({ path, before, after }) => [path, new Set(wordsRemoved(before, after))]));
  // With other text around them, another rule may report the same wrong words.
  const isSameFinding = (draft: Draft): boolean =>
    ids.has(draft.id) || wordsRemovedBy(draft).some((word) => wrongWords.get(draft.path)?.has(word));

  const start = index.snapshot.withNodes(copies.map(({ path, own }) => [path, own]));
  const { evaluation, remaining } = await fixAll(await job.settle(() => lintSnapshot(start, job.plan)), {
    ...job,
    // This text is in no commit, so nothing could bring it back.
    allowsUnsafe: false,
    wants: () => true,
    select: ({ drafts }) => job.settle(() => drafts.filter(isSameFinding).map((draft) => offer(draft, job.plan, true))),
  });
  const end = evaluation.project.snapshot;
  const unfixed = index.fixed.filter(({ id, fix }) => !fix.partial && remaining.some((draft) => draft.id === id));
  const isStillWrong = ({ path, before, after }: DifferingCopy): boolean => {
    const [own, mended] = [end.node(path)?.content.text ?? "", after].map((text) => new Set(linesOf(text)));
    return (
      [...unfixed, ...remaining].some(({ fix }) =>
        fix?.changes.some((change) => change.kind === "edit" && change.path === path),
      ) || linesOf(before).some((line) => own?.has(line) && !mended?.has(line))
    );
  };
  return {
    changes: end.changesSince(start).filter(({ path, after }) => wrongWords.has(path) && after),
    missed: copies.filter(isStillWrong).map(({ path }) => path),
  };
}

function wordsRemovedBy({ path, fix, snapshot }: Draft): string[] {
  const edits = fix?.changes.flatMap((change) => (change.kind === "edit" && change.path === path ? change.edits : []));
  const text = edits?.length ? (snapshot.node(path)?.content.text ?? "") : "";
  return wordsRemoved(text, applyEdits(text, edits ?? []));
}

/** The words that occur less often in `after` than in `before`. */
function wordsRemoved(before: string, after: string): string[] {
  const counts = new Map<string, number>();
  for (const word of wordsOf(before)) counts.set(word, (counts.get(word) ?? 0) + 1);
  for (const word of wordsOf(after)) counts.set(word, (counts.get(word) ?? 0) - 1);
  return [...counts].flatMap(([word, count]) => (count > 0 ? [word] : []));
}

function wordsOf(text: string): string[] {
  return text.match(/[^\s,[\]]+/g) ?? [];
}

function linesOf(text: string): string[] {
  return text.match(/[^\r\n]+/g) ?? [];
}

/** The executable bit is carried over whatever the text, and only if a fix set it. */
function withModes(index: IndexFix, changes: readonly FileChange[], versionOf: VersionOf): FileChange[] {
  // A new file may stand where a renamed one was.
  const originOf = ({ from, before }: FileChange): string => (before ? from : `\0${from}`);
  const byOrigin = new Map(changes.map((change) => [originOf(change), change]));
  return index.changes.flatMap((change) => {
    const own = versionOf(change.from);
    const replayed = byOrigin.get(originOf(change)) ?? {
      path: change.from,
      from: change.from,
      before: own,
      after: own,
    };
    const { path, from, before, after } = replayed;
    if (!before || !after) return before || after ? [replayed] : [];
    const result = { ...replayed, after: { ...after, executable: newModeOf(change) ?? before.executable } };
    return from === path && before.content.equals(after.content) && newModeOf(result) === undefined ? [] : [result];
  });
}
