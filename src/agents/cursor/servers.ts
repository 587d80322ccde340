// From cursor.com/docs/mcp, as others quote it. We have not run Cursor, so only the form of the file is checked.

import { LENIENT_JSON } from "../../loading/hooks/files.ts";
import type { ServerDialect } from "../../model/servers.ts";

export const serverDialect: ServerDialect = {
  from: "root",
  files: [".cursor/mcp.json"],
  read: LENIENT_JSON.read,
  brokenFile: "lost",
  key: "mcpServers",
  types: { local: ["stdio"], remote: ["http", "sse"] },
  keys: { urls: ["url"], env: "env", headers: "headers" },
};
