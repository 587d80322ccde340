import type { Bridge, Descriptor } from "../../model/descriptor.ts";

export const BRIDGE: Bridge = { name: "CLAUDE.md", title: "CLAUDE.md", line: "@AGENTS.md", link: ".claude/CLAUDE.md" };

/** Each Markdown file below these is a rule. */
export const RULE_FOLDERS = [".claude/rules"];

export const PLUGIN_FILES = { manifest: ".claude-plugin/plugin.json", marketplace: ".claude-plugin/marketplace.json" };

export const descriptor: Descriptor = {
  id: "claude-code",
  name: "Claude Code",
  evidence: { level: "observed", source: "@anthropic-ai/claude-code", version: "2.1.358", date: "2026-12-25" },
  support: {
    reads: "CLAUDE.md, .claude/CLAUDE.md, CLAUDE.local.md and .claude/rules; AGENTS.md only if there is no CLAUDE file",
    imports: "4 hops",
    limit: "4 MiB a file; less for files that arrive later",
    skills: "the start and above, and below it later; 1 deep",
  },
  isDefault: true,
  signs: ["CLAUDE.md", "CLAUDE.local.md", ".claude/"],
  scopeKeys: ["paths"],
  editHook: {
    event: { name: "PostToolUse", input: "tool_input", path: "file_path", answer: "hookSpecificOutput" },
    file: ".claude/settings.json",
    entry: (command) => ({ matcher: "Write|Edit|Bash", hooks: [{ type: "command", command }] }),
    root: "$CLAUDE_PROJECT_DIR",
  },
  guides: ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"],
  bridge: BRIDGE,
  skills: { folders: [".claude/skills"], heedsManual: true, evidence: "observed", isWidelyInstalled: true },
  commands: { folders: [".claude/commands"] },
  plugins: PLUGIN_FILES,
  subagents: { folders: [".claude/agents"] },
  alsoReads: [".claude-plugin/", ".mcp.json", "mcp.json", ".claude.json"],
  personal: ["CLAUDE.local.md", ".claude/settings.local.json"],
  installed: [
    ".claude/agents/",
    ...RULE_FOLDERS.map((folder) => `${folder}/`),
    ".claude/commands/",
    ".claude/skills/*",
    ".claude/skills/*/SKILL.md",
  ],
  importsFromOutside: true,
};
