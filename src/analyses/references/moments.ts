// Finds the commit that wrote a reference, and from that the points in history at which its target should have existed.

import { indexBy, oncePer } from "../../collections.ts";
import { hasLine, lineOf } from "../../edits/lines.ts";
import { formerPathOf } from "../../edits/renames.ts";
import { isProse } from "../../loading/names.ts";
import { MAX_STEPS_CROSSED, type Step } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { isWithin, parentOf } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import type { Line, Span } from "../../text/text.ts";
import type { Timeline } from "./timeline.ts";

/** Just before the timeline's step at `index`. */
export interface Moment {
  readonly timeline: Timeline;
  readonly index: number;
  /** The path that the reference's file had. */
  readonly path: string;
  /** The reference's line was written later, by someone who may have known that its target was gone. */
  readonly mayTellOfDeletion?: boolean;
}

interface Written {
  readonly span: Span;
  readonly written: string;
}

/** The lookups that differ by the kind of reference: a path, a task or a name. */
interface Questions {
  /** Whether another version of the file has such a reference, on any line. */
  isIn(version: Content): boolean;
  /** The indexes of the steps that may have taken its target away. */
  removalsIn(timeline: Timeline): readonly number[];
}

/** A reference that is broken now is stale if it worked at one of these moments. The most reliable comes first. */
export function* momentsOf(timeline: Timeline, file: TextFile, reference: Written, ask: Questions): Generator<Moment> {
  const line = lineOf(file.content, reference.span.start);
  const { index, path } = writingOf(timeline, file.path, (version) => hasLineLike(version, line, reference.written));
  if (index > 0) yield { timeline, index: index - 1, path };
  const step = timeline.steps[index];
  if (!step) return;
  const former = formerPathOf(step, path);
  const earlierText = step.contentBefore(former);
  if (earlierText && ask.isIn(earlierText)) {
    yield { timeline, index, path: former, mayTellOfDeletion: true };
    return;
  }
  // The line may come from a branch that had not yet seen the step which took its target away.
  const longer = timeline.withEarlier();
  const removal = Math.min(...ask.removalsIn(longer).filter((each) => each >= index));
  if (removal === index || removal > index + MAX_STEPS_CROSSED) return;
  const mayTellOfDeletion = removal > (longer.steps[index]?.oldestUnseen?.() ?? index);
  yield { timeline: longer, index: removal, path, mayTellOfDeletion };
}

/** Whether the reference's line stood, word for word, before the step at `index`. */
export function isLineOlderThan(timeline: Timeline, file: TextFile, { span }: Written, index: number): boolean {
  const line = lineOf(file.content, span.start);
  return writingOf(timeline, file.path, (version) => hasLine(version, line)).index > index;
}

/** The step that wrote a line, and its file's path then. If the line is older than all steps, the index is past the last. */
function writingOf(
  timeline: Timeline,
  presentPath: string,
  holdsLine: (version: Content | undefined) => boolean,
): { index: number; path: string } {
  // Unstaged or unsaved text is in no step.
  const isUntouched = !timeline.steps[0]?.paths.has(presentPath);
  if (isUntouched && !holdsLine(timeline.before(0).read(presentPath)?.content)) return { index: 0, path: presentPath };
  let path = presentPath;
  let from = 0;
  for (;;) {
    const writing = timeline.versionsOf(path).find(({ index, before }) => index >= from && !holdsLine(before));
    if (!writing) return { index: timeline.steps.length, path };
    const { index, step } = writing;
    const [origin] = originsOf(step, path).filter((other) => holdsLine(step.contentBefore(other)));
    if (origin === undefined) return { index, path };
    path = origin;
    from = index + 1;
  }
}

const changedProseOf = oncePer(({ paths }: Step) => [...paths.keys()].filter((path) => isProse({ path })));

/** Where a step may have taken a file's new lines from: its old path, or a guide above it, as when one is split up. */
function originsOf(step: Step, path: string): string[] {
  const above = changedProseOf(step).filter((other) => isWithin(path, parentOf(other)));
  return [formerPathOf(step, path), ...above].filter((other) => other !== path);
}

/** Whether a version has the line, perhaps with its other references changed. Fixing one must not make the line look new. */
function hasLineLike(version: Content | undefined, line: Line, written: string): boolean {
  if (!version) return false;
  if (hasLine(version, line)) return true;
  return (
    linesByProse(version)
      .get(proseOfLine(line))
      ?.some((other) => other.includes(written)) ?? false
  );
}

const linesByProse = oncePer(({ text }: Content) => indexBy(text.split("\n"), proseOf));
const proseOfLine = oncePer(({ text }: Line) => proseOf(text));

function proseOf(line: string): string {
  return line.replace(/`[^`]*`|\[[^[\]]*\]\([^()]*\)|\s/g, "");
}
