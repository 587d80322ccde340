// What committed files let an agent do, and the table in which an agent says where to look.

import type { Content } from "../snapshot/content.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Field } from "../text/fields.ts";
import type { Span } from "../text/text.ts";
import type { ConfigFile } from "./config-file.ts";
import type { Project } from "./project.ts";
import type { Reason } from "./reason.ts";

export const POWER_KINDS = ["runs", "allows", "denies", "sends"] as const;

export type PowerKind = (typeof POWER_KINDS)[number];

export type PowerRole =
  | "hook"
  | "guard"
  | "server"
  | "helper"
  | "status-line"
  | "plugin"
  | "marketplace"
  | "tool"
  | "skill-command"
  | "variable"
  | "setting"
  | "ask"
  | "directory"
  | "prompts"
  | "proxy"
  | "telemetry"
  | "rules-file"
  | "unread";

/** What a recording shows of when a power holds, or of how far it goes. */
export type Caveat = "untrusted" | "no-trust" | "terminal" | "reviewed" | "over-user" | "user-hooks" | "typed";

/** Why a power that is written does not hold. */
export type WhyIgnored =
  Reason | { readonly cause: "not-from-project" | "invalid-value" | "dead-rule" | "not-in-plugin" | "script-fails" };

export type PowerPart = "command" | "arguments" | "matcher" | "env" | "headers" | "address" | "value" | "options";

export interface Power {
  readonly kind: PowerKind;
  readonly role: PowerRole;
  /** A command, a rule, a setting or a host. Never the value of a variable or a header. */
  readonly name: string;
  /** A hook's event, a server's name or a setting's key. */
  readonly source?: string;
  readonly matcher?: string;
  readonly isAtStart?: boolean;
  /** The skill, command or subagent that brings it. */
  readonly owner?: string;
  readonly path: string;
  span?(): Span | undefined;
  /** The directory whose file it is, or the root of its plugin. */
  readonly home: string;
  /** Set if it does not hold for the start that was asked about. */
  readonly elsewhere?: "start" | "plugin" | "editor";
  readonly ignored?: WhyIgnored;
  /** The agent tries to run it, but its script is missing or cannot start. On another machine it may. */
  readonly fails?: boolean;
  readonly caveats?: readonly Caveat[];
  /** The place of its value in the setting's `levels`. */
  readonly level?: number;
  /** All else that decides what it does. These are compared, and never shown. */
  readonly parts?: Readonly<Partial<Record<PowerPart, unknown>>>;
  /** What it starts, and the directories from which that may name a file. */
  readonly command?: { readonly text: string; readonly directories: readonly string[] };
  /** Set if it is a whole file, such as a plugin's code. */
  readonly file?: string;
}

/** One setting that gives or takes a power. Each entry of a list is a separate power. */
export interface PowerSetting {
  /** Keys joined by dots, in which `*` stands for any text. If several settings match a value, the first is used. */
  readonly key: string;
  /** A table gives the kind for each value. Other values are then no power, unless it has "*". */
  readonly kind: PowerKind | Readonly<Record<string, PowerKind>>;
  /** What names the power. By default the key and the value. A "command" may be a list, or an object with `args`. */
  readonly shows?: "value" | "key" | "last-key" | "command" | "host";
  readonly role?: PowerRole;
  /** It counts only with this value. */
  readonly only?: string;
  /** Its values, from the one that allows least. */
  readonly levels?: readonly string[];
  readonly caveats?: readonly Caveat[];
  readonly isAtStart?: boolean;
  /** The entries of a value that holds several. */
  split?(value: unknown): string[];
  ignored?(value: unknown, place: { snapshot: Snapshot; home: string; isPlugin: boolean }): WhyIgnored | undefined;
}

/** A skill, a command or a subagent, with the settings that its header may hold. */
export interface PowerDefinition {
  readonly path: string;
  readonly content: Content;
  readonly name: string;
  readonly home: string;
  readonly isPlugin: boolean;
  readonly skipped?: Reason;
  readonly header: { readonly values: Readonly<Record<string, unknown>>; readonly fields: readonly Field[] };
  readonly settings: readonly PowerSetting[];
  /** Each finds, as its first group, commands in the text that run when it is called. */
  readonly commandPatterns?: readonly RegExp[];
  readonly commandCaveats?: readonly Caveat[];
}

/** Hooks and servers come from the agent's dialects. */
export interface PowerTable {
  /** It looks in the start directory, in each from the root down to the start, or at the root. */
  readonly from: "start" | "git-root" | "root";
  /** The settings files that it reads in each directory. A later file wins. */
  readonly files: readonly string[];
  read(snapshot: Snapshot, path: string): ConfigFile | undefined;
  /** With a file that it refuses, it does not start. Otherwise it passes over the file. */
  readonly stopsAtBrokenFile?: boolean;
  readonly settings: readonly PowerSetting[];
  /** Folders in which each file is a power. */
  readonly folders?: readonly (Pick<Power, "kind" | "role" | "isAtStart" | "caveats"> & {
    readonly paths: readonly string[];
    readonly names: RegExp;
  })[];
  definitions?(project: Project): readonly PowerDefinition[];
  /** The caveats that apply to the hooks, and to the servers, in a project's own settings. */
  readonly hookCaveats?: readonly Caveat[];
  readonly serverCaveats?: readonly Caveat[];
  /** Events besides "PreToolUse" whose hooks can stop a call. */
  readonly guardEvents?: readonly string[];
}

/** A power as reports get it: plain data, without the values that are only compared. */
export type ShownPower = Omit<Power, "span" | "parts" | "command" | "file"> & { readonly line?: number };

export type PowerChange<Of = Power> =
  | { readonly change: "gained"; readonly power: Of }
  | { readonly change: "lost"; readonly power: Of; readonly because?: WhyIgnored }
  | {
      readonly change: "edited";
      readonly power: Of;
      /** Its earlier name, if that differs. */
      readonly was?: string;
      /** The parts that changed, each with its keys that differ. */
      readonly parts: readonly { readonly part: PowerPart; readonly keys: readonly string[] }[];
    }
  | {
      readonly change: "script";
      /** The first of the powers that run it. */
      readonly power: Of;
      readonly others: readonly Of[];
      readonly script: string;
      readonly status: "added" | "modified" | "deleted";
    };
