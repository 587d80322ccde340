// From Cursor's docs. We have not run Cursor.

import { LENIENT_JSON } from "../../loading/hooks/files.ts";
import type { PowerTable } from "../../model/powers.ts";

export const powerTable: PowerTable = {
  from: "root",
  files: [".cursor/cli.json"],
  read: LENIENT_JSON.read,
  settings: [
    { key: "permissions.allow", kind: "allows", shows: "value" },
    { key: "permissions.deny", kind: "denies", shows: "value" },
  ],
  guardEvents: ["beforeShellExecution", "beforeMCPExecution", "beforeReadFile"],
};
