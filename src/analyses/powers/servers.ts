// An agent's MCP servers, as powers.

import { placeOf } from "../../loading/config-file.ts";
import type { Server } from "../../loading/servers/server.ts";
import { serversAt, serversOf } from "../../loading/servers/servers.ts";
import type { Power } from "../../model/powers.ts";
import type { AgentModel, Launch, Project } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import { commandLineOf, fieldsBesides, hostOf } from "./names.ts";

export function serverPowers(project: Project, agent: AgentModel, launch: Launch): Power[] {
  const launched = serversAt(project.snapshot, agent, launch, project.knownAgents);
  const paths = new Set(launched.map(({ file }) => file.path));
  const elsewhereOf = (server: Server): Power["elsewhere"] => {
    if (server.agent.name !== agent.name) return "editor";
    return server.isPlugin ? "plugin" : "start";
  };
  const powerOf = (server: Server, elsewhere?: Power["elsewhere"]): Power => ({
    ...powerOfServer(server),
    elsewhere,
    caveats: server.isPlugin || elsewhere === "editor" ? undefined : agent.loader.powerTable?.serverCaveats,
  });
  const others = serversOf(project, [agent]).filter(({ file }) => !paths.has(file.path));
  return [
    ...launched.map((server) => powerOf(server)),
    ...others.map((server) => powerOf(server, elsewhereOf(server))),
  ];
}

function powerOfServer(server: Server): Power {
  const { name, file, entry, home, words, url, dialect, directory = home } = server;
  const { env, headers, urls, off } = dialect.keys;
  const known = [
    "type",
    "description",
    "command",
    "args",
    env,
    headers,
    ...urls,
    off?.[0],
    ...(dialect.ignoredKeys ?? []),
  ];
  const parts = { env: entry.fields[env], headers: entry.fields[headers], options: fieldsBesides(entry.fields, known) };
  const span = () => placeOf(file, entry.at, "key").span;
  const common = { role: "server", source: name, path: file.path, span, home, ignored: whyIgnored(server) } as const;
  const isRemote = url && (!words.length || dialect.types.remote.includes(String(entry.fields.type)));
  if (isRemote)
    return { ...common, kind: "sends", name: hostOf(url.text) ?? name, parts: { ...parts, address: url.text } };
  const text = commandLineOf(words.map((word) => word.text));
  return { ...common, kind: "runs", name: text || name, parts, command: { text, directories: [directory, home] } };
}

/** The agent still starts a server whose tools are denied, whose path is one person's, or whose shell lacks its script. */
function whyIgnored({ reason, scripts }: Server): Reason | undefined {
  const isOfScript = reason?.cause === "missing-script" || reason?.cause === "command-fails";
  const isTried =
    reason?.cause === "one-persons-path" ||
    reason?.cause === "tools-denied" ||
    (isOfScript && scripts.some(({ hasShell }) => hasShell));
  return isTried ? undefined : reason;
}
