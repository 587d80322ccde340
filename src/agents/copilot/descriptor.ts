import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "copilot",
  name: "Copilot",
  evidence: { level: "observed", source: "@github/copilot", version: "1.0.102", date: "2026-12-25" },
  support: {
    reads: "copilot-instructions.md, AGENTS.md, CLAUDE.md, GEMINI.md, .github/instructions and .claude/rules",
    imports: "@path, 8 hops; not in GEMINI.md or scoped files",
    limit: "none seen",
    skills: "the start and above; any depth",
  },
  signs: [
    ".github/copilot-instructions.md",
    "copilot-instructions.md",
    ".github/instructions/",
    ".github/skills/",
    ".github/agents/",
    ".github/hooks/*.json",
  ],
  // Loose Markdown in .github/skills does not show that Copilot is used: workflows keep prompts for other agents there.
  falseSigns: [".github/skills/*.md"],
  scopeKeys: ["applyTo", "paths"],
  mayRepeat: ["AGENTS.md"],
  // Copilot runs Claude Code's hook too, but ignores an answer in Claude Code's format. So it needs a hook of its own.
  editHook: {
    event: { name: "postToolUse", input: "toolArgs", path: "path" },
    file: ".github/hooks/lint-instructions.json",
    blank: { version: 1 },
    entry: (bash) => ({ matcher: "create|edit|apply_patch|bash", type: "command", bash }),
    root: "$COPILOT_PROJECT_DIR",
  },
  guides: [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"],
  // Must not be a symlink: code review and some editors read no other file, and users report that hosted Copilot reads a
  // link's path as its text.
  realFiles: [".github/copilot-instructions.md"],
  skills: {
    folders: [".github/skills", ".agents/skills", ".claude/skills"],
    heedsManual: true,
    evidence: "observed",
    isWidelyInstalled: true,
  },
  commands: { folders: [".claude/commands"] },
  subagents: { folders: [".github/agents"], borrowed: [".claude/agents"] },
  alsoReads: [".github/hooks.json", ".github/copilot/", ".claude/", "*.instructions.md"],
};
