import type { AgentModel } from "../model.ts";
import { importLosses } from "./instructions/import-losses.ts";
import { listArrivals, listSkipped } from "./instructions/listing.ts";
import { scopeLosses } from "./instructions/scope-losses.ts";
import { sizeLosses } from "./instructions/size-losses.ts";
import { settingLosses } from "./settings/settings-files.ts";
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
