// What each agent loads, as the `loads` command shows it.
import { itemsOf } from "../model/agent.ts";
import type { AgentId } from "../model/agent-id.ts";
import type { EvidenceLevel } from "../model/descriptor.ts";
import { type FileLoad, fileLoadsOf } from "../model/file-load.ts";
import type { Launch } from "../model/project.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";
import { agentCalled, projectOf } from "./project.ts";

export interface ListedSubagent {
  readonly name: string;
  readonly path: string;
  readonly description: string;
  /** False if it is listed, but refuses to start because none of its tools resolves. */
  readonly starts: boolean;
  /** "all" is every tool that a foreground subagent can have. */
  readonly tools: "all" | readonly string[];
}

export interface ListedSkill {
  readonly name: string;
  readonly path: string;
}

/** What the model is told of a skill or a command. */
export interface ListingEntry extends ListedSkill {
  readonly status: "loaded" | "later";
  /** As it is sent: null for a bare name. */
  readonly description: string | null;
}

export interface AgentLoads {
  readonly agent: AgentId;
  readonly name: string;
  readonly evidence: EvidenceLevel;
  /** What was run or read, */
  readonly source: string;
  /** in which version, if it was run, */
  readonly agentVersion?: string;
  /** and when. */
  readonly date: string;
  /** In load order, then those that are skipped. */
  readonly files: readonly FileLoad[];
  readonly listing: readonly ListingEntry[];
  readonly subagents: readonly ListedSubagent[];
  /** Claude Code's skills and slash commands. Empty for other agents. */
  readonly skills: readonly ListedSkill[];
  /** @internal The files that are meant to be subagents from this start directory. */
  readonly subagentFiles?: readonly string[];
}

export interface LoadsResult {
  /** Where the agents start, relative to the repository's root. */
  readonly start: string;
  readonly agents: readonly AgentLoads[];
}

/** @internal */
export function describeLoads(
  snapshot: Snapshot,
  plan: Plan,
  launch: Launch,
  ids: readonly AgentId[] = [],
): LoadsResult {
  const project = projectOf(snapshot, plan);
  const models = ids.length ? [...new Set(ids)].map(agentCalled) : project.agents;
  const agents = models.map(({ id, name, evidence: { level, source, version, date }, loader }): AgentLoads => {
    // A SKILL.md in the wrong place makes payload of itself, and is just what someone wants to hear of.
    const isPayload = (path: string): boolean => project.isPayload(path.replace(/(?<=\/skills)\/.*/, ""));
    const items = itemsOf(loader, snapshot, launch).filter(
      ({ path, status, via }) => status !== "skipped" || !isPayload(via ?? path),
    );
    return {
      agent: id,
      name,
      evidence: level,
      source,
      agentVersion: version,
      date,
      files: fileLoadsOf(items, plan.language),
      listing: items.flatMap(({ kind, name, path, status, description }) =>
        (kind === "skill" || kind === "command") && status !== "skipped" && description !== undefined
          ? [{ name, path, status, description }]
          : [],
      ),
      subagents: items
        .filter(({ kind, status }) => kind === "subagent" && status === "loaded")
        .map(({ name, path, description, grant: { starts = true, tools = "all" as const } = {} }) => ({
          name,
          path,
          description: description ?? "",
          starts,
          tools,
        })),
      skills: items.flatMap(({ name, path, isInMenu }) => (isInMenu ? [{ name, path }] : [])),
      subagentFiles: items
        .filter(({ kind, reason }) => kind === "subagent" && reason?.cause !== "other-start")
        .map(({ path }) => path),
    };
  });
  return { start: launch.start, agents };
}
