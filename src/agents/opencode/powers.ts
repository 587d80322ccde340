// permission.bash, plugins and tools were recorded from the real agent. The other settings are from OpenCode's docs.

import { homesWith, skillsIn, subagentsIn } from "../../loading/definitions/find.ts";
import { subagentFoldersOf } from "../../loading/definitions/loader.ts";
import type { PowerSetting, PowerTable } from "../../model/powers.ts";
import { SKILLS_AND_COMMANDS } from "./commands.ts";
import { CONFIG_READER, CONFIGS, configOf, FOLDER_CONFIGS } from "./config.ts";
import { descriptor } from "./descriptor.ts";
import { OPENCODE_SUBAGENTS } from "./subagents.ts";

const ACTIONS = { allow: "allows", ask: "denies", deny: "denies" } as const;

/** One action for every tool, for one tool, or for one pattern of a tool. */
const permissionsAt = (prefix: string): PowerSetting[] => [
  ...["permission", "permission.*", "permission.*.*"].map((key) => ({ key: prefix + key, kind: ACTIONS })),
  { key: `${prefix}tools.*`, kind: { true: "allows", false: "denies" } },
];

/** The settings that OpenCode's forks have too. */
export const CONFIG_SETTINGS: readonly PowerSetting[] = [
  ...permissionsAt(""),
  ...permissionsAt("agent.*."),
  { key: "plugin", kind: "runs", shows: "value", role: "plugin", isAtStart: true },
  { key: "formatter.*", kind: "runs", shows: "command", role: "helper" },
  { key: "lsp.*", kind: "runs", shows: "command", role: "helper" },
  { key: "provider.*.npm", kind: "runs" },
  { key: "provider.*.options.baseURL", kind: "sends", shows: "host", role: "prompts" },
  { key: "share", kind: { auto: "sends", disabled: "denies" } },
];

const CODE = { names: /\.[jt]s$/, kind: "runs", isAtStart: true, caveats: ["no-trust"] } as const;

export const powerTable: PowerTable = {
  from: "git-root",
  files: [...CONFIGS, ...FOLDER_CONFIGS],
  read(snapshot, path) {
    const file = CONFIG_READER.read(snapshot, path);
    // With `{env:NAME}` for a whole value, it is JSON only once OpenCode has filled that in.
    return file?.isDropped && !configOf(file.content).stop ? { ...file, isDropped: false, isUnchecked: true } : file;
  },
  stopsAtBrokenFile: true,
  settings: [
    { key: "permission.bash", only: "allow", kind: "allows", caveats: ["over-user", "no-trust"] },
    ...CONFIG_SETTINGS,
  ],
  folders: [
    { ...CODE, role: "plugin", paths: [".opencode/plugin", ".opencode/plugins"] },
    { ...CODE, role: "tool", paths: [".opencode/tool", ".opencode/tools"] },
  ],
  definitions: ({ snapshot }) => [
    ...homesWith(snapshot, subagentFoldersOf(descriptor))
      .flatMap((home) => subagentsIn(snapshot, descriptor, OPENCODE_SUBAGENTS, home))
      .map((subagent) => ({ ...subagent, isPlugin: false, settings: permissionsAt("") })),
    ...homesWith(snapshot, descriptor.commands?.folders ?? [])
      .flatMap((home) => skillsIn(snapshot, descriptor, SKILLS_AND_COMMANDS, home))
      .filter(({ kind }) => kind === "command")
      .map((command) => ({ ...command, isPlugin: false, settings: [], commandPatterns: [/!`([^`]+)`/g] })),
  ],
  serverCaveats: ["no-trust"],
};
