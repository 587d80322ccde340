// The servers that an agent loses, and their repairs.

import { indexBy, oncePer } from "../../collections.ts";
import { wrappedIn } from "../../edits/config.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { ServerMistake } from "../../model/losses/servers.ts";
import type { Project } from "../../model/project.ts";
import type { ServerFile, ServerReader } from "../../model/servers.ts";
import { ROOT } from "../../snapshot/paths.ts";
import type { JsonPath } from "../../text/json.ts";
import { editing, MAX_REPORTED, placeOf, refusalsOf } from "../config-file.ts";
import { LENIENT_JSON } from "../hooks/files.ts";
import type { PlacedMistake } from "./command.ts";
import { entriesAt, misplacedEntries, placeOfServers, projectFiles, type ServerEntry } from "./files.ts";
import { ignoredKeys, textVariables } from "./ignored.ts";
import { keyRenamed, repaired } from "./repair.ts";
import { type Server, type ServerContext, serversIn } from "./server.ts";

type Dead = FoundLoss<"dead-server">;

/** One file, as one agent reads it. */
export interface ReadFile extends ServerContext {
  readonly project: Project;
  readonly source: ServerFile;
  readonly servers: readonly Server[];
}

function otherReadersOf({ snapshot, source, reader, all }: ReadFile): ServerReader[] {
  const reads = ({ dialect }: ServerReader): boolean =>
    projectFiles(snapshot, dialect, source.home).some(({ file }) => file.path === source.file.path);
  return all.filter((other) => other.dialect !== reader.dialect && !source.isPlugin && reads(other));
}

function isInUse({ agents }: Project, reader: ServerReader): boolean {
  return agents.some(({ id }) => id === reader.id);
}

/** The file's servers as the other agents in use read them, indexed by server name. */
const serversOfOthers = oncePer((read: ReadFile) => {
  const readers = otherReadersOf(read).filter((other) => isInUse(read.project, other));
  const found = readers.flatMap((reader) =>
    serversIn(read.source, { ...read, reader }).map((server) => ({ reader, server })),
  );
  return indexBy(found, ({ server }) => server.name);
});

/** The other agents in use for which the server called `name` passes `test`. */
function keepersOf(read: ReadFile, name: string, test: (server: Server) => boolean): ServerReader[] {
  return (serversOfOthers(read).get(name) ?? []).flatMap(({ reader, server }) => (test(server) ? reader : []));
}

/** The team shows no sign of this agent, and the file suits one that it does use. */
function isForOthers({ project, reader }: ReadFile, keepers: readonly ServerReader[]): boolean {
  return !project.isSurelyInUse(reader.id) && keepers.some(({ id }) => project.isSurelyInUse(id));
}

export function deadServers(read: ReadFile): Dead[] {
  const { source, reader, all, servers, project } = read;
  const { file, hiddenBy } = source;
  const lossOf = ({ at, mistake, fix }: PlacedMistake, name?: string, server?: Server): Dead[] => {
    const keepers = name === undefined ? [] : keepersOf(read, name, ({ starts }) => starts);
    const data = {
      reader: reader.name,
      server: server?.name,
      entry: server && placeOf(file, server.entry.at, "key"),
      mistake,
      stops: server?.stops ?? false,
      keptBy: keepers.map((other) => other.name),
    };
    return isForOthers(read, keepers) ? [] : [{ at, data, fix }];
  };
  if (hiddenBy !== undefined) {
    const isLost = servers.some(({ name }) => !namesAtHome(read, source.home).includes(name));
    return isLost ? lossOf({ at: { path: file.path }, mistake: { kind: "hidden-file", by: hiddenBy } }) : [];
  }
  const readers = [reader, ...otherReadersOf(read).filter((other) => isInUse(project, other))];
  const refusals = source.inline || readers.some(({ dialect }) => dialect.reportsBrokenFiles) ? [] : refusalsOf(file);
  const isKnown = !source.isPlugin || reader.dialect.plugin?.isLikeProject;
  return [
    ...refusals.flatMap(({ data, ...rest }) => lossOf({ ...rest, mistake: { kind: "dropped-file", ...data } })),
    ...(isKnown ? misplacedEntries(source, reader.dialect, all) : []).flatMap(({ at, entries }) =>
      lossOf(otherKey(read, at, entries), entries[0]?.name),
    ),
    ...servers
      .filter(({ mistake }) => mistake)
      .slice(0, MAX_REPORTED)
      .flatMap((server) =>
        server.mistake ? lossOf(withRepair(read, server, server.mistake), server.name, server) : [],
      ),
  ];
}

const REPAIRABLE: readonly ServerMistake["kind"][] = ["type", "url-key", "value", "words-in-command"];

function withRepair(read: ReadFile, { file, entry, dialect }: Server, found: PlacedMistake): PlacedMistake {
  const repair = REPAIRABLE.includes(found.mistake.kind) && repaired(file, entry, dialect, otherReadersOf(read));
  if (!repair) return found;
  const fix = editing(file, repair.edits, repair.isGuess ? undefined : "same-meaning");
  // Where the arguments join the command, the mistake is in both.
  const args = dialect.hasCommandList ? file.locate([...entry.at, "args"]) : undefined;
  const { span } = found.at;
  if (!span || !args?.key) return { ...found, fix };
  const both = { start: Math.min(span.start, args.key.start), end: Math.max(span.end, args.value.end) };
  return { ...found, at: { path: file.path, span: both }, fix };
}

function otherKey(read: ReadFile, at: JsonPath, entries: readonly ServerEntry[]): PlacedMistake {
  const { source, reader, all, snapshot } = read;
  const { file } = source;
  const written = at.length ? String(at[0]) : undefined;
  const proper = reader.dialect.key;
  const isOwner = ({ dialect }: ServerReader): boolean => (written ? dialect.key === written : !!dialect.isKeyOptional);
  const mistake = { kind: "other-key", written, proper, owners: all.filter(isOwner).map(({ name }) => name) } as const;

  // Under the right key, a server of the wrong shape could keep the agent from starting. So they are rewritten with it.
  const repairs = entries.map((entry) => repaired(file, entry, reader.dialect, otherReadersOf(read)));
  const inner = repairs.flatMap((repair) => repair?.edits ?? []);
  const isWhole = Object.keys(written ? (file.meant[written] as object) : file.meant).length === entries.length;
  // Through a symlink, the agent whose key it is may read this very file.
  const isNeeded = otherReadersOf(read).some(({ dialect }) => dialect.key === written);
  const canMove = isWhole && !isNeeded && !(proper in file.meant) && !repairs.includes(undefined);
  const edits = written ? [...keyRenamed(file, at, proper), ...inner] : wrappedIn(file, proper);
  // Visual Studio reads "servers" from the .mcp.json beside a solution.
  const isGuess = repairs.some((repair) => repair?.isGuess) || snapshot.matchingNames(["*.sln", "*.slnx"]).length > 0;
  const place = placeOf(file, written ? at : (entries[0]?.at ?? []), "key");
  return { at: place, mistake, fix: editing(file, canMove ? edits : [], isGuess ? undefined : "same-meaning") };
}

/** The names of the servers in the files that the agent reads in one directory. */
function namesAtHome({ snapshot, reader: { dialect } }: ServerContext, home: string): string[] {
  return projectFiles(snapshot, dialect, home)
    .filter(({ hiddenBy }) => hiddenBy === undefined)
    .flatMap((source) => entriesAt(source.file, placeOfServers(source, dialect)).map(({ name }) => name));
}

/** Other tools read files of these names, so they count only where a team names its agents. */
const COMMON_STRAY_FILES = ["mcp.json", ".agents/mcp.json"];

/** Where a team would pass a file to an agent by its name, or tell people to copy it. */
const MENTIONING_FILES = ["package.json", "Makefile", "justfile", "README.md", "CONTRIBUTING.md"];

export function strayServerFiles(context: ServerContext & { readonly project: Project }): Dead[] {
  const { snapshot, project, reader, all } = context;
  const { strayFiles, files, plugin } = reader.dialect;
  if (!strayFiles) return [];
  const found = [...strayFiles, ...(project.isNamed(reader.id) ? COMMON_STRAY_FILES : [])].flatMap((name) => {
    const file = LENIENT_JSON.read(snapshot, name);
    return file && file.path === name && !project.isPayload(name) ? [file] : [];
  });
  if (!found.length) return [];
  const names = namesAtHome(context, ROOT);
  const mentioning = [...MENTIONING_FILES, ...(plugin?.manifests ?? []), ...snapshot.walk(".github/workflows")];
  const texts = [...mentioning.map((path) => snapshot.read(path)), ...project.files].map((file) => file?.content.text);
  return found.flatMap((file): Dead[] => {
    const entries = all.flatMap(({ dialect }) => entriesAt(file, [dialect.key]));
    const isMeant = strayFiles.includes(file.path) || !names.length;
    const isMentioned = texts.some((text) => text?.includes(file.path));
    if (!isMeant || isMentioned || entries.every(({ name }) => names.includes(name))) return [];
    const mistake = { kind: "stray-file", proper: files[0] ?? "" } as const;
    return [{ at: { path: file.path }, data: { reader: reader.name, mistake, stops: false, keptBy: [] } }];
  });
}

export function ignoredInServers(read: ReadFile): FoundLoss<"ignored-setting">[] {
  const { source, reader, all } = read;
  if (source.isPlugin && !reader.dialect.plugin?.isLikeProject) return [];
  const others = read.servers.length ? otherReadersOf(read) : [];
  const ignoredIn = (server: Server) => [...ignoredKeys(server, all, others), ...textVariables(server, others)];
  return read.servers
    .filter(({ starts }) => starts)
    .flatMap((server) =>
      ignoredIn(server).filter(({ data }) => {
        const isApplied = (each: Server): boolean => ignoredIn(each).every((other) => other.data.key !== data.key);
        const keepers = keepersOf(read, server.name, isApplied);
        // If several agents ignore the same setting, it is reported only for the first.
        const isEarlier = (other: ServerReader): boolean => all.indexOf(other) < all.indexOf(reader);
        const isSaid = keepersOf(read, server.name, (each) => each.starts && !isApplied(each)).some(isEarlier);
        return !isForOthers(read, keepers) && !isSaid;
      }),
    );
}
