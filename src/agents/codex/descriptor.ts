import type { Descriptor } from "../../model/descriptor.ts";

export const PLUGIN_MANIFEST = ".codex-plugin/plugin.json";

export const descriptor: Descriptor = {
  id: "codex",
  name: "Codex",
  evidence: { level: "observed", source: "@openai/codex", version: "0.177.3", date: "2026-12-25" },
  support: {
    reads: "AGENTS.override.md, else AGENTS.md, in each directory from the root down to the start",
    imports: "none",
    limit: "32,768 bytes in all",
    skills: "the start and above; 6 deep",
  },
  isDefault: true,
  signs: [".codex/"],
  editHook: {
    event: { name: "PostToolUse", input: "tool_input", answer: "hookSpecificOutput" },
    file: ".codex/hooks.json",
    entry: (command) => ({ matcher: "apply_patch|Bash", hooks: [{ type: "command", command }] }),
    root: "$(git rev-parse --show-toplevel)",
    needsApproval: true,
  },
  guides: ["AGENTS.md"],
  skills: {
    folders: [".agents/skills", ".codex/skills"],
    heedsManual: false,
    evidence: "observed",
    isWidelyInstalled: true,
  },
  plugins: { manifest: PLUGIN_MANIFEST, marketplace: ".agents/plugins/marketplace.json" },
  subagents: { folders: [".codex/agents"] },
  personal: ["AGENTS.override.md"],
};
