import type { ServerDialect } from "../../model/servers.ts";
import { CONFIG_READER, CONFIGS, FOLDER_CONFIGS } from "./config.ts";

export const serverDialect: ServerDialect = {
  from: "git-root",
  files: [...CONFIGS, ...FOLDER_CONFIGS],
  read: CONFIG_READER.read,
  brokenFile: "stops",
  reportsBrokenFiles: true,
  strayFiles: [],
  key: "mcp",
  types: { local: ["local"], remote: ["remote"], other: "stops", neededFor: ["local", "remote"] },
  hasCommandList: true,
  keys: { urls: ["url"], env: "environment", headers: "headers", off: ["enabled", false] },
  ignoredKeys: ["env"],
  wrongShape: "stops",
  acceptsBareSwitch: true,
  running: { expands: ["{env:NAME}"] },
};
