import type { Snapshot } from "../snapshot/snapshot.ts";
import { aider } from "./aider.ts";
import { amp } from "./amp.ts";
import { claudeCode } from "./claude-code/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini/index.ts";
import { hermes } from "./hermes/index.ts";
import { idsInUse } from "./in-use.ts";
import type { AgentModel } from "./model.ts";
import { opencode } from "./opencode.ts";
import { windsurf } from "./windsurf.ts";
import { zed } from "./zed.ts";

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
