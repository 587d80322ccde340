import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "amp",
  name: "Amp",
  evidence: { level: "reported", source: "others' copies of https://ampcode.com/manual", date: "2026-12-25" },
  support: {
    reads: "AGENTS.md, else AGENT.md, else CLAUDE.md, in the start directory and each above it; deeper ones later",
    imports: "@path and @glob",
    limit: "none known",
  },
  signs: [".amp/", "AGENT.md"],
  scopeKeys: ["globs"],
  guides: ["AGENTS.md", "AGENT.md", "CLAUDE.md"],
};
