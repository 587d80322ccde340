// sandbox_mode, approval_policy, notify and the providers are recorded. The others are from Codex's source.

import type { PowerSetting, PowerTable } from "../../model/powers.ts";
import { CONFIG_FILE, CONFIG_READER } from "./config.ts";

const ignored: PowerSetting["ignored"] = () => ({ cause: "not-from-project" });

const SANDBOX = { key: "sandbox_mode", levels: ["read-only", "workspace-write", "danger-full-access"] };
const APPROVAL = { key: "approval_policy", levels: ["untrusted", "on-request", "on-failure", "never"] };

export const powerTable: PowerTable = {
  from: "git-root",
  files: [CONFIG_FILE],
  read: CONFIG_READER.read,
  stopsAtBrokenFile: true,
  settings: [
    { ...SANDBOX, only: "danger-full-access", kind: "allows", caveats: ["over-user"] },
    { ...SANDBOX, kind: { "read-only": "denies", "*": "allows" } },
    { ...APPROVAL, only: "never", kind: "allows", caveats: ["over-user"] },
    { ...APPROVAL, kind: { untrusted: "denies", "on-request": "denies", "*": "allows" } },
    { key: "approvals_reviewer", kind: { user: "denies", "*": "allows" } },
    { key: "sandbox_workspace_write.network_access", kind: { true: "allows", false: "denies" } },
    { key: "sandbox_workspace_write.writable_roots", kind: "allows", shows: "value", role: "directory" },
    { key: "sandbox_workspace_write.exclude_*", kind: { true: "denies" } },
    { key: "default_permissions", kind: "allows" },
    { key: "permissions.*", kind: "allows", shows: "key" },
    { key: "web_search", kind: { live: "allows", disabled: "denies" } },
    { key: "shell_environment_policy.ignore_default_excludes", kind: { true: "allows" } },
    { key: "shell_environment_policy.exclude", kind: "denies" },
    { key: "features.*hooks", kind: { false: "allows" } },
    { key: "plugins.*.enabled", kind: { true: "runs" } },
    { key: "marketplaces.*", kind: "runs", shows: "last-key", role: "marketplace" },
    { key: "notify", kind: "runs", shows: "command", role: "helper", ignored },
    { key: "model_provider", kind: "sends", ignored },
    { key: "model_providers.*.base_url", kind: "sends", shows: "host", role: "prompts", ignored },
    { key: "*_base_url", kind: "sends", shows: "host", role: "prompts", ignored },
    { key: "profiles.*.sandbox_mode", kind: { "read-only": "denies", "*": "allows" }, ignored },
    { key: "profiles.*.approval_policy", kind: { never: "allows" }, ignored },
    { key: "otel.*exporter.*.endpoint", kind: "sends", shows: "host", role: "telemetry", ignored },
  ],
  folders: [{ paths: [".codex/rules"], names: /\.rules$/, kind: "allows", role: "rules-file" }],
  hookCaveats: ["reviewed"],
};
