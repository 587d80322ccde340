// What is said of a reference that is stale, and how it is mended.

import { replace } from "../../edits/fixes.ts";
import type { DatedCommit } from "../../model/project.ts";
import type { Fix } from "../../model/report.ts";
import type { Edit } from "../../snapshot/change.ts";
import type { Content } from "../../snapshot/content.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { lineAt, type Span } from "../../text/text.ts";
import type { Runner } from "./commands.ts";
import { type Reference, referencesWritten } from "./references.ts";

export interface Staleness {
  /** "displaced" is a target that has stayed while the file that names it has moved. */
  readonly cause: "moved" | "displaced" | "deleted" | "dead-link" | "unadded" | "task-renamed" | "task-removed";
  /** The path that it led to, or the file that defined the task. */
  readonly target: string;
  readonly runner?: Runner;
  /** The new path, or the task's new name. */
  readonly successor?: string;
  /** The commit that did it, unless that is yet to be made. */
  readonly commit?: DatedCommit;
  readonly repair?: { readonly text: string; readonly edits: Edit[]; readonly safety: Fix["safety"] };
}

export interface StaleReference extends Staleness {
  readonly path: string;
  readonly span: Span;
  readonly written: string;
}

/** A link's text follows too, if it repeats the path: as that is written, or the end of `from`, which is from the root. */
export function repairOf(
  reference: Reference,
  text: string | undefined,
  safety: Fix["safety"],
  [from = "", to = ""]: readonly string[] = [],
): Staleness["repair"] {
  if (text === undefined) return undefined;
  const edits = [replace(reference.span, text)];
  const label = reference.kind === "command" ? undefined : reference.label;
  // A text that is just the file's name may well be true still.
  if (!label || label.text === nameOf(text)) return { text, edits, safety };
  const echo = label.text === reference.written ? text : label.text === from ? to : endLike(label.text, from, to);
  return { text, edits: echo && echo !== label.text ? [replace(label, echo), ...edits] : edits, safety };
}

/** As much of the end of `to` as `label` is of `from`. A bare word, such as "docs", may be just a word. */
function endLike(label: string, from: string, to: string): string | undefined {
  const isEnd = /[./]/.test(label) && from.endsWith(`/${label}`);
  return isEnd ? to.split("/").slice(-label.split("/").length).join("/") : undefined;
}

/** A line that has the new name beside the old one is about the change. */
export function tellsOfMove(content: Content, { kind, span }: Reference, successor: string): boolean {
  const lineOf = ({ start }: Span): number => lineAt(content.text, start).start;
  return referencesWritten(content, kind, successor).some((other) => lineOf(other.span) === lineOf(span));
}
