// PreToolUse is recorded. The other events and plugins are from Codex's source.

import { configReader } from "../../loading/config-file.ts";
import { hookFiles } from "../../loading/hooks/files.ts";
import { HOOK_SPECIFIC_DECISION, type HookProtocol, SNAKE_CASE_FIELDS } from "../../model/hook-protocol.ts";
import type { HookDialect, HookTools } from "../../model/hooks.ts";
import { valueMistakesOf } from "../../text/validator.ts";
import { CONFIG_FILE, CONFIG_READER } from "./config.ts";
import { PLUGIN_MANIFEST } from "./descriptor.ts";
import { validateHookFile, validateHookList } from "./hooks.validators.ts";

const HOOK_FILE = {
  reader: configReader({
    syntax: "JSON",
    allows: ["blank"],
    check: (value) => valueMistakesOf(validateHookFile, value),
  }),
  isHookFile: true,
  onlyKeys: ["description", "hooks"],
};

const tools: HookTools = {
  jobs: { shell: ["Bash"], edit: ["apply_patch", "Edit"], write: ["apply_patch", "Write"] },
  hidden: { shell: ["shell", "exec_command"] },
  matching: "list",
};

const protocol: HookProtocol = {
  fields: SNAKE_CASE_FIELDS,
  absentArguments: { file_path: "command" },
  decisions: [HOOK_SPECIFIC_DECISION, { decision: ["block"] }],
  needsMessageOn: ["stderr"],
  hasAsync: true,
};

export const hookDialect: HookDialect = {
  ...hookFiles({
    from: "git-root",
    files: [
      { name: ".codex/hooks.json", ...HOOK_FILE },
      { name: CONFIG_FILE, reader: CONFIG_READER },
    ],
    plugin: { manifests: [PLUGIN_MANIFEST], files: ["hooks/hooks.json"], field: "hooks", ...HOOK_FILE },
  }),
  events: {
    PreToolUse: { tools },
    PostToolUse: { tools },
    PermissionRequest: { tools },
    SessionStart: { sources: ["startup", "resume", "clear", "compact"] },
    SessionEnd: {},
    UserPromptSubmit: { ignoresMatcher: true },
    Stop: { ignoresMatcher: true },
    PreCompact: {},
    PostCompact: {},
    SubagentStart: {},
    SubagentStop: {},
    Interrupt: {},
    PreModelRequest: {},
  },
  settingKeys: ["state"],
  nesting: "groups",
  validateList: validateHookList,
  commandKeys: ["command"],
  timeout: { keys: ["timeout"], unit: "seconds" },
  running: {
    blocksOn: (exitCode) => exitCode === 2,
    protocolOf: () => protocol,
    projectVariables: [],
    pluginVariables: ["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
  },
};
