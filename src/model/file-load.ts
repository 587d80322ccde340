import type { Language } from "../messages/language.ts";
import { wordReason } from "../messages/reasons.ts";
import type { Item, Status } from "./item.ts";

export interface FileLoad {
  /** The real path: a symlink is credited to its target. */
  readonly path: string;
  /** "later" files arrive when the agent opens something. */
  readonly status: Status;
  /** A short phrase: "imported", "when a file there is opened", "hidden by CLAUDE.md". */
  readonly reason?: string;
  /** The file that imports it, or the symlink through which it is found. */
  readonly via?: string;
  readonly bytes?: number;
  /** Set on a file that is cut. */
  readonly keptBytes?: number;
}

/** @internal The instructions, and whatever else is skipped. */
export function isListedAsFile({ kind, status }: Item): boolean {
  return kind === "instructions" || status === "skipped";
}

/** @internal */
export function fileLoadOf({ path, status, reason, via, bytes, keptBytes }: Item, language: Language): FileLoad {
  return { path, status, reason: reason && wordReason(reason, language), via, bytes, keptBytes };
}
