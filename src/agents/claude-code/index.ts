import type { AgentModel } from "../model.ts";
import { importLosses } from "./import-losses.ts";
import { listArrivals, listSkipped } from "./listing.ts";
import { scopeLosses } from "./scope-losses.ts";
import { settingLosses } from "./settings-files.ts";
import { sizeLosses } from "./size-losses.ts";
import { RECORDED_ON, VERSION } from "./vocabulary.ts";

export const claudeCode: AgentModel = {
  id: "claude-code",
  name: "Claude Code",
  evidence: { level: "observed", source: "@anthropic-ai/claude-code", version: VERSION, date: RECORDED_ON },
  support: {
    reads: "CLAUDE.md, .claude/CLAUDE.md, CLAUDE.local.md and .claude/rules; AGENTS.md only if there is no CLAUDE file",
    imports: "4 hops",
    limit: "4 MiB a file; less for files that arrive later",
  },
  load: (snapshot, launch) => [...listArrivals(snapshot, launch), ...listSkipped(snapshot, launch.start)],
  arrivals: listArrivals,
  losses: { import: importLosses, scope: scopeLosses, setting: settingLosses, size: sizeLosses },
};
