import { NOTES, ruleCases } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const excluding = (pattern) => ({ [SETTINGS]: `{ "claudeMdExcludes": ["${pattern}"] }` });

ruleCases("no-ignored-setting", {
  silent: { "an exclusion that works": excluding("**/legacy/**") },
  reports: {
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
    "Gemini's old key": {
      files: { ".gemini/settings.json": '{ "contextFileName": "TEAM.md" }' },
      at: ".gemini/settings.json:1:3",
      says: /contextFileName/,
      fixed: { ".gemini/settings.json": '{ "context": { "fileName": "TEAM.md" } }' },
    },
  },
});
