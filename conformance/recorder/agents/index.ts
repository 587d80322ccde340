import type { AgentId } from "../../case.ts";
import type { Adapter } from "./adapter.ts";
import { claudeCode } from "./claude-code/index.ts";
import { cline } from "./cline.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { droid } from "./droid.ts";
import { gemini } from "./gemini.ts";
import { kilo, opencode } from "./opencode.ts";
import { qwen } from "./qwen.ts";

export const ADAPTERS: Record<AgentId, Adapter> = {
  "claude-code": claudeCode,
  codex,
  gemini,
  opencode,
  copilot,
  qwen,
  kilo,
  cline,
  droid,
};

export const AGENT_IDS = Object.keys(ADAPTERS) as AgentId[];

export function toAgentId(name: string): AgentId {
  const id = AGENT_IDS.find((known) => known === name);
  if (!id) throw new Error(`unknown agent "${name}"; choose from ${AGENT_IDS.join(", ")}`);
  return id;
}
