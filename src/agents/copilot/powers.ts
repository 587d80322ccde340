// These settings are from Copilot's docs. What its hooks and servers do was recorded from the real agent.

import { LENIENT_JSON } from "../../loading/hooks/files.ts";
import type { PowerTable } from "../../model/powers.ts";

export const powerTable: PowerTable = {
  from: "root",
  files: [".github/copilot/settings.json"],
  read: LENIENT_JSON.read,
  settings: [
    { key: "disableAllHooks", kind: { true: "allows" } },
    { key: "enabledPlugins.*", kind: { true: "runs" }, shows: "last-key", role: "plugin" },
    { key: "extraKnownMarketplaces.*", kind: "runs", shows: "last-key", role: "marketplace" },
  ],
};
