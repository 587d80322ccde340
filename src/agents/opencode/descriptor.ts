import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "opencode",
  name: "OpenCode",
  evidence: { level: "observed", source: "opencode-ai", version: "1.19.5", date: "2026-12-25" },
  support: {
    reads: "AGENTS.md, else CLAUDE.md, else CONTEXT.md, from the start up to the root; deeper ones later",
    imports: "none; instructions in opencode.json adds paths and globs",
    limit: "none seen",
    skills: "the start and above; any depth",
  },
  signs: ["opencode.json", "opencode.jsonc", ".opencode/"],
  guides: ["AGENTS.md", "CLAUDE.md"],
  skills: {
    folders: [".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"],
    heedsManual: false,
    evidence: "observed",
    isWidelyInstalled: true,
  },
  commands: { folders: [".opencode/commands", ".opencode/command"] },
  subagents: { folders: [".opencode/agents", ".opencode/agent"] },
  alsoReads: ["CONTEXT.md"],
};
