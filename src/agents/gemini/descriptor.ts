import { type GeminiLike, SETTINGS_FILE } from "./settings.ts";

export const EXTENSION_MANIFEST = "gemini-extension.json";

export const descriptor: GeminiLike = {
  id: "gemini",
  name: "Gemini CLI",
  evidence: { level: "observed", source: "@google/gemini-cli", version: "0.72.0", date: "2026-12-25" },
  support: {
    reads: "GEMINI.md and the names in context.fileName, from the root to the start; deeper ones later",
    imports: "@path, 5 hops",
    limit: "none seen",
    skills: "the start only; 1 deep",
  },
  signs: ["GEMINI.md", ".gemini/"],
  nestedSigns: ["GEMINI.md"],
  // These belong to Gemini's review bot on GitHub.
  falseSigns: [".gemini/config.yaml", ".gemini/config.yml", ".gemini/styleguide.md"],
  editHook: {
    event: { name: "AfterTool", input: "tool_input", path: "file_path", answer: "hookSpecificOutput" },
    file: SETTINGS_FILE,
    allowsComments: true,
    usesPowerShell: true,
    entry: (command) => ({ matcher: "write_file|replace|run_shell_command", hooks: [{ type: "command", command }] }),
  },
  guides: ["GEMINI.md"],
  settingsFile: SETTINGS_FILE,
  bridge: { name: "GEMINI.md", title: "Gemini CLI", line: "@./AGENTS.md" },
  // Extensions that have moved to Antigravity have a plugin.json.
  shipsGuideWith: [EXTENSION_MANIFEST, "plugin.json"],
  skills: {
    folders: [".agents/skills", ".gemini/skills"],
    heedsManual: false,
    evidence: "observed",
    isWidelyInstalled: true,
  },
  commands: { folders: [".gemini/commands"] },
  plugins: { manifest: EXTENSION_MANIFEST },
  subagents: { folders: [".gemini/agents"] },
};
