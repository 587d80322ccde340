// The names under which agents keep their files. The hook reads this before it loads any model, to tell
// whether a commit can matter at all, so it imports nothing.

export const AGENT_IDS = [
  "claude-code",
  "codex",
  "gemini",
  "opencode",
  "copilot",
  "hermes",
  "cursor",
  "amp",
  "aider",
  "windsurf",
  "zed",
] as const;

export type AgentId = (typeof AGENT_IDS)[number];

/** Checked in every repository, unless the config lists the agents. */
export const DEFAULT_AGENTS: readonly AgentId[] = ["claude-code", "codex"];

/** The files that show that an agent is in use. A trailing "/" marks a folder. */
export const OWN_FILES: { readonly [Id in AgentId]?: readonly string[] } = {
  gemini: ["GEMINI.md", ".gemini/"],
  opencode: ["opencode.json", "opencode.jsonc", ".opencode/"],
  copilot: [".github/copilot-instructions.md", ".github/instructions/"],
  hermes: [".hermes.md", "HERMES.md"],
  cursor: [".cursor/", ".cursorrules"],
  amp: [".amp/", "AGENT.md"],
  aider: [".aider.conf.yml"],
  windsurf: [".windsurf/", ".windsurfrules", ".devin/"],
  zed: [".rules", ".zed/"],
};

/** One person's files, which do not belong in a commit. */
export const PERSONAL_FILES: readonly string[] = [
  "AGENTS.override.md",
  "AGENTS.local.md",
  "CLAUDE.local.md",
  ".claude/settings.local.json",
];

/** Tools that write the agents' root files from sources of their own. */
export const GENERATORS: readonly string[] = [".ruler/", ".rulesync/", "rulesync.jsonc"];

/** Every name that some model looks for. */
export const AGENT_FILES: readonly string[] = [
  ...["AGENTS.md", "CLAUDE.md", "CONTEXT.md", ".clinerules", ".mcp.json", "mcp.json", ".claude/", ".codex/"],
  ...Object.values(OWN_FILES).flat(),
  ...PERSONAL_FILES,
];

/** Settings that can name further files, by path or by glob, and the keys that do so. */
export const POINTER_SETTINGS = {
  path: /(?:^|\/)(?:opencode\.jsonc?|\.aider\.conf\.yml|\.gemini\/settings\.json|\.codex\/config\.toml)$/,
  key: /instructions|fileName|fallback_filenames|\bread\b/i,
};

/** Matches a path that is, or lies below, one of `names`, at any depth. "*" stands for any part of a name. */
export function namePattern(names: readonly string[], flags = ""): RegExp {
  const alternatives = names.map((name) => {
    const literal = name
      .replace(/\/$/, "")
      .replace(/^\*\*\//, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, "[^/]*");
    return name.endsWith("/") ? `${literal}(?:/|$)` : `${literal}$`;
  });
  return new RegExp(`(?:^|/)(?:${alternatives.join("|") || "(?!)"})`, flags);
}

/** Any path that an agent reads, or would read if its letter case were right. */
export const AGENT_PATH = namePattern(AGENT_FILES, "i");

/** Paths that no agent looks for by name, but that decide what is ignored, generated, payload or misplaced. */
export const CONTEXT_PATH = namePattern([
  ".gitignore",
  ".gitattributes",
  "SKILL.md",
  "*.instructions.md",
  ...GENERATORS,
]);

/** What is no instruction file, and imports nothing: Claude Code's subagents, commands and skills. */
export const CLAUDE_EXTENSION = /(?:^|\/)\.claude\/(?:agents|commands|skills)\//;

/** Claude Code loads these whatever the folders below `.claude` are called, "templates" included. */
export const CLAUDE_INSTALLED =
  /(?:^|\/)\.claude\/(?:(?:agents|rules|commands)(?:\/|$)|skills\/[^/]+(?:\/SKILL\.md)?$)/i;

/** The paths, and the folders, that Claude Code reads. */
export const CLAUDE_PATH =
  /(?:^|\/)(?:CLAUDE(?:\.local)?\.md$|\.mcp\.json$|\.claude(?:$|\/(?:agents|commands|rules|skills)(?:\/|$)|\/settings(?:\.local)?\.json$))/;

/** Whether a file is text for an agent, rather than code or data that happens to be imported. No fix touches those. */
export function isProse({ path }: { readonly path: string }): boolean {
  return /\.(?:md|mdc|markdown|txt)$|(?:^|\/)\.\w*rules$/i.test(path);
}
