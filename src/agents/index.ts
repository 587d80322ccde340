import type { Snapshot } from "../snapshot/snapshot.ts";
import { claudeCode } from "./claude-code/index.ts";
import { codex } from "./codex/index.ts";
import { idsInUse } from "./in-use.ts";
import type { AgentModel } from "./model.ts";

/** In the order of `AGENT_IDS`. */
export const AGENTS: readonly AgentModel[] = [claudeCode, codex];

/** The default agents, and those whose own files are present. */
export function agentsInUse(snapshot: Snapshot, isPayload: (path: string) => boolean): AgentModel[] {
  const ids = idsInUse(snapshot, isPayload);
  return AGENTS.filter(({ id }) => ids.includes(id));
}
