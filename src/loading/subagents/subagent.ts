// What every agent's model says of a subagent's file.

import type { Naming, SubagentLosses } from "../../model/losses/subagents.ts";
import type { Reason } from "../../model/reason.ts";
import { nameOf } from "../../snapshot/paths.ts";
import type { Span } from "../../text/text.ts";
import type { Opened } from "../opened.ts";

/** A loss, but for the file in which it stands. */
export type SubagentFlaw = {
  [Of in keyof SubagentLosses]: { readonly cause: Of; readonly span?: Span; readonly data: SubagentLosses[Of] };
}[keyof SubagentLosses];

export interface SubagentFile extends Opened {
  /** The directory or the plugin to which it belongs. */
  readonly home: string;
}

export interface SubagentReading {
  /** What it is called, or would be if it loaded. */
  readonly name?: string;
  readonly description?: string;
  readonly flaws: readonly SubagentFlaw[];
  /** Why it does not load. */
  readonly obstacle?: Reason;
  /** It is offered to people, and not to the model. */
  readonly isManual?: boolean;
  readonly isUnchecked?: boolean;
  /** Where its name is written. */
  readonly nameSpan?: Span;
  /** How it would be called after its file. */
  namingByFile?(): Naming | undefined;
}

export interface Subagent extends SubagentFile, SubagentReading {
  /** Of two with one id, only one loads. By default it is the name. */
  readonly id?: string;
  /** What stands before the name in its file, as a plugin's does. */
  readonly prefix?: string;
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/(?:\.agent)?\.(?:md|toml)$/i, "");
}

/** The first of a file's flaws that keeps it from loading, as `loads` gives it. */
export function obstacleAmong(flaws: readonly SubagentFlaw[]): Reason | undefined {
  return flaws.filter(isFatal).map(reasonOf).find(Boolean);
}

function isFatal({ data }: SubagentFlaw): boolean {
  return !("consequence" in data) || data.consequence === "skipped" || data.consequence === "stops-agent";
}

function reasonOf({ cause, data }: SubagentFlaw): Reason | undefined {
  switch (cause) {
    case "subagent-block":
      return { cause: "frontmatter", fault: data.fault };
    case "subagent-toml":
      return { cause: "invalid-toml" };
    case "subagent-too-large":
      return { cause: "too-large", limit: data.limit };
    case "subagent-shape":
      return { cause: "bad-field", key: String(data.violation.path[0]) };
    case "subagent-name":
      return { cause: "bad-text", key: "name", problem: data.problem };
    case "subagent-description":
      return { cause: "bad-text", key: "description", problem: data.problem };
    case "subagent-prompt":
      return { cause: "bad-text", key: data.key, problem: data.problem };
    case "subagent-wildcard":
      return data.outcome === "skipped" ? { cause: "bare-star" } : undefined;
    case "subagent-dead-tool":
      return data.outcome === "skipped" ? { cause: "unknown-tool", tool: data.text } : undefined;
    case "subagent-key":
      return data.isSkipped ? { cause: "unknown-key", key: data.key } : undefined;
    default:
      return undefined;
  }
}
