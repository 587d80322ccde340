// The event before a tool is recorded. The others and plugins are from docs.github.com/copilot/reference/hooks-reference.

import { configReader } from "../../loading/config-file.ts";
import { hookFiles, LENIENT_JSON } from "../../loading/hooks/files.ts";
import { type HookProtocol, SNAKE_CASE_FIELDS } from "../../model/hook-protocol.ts";
import type { HookDialect, HookTools } from "../../model/hooks.ts";
import { valueMistakesOf } from "../../text/validator.ts";
import { validateHookFile, validateHookList } from "./hooks.validators.ts";

const HOOK_FILE = {
  reader: configReader({ syntax: "JSON", check: (value) => valueMistakesOf(validateHookFile, value) }),
  isHookFile: true,
};

const tools: HookTools = {
  jobs: {
    shell: ["bash", "powershell"],
    edit: ["edit", "apply_patch", "str_replace_editor"],
    write: ["create", "apply_patch"],
    read: ["view"],
    search: ["grep", "rg"],
    glob: ["glob"],
    fetch: ["web_fetch"],
  },
  others: ["ask_user", "task", "web_search"],
  matching: "whole",
};

/** Under an event that is spelt as in Claude Code, a matcher is read as it is there, and sees both names of a tool. */
const claudeTools: HookTools = {
  jobs: {
    shell: ["Bash", "bash", "powershell"],
    edit: ["Edit", "edit", "apply_patch", "str_replace_editor"],
    write: ["Write", "create", "apply_patch"],
    read: ["Read", "view"],
    search: ["Grep", "grep", "rg"],
    glob: ["Glob", "glob"],
    fetch: ["WebFetch", "web_fetch"],
  },
  matching: "list",
};

const protocol: HookProtocol = {
  fields: { name: "toolName", arguments: "toolArgs", result: "toolResult" },
  decisions: [{ permissionDecision: ["deny", "ask"] }],
};

/** Under an event that is spelt as in Claude Code, its forms work. */
const claudeProtocol: HookProtocol = {
  fields: { ...SNAKE_CASE_FIELDS, result: undefined },
  decisions: [...protocol.decisions, { "hookSpecificOutput.permissionDecision": ["deny", "ask"] }],
};

export const hookDialect: HookDialect = {
  ...hookFiles({
    from: "root",
    files: [
      { name: ".github/hooks/*.json", ...HOOK_FILE },
      { name: ".github/copilot/settings.json", reader: LENIENT_JSON },
    ],
    borrows: [".claude/settings.json", ".claude/settings.local.json"],
    offSwitch: "disableAllHooks",
    plugin: {
      manifests: [".plugin/plugin.json", ".github/plugin/plugin.json"],
      commonManifest: "plugin.json",
      files: ["hooks.json", "hooks/hooks.json"],
      field: "hooks",
      ...HOOK_FILE,
    },
  }),
  strayFiles: { names: [".github/hooks.json"], proper: ".github/hooks/hooks.json", movesAsItIs: true },
  events: {
    preToolUse: { like: "PreToolUse", tools },
    postToolUse: { like: "PostToolUse", tools },
    postToolUseFailure: { like: "PostToolUseFailure" },
    permissionRequest: { like: "PermissionRequest" },
    sessionStart: { like: "SessionStart" },
    sessionEnd: { like: "SessionEnd" },
    userPromptSubmitted: { like: "UserPromptSubmit" },
    userPromptTransformed: {},
    agentStop: { like: "Stop" },
    subagentStart: { like: "SubagentStart" },
    subagentStop: { like: "SubagentStop" },
    preCompact: { like: "PreCompact" },
    notification: { like: "Notification" },
    errorOccurred: { like: "ErrorOccurred" },
    PreToolUse: { tools: claudeTools },
    PostToolUse: { tools: claudeTools },
    PostToolUseFailure: {},
    PermissionRequest: {},
    SessionStart: {},
    SessionEnd: {},
    UserPromptSubmit: {},
    Stop: {},
    SubagentStart: {},
    SubagentStop: {},
    PreCompact: {},
    Notification: {},
    ErrorOccurred: {},
  },
  nesting: "either",
  validateList: validateHookList,
  commandKeys: ["bash", "command"],
  programKey: "exec",
  directoryKey: "cwd",
  timeout: { keys: ["timeoutSec", "timeout"], unit: "seconds" },
  running: {
    blocksOn: (exitCode) => exitCode > 0,
    protocolOf: (event) => (/^[A-Z]/.test(event) ? claudeProtocol : protocol),
    projectVariables: ["COPILOT_PROJECT_DIR", "CLAUDE_PROJECT_DIR"],
    pluginVariables: ["PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
    makesExecutable: true,
    startsInPlugin: true,
  },
};
