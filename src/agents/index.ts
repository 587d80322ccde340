import { withHooks } from "../loading/hooks/hooks.ts";
import { withServers } from "../loading/servers/servers.ts";
import type { AgentModel } from "../model/project.ts";
import { aider } from "./aider/index.ts";
import { amp } from "./amp/index.ts";
import { claudeCode } from "./claude-code/index.ts";
import { cline } from "./cline/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { droid } from "./droid/index.ts";
import { gemini } from "./gemini/index.ts";
import { hermes } from "./hermes/index.ts";
import { kilo } from "./kilo/index.ts";
import { opencode } from "./opencode/index.ts";
import { qwen } from "./qwen/index.ts";
import { windsurf } from "./windsurf/index.ts";
import { zed } from "./zed/index.ts";

/** In the order in which reports show them. */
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
  qwen,
  kilo,
  cline,
  droid,
].map((agent, _, all) => withServers(withHooks(agent, all), all));
