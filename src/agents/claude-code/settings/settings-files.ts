// The settings files of a project, and the keys in them that do nothing where they stand.
import { type JsonPath, locateJson } from "../../../formats/json.ts";
import { isRecord } from "../../../formats/yaml.ts";
import { excerpt } from "../../../messages/wording.ts";
import type { Project } from "../../../model/project.ts";
import type { Report } from "../../../model/report.ts";
import { edit, replace, safe, unsafe } from "../../../repairs/fixes.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { childOf } from "../../../snapshot/paths.ts";
import type { TextFile } from "../../../snapshot/snapshot.ts";
import { homesOf } from "../homes.ts";
import { AGENTS_MD_PLUGINS } from "../vocabulary.ts";
import type { JsonFile } from "./json-file.ts";
import { LOCAL_SETTINGS, MCP_CONFIG, mcpFileOf, SETTINGS, settingsFileOf } from "./settings.ts";

export interface SettingsFile extends TextFile, JsonFile {
  readonly kind: "settings" | "mcp";
}

export const settingsFilesOf = oncePer((project: Project): SettingsFile[] =>
  homesOf(project.snapshot).flatMap((home) =>
    [SETTINGS, LOCAL_SETTINGS, MCP_CONFIG].flatMap((name): SettingsFile[] => {
      const path = childOf(home, name);
      const file = project.isPayload(path) ? undefined : project.snapshot.read(path);
      if (!file || file.content.isTooLarge) return [];
      if (name === MCP_CONFIG && hasOtherReader(project, home)) return [];
      return name === MCP_CONFIG
        ? [{ ...file, ...mcpFileOf(file.content), kind: "mcp" }]
        : [{ ...file, ...settingsFileOf(file.content), kind: "settings" }];
    }),
  ),
);

/** A plugin's servers have another loader, which was not recorded. Those in a folder such as .vscode are that tool's. */
function hasOtherReader({ snapshot }: Project, home: string): boolean {
  return /(?:^|\/)\.[^/]+$/.test(home) || snapshot.resolve(childOf(home, ".claude-plugin")).kind === "directory";
}

const IN_USER_SETTINGS =
  "It works only in each person's ~/.claude/settings.json, under pluginConfigs. In a repository, import AGENTS.md from CLAUDE.md.";

const IGNORED_KEYS: readonly { readonly at: JsonPath; readonly help: string }[] = [
  { at: ["instructionFiles"], help: IN_USER_SETTINGS },
  ...AGENTS_MD_PLUGINS.map((id) => ({
    at: ["pluginConfigs", id, "options", "instructionFiles"],
    help: IN_USER_SETTINGS,
  })),
  { at: ["mcpServers"], help: "Move the servers to .mcp.json, beside the .claude folder." },
  { at: ["deny"], help: 'Move it under "permissions".' },
];

export function* settingLosses(project: Project): Generator<Report> {
  for (const file of settingsFilesOf(project)) {
    if (file.kind !== "settings") continue;
    for (const { at, help } of IGNORED_KEYS) {
      const value = at.reduce<unknown>((inner, key) => (isRecord(inner) ? inner[key] : undefined), file.applied);
      if (value === undefined || (isRecord(value) && !Object.keys(value).length)) continue;
      const span = locateJson(file.content.text, at)?.key;
      yield {
        path: file.path,
        span,
        subject: `claude-code:${at.join(".")}`,
        message: `Claude Code ignores ${at.at(-1)} here`,
        help,
      };
    }
    yield* relativeExcludes(file);
  }
}

const MAX_REPORTED = 100;

function* relativeExcludes({ path, content, applied }: SettingsFile): Generator<Report> {
  for (const [index, pattern] of ((applied.claudeMdExcludes ?? []) as string[]).slice(0, MAX_REPORTED).entries()) {
    if (/^(?:\*\*|\/|[A-Za-z]:|[!{]|$)/.test(pattern)) continue;
    const span = locateJson(content.text, ["claudeMdExcludes", index])?.value;
    const relative = pattern.replace(/^\.\//, "");
    const proper = `**/${relative}`;
    // A bare name would then match at every depth, which may be more than was meant.
    const offer = relative.includes("/") ? safe : unsafe;
    yield {
      path,
      span,
      subject: `claude-code:exclude:${pattern}`,
      message: `Claude Code excludes nothing for "${excerpt(pattern)}": it matches against absolute paths`,
      help: pattern.startsWith("~") ? "Write an absolute path, or start with **/." : `Write "${excerpt(proper)}".`,
      fix:
        span && !/^~|^\.\./.test(pattern)
          ? offer(`wrote "${excerpt(proper)}"`, edit(path, replace(span, JSON.stringify(proper))))
          : undefined,
    };
  }
}
