import { idsInUse } from "../engine/in-use.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { aider } from "./aider/index.ts";
import { amp } from "./amp/index.ts";
import { claudeCode } from "./claude-code/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { gemini } from "./gemini/index.ts";
import { hermes } from "./hermes/index.ts";
import type { AgentModel } from "./model.ts";
import { opencode } from "./opencode/index.ts";
import { windsurf } from "./windsurf/index.ts";
import { zed } from "./zed/index.ts";

/** In the order of `AGENT_IDS`. */
export const AGENTS: readonly AgentModel[] = [
  claudeCode,
  codex,
  gemini,
  opencode,
  copilot,
  hermes,
  cursor,
  amp,
  aider,
  windsurf,
  zed,
];

/** The default agents, and those whose own files are present. */
export function agentsInUse(snapshot: Snapshot, isPayload: (path: string) => boolean): AgentModel[] {
  const ids = idsInUse(snapshot, isPayload);
  return AGENTS.filter(({ id }) => ids.includes(id));
}
