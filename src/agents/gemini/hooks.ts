// BeforeTool is recorded. The other events and extensions are from Gemini CLI's source.

import { configReader } from "../../loading/config-file.ts";
import { hookFiles } from "../../loading/hooks/files.ts";
import { type HookProtocol, SNAKE_CASE_FIELDS } from "../../model/hook-protocol.ts";
import type { HookDialect, HookTools } from "../../model/hooks.ts";
import { words } from "../../text/text.ts";
import { EXTENSION_MANIFEST } from "./descriptor.ts";
import { validateHookList } from "./hooks.validators.ts";
import { SETTINGS_FILE, SETTINGS_READER } from "./settings.ts";

const tools: HookTools = {
  jobs: {
    shell: ["run_shell_command"],
    edit: ["replace"],
    write: ["write_file"],
    read: ["read_file"],
    search: ["grep_search"],
    glob: ["glob"],
    fetch: ["web_fetch"],
  },
  others: words(`
    activate_skill ask_user enter_plan_mode exit_plan_mode google_web_search invoke_agent list_directory read_many_files
    write_todos`),
  matching: "part",
  hasJsRegex: true,
};

const protocol: HookProtocol = {
  fields: SNAKE_CASE_FIELDS,
  decisions: [{ decision: ["deny", "block", "ask"] }, { continue: [false] }],
  readsStderr: true,
  needsMessageOn: ["stdout", "stderr"],
};

export const hookDialect: HookDialect = {
  ...hookFiles({
    from: "start",
    files: [{ name: SETTINGS_FILE, reader: SETTINGS_READER }],
    plugin: {
      manifests: [EXTENSION_MANIFEST],
      files: ["hooks/hooks.json"],
      reader: configReader({ syntax: "JSON" }),
      isHookFile: true,
    },
  }),
  strayFiles: { names: [".gemini/hooks.json", ".gemini/hooks/hooks.json"], proper: SETTINGS_FILE },
  events: {
    BeforeTool: { like: "PreToolUse", tools },
    AfterTool: { like: "PostToolUse", tools },
    BeforeAgent: { like: "UserPromptSubmit" },
    AfterAgent: { like: "Stop" },
    SessionStart: { sources: ["startup", "resume", "clear"], takesOneSource: true },
    SessionEnd: {},
    PreCompress: { like: "PreCompact" },
    Notification: {},
    BeforeModel: {},
    AfterModel: {},
    BeforeToolSelection: {},
  },
  settingKeys: ["enabled", "disabled", "notifications"],
  nesting: "groups",
  validateList: validateHookList,
  commandKeys: ["command"],
  timeout: { keys: ["timeout"], unit: "milliseconds" },
  running: {
    blocksOn: (exitCode) => exitCode > 1,
    protocolOf: () => protocol,
    projectVariables: ["GEMINI_PROJECT_DIR", "GEMINI_CWD", "CLAUDE_PROJECT_DIR"],
    pluginVariables: ["extensionPath"],
    usesPowerShellOnWindows: true,
  },
};
