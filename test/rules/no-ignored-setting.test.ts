import { NOTES, ruleCases } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const excluding = (pattern) => ({ [SETTINGS]: `{ "claudeMdExcludes": ["${pattern}"] }` });

ruleCases("no-ignored-setting", {
  silent: {
    "a variable for a value of OpenCode's": { "opencode.json": '{ "autoupdate": {env:UPDATE} }' },
    "an exclusion that works": excluding("**/legacy/**"),
  },
  reports: {
    "Gemini's old key, for a file that would otherwise come later": {
      files: { ".gemini/settings.json": '{ "contextFileName": "docs/GEMINI.md" }', "docs/GEMINI.md": "Prune.\n" },
      at: ".gemini/settings.json:1:3",
      says: /does not look for docs\/GEMINI.md/,
      fixed: { ".gemini/settings.json": '{ "context": { "fileName": "docs/GEMINI.md" } }' },
    },
    instructionFiles: {
      files: { [SETTINGS]: '{ "instructionFiles": "claude-md-and-agents-md" }' },
      at: `${SETTINGS}:1:3`,
      says: /ignores instructionFiles/,
    },
    mcpServers: { files: { [SETTINGS]: '{ "mcpServers": { "db": {} } }' }, at: `${SETTINGS}:1:3`, says: /\.mcp\.json/ },
    "a relative exclusion": {
      files: excluding("./legacy/**"),
      at: `${SETTINGS}:1:24`,
      says: /absolute paths/,
      fixed: excluding("**/legacy/**"),
    },
    "only unsafely, where that takes a file away": {
      files: { ...excluding("legacy/**"), "legacy/CLAUDE.md": NOTES },
      at: `${SETTINGS}:1:24`,
      says: /absolute/,
      unsafely: excluding("**/legacy/**"),
    },
    "a repeated list of rules": {
      files: { [SETTINGS]: '{ "permissions": { "deny": ["Bash"], "deny": [] } }' },
      at: `${SETTINGS}:1:20`,
      says: /permissions\.deny.*the last one counts/,
    },
    "a plugin without its marketplace": {
      files: { [SETTINGS]: '{ "enabledPlugins": { "kit": true, "old": false, "lsp@elsewhere": true } }' },
      at: `${SETTINGS}:1:23`,
      says: /enables no plugin for "kit"/,
    },
    "an event that is not known": {
      files: { [SETTINGS]: '{ "hooks": { "PostToolUses": [{ "hooks": [] }], "$comment": "ours" } }' },
      at: `${SETTINGS}:1:14`,
      says: /never runs these hooks.*"PostToolUse"/,
    },
    "TOML that stops Codex": {
      files: { ".codex/config.toml": '\uFEFFmodel = "x"\r\nproject_doc_max_bytes = \r\n' },
      at: ".codex/config.toml:2:25",
      says: /Codex does not start.*not valid TOML/,
    },
    "a value that stops Codex": {
      files: { ".codex/config.toml": 'model = "x"\nproject_doc_fallback_filenames = "TEAM.md"\n' },
      at: ".codex/config.toml:2:34",
      says: /does not start.*must be a list/,
    },
    "a BOM and a comma that stop Gemini CLI": {
      files: { ".gemini/settings.json": '\uFEFF{ // ours\n"ui": {}, }' },
      at: [".gemini/settings.json:1:1", ".gemini/settings.json:2:9"],
      says: /Gemini CLI does not start.*byte order mark/,
      fixed: { ".gemini/settings.json": '{ // ours\n"ui": {} }' },
    },
    "a value that stops OpenCode": {
      files: { "opencode.json": '{ "instructions": "a.md", }' },
      at: "opencode.json:1:19",
      says: /OpenCode does not start.*instructions must be a list/,
    },
    "Gemini's old key": {
      files: { ".gemini/settings.json": '{ "contextFileName": "TEAM.md" }' },
      at: ".gemini/settings.json:1:3",
      says: /contextFileName/,
      fixed: { ".gemini/settings.json": '{ "context": { "fileName": "TEAM.md" } }' },
    },
  },
});
