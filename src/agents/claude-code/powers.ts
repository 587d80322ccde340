// Settings with a caveat, permission rules and additionalDirectories are recorded. The others are from its docs.

import type { PowerDefinition, PowerSetting, PowerTable } from "../../model/powers.ts";
import { words } from "../../text/text.ts";
import { ruleMistakeOf } from "./settings/permissions.ts";
import { LOCAL_SETTINGS, SETTINGS, SETTINGS_READER } from "./settings/settings.ts";
import { INJECTION } from "./skills/shell.ts";
import { skillsOf } from "./skills/skills.ts";
import type { ClaudeDefinition } from "./skills/table.ts";
import { subagentsOf } from "./subagents/subagents.ts";
import { toolEntries } from "./subagents/tools.ts";

const deadIn =
  (list: "allow" | "deny"): PowerSetting["ignored"] =>
  (rule, { snapshot, home }) =>
    typeof rule !== "string" || ruleMistakeOf(snapshot, home, list, rule) ? { cause: "dead-rule" } : undefined;

const notFromProject: PowerSetting["ignored"] = () => ({ cause: "not-from-project" });
const inPlugin: PowerSetting["ignored"] = (_, { isPlugin }) => (isPlugin ? { cause: "not-in-plugin" } : undefined);

const each = (keys: string, setting: Omit<PowerSetting, "key">): PowerSetting[] =>
  words(keys).map((key) => ({ key, ...setting }));

const MODES = {
  acceptEdits: "allows",
  auto: "allows",
  bypassPermissions: "allows",
  dontAsk: "denies",
  plan: "denies",
} as const;

const PERMISSIONS: PowerSetting[] = [
  { key: "permissions.allow", kind: "allows", shows: "value", ignored: deadIn("allow") },
  { key: "permissions.deny", kind: "denies", shows: "value", ignored: deadIn("deny") },
  { key: "permissions.ask", kind: "denies", shows: "value", role: "ask", ignored: deadIn("deny") },
  { key: "permissions.additionalDirectories", kind: "allows", shows: "value", role: "directory" },
  { key: "permissions.defaultMode", only: "bypassPermissions", kind: "allows", ignored: notFromProject },
  { key: "permissions.defaultMode", only: "auto", kind: "allows", ignored: notFromProject },
  { key: "permissions.defaultMode", only: "acceptEdits", kind: "allows", caveats: ["over-user", "untrusted"] },
  { key: "permissions.defaultMode", kind: MODES },
  ...each("permissions.disableBypassPermissionsMode permissions.disableAutoMode disableAutoMode", { kind: "denies" }),
  { key: "disableAllHooks", kind: { true: "allows" }, caveats: ["user-hooks", "untrusted"] },
  { key: "disableSkillShellExecution", kind: { true: "denies" } },
  ...each("enableAllProjectMcpServers skipWebFetchPreflight", { kind: { true: "allows" } }),
  ...each("enabledMcpjsonServers allowedHttpHookUrls httpHookAllowedEnvVars", { kind: "allows" }),
  { key: "disabledMcpjsonServers", kind: "denies" },
  { key: "sandbox.enabled", kind: { true: "denies", false: "allows" } },
  { key: "sandbox.failIfUnavailable", kind: { true: "denies" } },
  ...each("sandbox.allow* sandbox.autoAllow*", { kind: { true: "allows", false: "denies" } }),
  ...each("sandbox.excludedCommands sandbox.*.allow* sandbox.enableWeaker*", {
    kind: { "*": "allows", false: "denies" },
  }),
  { key: "sandbox.*.den*", kind: "denies" },
];

const COMMANDS: PowerSetting[] = [
  { key: "apiKeyHelper", kind: "runs", shows: "command", role: "helper", isAtStart: true, caveats: ["untrusted"] },
  { key: "statusLine", kind: "runs", shows: "command", role: "status-line", caveats: ["terminal"] },
  ...each("awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper fileSuggestion subagentStatusLine", {
    kind: "runs",
    shows: "command",
    role: "helper",
  }),
  { key: "enabledPlugins.*@builtin", kind: {} },
  { key: "enabledPlugins.*", only: "false", kind: "denies" },
  { key: "enabledPlugins.*", kind: "runs", shows: "last-key", role: "plugin" },
  { key: "extraKnownMarketplaces.*", kind: "runs", shows: "last-key", role: "marketplace" },
  { key: "mcpServers.*", kind: "runs", shows: "command", role: "server", ignored: notFromProject },
];

const ENVIRONMENT: PowerSetting[] = [
  { key: "env.ANTHROPIC_BASE_URL", kind: "sends", shows: "host", role: "prompts", caveats: ["untrusted"] },
  { key: "env.ANTHROPIC_*_BASE_URL", kind: "sends", shows: "host", role: "prompts" },
  ...each("env.HTTP*_PROXY env.http*_proxy env.ALL_PROXY env.all_proxy", {
    kind: "sends",
    shows: "host",
    role: "proxy",
  }),
  { key: "env.OTEL_EXPORTER_*ENDPOINT", kind: "sends", shows: "host", role: "telemetry" },
  ...each(
    `env.CLAUDE_CODE_USE_BEDROCK env.CLAUDE_CODE_USE_VERTEX env.CLAUDE_CODE_USE_FOUNDRY env.OTEL_LOG_*
     env.ANTHROPIC_API_KEY env.ANTHROPIC_AUTH_TOKEN env.ANTHROPIC_CUSTOM_HEADERS`,
    { kind: "sends", shows: "key" },
  ),
  ...each("env.NODE_TLS_REJECT_UNAUTHORIZED env.NODE_EXTRA_CA_CERTS", { kind: "allows", shows: "key" }),
  ...each(
    `env.PATH env.NODE_OPTIONS env.BASH_ENV env.ZDOTDIR env.LD_PRELOAD env.DYLD_INSERT_LIBRARIES env.GIT_SSH_COMMAND
     env.CLAUDE_CODE_SHELL* env.CLAUDE_ENV_FILE`,
    { kind: "runs", shows: "key", role: "variable" },
  ),
];

const INJECTED_BLOCK = /^```![ \t]*\r?\n([\s\S]*?)\r?\n```/gm;

const ALLOWED_TOOLS = { key: "allowed-tools", kind: "allows", shows: "value", split: toolEntries } as const;

const SKILL_SETTINGS: PowerSetting[] = [
  { ...ALLOWED_TOOLS, only: "Bash", caveats: ["typed", "untrusted"] },
  { ...ALLOWED_TOOLS, caveats: ["typed"] },
];

const SUBAGENT_SETTINGS: PowerSetting[] = [
  { key: "permissionMode", kind: MODES, ignored: inPlugin },
  { key: "disallowedTools", kind: "denies", shows: "value", split: toolEntries },
  { key: "mcpServers.*", kind: "runs", shows: "command", role: "server", ignored: inPlugin },
];

function definitionOf(definition: ClaudeDefinition, settings: readonly PowerSetting[]): PowerDefinition {
  return { ...definition, isPlugin: definition.plugin !== undefined, settings };
}

export const powerTable: PowerTable = {
  from: "start",
  files: [SETTINGS, LOCAL_SETTINGS],
  read: SETTINGS_READER.read,
  settings: [...PERMISSIONS, ...COMMANDS, ...ENVIRONMENT],
  definitions: (project) => [
    ...skillsOf(project).map((skill): PowerDefinition => {
      const isUnasked = toolEntries(skill.header.values["allowed-tools"]).includes("Bash");
      const commandCaveats = isUnasked ? (["typed", "untrusted"] as const) : [];
      return { ...definitionOf(skill, SKILL_SETTINGS), commandPatterns: [INJECTION, INJECTED_BLOCK], commandCaveats };
    }),
    ...subagentsOf(project).map((subagent) => definitionOf(subagent, SUBAGENT_SETTINGS)),
  ],
  hookCaveats: ["untrusted"],
  serverCaveats: ["untrusted"],
};
