// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
import { refusalsOf } from "../../loading/config-file.ts";
import { pluginFiles } from "../../loading/servers/files.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { ServerDialect } from "../../model/servers.ts";
import { firstOfEachPath } from "../../snapshot/paths.ts";
import { stringsOf, valueAt } from "../../text/values.ts";
import { MANIFEST } from "./plugins/files.ts";
import { launchedPlugins, pluginsIn, pluginsOf } from "./plugins/plugins.ts";
import { MCP_CONFIG, MCP_READER, settingLayers } from "./settings/settings.ts";
import { spellingOf } from "./subagents/tools.ts";

export const serverDialect: ServerDialect = {
  from: "git-root",
  files: [MCP_CONFIG],
  read: MCP_READER.read,
  brokenFile: "lost",
  reportsBrokenFiles: true,
  strayFiles: [".claude/mcp.json"],
  key: "mcpServers",
  types: { local: ["stdio"], remote: ["http", "streamable-http", "sse", "ws"], other: "lost", neededFor: ["remote"] },
  keys: { urls: ["url"], env: "env", headers: "headers" },
  ignoredKeys: ["environment", "cwd", "disabled", "enabled"],
  wrongShape: "lost",
  running: { expands: ["${NAME}", "${NAME:-default}"], startVariables: ["CLAUDE_PROJECT_DIR"] },
  offList: {
    setting: "disabledMcpjsonServers",
    namesAt: (snapshot, start) =>
      settingLayers(snapshot, start, true).flatMap((layer) => stringsOf(layer.disabledMcpjsonServers)),
  },
  deniesEveryTool(snapshot, start, name) {
    const rules = settingLayers(snapshot, start, true).flatMap((layer) =>
      stringsOf(valueAt(layer, ["permissions", "deny"])),
    );
    return ["", "__*"].some((end) => rules.includes(`mcp__${spellingOf(name)}${end}`));
  },
  plugin: {
    manifests: [MANIFEST],
    defaultFile: MCP_CONFIG,
    variables: ["CLAUDE_PLUGIN_ROOT"],
    isLikeProject: true,
    roots: (snapshot) => [...new Set(pluginsIn(snapshot).map(({ root }) => root))],
    launched: (snapshot, launch) =>
      launchedPlugins(snapshot, launch).flatMap(({ root, skipped }) => (skipped ? [] : root)),
  },
};

/** The server files of plugins that do not parse. */
export function brokenPluginServers(project: Project): FoundLoss<"manifest-fault">[] {
  const sources = pluginsOf(project).flatMap(({ root }) => pluginFiles(project.snapshot, serverDialect, root));
  return firstOfEachPath(sources.flatMap(({ file, inline }) => (inline ? [] : file)))
    .flatMap((file) => refusalsOf(file))
    .map(({ data: { mistake }, ...rest }) => ({
      ...rest,
      data: { lost: "servers", mistake: { kind: "refused", mistake }, subject: mistake.kind },
    }));
}
