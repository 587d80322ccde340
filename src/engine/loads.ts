// What each agent loads, as the `loads` command shows it.
import { type ListedSkill, type ListedSubagent, rosterOf } from "../agents/claude-code/roster.ts";
import { subagentsIn } from "../agents/claude-code/subagents/subagents.ts";
import { AGENTS } from "../agents/index.ts";
import type { EvidenceLevel, FileLoad, Launch } from "../agents/model.ts";
import { AGENT_IDS, type AgentId, CLAUDE_EXTENSION } from "../agents/names.ts";
import { LintInstructionsError } from "../errors.ts";
import { nearest } from "../messages/wording.ts";
import { chainTo } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";
import { projectOf } from "./project.ts";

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
  /** Claude Code's. Empty for other agents. */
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
  const models = [...new Set(ids)].map((id) => {
    const model = AGENTS.find((agent) => agent.id === id);
    if (model) return model;
    throw new LintInstructionsError(
      `There is no agent called "${id}". Did you mean "${nearest(id, AGENT_IDS)}"? The agents are ${AGENT_IDS.join(", ")}.`,
    );
  });
  const agents = (models.length ? models : project.agents).map((model): AgentLoads => {
    const { level, source, version, date } = model.evidence;
    // A SKILL.md in the wrong place makes payload of itself, and is just what someone wants to hear of.
    const isPayload = (path: string): boolean =>
      project.isPayload(CLAUDE_EXTENSION.test(path) ? path.replace(/(?<=\/skills)\/.*/, "") : path);
    const files = model
      .load(snapshot, launch)
      .filter(({ path, status, via }) => status !== "skipped" || !isPayload(via ?? path));
    const common = { agent: model.id, name: model.name, evidence: level, source, agentVersion: version, date, files };
    if (model.id !== "claude-code") return { ...common, subagents: [], skills: [] };
    const subagentFiles = chainTo(launch.start).flatMap((home) =>
      subagentsIn(snapshot, home).map(({ seenAs }) => seenAs),
    );
    return { ...common, ...rosterOf(snapshot, launch.start), subagentFiles };
  });
  return { start: launch.start, agents };
}
