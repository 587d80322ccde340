import { ruleCases } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const row = (path, text, at, says, fixed) => ({
  files: { [path]: text },
  at: `${path}:${at}`,
  says,
  fixed: fixed && { [path]: fixed },
});

ruleCases("claude-settings", {
  silent: {
    "unknown keys, and a BOM": { [SETTINGS]: '\uFEFF{ "tomorrow": 1, "env": { "PORT": 3000 } }' },
    "a plugin's servers": {
      "db/.mcp.json": '{ "db": { "command": "x" } }',
      "db/.claude-plugin/plugin.json": '{ "name": "db" }',
    },
    "another tool's servers": { ".vscode/.mcp.json": '{ "servers": {} }' },
    "empty files": { [SETTINGS]: "", ".mcp.json": "{}" },
    "a comma in a string": { [SETTINGS]: '{ "model": "a,}" }' },
  },
  reports: {
    "trailing commas, in CRLF": row(
      SETTINGS,
      '\uFEFF{\r\n"permissions": { "deny": ["Bash",], },\r\n}',
      "2:33",
      /deny rules included.*no comma/,
      '\uFEFF{\r\n"permissions": { "deny": ["Bash"] }\r\n}',
    ),
    "full-width characters, outside strings only": row(
      SETTINGS,
      '{\n"model"："opus"，\n\u3000"env": { "NOTE": "例：\u3000一" }\n}',
      "2:8",
      /U\+FF1A/,
      '{\n"model":"opus",\n "env": { "NOTE": "例：\u3000一" }\n}',
    ),
    "a comment": row(SETTINGS, "{\n  // ours\n}", "2:3", /no comments/),
    "a missing comma": row(SETTINGS, '{\n  "a": 1\n  "b": 2\n}', "3:3", /not valid JSON/),
    "a wrong type": row(SETTINGS, '{ "model": 5 }', "1:12", /model must be a string/),
    "a flat PreToolUse hook": row(
      SETTINGS,
      '{ "hooks": { "PreToolUse": [{ "command": "x" }] } }',
      "1:29",
      /PreToolUse\[0\] must have "hooks"/,
    ),
    "VS Code's key": row(".mcp.json", '{ "servers": {} }', "1:3", /loads no server.*mcpServers/),
  },
});
