// A project's servers are recorded. A plugin's are from Codex's source.

import type { ServerDialect } from "../../model/servers.ts";
import { CONFIG_FILE, CONFIG_READER } from "./config.ts";
import { PLUGIN_MANIFEST } from "./descriptor.ts";

export const serverDialect: ServerDialect = {
  from: "git-root",
  files: [CONFIG_FILE],
  read: CONFIG_READER.read,
  brokenFile: "stops",
  reportsBrokenFiles: true,
  strayFiles: [".codex/mcp.json"],
  key: "mcp_servers",
  types: { local: [], remote: [] },
  keys: { urls: ["url"], env: "env", headers: "http_headers", cwd: "cwd", off: ["enabled", false] },
  ignoredKeys: ["environment", "headers", "disabled"],
  wrongShape: "stops",
  mergesWithUser: true,
  validName: /^\S+$/,
  running: {
    expands: [],
    passesVariable: {
      env: 'env_vars = ["NAME"]',
      args: 'env_vars = ["NAME"]',
      headers: 'env_http_headers = { … = "NAME" }',
      token: 'bearer_token_env_var = "NAME"',
    },
  },
  plugin: {
    manifests: [PLUGIN_MANIFEST],
    defaultFile: ".mcp.json",
    variables: ["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
  },
};
