// A repository as its team uses it, and the models that say what each agent makes of it.

import type { Change } from "../snapshot/change.ts";
import type { Content } from "../snapshot/content.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import type { ConfiguredCommand } from "./config-file.ts";
import type { AgentId, Descriptor } from "./descriptor.ts";
import type { HookDialect } from "./hooks.ts";
import type { Import } from "./imports.ts";
import type { FileLoad, Item, ItemKind } from "./item.ts";
import type { Cause, FoundLoss, Loss } from "./losses/index.ts";
import type { PowerTable } from "./powers.ts";
import type { ServerDialect } from "./servers.ts";

export interface Launch {
  /** The directory in which the agent starts. */
  readonly start: string;
  /** A file that it then opens. If set, the "later" items are only those which this one brings. */
  readonly read?: string;
  /** Folders that it is given as plugins. */
  readonly plugins?: readonly string[];
  /** @internal Nobody will look at the skipped items, so a model may spare itself finding them. */
  readonly arrivalsOnly?: boolean;
}

/** @internal The keys of a header, each with the words that its value may hold. */
export type FieldTable = Readonly<Record<string, readonly string[]>>;

/** @internal One agent's loader, as pure functions. Items are in load order, and then those that are skipped. */
export interface Loader {
  instructions(snapshot: Snapshot, launch: Launch): Item[];
  /** Skills and commands. */
  skills?(snapshot: Snapshot, launch: Launch): Item[];
  subagents?(snapshot: Snapshot, launch: Launch): Item[];
  hooks?(snapshot: Snapshot, launch: Launch): Item[];
  /** How it reads hooks. `withHooks` makes its `hooks` and their losses from this. */
  readonly hookDialect?: HookDialect;
  servers?(snapshot: Snapshot, launch: Launch): Item[];
  /** How it reads MCP servers. `withServers` makes its `servers` and their losses from this. */
  readonly serverDialect?: ServerDialect;
  /** The settings and files that give it powers, besides its hooks and servers. */
  readonly powerTable?: PowerTable;
  /** The skills, commands and subagents that are written for it, at any depth, whether they load or not. */
  definitions?(project: Project): Iterable<TextFile & { readonly kind: ItemKind }>;
  /** What it runs besides hooks, such as a status line. */
  commands?(project: Project): readonly ConfiguredCommand[];
  /** Every word that it takes for an import, in the files that it gets. */
  imports?(project: Project): readonly Import[];
  /** Directories further down in which a start brings skills or subagents of their own. */
  homes?(project: Project): readonly string[];
  /** The folders of the plugins that are written for it. */
  plugins?(project: Project): readonly string[];
  /** For each plugin, the folders in which the agent looks for skills. */
  skillFolders?(project: Project): readonly { readonly root: string; readonly folders: readonly string[] }[];
  /** What it makes of published skills and plugins, and of an editor's file. This counts even if it is not in use. */
  readonly published?: Partial<Loader>;
  /** What an editor offers in the header of its subagents. */
  readonly subagentFields?: FieldTable;
  /** What an editor offers in the header of its skills and commands. */
  readonly skillFields?: FieldTable;
  /** Finds the agent's losses in the whole project, except in templates and fixtures. */
  readonly losses?: { readonly [Of in Cause]?: (project: Project) => Iterable<FoundLoss<Of>> };
  /** The losses of every cause that starts with one word, such as "subagent", found in one pass. */
  readonly lossesByPrefix?: Readonly<Record<string, (project: Project) => readonly Omit<Loss, "agent">[]>>;
}

export interface AgentModel extends Descriptor {
  /** The `files` of `loads`: in load order, then the files that look meant for this agent but are skipped. */
  load(snapshot: Snapshot, launch: Launch): FileLoad[];
  /** @internal */
  readonly loader: Loader;
}

/** All that one agent is given when it starts in one directory, and all that it loses. */
export interface Inventory {
  readonly items: readonly Item[];
  readonly losses: readonly Loss[];
  /** The items that arrive, at start-up or later. Quicker than `items`, above all for some kinds only. */
  arrivals(...kinds: ItemKind[]): readonly Item[];
}

export interface AgentFile extends TextFile {
  readonly kind: ItemKind;
  /** The agents in use that get it or, for a skill, command or subagent, that look at it. */
  readonly agents: readonly AgentModel[];
}

export interface Rename {
  readonly to: string;
  /** How much of the content is the same, in per cent. */
  readonly similarity: number;
  /** The content does not prove the rename: several files are identical, or it is paired only by its path. */
  readonly isGuess?: boolean;
}

/** What `--staged` or `--since` is about. */
export interface Diff {
  /** A rename is a deletion and an addition. */
  readonly paths: ReadonlyMap<string, "added" | "modified" | "deleted">;
  /** The project before the change. */
  readonly base: Project;
  /** By the old path: what git takes for renames. Git is asked only if this is called. */
  renames(): ReadonlyMap<string, Rename>;
  /** @internal True for `--since`, whose change may span many commits. */
  readonly isSinceRef?: boolean;
  /** @internal Under `--since`: this change, and then the last commits of its base. Undefined until git has answered. */
  withEarlier?(): readonly Step[] | undefined;
}

/** @internal How far back we look for a rename that was made while another branch added a mention of the old name. */
export const MAX_STEPS_CROSSED = 200;

export interface DatedCommit {
  readonly id: string;
  readonly date: string;
}

/** @internal One change in a repository's history. */
export interface Step extends Omit<Diff, "base" | "withEarlier"> {
  /** Undefined for what is not yet committed. */
  readonly commit?: DatedCommit;
  before(): Snapshot;
  /** The earlier content of a file that this step changes. Far quicker than asking `before`. */
  contentBefore(path: string): Content | undefined;
  /** The index of the oldest step that this one's author had not seen: it was merged or rebased over those. */
  oldestUnseen?(): number;
}

export interface Project {
  readonly snapshot: Snapshot;
  /** The agents in use. */
  readonly agents: readonly AgentModel[];
  /** @internal The agents for which published skills and plugins are judged: those that are named, or else all. */
  readonly installers: readonly AgentModel[];
  /** Every agent that we have a model of. */
  readonly knownAgents: readonly AgentModel[];
  /** The directories in which people and CI start agents. */
  readonly startDirs: readonly string[];
  /** The packages of a pnpm, npm or Yarn workspace. People start agents there too. */
  readonly packageDirs: readonly string[];
  /** Every file that is written for an agent in use, once: instructions, each AGENTS.md, skills and subagents. */
  readonly files: readonly AgentFile[];
  /** Undefined in a run that is about no change. */
  readonly diff?: Diff;
  /** @internal Under `--untrusted`: the project before the change. What was checked there stays checked. */
  readonly trustedBase?: Project;
  /** @internal Under `--history`: the changes that led here, the newest first. */
  readonly history?: readonly Step[];
  /** Whether a path is data rather than instructions for this repository, or is in the config's `ignore`. */
  isPayload(path: string): boolean;
  /** Whether the config's `agents`, or `--agent`, names it. */
  isNamed(id: AgentId): boolean;
  /** Whether the config names this agent, or the repository has files of its own. Being a default agent is not enough. */
  isSurelyInUse(id: AgentId): boolean;
  /** The inventory of any agent, in use or not, by default started at the root. Templates and fixtures are left out. */
  inventory(id: AgentId, start?: string, plugins?: readonly string[]): Inventory;
  /** The losses with these causes, for every agent in use. */
  losses<Of extends Cause>(...causes: Of[]): readonly Loss<Of>[];
  /** The project as it would be after these changes. */
  with(changes: readonly Change[]): Project;
  /** @internal A project with the same config and the same change, over another snapshot. */
  on(snapshot: Snapshot): Project;
}
