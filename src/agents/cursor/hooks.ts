// From cursor.com/docs/hooks, and its users' reports of "Config version must be a number". We have not run Cursor, so only
// the form of the file is checked.

import { configReader } from "../../loading/config-file.ts";
import { hookFiles, LENIENT_JSON } from "../../loading/hooks/files.ts";
import type { HookDialect } from "../../model/hooks.ts";
import { words } from "../../text/text.ts";
import { valueMistakesOf } from "../../text/validator.ts";
import { PLUGIN_MANIFEST } from "./descriptor.ts";
import { validateHookFile, validateHookList } from "./hooks.validators.ts";

const OWN_EVENTS = words(`
  beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
  afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen`);

const reader = configReader({
  syntax: "JSON",
  allows: ["comment", "trailing-comma", "bom", "blank"],
  // A file with no hooks has none to lose, so its mistakes are not reported.
  check: (value) => (JSON.stringify(value).includes('"command"') ? valueMistakesOf(validateHookFile, value) : []),
});

export const hookDialect: HookDialect = {
  ...hookFiles({
    from: "root",
    files: [{ name: ".cursor/hooks.json", reader, isHookFile: true }],
    plugin: {
      manifests: [PLUGIN_MANIFEST],
      files: ["hooks/hooks.json"],
      field: "hooks",
      reader: LENIENT_JSON,
      isHookFile: true,
    },
  }),
  events: {
    preToolUse: { like: "PreToolUse" },
    postToolUse: { like: "PostToolUse" },
    postToolUseFailure: { like: "PostToolUseFailure" },
    sessionStart: { like: "SessionStart" },
    sessionEnd: { like: "SessionEnd" },
    subagentStart: { like: "SubagentStart" },
    subagentStop: { like: "SubagentStop" },
    beforeSubmitPrompt: { like: "UserPromptSubmit" },
    preCompact: { like: "PreCompact" },
    stop: { like: "Stop" },
    ...Object.fromEntries(OWN_EVENTS.map((name) => [name, {}])),
  },
  nesting: "handlers",
  validateList: validateHookList,
  commandKeys: ["command"],
  timeout: { keys: ["timeout"], unit: "seconds" },
};
