// How an agent reads hooks, as a table. src/loading/hooks/ does the reading, for every agent alike.

import type { Snapshot } from "../snapshot/snapshot.ts";
import type { JsonPath } from "../text/json.ts";
import type { Validator } from "../text/validator.ts";
import type { ConfigFile, ConfigObject } from "./config-file.ts";
import type { HookProtocol } from "./hook-protocol.ts";
import type { HookMistake } from "./losses/guards.ts";
import type { Launch, Project } from "./project.ts";
import type { Reason } from "./reason.ts";
import type { Fix, Location } from "./report.ts";

/** The kinds of tool that every agent has, each under a name of its own. */
export type ToolJob = "shell" | "edit" | "write" | "read" | "search" | "glob" | "fetch";

/** The tools as a matcher sees them. */
export interface HookTools {
  readonly jobs: { readonly [Job in ToolJob]?: readonly string[] };
  /** Its other tools, as far as we know them. */
  readonly others?: readonly string[];
  /**
   * "list": plain words are exact names, and anything else is a regular expression. Otherwise a matcher is always a
   * regular expression, which must match a "part" of the name or the "whole".
   */
  readonly matching: "list" | "part" | "whole";
  /** In a list, commas separate names too, and spaces around a name do not count. */
  readonly takesCommas?: boolean;
  /** Its regular expressions are JavaScript's, so we can tell an invalid one. */
  readonly hasJsRegex?: boolean;
  /** Tools that are gone, each with the one that does the job now. */
  readonly removed?: ReadonlyMap<string, string | undefined>;
  /** Names that the model or the agent's docs use for a tool, and that a matcher never sees. */
  readonly hidden?: { readonly [Job in ToolJob]?: readonly string[] };
  /** A server's tool is called `mcp__server__tool`. */
  readonly prefixesServers?: boolean;
}

export interface HookEvent {
  /** What Claude Code calls the same moment, if it has another name there. "PreToolUse" can stop a call. */
  readonly like?: string;
  /** Set if its matcher is tried on a tool's name. */
  readonly tools?: HookTools;
  /** Set if its matcher is tried on how the session starts. */
  readonly sources?: readonly string[];
  /** The whole matcher must equal one of the sources. */
  readonly takesOneSource?: boolean;
  readonly ignoresMatcher?: boolean;
  /** Types of handler that never run for it. */
  readonly skipsTypes?: readonly string[];
}

/** One object that holds hooks by event, as its author meant it. */
export interface HookBlock {
  readonly file: ConfigFile;
  readonly at: JsonPath;
  readonly events: Readonly<Record<string, unknown>>;
  /** The directory of the project, or the root of the plugin. */
  readonly home: string;
  readonly isPlugin: boolean;
  /** What the variables for a plugin's root name, if they are set. */
  readonly pluginRoot?: string;
  /** Set if the hooks are in a file's frontmatter. A command counts as a skill. */
  readonly owner?: "skill" | "subagent";
  /** Why none of the hooks runs, if that is intended or is reported by another rule. */
  readonly skipped?: Reason;
  /** A malformed hook for one of these events keeps its subagent from loading, which is that subagent's loss. */
  readonly strictEvents?: readonly string[];
  /** The file holds nothing but hooks, so no other rule reports it when the agent refuses it. */
  readonly isHookFile?: boolean;
  /** The file is another agent's, and only the events that this one has count. */
  readonly isBorrowed?: boolean;
  /** Any other key at the top drops the file. */
  readonly onlyKeys?: readonly string[];
  /** Whether a product of which we have no model reads this file too, and may have a tool of this name. */
  mayNameGuestTool?(name: string): boolean;
}

/** A mistake in a block, with its place. */
export interface PlacedHookMistake {
  readonly mistake: HookMistake;
  readonly at: Location;
  /** Tells it from the file's other mistakes of this kind. It is not the event's name, which another fix may change. */
  readonly subject: string;
  /** The event, group or handler that never runs because of it. */
  readonly stops?: JsonPath;
  readonly fix?: Fix;
}

export interface HookDialect {
  /** Every block of hooks that is written for the agent, except in templates and fixtures. */
  blocksIn(project: Project): readonly HookBlock[];
  /** The blocks that one start reads. */
  blocksAt(snapshot: Snapshot, launch: Launch): readonly HookBlock[];
  /** The files of hooks that are too large for us to read. */
  uncheckedIn?(project: Project): readonly string[];
  /** Whether it reads the file of another agent's block too. */
  alsoReads(snapshot: Snapshot, block: HookBlock): boolean;
  /** Files in which people put hooks, and which it never reads. The hooks belong in the `proper` one. */
  readonly strayFiles?: { readonly names: readonly string[]; readonly proper: string; readonly movesAsItIs?: boolean };
  /** The agent's events. If one has two spellings, the first is the one that we suggest. */
  readonly events: Readonly<Record<string, HookEvent>>;
  /** Keys beside the events that are settings. */
  readonly settingKeys?: readonly string[];
  /** An event lists groups, each with a matcher and its `hooks`, or lists the handlers themselves, or may do either. */
  readonly nesting: "groups" | "handlers" | "either";
  /** Checks the list of one event. */
  readonly validateList: Validator;
  /** The keys of a handler that may hold a POSIX shell command. The first that is present wins. */
  readonly commandKeys: readonly string[];
  /** With `args`, this key names a program that runs without a shell. */
  readonly programKey?: string;
  /** The key by which a handler names its working directory. */
  readonly directoryKey?: string;
  /** A handler's `if` can pick calls by their arguments. */
  readonly takesIf?: boolean;
  readonly timeout: { readonly keys: readonly string[]; readonly unit: "seconds" | "milliseconds" };
  /** What we know of how it runs a command. Without this, only the form of its hooks is checked. */
  readonly running?: {
    /** Whether a guard stops the call by this exit code, given a message on stderr. */
    blocksOn(exitCode: number): boolean;
    /** What a script reads and prints at this event. */
    protocolOf(event: string): HookProtocol;
    /** The variables that name the project's directory, and a plugin's. The first is the one to write. */
    readonly projectVariables: readonly string[];
    readonly pluginVariables: readonly string[];
    /** Whether a variable that people expect in a hook is never set there. */
    isUnset?(name: string, block: HookBlock, snapshot: Snapshot): boolean;
    readonly makesExecutable?: boolean;
    /** On Windows it runs hooks in PowerShell, so a command that is written for PowerShell is no mistake. */
    readonly usesPowerShellOnWindows?: boolean;
    /** A plugin's hook starts in the plugin, not in its user's project. */
    readonly startsInPlugin?: boolean;
  };
  /** Mistakes in a group that only this agent has. */
  ownMistakes?(block: HookBlock, event: string, group: ConfigObject): Iterable<PlacedHookMistake>;
}
