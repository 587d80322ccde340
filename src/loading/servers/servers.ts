// Every agent's MCP servers: as items, as losses, and as one list for whoever looks at what they run.

import { indexBy, oncePer } from "../../collections.ts";
import type { ConfiguredCommand } from "../../model/config-file.ts";
import type { Item } from "../../model/item.ts";
import type { AgentModel, Launch, Project } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import type { ServerReader } from "../../model/servers.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { MAX_REPORTED } from "../config-file.ts";
import { defineAgent } from "../define-agent.ts";
import { serverFilesAt, serverFilesIn } from "./files.ts";
import { deadServers, ignoredInServers, type ReadFile, strayServerFiles } from "./losses.ts";
import { type Server, serversIn } from "./server.ts";

/** Adds the items and losses of an agent's `serverDialect`. `agents` are used to recognise another agent's format. */
export function withServers(agent: AgentModel, agents: readonly AgentModel[]): AgentModel {
  if (!agent.loader.serverDialect) return agent;
  const filesOf = (project: Project): ReadFile[] => readFiles(project)(agent.id);
  const isEditors = ({ reader }: ReadFile): boolean => reader.dialect === agent.loader.serverDialect?.editor?.dialect;
  return defineAgent(agent, agent.loader, {
    // An editor reads its file whether or not the team shows any other sign of the agent.
    published: {
      losses: {
        "dead-server": (project) =>
          filesOf(project)
            .filter(isEditors)
            .flatMap((read) => deadServers(read)),
      },
    },
    servers: (snapshot, launch) => serversAt(snapshot, agent, launch, agents).map(itemOf),
    commands: (project) => filesOf(project).flatMap(({ servers }) => servers.flatMap(configuredCommandOf)),
    losses: {
      "dead-server": (project) => {
        const all = readersOf(project.knownAgents);
        const own = all.filter(({ id }) => id === agent.id);
        return [
          ...filesOf(project).flatMap((read) => (isEditors(read) ? [] : deadServers(read))),
          ...own.flatMap((reader) => strayServerFiles({ snapshot: project.snapshot, project, reader, all })),
        ];
      },
      "ignored-setting": (project) => filesOf(project).flatMap((read) => ignoredInServers(read).slice(0, MAX_REPORTED)),
    },
  });
}

const readersOf = oncePer((agents: readonly AgentModel[]): ServerReader[] =>
  agents.flatMap(({ id, name, loader: { serverDialect: dialect } }) =>
    dialect ? [{ id, name, dialect }, ...(dialect.editor ? [{ id, ...dialect.editor }] : [])] : [],
  ),
);

const readFiles = oncePer((project: Project) => {
  const { snapshot, knownAgents } = project;
  const all = readersOf(knownAgents);
  const filesOf = oncePer((reader: ServerReader) => {
    const context = { snapshot, project, reader, all };
    const sources = serverFilesIn(project, reader.dialect, all);
    return sources.map((source): ReadFile => ({ ...context, source, servers: serversIn(source, context) }));
  });
  return (id: string): ReadFile[] => all.filter((reader) => reader.id === id).flatMap(filesOf);
});

/** Every server that is written for these agents, at any depth and in plugins. A file with two readers is listed twice. */
export function serversOf(project: Project, agents: readonly { readonly id: string }[] = project.agents): Server[] {
  return agents.flatMap(({ id }) => readFiles(project)(id)).flatMap(({ servers }) => servers);
}

/** The servers that one start of an agent finds. */
export function serversAt(
  snapshot: Snapshot,
  agent: AgentModel,
  launch: Launch,
  agents: readonly AgentModel[],
): Server[] {
  const all = readersOf(agents);
  const reader = all.find(({ id }) => id === agent.id);
  if (!reader) return [];
  const sources = serverFilesAt(snapshot, reader.dialect, launch);
  const servers = sources.flatMap((source) => serversIn(source, { snapshot, reader, all, start: launch.start }));
  const broken = sources.find(
    ({ file, isPlugin }) => file.isDropped && !isPlugin && reader.dialect.brokenFile === "stops",
  );
  const stopper = (broken ?? servers.find(({ stops }) => stops))?.file.path;
  const overrides = (later: Server, server: Server): boolean =>
    (later.isPlugin ? later.home === server.home : !server.isPlugin) &&
    !["no-command", "wrong-key", "hidden", "invalid-json"].includes(later.reason?.cause ?? "");
  const byName = indexBy(servers, ({ name }) => name);
  return servers.map((server) => {
    const namesakes = byName.get(server.name) ?? [];
    const by = namesakes.slice(namesakes.indexOf(server) + 1).findLast((later) => overrides(later, server))?.file.path;
    let reason: Reason | undefined;
    if (stopper !== undefined) reason = { cause: "stops-agent", config: stopper };
    else if (by !== undefined) reason = { cause: "name-taken", by };
    return reason ? { ...server, starts: false, reason } : server;
  });
}

/** The entry is never sent to the model. It is the item's text only so that an edit to it shows as a change. */
function itemOf({ name, file, starts, reason, entry }: Server): Item {
  const text = JSON.stringify(entry.fields, (_, value) => (typeof value === "bigint" ? String(value) : value));
  return { kind: "server", path: file.path, name, status: starts ? "loaded" : "skipped", reason, text };
}

function configuredCommandOf({ file, words, directory, home, isPlugin, reason }: Server): ConfiguredCommand[] {
  if (!words.length || directory === undefined || reason?.cause === "turned-off") return [];
  return [{ file, parts: words.map(({ at }) => at), directory, plugin: isPlugin ? home : undefined }];
}
