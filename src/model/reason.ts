// How an item arrives, or why it does not. src/messages/reasons.ts has the words, and src/loads/loss-reasons.ts says
// which are losses.

import type { FieldMistake } from "./losses/definitions.ts";
import type { FrontmatterMistake } from "./losses/frontmatter.ts";

type Nothing = Record<never, never>;

interface Routes {
  imported: Nothing;
  "above-repository": Nothing;
  "through-link": { link: string };
  fallback: Nothing;
  "named-in": { config: string };
  legacy: Nothing;
  garbled: Nothing;
  cut: { limit: number; unit?: "character" };
  "middle-cut": { limit: number; isSmallest: boolean };
  "on-nearby-file": Nothing;
  "on-matching-file": { patterns: readonly string[] };
  "on-request": Nothing;
  "on-mention": Nothing;
  "unknown-trigger": Nothing;
}

interface InstructionReasons {
  hidden: { by: string };
  "hidden-by-unseen": Nothing;
  "turned-off": { setting: string };
  excluded: { setting: string };
  "not-named": { setting: string; config?: string };
  "stops-agent": { config: string };
  "link-loop": { at?: string };
  "broken-link": Nothing;
  "linked-guide": Nothing;
  missing: Nothing;
  directory: Nothing;
  outside: Nothing;
  unknown: Nothing;
  empty: Nothing;
  "empty-or-garbled": Nothing;
  "too-large": { limit: number };
  "past-budget": { limit: number; unit?: "character"; at?: string };
  "same-text": { as?: string };
  "blocked-text": Nothing;
  "no-patterns": Nothing;
  "dead-patterns": { patterns: readonly string[] };
  "wrong-name": { proper: string };
  "wrong-place": { proper?: string };
  "unknown-name": Nothing;
  "wrong-suffix": { proper: string };
  extension: Nothing;
  "import-slip": { importer: string; proper?: string; isTouching: boolean };
  "too-deep": { hops: number };
  "needs-approval": { start?: string };
  "beyond-start": Nothing;
  "other-start": { directory: string };
  "off-the-way": { start: string };
  "not-from-here": Nothing;
  "not-brought": { read: string };
  "not-at-top": Nothing;
  frontmatter: { mistake: FrontmatterMistake };
  "invalid-json": Nothing;
  "invalid-setting": Nothing;
  "needs-plugin": { name: string };
  "never-runs": Nothing;
  "unknown-event": Nothing;
  "broken-plugin": { config: string };
}

interface SkillReasons {
  "people-only": Nothing;
  "model-only": Nothing;
  "name-only": { setting?: string };
  "no-description": Nothing;
  "names-only": { setting?: string };
  "bad-field": { mistake: FieldMistake };
  "reserved-name": Nothing;
  "name-taken": { by: string };
  uncallable: Nothing;
  "linked-file": Nothing;
  "leaves-plugin": Nothing;
  "ignored-folder": Nothing;
}

interface SubagentReasons {
  "not-text": Nothing;
  "bare-star": Nothing;
  "unknown-tool": { tool: string };
  "either-name": { of: string };
}

interface ServerReasons {
  "wrong-key": { proper: string };
  "tools-denied": Nothing;
  "wrong-form": Nothing;
  "no-command": Nothing;
  "missing-script": { script: string };
  "command-fails": Nothing;
  "one-persons-path": Nothing;
}

export interface Reasons extends ServerReasons, SubagentReasons, SkillReasons, Routes, InstructionReasons {}

type OneOf<Table> = { [Cause in keyof Table]: { readonly cause: Cause } & Readonly<Table[Cause]> }[keyof Table];

export type Reason = OneOf<Reasons>;

/** Why a change brings an item, takes it away or alters it. */
export interface ChangeReasons {
  "new-file": Nothing;
  "new-link": { link: string };
  "imported-by": { importer: string; line: number };
  /** What kept it out before. */
  was: { reason: Reason };
  /** How it arrives now, or why it does not. */
  now: { reason?: Reason };
  "now-at-start": Nothing;
  /** Its file defines several, and now one more, or one fewer. */
  "added-to-file": { name: string };
  "removed-from-file": { name: string };
  deleted: Nothing;
  moved: { to?: string };
  "link-gone": { link: string };
  "no-longer-imported": { importer: string };
  "not-found": Nothing;
  edited: Nothing;
  renamed: { name: string };
  "description-lost": Nothing;
  "sent-twice": Nothing;
  "other-tools": { tools: "all" | readonly string[] };
}

export type ChangeReason = OneOf<ChangeReasons>;
