// Carries the index's fixes over to another version of the same files, without merging.
import { type FixJob, fixAll } from "../engine/fix.ts";
import { lintSnapshot } from "../engine/lint.ts";
import { offer } from "../engine/offer.ts";
import type { Fixable } from "../engine/verdict.ts";
import { Content } from "../snapshot/content.ts";
import { foldName } from "../snapshot/paths.ts";
import { type FileChange, type Node, newModeOf, type Snapshot } from "../snapshot/snapshot.ts";

export interface IndexFix {
  /** The index before the fixes. */
  readonly snapshot: Snapshot;
  readonly changes: readonly FileChange[];
  readonly fixed: readonly Fixable[];
}

type VersionOf = (path: string) => Node | undefined;

/**
 * The changes to make to `versionOf`'s files. One that differs from the index has the same findings fixed afresh:
 * a merge would conflict on adjacent lines, and a copy would lose the unstaged work.
 */
export async function replay(index: IndexFix, versionOf: VersionOf, job: FixJob): Promise<FileChange[]> {
  const texts = new Map((await replayTexts(index, versionOf, job)).map((change) => [change.from, change]));
  return index.changes.flatMap((change) => {
    const own = versionOf(change.from);
    const replayed = texts.get(change.from) ?? { path: change.from, from: change.from, before: own, after: own };
    const { path, from, before, after } = replayed;
    if (!before || !after) return before || after ? [replayed] : [];
    // The executable bit is carried over whatever the text, and only if a fix set it.
    const result = { ...replayed, after: { ...after, executable: newModeOf(change) ?? before.executable } };
    return from === path && before.content.equals(after.content) && newModeOf(result) === undefined ? [] : [result];
  });
}

async function replayTexts(index: IndexFix, versionOf: VersionOf, job: FixJob): Promise<FileChange[]> {
  const carried: FileChange[] = [];
  const differing = new Map<string, Node>();
  for (const change of index.changes) {
    const { path, from, before, after } = change;
    const own = versionOf(from);
    const inTheWay = from === path ? undefined : versionOf(path);
    // Where letter case does not count, a file is found under its new name too.
    if (inTheWay && !(own && foldName(from) === foldName(path) && inTheWay.content.equals(own.content))) continue;
    if (!before || !own) {
      if (!before && !own) carried.push(change);
    } else if (own.content.equals(before.content)) {
      if (own.kind === before.kind || own.kind === "file") carried.push({ ...change, before: own });
    } else if (after && own.kind === "file" && before.kind === "file") {
      const isCrlfCheckout = own.content.equals(withCrlf(before.content));
      if (isCrlfCheckout)
        carried.push({ ...change, before: own, after: { ...after, content: withCrlf(after.content) } });
      else if (from === path) differing.set(path, own);
    }
  }
  if (!differing.size) return carried;

  const ids = new Set(index.fixed.map(({ id }) => id));
  const start = index.snapshot.withNodes(differing);
  const { evaluation } = await fixAll(await job.settle(() => lintSnapshot(start, job.plan)), {
    ...job,
    // This text is in no commit, so nothing could bring it back.
    allowsUnsafe: false,
    select: ({ issues }) =>
      job.settle(() => issues.filter(({ id }) => ids.has(id)).map((issue) => offer(issue, job.plan, true))),
  });
  const afresh = evaluation.project.snapshot.changesSince(start);
  return [...carried, ...afresh.filter(({ path, after }) => differing.has(path) && after)];
}

function withCrlf({ text }: Content): Content {
  return Content.of(text.replace(/\r?\n/g, "\r\n"));
}
