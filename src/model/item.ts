import type { Reason } from "./reason.ts";

export const ITEM_KINDS = ["instructions", "skill", "command", "subagent", "hook", "server"] as const;

export type ItemKind = (typeof ITEM_KINDS)[number];

/** At start-up, once the agent opens something, or never. */
export type Status = "loaded" | "later" | "skipped";

/** One thing that an agent is given, or that is meant for it. */
export interface Item {
  readonly kind: ItemKind;
  /** The real path: a symlink is credited to its target. */
  readonly path: string;
  /** What the agent calls it. For instructions, the path. */
  readonly name: string;
  readonly status: Status;
  /** How it arrives, or why it does not. */
  readonly reason?: Reason;
  /** The file that imports it, or the symlink through which it is found. */
  readonly via?: string;
  /** The patterns of which an opened file must match one. */
  readonly scope?: readonly string[];
  /** What the model is sent when it arrives: a file's text, or the line that offers a skill or a subagent. */
  readonly text: string;
  /** The size of its file. */
  readonly bytes?: number;
  /** Set on a file that is cut. */
  readonly keptBytes?: number;
  /** Its text is sent more than once. */
  readonly isRepeated?: boolean;
  /** It comes once, and again only if the agent then opens some other file. */
  readonly isRepeatedLater?: boolean;
  /** The description as the model gets it: null if only the name is sent, undefined if the model is not told of the item. */
  readonly description?: string | null;
  /** People can call it by typing its name. */
  readonly isInMenu?: boolean;
  /** It sets `disable-model-invocation`, whether or not this agent heeds that. */
  readonly isManual?: boolean;
  readonly grant?: Grant;
  /** @internal What a subagent would get that is skipped only because another has its name. */
  readonly dormantGrant?: Grant;
}

/** An instruction file, as `loads` lists it. */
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

/** What a subagent may do. */
export interface Grant {
  /** False if it is listed, but refuses to start. */
  readonly starts: boolean;
  /** "all" is every tool that a subagent can have. */
  readonly tools: "all" | readonly string[];
  /** The tools that it gets although its text, read as its author would, does not ask for them. */
  readonly unasked: readonly string[];
}
