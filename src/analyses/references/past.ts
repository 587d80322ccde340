// The changes that a run looks at, and when a reference stood before them.

import { isProse } from "../../loading/names.ts";
import { indexBy } from "../../model/group-by.ts";
import type { Diff, Project, Step } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { isWithin, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { lineAt, type Span } from "../../text/text.ts";
import { type Reference, referencesWritten } from "./references.ts";
import { formerPathOf, Timeline } from "./timeline.ts";

/** Just before the step at `index`. */
interface Moment {
  readonly index: number;
  /** The path that the reference's file had. */
  readonly holder: string;
  /** The reference stood there, but its line has been reworded since. */
  readonly isReworded?: boolean;
}

export interface Past {
  readonly timeline: Timeline;
  /** When it must have resolved, to be stale now. Undefined if it is newer than all of this past. */
  momentOf(file: TextFile, reference: Reference): Moment | undefined;
}

export function pastsOf({ diff, history }: Project): Past[] {
  return [...(diff ? [beforeChange(diff)] : []), ...(history ? [whenWritten(Timeline.of(history))] : [])];
}

function beforeChange(diff: Diff): Past {
  const before = (): Snapshot => diff.base.snapshot;
  const contentBefore = (path: string): Content | undefined => before().read(path)?.content;
  const step: Step = { paths: diff.paths, renames: diff.renames, before, contentBefore };
  const momentOf: Past["momentOf"] = ({ path, content }, { kind, written, span }) => {
    const holder = formerPathOf(step, path);
    const old = contentBefore(holder);
    const holdsLine = lineTest(content, span, written);
    if (old && referencesWritten(old, kind, written).length)
      return { index: 0, holder, isReworded: !old.equals(content) && !holdsLine(old) };
    const origin = originsOf(step, path).find((other) => holdsLine(contentBefore(other)));
    return origin === undefined ? undefined : { index: 0, holder: origin };
  };
  return { timeline: Timeline.of([step]), momentOf };
}

/** Just after the commit that wrote the reference's line. */
function whenWritten(timeline: Timeline): Past {
  const momentOf: Past["momentOf"] = ({ path, content }, { span, written }) => {
    const holdsLine = lineTest(content, span, written);
    for (let [holder, from] = [path, 0]; ; ) {
      const versions = timeline.versionsOf(holder).filter(({ index }) => index >= from);
      const last = versions.find(({ before }) => !holdsLine(before));
      if (!last) return undefined;
      const origins = originsOf(last.step, holder).filter((origin) => holdsLine(last.step.contentBefore(origin)));
      if (!origins[0]) return last.step.commit && { index: last.index - 1, holder };
      [holder, from] = [origins[0], last.index + 1];
    }
  };
  return { timeline, momentOf };
}

/** Where a step may have taken a file's new lines from: its old path, or a guide above it, as when one is split up. */
function originsOf(step: Step, path: string): string[] {
  const isAbove = (other: string): boolean => isProse({ path: other }) && isWithin(path, parentOf(other));
  return [formerPathOf(step, path), ...[...step.paths.keys()].filter(isAbove)].filter((other) => other !== path);
}

/** Whether a version of a file has the line in which `written` stands at `span`. */
function lineTest({ text }: Content, span: Span, written: string): (version: Content | undefined) => boolean {
  const gist = gistOf(lineAt(text, span.start).text);
  return (version) =>
    version !== undefined && (linesByGist(version).get(gist) ?? []).some((line) => line.includes(written));
}

const linesByGist = oncePer(({ text }: Content) => indexBy(text.split("\n"), gistOf));

/** A line is still the same line once its spacing has changed, or another reference in it has been mended. */
function gistOf(line: string): string {
  return line.replace(/`[^`]*`|\[[^[\]]*\]\([^()]*\)|\s/g, "");
}
