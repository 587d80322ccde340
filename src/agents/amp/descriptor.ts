import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "amp",
  name: "Amp",
  evidence: {
    level: "source",
    source: "@ampcode/cli-linux-x64 0.0.1790142911-g7618fb (read, not run)",
    date: "2026-12-25",
  },
  support: {
    reads: "AGENTS.md, else AGENT.md, else CLAUDE.md, in the start directory and each above it; deeper ones later",
    imports: "@path and @glob, to any depth",
    limit: "1 MiB for a deeper file",
    skills: "the start and above; 5 deep",
  },
  signs: [".amp/", "AGENT.md"],
  scopeKeys: ["globs"],
  guides: ["AGENTS.md", "AGENT.md", "CLAUDE.md"],
  skills: { folders: [".agents/skills", ".claude/skills"], heedsManual: false, evidence: "source" },
};
