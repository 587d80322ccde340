// tools.allowed, the approval mode, the discovery command and a server's trust are recorded. The others are from its docs.

import type { PowerSetting, PowerTable } from "../../model/powers.ts";
import { SETTINGS_FILE, SETTINGS_READER } from "./settings.ts";

/** The settings that Gemini CLI's forks have too. */
export const TOOL_SETTINGS: readonly PowerSetting[] = [
  { key: "tools.allowed", kind: "allows", shows: "value" },
  { key: "tools.exclude", kind: "denies", shows: "value" },
  { key: "tools.core", kind: "allows" },
  { key: "tools.sandbox", kind: { false: "allows", "*": "denies" } },
  { key: "tools.discoveryCommand", kind: "runs", shows: "command", role: "helper", isAtStart: true },
  { key: "tools.callCommand", kind: "runs", shows: "command", role: "helper" },
  { key: "mcp.serverCommand", kind: "runs", shows: "command", role: "helper" },
  { key: "mcp.allowed", kind: "allows" },
  { key: "mcp.excluded", kind: "denies" },
  { key: "mcpServers.*.trust", kind: { true: "allows" } },
  { key: "mcpServers.*.excludeTools", kind: "denies" },
  { key: "context.includeDirectories", kind: "allows", shows: "value", role: "directory" },
  { key: "telemetry.otlpEndpoint", kind: "sends", shows: "host", role: "telemetry" },
];

export const powerTable: PowerTable = {
  from: "start",
  files: [SETTINGS_FILE],
  read: SETTINGS_READER.read,
  stopsAtBrokenFile: true,
  settings: [
    ...TOOL_SETTINGS,
    { key: "general.defaultApprovalMode", only: "yolo", kind: "allows", ignored: () => ({ cause: "invalid-value" }) },
    { key: "general.defaultApprovalMode", kind: { auto_edit: "allows", plan: "denies" } },
    { key: "security.disableYoloMode", kind: { true: "denies" } },
    { key: "hooksConfig.enabled", kind: { false: "allows" } },
    { key: "hooksConfig.disabled", kind: "allows" },
  ],
  // Not .gemini/policies: its source turns a project's policies off, with `disableWorkspacePolicies`.
};
