// All that a repository's files let one agent do.

import { directoriesFrom, directoriesHolding } from "../../loading/walk.ts";
import type { ConfigFile } from "../../model/config-file.ts";
import type { Power, PowerTable, WhyIgnored } from "../../model/powers.ts";
import type { AgentModel, Launch, Project } from "../../model/project.ts";
import { chainTo, childOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { fieldNamed } from "../../text/fields.ts";
import type { JsonPath } from "../../text/json.ts";
import { isRecord, valueAt } from "../../text/values.ts";
import { hookPowers } from "./hooks.ts";
import { canonical } from "./names.ts";
import { serverPowers } from "./servers.ts";
import { settingPowers } from "./settings.ts";

/** Includes powers that the agent ignores, and those that apply only in another directory or with a plugin installed. */
export function powersOf(project: Project, agent: AgentModel, launch: Launch): Power[] {
  const table = agent.loader.powerTable;
  const whole = withOwnFolders(project, launch.start);
  const powers = [
    ...hookPowers(whole, agent, launch),
    ...serverPowers(whole, agent, launch),
    ...(table ? [...tablePowers(whole, table, launch), ...definitionPowers(whole, table, launch)] : []),
    ...unreadFiles(whole, agent, launch),
  ];
  const seen = new Set<string>();
  return powers.filter((power) => {
    const id = identityOf(power) + canonical(power.ignored);
    if (seen.has(id) || (power.elsewhere && project.isPayload(power.path))) return false;
    seen.add(id);
    return true;
  });
}

/** The same for two powers that do the same, in whichever file and order they stand. */
export function identityOf({ kind, role, name, source, owner, home, elsewhere, parts = {} }: Power): string {
  const filled = Object.entries(parts).filter(([, value]) => !["", "{}", "[]"].includes(canonical(value)));
  return canonical([kind, role, name, source, owner, home, elsewhere, Object.fromEntries(filled)]);
}

/** The config's `ignore` keeps findings away. It does not keep an agent from obeying the files where it starts. */
function withOwnFolders(project: Project, start: string): Project {
  const prefixes = chainTo(start).map((directory) => childOf(directory, "."));
  const isPayload = (path: string): boolean =>
    !prefixes.some((prefix) => path.startsWith(prefix)) && project.isPayload(path);
  return Object.create(project, { isPayload: { value: isPayload } });
}

function tablePowers({ snapshot, isPayload }: Project, table: PowerTable, { start }: Launch): Power[] {
  const launched = directoriesFrom(snapshot, table.from, start);
  const names = [...table.files, ...(table.folders ?? []).flatMap(({ paths }) => paths)];
  // A folder counts by its own name, since it may be a link.
  const places = [...new Set(names.map((name) => name.replace(/\/.*/, "/")))];
  const others = table.from === "root" ? [] : directoriesHolding(snapshot, places);
  return [
    ...powersIn(snapshot, table, launched),
    ...others
      .filter((home) => !launched.includes(home) && !isPayload(home))
      .flatMap((home) => powersIn(snapshot, table, [home]))
      .map((power) => ({ ...power, elsewhere: "start" as const })),
  ];
}

/** `homes` are directories whose settings files apply together. */
function powersIn(snapshot: Snapshot, table: PowerTable, homes: readonly string[]): Power[] {
  const files = homes.flatMap((home) =>
    table.files.flatMap((name) => table.read(snapshot, childOf(home, name)) ?? []).map((file) => ({ file, home })),
  );
  const settings = files.flatMap(({ file, home }, index) => {
    // Lists and tables add up, but a later value replaces an earlier one.
    const replacer = (at: JsonPath): WhyIgnored | undefined => {
      const value = valueAt(file.meant, at);
      if (at.some((step) => typeof step === "number") || isRecord(value)) return undefined;
      const later = files.slice(index + 1).find((other) => (valueAt(other.file.applied, at) ?? value) !== value);
      return later && { cause: "hidden", by: later.file.path };
    };
    const source = {
      path: file.path,
      home,
      values: file.meant,
      isPlugin: false,
      spanAt: (at: JsonPath) => (file.content.isText ? file.locate(at)?.value : undefined),
      ignoredAt: (at: JsonPath) => whyRefused(file, table) ?? replacer(at),
    };
    return settingPowers(snapshot, source, table.settings);
  });
  return [...settings, ...homes.flatMap((home) => folderPowers(snapshot, table, home))];
}

export function whyRefused(file: ConfigFile, table?: PowerTable): WhyIgnored | undefined {
  if (!file.isDropped) return undefined;
  if (table?.stopsAtBrokenFile) return { cause: "stops-agent", config: file.path };
  return { cause: file.syntaxMistakes.length ? "invalid-json" : "invalid-setting" };
}

function folderPowers(snapshot: Snapshot, { folders = [] }: PowerTable, home: string): Power[] {
  return folders.flatMap(({ paths, names, ...power }) =>
    paths
      .map((folder) => childOf(home, folder))
      .flatMap((folder) => snapshot.namesIn(folder).flatMap((name) => (names.test(name) ? childOf(folder, name) : [])))
      .map((path) => ({ ...power, name: path, path, home, file: path })),
  );
}

function definitionPowers(project: Project, table: PowerTable, { start, plugins = [] }: Launch): Power[] {
  return (table.definitions?.(project) ?? []).flatMap((definition) => {
    const { path, content, name: owner, home, isPlugin, header, skipped, commandPatterns = [] } = definition;
    const commands = commandPatterns.flatMap((pattern) => [...content.text.matchAll(pattern)]);
    const isLaunched = (isPlugin ? plugins : chainTo(start)).includes(home);
    const otherPlace = isPlugin ? "plugin" : "start";
    const place = { path, home, owner, elsewhere: isLaunched ? undefined : otherPlace } as const;
    const source = {
      ...place,
      isPlugin,
      values: header.values,
      spanAt: ([key]: JsonPath) => fieldNamed(header.fields, String(key))?.keySpan,
      ignoredAt: () => skipped,
    };
    const directories = [parentOf(path), home];
    return [
      ...settingPowers(project.snapshot, source, definition.settings),
      ...commands.map(
        ({ 0: whole, 1: text = "", index }): Power => ({
          ...place,
          kind: "runs",
          role: "skill-command",
          name: text.replaceAll("\r\n", "\n"),
          span: () => ({ start: index, end: index + whole.length }),
          ignored: skipped,
          caveats: definition.commandCaveats,
          command: { text, directories },
        }),
      ),
    ];
  });
}

/** A file past our limits may give any power, so it is listed as one. */
function unreadFiles(project: Project, { loader }: AgentModel, { start }: Launch): Power[] {
  const { snapshot } = project;
  const paths = [loader.powerTable, loader.serverDialect].flatMap((table) =>
    (table ? directoriesFrom(snapshot, table.from, start) : [])
      .flatMap((home) => table?.files.map((name) => childOf(home, name)) ?? [])
      .filter((path) => snapshot.read(path)?.content.isTooLarge || table?.read(snapshot, path)?.isUnchecked),
  );
  return [...paths, ...(loader.hookDialect?.uncheckedIn?.(project) ?? [])].map((path) => ({
    kind: "runs",
    role: "unread",
    name: path,
    path,
    home: ROOT,
    file: path,
  }));
}
