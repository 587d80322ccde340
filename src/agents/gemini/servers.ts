// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
// A project's servers are recorded. An extension's, and `mcp.excluded`, are from Gemini CLI's docs.

import type { ServerDialect } from "../../model/servers.ts";
import { childOf } from "../../snapshot/paths.ts";
import { stringsOf, valueAt } from "../../text/values.ts";
import { EXTENSION_MANIFEST } from "./descriptor.ts";
import { SETTINGS_FILE, SETTINGS_READER } from "./settings.ts";

export const serverDialect: ServerDialect = {
  from: "start",
  files: [SETTINGS_FILE],
  read: SETTINGS_READER.read,
  brokenFile: "stops",
  reportsBrokenFiles: true,
  strayFiles: [".gemini/mcp.json"],
  key: "mcpServers",
  types: { local: ["stdio"], remote: ["http", "sse"] },
  keys: { urls: ["url", "httpUrl"], env: "env", headers: "headers", cwd: "cwd" },
  ignoredKeys: ["environment", "disabled", "enabled"],
  wrongShape: "lost",
  running: { expands: ["${NAME}", "${NAME:-default}", "$NAME"] },
  offList: {
    setting: "mcp.excluded",
    namesAt: (snapshot, start) =>
      stringsOf(valueAt(SETTINGS_READER.read(snapshot, childOf(start, SETTINGS_FILE))?.applied, ["mcp", "excluded"])),
  },
  plugin: { manifests: [EXTENSION_MANIFEST], variables: ["extensionPath"] },
};
