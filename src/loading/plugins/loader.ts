// The part of an agent's loader that is about the plugins which a repository publishes, made from its table.

import { oncePer } from "../../collections.ts";
import type { ConfigFile, ConfigObject } from "../../model/config-file.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Loader, Project } from "../../model/project.ts";
import { namePattern } from "../../snapshot/names.ts";
import { chainTo, childOf, isWithin, joinPath, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isGlob } from "../../text/glob.ts";
import { keyOf } from "../../text/validator.ts";
import { valueAt } from "../../text/values.ts";
import { isSampleOrTest } from "../audience.ts";
import { MAX_REPORTED, placeOf, refusalsOf } from "../config-file.ts";
import { SKILL_MD } from "../definitions/skill-files.ts";
import { exists } from "../walk.ts";
import { entriesIn, foldersHolding, twinEntries } from "./marketplaces.ts";
import { absence, deadPath, type Lost, type ManifestLoss, pathLoss, spelt, type WrittenPath } from "./paths.ts";
import type { PathField, PluginTable } from "./table.ts";

const SKILLS = "skills";
const OTHER_PARTS = ["agents", "commands", "hooks", "rules", ".mcp.json", "mcp.json", ".app.json"];
const DOT_SLASH = /^\.(?:\/|$)/;
/** An address, or a variable that the agent fills in. */
const NOT_A_PATH = /^[a-z][a-z\d+.-]+:|\$\{/i;

interface Plugin {
  readonly root: string;
  readonly manifest?: ConfigFile;
  /** The manifest is another product's, which answers for its mistakes. */
  readonly isBorrowed: boolean;
}

/** An entry of a marketplace whose plugin is in this repository. */
interface LocalEntry extends ConfigObject {
  readonly marketplaceRoot: string;
  readonly source: WrittenPath;
  readonly folder: string;
}

export function pluginLoader(descriptor: Descriptor, table: PluginTable): Partial<Loader> {
  const names = descriptor.plugins;
  if (!names) return {};
  const holders = ({ snapshot, isPayload }: Project, name: string): string[] =>
    foldersHolding(snapshot, name).filter((root) => !isPayload(root) && !isSampleOrTest(root));
  const pluginAt = (snapshot: Snapshot, root: string): Plugin => {
    const read = (name: string): ConfigFile | undefined => table.reader.read(snapshot, childOf(root, name));
    const own = read(names.manifest);
    return { root, manifest: own ?? table.borrows?.map(read).find(Boolean), isBorrowed: !own };
  };
  const marketplacesOf = oncePer((project: Project) => {
    const name = names.marketplace;
    if (name === undefined) return [];
    return holders(project, name).flatMap((root) => {
      const file = table.marketplace?.reader.read(project.snapshot, childOf(root, name));
      return file ? [{ file, entries: localEntries(table, root, file) }] : [];
    });
  });
  const pluginsOf = oncePer((project: Project): Plugin[] => {
    const { snapshot, isPayload } = project;
    const listed = marketplacesOf(project).flatMap(({ entries }) => entries.map(({ folder }) => folder));
    const present = listed.filter((root) => snapshot.resolve(root).kind === "directory" && !isPayload(root));
    return [...new Set([...holders(project, names.manifest), ...present])].map((root) => pluginAt(snapshot, root));
  });

  function* losses(project: Project): Generator<ManifestLoss> {
    const { snapshot } = project;
    for (const { file, entries } of marketplacesOf(project)) {
      const ofEntries = entries.flatMap((entry) =>
        entryLosses(project, table, entry, pluginAt(snapshot, entry.folder), names?.manifest ?? ""),
      );
      const inEntries = entriesIn(file).flatMap((entry) => table.marketplace?.checkEntry?.(entry) ?? []);
      const refusedEntries = refused({ ...file, syntaxMistakes: [], valueMistakes: inEntries }, "entry");
      yield* [...refused(file, "marketplace"), ...refusedEntries, ...twinEntries(file), ...ofEntries].slice(
        0,
        MAX_REPORTED,
      );
    }
    for (const plugin of pluginsOf(project)) {
      const { root, manifest, isBorrowed } = plugin;
      if (table.dropsLinks) yield* droppedLinks(snapshot, table, plugin, names?.manifest ?? "");
      if (!manifest || isBorrowed) continue;
      const ofPaths = table.paths.flatMap((field) =>
        writtenPaths(manifest, field).flatMap((path) => pathLosses(project, table, root, path, field)),
      );
      yield* [...refused(manifest, "plugin"), ...ofPaths].slice(0, MAX_REPORTED);
    }
  }

  /** An agent in use has the servers of its plugins checked with its own. */
  function deadServers(project: Project): FoundLoss<"dead-server">[] {
    const isSelf = ({ id }: Descriptor): boolean => id === descriptor.id;
    const plugins = project.agents.some(isSelf) ? [] : pluginsOf(project);
    if (!plugins.length) return [];
    const own = namePattern(descriptor.signs);
    const found = [...(project.knownAgents.find(isSelf)?.loader.losses?.["dead-server"]?.(project) ?? [])];
    return found.filter(({ at }) => !own.test(at.path) && plugins.some(({ root }) => isWithin(at.path, root)));
  }

  return {
    published: {
      plugins: (project) => pluginsOf(project).map(({ root }) => root),
      skillFolders: (project) =>
        pluginsOf(project).map((plugin) => ({ root: plugin.root, folders: skillFoldersOf(table, plugin) })),
      losses: {
        "manifest-fault": losses,
        "dead-server": deadServers,
      },
    },
  };
}

function localEntries({ marketplace }: PluginTable, marketplaceRoot: string, file: ConfigFile): LocalEntry[] {
  return entriesIn(file).flatMap((entry) => {
    const { at, prefix = "." } = marketplace?.sourceOf(entry, file) ?? {};
    const written = at && valueAt(file.meant, at);
    if (!at || typeof written !== "string" || NOT_A_PATH.test(written)) return [];
    const folder = joinPath(joinPath(marketplaceRoot, prefix), written);
    return [{ ...entry, marketplaceRoot, folder, source: { file, at, field: "source", written } }];
  });
}

function refused(file: ConfigFile, lost: Lost): ManifestLoss[] {
  return refusalsOf(file).map(({ data: { mistake }, ...refusal }) => {
    const { path = [], requirement } = mistake.kind === "value" ? mistake.badValue : {};
    const subject = keyOf(path) || mistake.kind;
    if (requirement?.kind !== "pattern" || path.at(-1) !== "name")
      return { ...refusal, data: { lost, mistake: { kind: "refused", mistake }, subject } };
    return { ...refusal, data: { lost, mistake: { kind: "name", name: String(valueAt(file.meant, path)) }, subject } };
  });
}

function entryLosses(
  project: Project,
  table: PluginTable,
  entry: LocalEntry,
  { manifest }: Plugin,
  manifestName: string,
): ManifestLoss[] {
  const { snapshot } = project;
  const { marketplaceRoot: root, source, folder, fields } = entry;
  const isThere = isWithin(folder, root) && exists(snapshot, folder);
  const proper = isThere && table.needsDotSlash ? [spelt(root, folder, source.written)] : undefined;
  if (source.written.split("/").includes("..")) return [pathLoss(source, "entry", { mistake: "outside", proper })];
  if (table.needsDotSlash && !DOT_SLASH.test(source.written))
    return [pathLoss(source, "entry", { mistake: "no-dot-slash", proper })];
  const missing = absence(project, root, folder, source);
  // Below a prefix, a path from the marketplace's root would lead nowhere either.
  const hasPrefix = folder !== joinPath(root, source.written);
  if (missing) return [pathLoss(source, "entry", hasPrefix ? { ...missing, proper: undefined } : missing)];
  if (!isThere || !table.marketplace?.needsManifest) return [];

  // A plugin.json at the top follows the Agent Plugins standard, of which we have no model.
  if (!manifest && !exists(snapshot, childOf(folder, "plugin.json")))
    return [pathLoss(source, "entry", { mistake: "missing", target: childOf(folder, manifestName) })];
  const name = manifest?.applied.name;
  if (!manifest || typeof name !== "string" || !name || typeof fields.name !== "string" || name === fields.name)
    return [];
  const mistake = { kind: "other-name", name, manifest: manifest.path } as const;
  return [{ at: placeOf(source.file, [...entry.at, "name"]), data: { lost: "entry", mistake, subject: fields.name } }];
}

function writtenPaths(file: ConfigFile, { at }: PathField): WrittenPath[] {
  const value = valueAt(file.meant, at);
  const items = Array.isArray(value)
    ? value.map((item, index) => ({ item, at: [...at, index] }))
    : [{ item: value, at }];
  return items.flatMap(({ item, at: place }) =>
    typeof item === "string" && item !== "" && !NOT_A_PATH.test(item)
      ? [{ file, at: place, field: keyOf(at), written: item }]
      : [],
  );
}

function pathLosses(
  project: Project,
  table: PluginTable,
  root: string,
  path: WrittenPath,
  { usual }: PathField,
): ManifestLoss[] {
  const { written, field } = path;
  const target = joinPath(root, written);
  const isThere = isWithin(target, root) && exists(project.snapshot, target);
  if (!isThere && target === childOf(root, SKILLS) && needsNoSkills(project.snapshot, root)) return [];
  if (table.expandsGlobs && (isThere || isGlob(written))) return [];
  if (!table.needsDotSlash || written.startsWith("./") || !isWithin(target, root) || !isThere)
    return deadPath(project, root, path);
  const isReadAnyway = usual !== undefined && target === childOf(root, usual) && typeof path.at.at(-1) === "string";
  if (isReadAnyway || target === root) return [];
  const loss = pathLoss(path, "path", { mistake: "no-dot-slash", proper: [spelt(root, target, written)] });
  // The path would take the place of the usual one, which the agent reads now.
  const replacesUsual = usual !== undefined && field !== SKILLS && exists(project.snapshot, childOf(root, usual));
  return [replacesUsual ? { ...loss, fix: undefined } : loss];
}

/** Generators name `skills/` in every manifest. In a plugin that is made of other parts, nothing is lost by that. */
function needsNoSkills(snapshot: Snapshot, root: string): boolean {
  const hasParts = OTHER_PARTS.some((name) => exists(snapshot, childOf(root, name)));
  const isOwn = (path: string): boolean => isWithin(path, root) && !relativePath(root, path).startsWith(".");
  return hasParts && !snapshot.matchingNames([SKILL_MD]).some(isOwn);
}

/**
 * The skill folders that the author meant, even if the manifest is invalid, so that its mistake does not hide those in
 * skills.
 */
function skillFoldersOf({ skillsField }: PluginTable, { root, manifest }: Plugin): string[] {
  const written = manifest && skillsField ? writtenPaths(manifest, { at: [skillsField] }) : [];
  const named = written.map((path) => joinPath(root, path.written));
  const inside = named.filter((folder) => folder !== root && isWithin(folder, root));
  return inside.length ? [...new Set(inside)] : [childOf(root, SKILLS)];
}

function droppedLinks(snapshot: Snapshot, table: PluginTable, plugin: Plugin, manifestName: string): ManifestLoss[] {
  const firstLinkTo = (path: string): string | undefined =>
    chainTo(path).find((step) => !isWithin(plugin.root, step) && snapshot.entry(step)?.kind === "symlink");
  const skills = skillFoldersOf(table, plugin).flatMap((folder) =>
    [folder, ...snapshot.namesIn(folder).map((name) => childOf(folder, name))].map((own) => childOf(own, SKILL_MD)),
  );
  const lossesAt = (paths: readonly string[], lost: Lost): ManifestLoss[] => {
    const links = paths.filter((path) => exists(snapshot, path)).flatMap((path) => firstLinkTo(path) ?? []);
    return [...new Set(links)].map((path) => ({
      at: { path },
      data: { lost, mistake: { kind: "link" }, subject: "" },
    }));
  };
  return [...lossesAt([childOf(plugin.root, manifestName)], "plugin"), ...lossesAt(skills, "path")];
}
