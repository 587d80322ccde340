// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
// A project's servers are recorded. A plugin's, and VS Code's own file, are from the docs.

import { configReader } from "../../loading/config-file.ts";
import { LENIENT_JSON } from "../../loading/hooks/files.ts";
import type { ServerDialect } from "../../model/servers.ts";

/** code.visualstudio.com/docs/agents/reference/mcp-configuration */
const VS_CODE: ServerDialect = {
  from: "root",
  files: [".vscode/mcp.json"],
  read: LENIENT_JSON.read,
  brokenFile: "lost",
  key: "servers",
  types: { local: ["stdio"], remote: ["http", "sse"] },
  keys: { urls: ["url"], env: "env", headers: "headers", cwd: "cwd" },
};

export const serverDialect: ServerDialect = {
  from: "git-root",
  files: [".mcp.json", ".github/mcp.json"],
  readsOnlyFirstFile: true,
  read: configReader({ syntax: "JSON", allows: ["bom", "blank"] }).read,
  brokenFile: "lost",
  strayFiles: [".copilot/mcp-config.json"],
  key: "mcpServers",
  isKeyOptional: true,
  types: { local: ["stdio", "local"], remote: ["http", "streamable-http", "sse"], other: "lost" },
  keys: { urls: ["url"], env: "env", headers: "headers", cwd: "cwd", off: ["disabled", true] },
  ignoredKeys: ["environment", "enabled"],
  wrongShape: "lost",
  running: { expands: ["${NAME}", "${NAME:-default}", "$NAME"] },
  plugin: {
    manifests: [".plugin/plugin.json", ".github/plugin/plugin.json"],
    defaultFile: ".mcp.json",
    variables: ["PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
  },
  editor: { name: "VS Code", dialect: VS_CODE },
};
