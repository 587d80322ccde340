import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "aider",
  name: "Aider",
  evidence: { level: "documented", source: "Aider-AI/aider: docs/usage/conventions.md @2c63795", date: "2026-12-25" },
  support: { reads: "only what read: and file: in .aider.conf.yml name", imports: "none", limit: "none known" },
  signs: [".aider.conf.yml"],
  guides: [],
};
