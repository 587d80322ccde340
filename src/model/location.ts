import type { Span } from "../text/text.ts";

export interface Location {
  readonly path: string;
  /** Offsets into the file's text. */
  readonly span?: Span;
  /** The symlink through which the agent finds this file. Other tools may share the file, so no fix edits it. */
  readonly link?: string;
}
