import { HOOK_SPECIFIC_DECISION, type HookProtocol, SNAKE_CASE_FIELDS } from "../../../model/hook-protocol.ts";
import type { HookBlock, HookDialect, HookEvent, HookTools } from "../../../model/hooks.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord } from "../../../text/values.ts";
import { pluginsIn } from "../plugins/plugins.ts";
import { SETTINGS, settingsIn } from "../settings/settings.ts";
import { validateHookGroups } from "../shapes.validators.ts";
import { KNOWN_TOOLS } from "../subagents/tools.ts";
import { HOOK_EVENTS, REMOVED_TOOLS } from "../vocabulary.ts";
import { blocksAt, blocksIn } from "./blocks.ts";
import { filterMistakes } from "./filters.ts";

const tools: HookTools = {
  jobs: {
    shell: ["Bash"],
    edit: ["Edit"],
    write: ["Write"],
    read: ["Read"],
    search: ["Grep"],
    glob: ["Glob"],
    fetch: ["WebFetch"],
  },
  others: KNOWN_TOOLS,
  matching: "list",
  takesCommas: true,
  hasJsRegex: true,
  removed: REMOVED_TOOLS,
  prefixesServers: true,
};

const RECORDED_EVENTS: Record<string, HookEvent> = {
  PreToolUse: { tools },
  PostToolUse: { tools },
  PostToolUseFailure: { tools },
  PermissionRequest: { tools },
  PermissionDenied: { tools },
  SessionStart: { sources: ["startup", "resume", "clear", "compact"], skipsTypes: ["prompt"] },
  Stop: { ignoresMatcher: true },
  UserPromptSubmit: { ignoresMatcher: true },
};

/** Names that people expect in a hook's environment. The event comes only as JSON on stdin. */
const NEVER_SET = /^(?:CLAUDE_(?:FILE_PATHS?|TOOL_\w+|PROJECT_ROOT|PLUGIN_DIR)|TOOL_(?:NAME|INPUT\w*|OUTPUT))$/;

function isUnset(name: string, { home, isPlugin, pluginRoot }: HookBlock, snapshot: Snapshot): boolean {
  if (isPlugin) return NEVER_SET.test(name);
  // A skill's text can use CLAUDE_SKILL_DIR for its folder, and its hooks only CLAUDE_PLUGIN_ROOT.
  const wrongFolder = pluginRoot === undefined ? "CLAUDE_PLUGIN_ROOT" : "CLAUDE_SKILL_DIR";
  if (!NEVER_SET.test(name) && name !== wrongFolder) return false;
  return !settingsIn(snapshot, home).some(({ meant: { env } }) => isRecord(env) && name in env);
}

const protocol: HookProtocol = {
  fields: SNAKE_CASE_FIELDS,
  // With `continue: false` the call runs, but the turn ends, and that may be all that is meant.
  decisions: [HOOK_SPECIFIC_DECISION, { decision: ["block"] }, { continue: [false] }],
  refuses: { decision: ["deny"] },
  hasAsync: true,
  followsCdUnless: "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR",
};

export const hookDialect: HookDialect = {
  blocksIn,
  blocksAt,
  alsoReads: (snapshot, { file }) =>
    pluginsIn(snapshot).some(({ hookFiles }) => hookFiles.some(({ path }) => path === file.path)),
  strayFiles: {
    names: [
      ".claude/hooks.json",
      ".claude/hooks/hooks.json",
      ".claude/settings.jsonc",
      ".claude/config.json",
      ".claude.json",
    ],
    proper: SETTINGS,
  },
  events: { ...RECORDED_EVENTS, ...Object.fromEntries(HOOK_EVENTS.map((name) => [name, RECORDED_EVENTS[name] ?? {}])) },
  nesting: "groups",
  validateList: validateHookGroups,
  commandKeys: ["command"],
  programKey: "command",
  takesIf: true,
  timeout: { keys: ["timeout"], unit: "seconds" },
  running: {
    blocksOn: (exitCode) => exitCode === 2,
    protocolOf: () => protocol,
    projectVariables: ["CLAUDE_PROJECT_DIR"],
    pluginVariables: ["CLAUDE_PLUGIN_ROOT"],
    isUnset,
  },
  ownMistakes: (block, event, group) =>
    filterMistakes(block, event, RECORDED_EVENTS[event]?.tools !== undefined, group),
};
