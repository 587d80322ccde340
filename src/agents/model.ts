import type { Span } from "../formats/text.ts";
import type { Change } from "../snapshot/change.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { AgentId } from "./names.ts";

/** How we know: the real program was recorded, its source or its docs were read, or others report it. */
export type EvidenceLevel = "observed" | "source" | "documented" | "reported";

export interface Evidence {
  readonly level: EvidenceLevel;
  /** What was run or read: a package, a file and its commit, or a page. */
  readonly source: string;
  /** The version that was recorded. */
  readonly version?: string;
  /** When it was checked, as YYYY-MM-DD. */
  readonly date: string;
}

export interface FileLoad {
  /** The real path: a symlink is credited to its target. */
  readonly path: string;
  /** "later" files arrive when the agent opens something. */
  readonly status: "loaded" | "later" | "skipped";
  /** A short phrase: "imported", "when a file there is opened", "hidden by CLAUDE.md". */
  readonly reason?: string;
  /** The file that imports it, or the symlink through which it is found. */
  readonly via?: string;
  readonly bytes?: number;
  /** Set on a file that is cut. */
  readonly keptBytes?: number;
}

export interface Launch {
  /** The directory in which the agent starts. */
  readonly start: string;
  /** A file that it then opens. If set, the "later" files are only those which this one brings. */
  readonly read?: string;
}

/** A repository as its team uses it. */
export interface Project {
  readonly snapshot: Snapshot;
  /** The agents in use. */
  readonly agents: readonly AgentModel[];
  /** The directories in which people and CI start agents. */
  readonly startDirs: readonly string[];
  /** Whether a path is data rather than instructions for this repository, or is in the config's `ignore`. */
  isPayload(path: string): boolean;
}

/** A repair, as data. It is tried in memory, and kept only if it does what it claims. */
export interface Fix {
  /** A safe fix loses no prose, takes no file from an agent and gives no subagent a tool that it did not ask for. */
  readonly safety: "safe" | "unsafe";
  /** What it did, for the list of repairs: "removed the tools field". */
  readonly summary: string;
  readonly changes: readonly Change[];
  /** @internal It does all that we may, but the finding stays until the user has done the rest. */
  readonly partial?: boolean;
}

export interface Location {
  readonly path: string;
  /** Offsets into the file's text. */
  readonly span?: Span;
}

/** What a rule, or a model, has to say of one fault. */
export interface Report extends Location {
  /** What is lost. */
  readonly message: string;
  /** What to do. */
  readonly help?: string;
  /** A few words to stand under the span. */
  readonly label?: string;
  /** Tells findings in one file apart. It must not change when lines move or the wording does. */
  readonly subject?: string;
  /** Other files that are involved: a change to any of them brings the finding into a commit's scope. */
  readonly related?: readonly Location[];
  readonly fix?: Fix;
  /** @internal The symlink through which the agent finds this file. Other tools may share it, so it is not edited. */
  readonly link?: string;
}

/** @internal A report whose file its caller knows. */
export type Wording = Omit<Report, "path">;

/** The kinds of loss that several agents have. Each belongs to one rule. */
export type LossCause =
  | "agents-md" // agents-md-loaded
  | "at-word" // gemini-at-word
  | "blocked-text" // hermes-blocked-text
  | "import" // import-resolves
  | "legacy-location" // no-legacy-location
  | "scope" // rule-scope
  | "setting" // no-ignored-setting
  | "size"; // size-limit

/** One agent's loader, as a pure function of a snapshot. */
export interface AgentModel {
  readonly id: AgentId;
  readonly name: string;
  readonly evidence: Evidence;
  /** @internal One line each for the support table. */
  readonly support: { readonly reads: string; readonly imports: string; readonly limit: string };
  /** In load order, then the files that look meant for this agent but are skipped. */
  load(snapshot: Snapshot, launch: Launch): FileLoad[];
  /** @internal `load` without the skipped files, for a model in which finding those is costly. */
  arrivals?(snapshot: Snapshot, launch: Launch): FileLoad[];
  /** @internal */
  readonly losses?: { readonly [Cause in LossCause]?: (project: Project) => Iterable<Report> };
}
