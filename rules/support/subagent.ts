import { groupBy, type Hit, type Loss, type Project } from "../../src/kit.ts";
import { acrossAgents } from "./agents.ts";

/** The agents whose subagents we have a model of. */
export const WITH_SUBAGENTS = ["claude-code", "codex", "gemini", "opencode", "copilot"] as const;

type Consequential = Loss<"subagent-block" | "subagent-shape" | "subagent-name" | "subagent-description">;

/** One fault is one finding: the first loss of each key, with what comes of it for each agent. */
export function withHits<Of extends Consequential>(
  losses: readonly Of[],
  keyOf: (loss: Of) => string = () => "",
): (Of & { hits: Hit[] })[] {
  return groupBy(losses, (loss) => `${loss.at.path}\0${keyOf(loss)}`).map((group) => ({
    ...group[0],
    hits: acrossAgents(group, ({ data }) => data.consequence).map(({ data, agents }) => ({
      consequence: data.consequence,
      agents,
    })),
  }));
}

/** A file that an agent finds in two ways, as through a link, has each fault once. */
export function onceEach<Of extends Loss>(losses: readonly Of[]): Of[] {
  return groupBy(losses, ({ cause, at }) => [cause, at.path, at.span?.start].join("\0")).map(([first]) => first);
}

/**
 * By path: the agents that skip a file in another's folder, for YAML that its owner repairs. The rule that reports it
 * for the owner names them.
 */
export function stricterReaders(project: Project): ReadonlyMap<string, string[]> {
  const lenient = project
    .losses("subagent-lax-yaml", "subagent-wildcard")
    .filter(({ cause, data }) => cause === "subagent-lax-yaml" || data.isOnlyYamlFault);
  const paths = new Set(lenient.map(({ at }) => at.path));
  const strict = project
    .losses("subagent-block")
    .filter(({ at, data }) => data.fault.kind === "yaml" && paths.has(at.path));
  return new Map(
    groupBy(strict, ({ at }) => at.path).map((group) => [group[0].at.path, group.map(({ agent }) => agent.name)]),
  );
}

export function isAboutTools({ data }: Loss<"subagent-shape">): boolean {
  return data.violation.path[0] === "tools";
}
