// The paths in manifests and marketplaces that lead nowhere, or that have a form which Claude Code refuses.

import { listedInstead } from "../../../edits/config.ts";
import type { Move } from "../../../edits/renames.ts";
import { followRename } from "../../../edits/renames.ts";
import { editing, placeOf } from "../../../loading/config-file.ts";
import { exists } from "../../../loading/walk.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import type { Location } from "../../../model/location.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { PathMistake } from "../../../model/losses/plugins.ts";
import type { Project } from "../../../model/project.ts";
import { childOf, isWithin, joinPath, nameOf, parentOf, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isGlob } from "../../../text/glob.ts";
import type { JsonPath } from "../../../text/json.ts";
import { declaredPaths } from "./components.ts";
import { DEFAULT_HOOKS, entryViolations } from "./files.ts";
import { isBareName, type MarketplaceEntry } from "./marketplaces.ts";
import type { Plugin } from "./plugins.ts";

export type ManifestLoss = FoundLoss<"manifest-fault">;
export type Lost = ManifestLoss["data"]["lost"];

interface WrittenPath {
  readonly file: ConfigFile;
  readonly at: JsonPath;
  readonly field: string;
  readonly written: string;
}

interface Diagnosis {
  readonly mistake: PathMistake;
  readonly target?: string;
  readonly proper?: readonly string[];
  /** Set if `proper` follows a rename. */
  readonly move?: Move;
}

/** A path that the schema refuses. `root` is undefined for a plugin that stands elsewhere. */
export function refusedPath(snapshot: Snapshot, root: string | undefined, path: WrittenPath, lost: Lost): ManifestLoss {
  const { field, written } = path;
  const relative = written.replace(/^\$\{?CLAUDE_PLUGIN_ROOT\}?\//, "");
  // From the plugin's root, from the manifest's own folder, or by a bare name.
  const guesses =
    root === undefined
      ? []
      : [
          joinPath(root, relative),
          joinPath(childOf(root, ".claude-plugin"), relative),
          ...["", ".md"].map((extension) => joinPath(root, `${field}/${relative}${extension}`)),
        ];
  const target = guesses.find((guess) => isWithin(guess, root ?? "") && exists(snapshot, guess));
  const isFolder = target !== undefined && snapshot.resolve(target).kind === "directory";
  const needsFile = field === "agents" || field === "hooks" || field === "mcpServers";
  const mistake = written.startsWith("./") || (isFolder && needsFile) ? "not-a-file" : "no-dot-slash";
  if (root === undefined || target === undefined) return lossOf(path, lost, { mistake });
  const isMeant = (file: string): boolean =>
    field === "agents"
      ? file.endsWith(".md") && nameOf(file) !== "README.md"
      : field === "hooks" && nameOf(file) === nameOf(DEFAULT_HOOKS);
  const named = mistake === "no-dot-slash" ? [target] : [];
  const files = isFolder && needsFile ? snapshot.walk(target).filter(isMeant) : named;
  return lossOf(path, lost, {
    mistake,
    proper: files.map((file) => spelt(root, file, file === target ? written : "")),
  });
}

/** A well-formed path that brings nothing. */
export function deadPath(project: Project, root: string, path: WrittenPath): ManifestLoss[] {
  const { field, written } = path;
  const target = joinPath(root, written);
  if (!isWithin(target, root)) return [lossOf(path, "path", { mistake: "outside" })];
  if (field === "skills" && nameOf(target) === "SKILL.md" && exists(project.snapshot, target))
    return [lossOf(path, "path", { mistake: "skill-file", proper: [spelt(root, parentOf(target), "")] })];
  const diagnosis = absence(project, root, target, written, () => placeOf(path.file, path.at));
  return diagnosis ? [lossOf(path, "path", diagnosis)] : [];
}

/** Only the default hook file is read, and those that the manifest names. */
export function hookFilesOfEntry({ root, entry, manifest, hookFiles }: Plugin): ManifestLoss[] {
  if (!entry || entryViolations(entry).length) return [];
  const inManifest = manifest ? declaredPaths(root, { file: manifest, at: [], fields: manifest.meant }, "hooks") : [];
  const read = [childOf(root, DEFAULT_HOOKS), ...inManifest.map(({ path }) => path)];
  return declaredPaths(root, entry, "hooks")
    .filter(({ path }) => !read.includes(path) && hookFiles.some((file) => file.path === path))
    .map((path) => lossOf({ ...path, field: "hooks" }, "hooks", { mistake: "entry-hooks" }));
}

export function sourceLosses(project: Project, entry: MarketplaceEntry): ManifestLoss[] {
  const { file, at, fields, folder } = entry;
  if (typeof fields.source !== "string" || folder === undefined) return [];
  const diagnosis = sourceDiagnosis(project, entry, fields.source, folder);
  return diagnosis
    ? [lossOf({ file, at: [...at, "source"], field: "source", written: fields.source }, "entry", diagnosis)]
    : [];
}

function sourceDiagnosis(
  project: Project,
  entry: MarketplaceEntry,
  source: string,
  folder: string,
): Diagnosis | undefined {
  const { marketplaceRoot: root, pluginRoot } = entry;
  const firstOf = (...guesses: string[]): string[] =>
    guesses
      .filter((guess) => isWithin(guess, root) && exists(project.snapshot, guess))
      .slice(0, 1)
      .map((guess) => spelt(root, guess, source));
  if (source.split("/").includes(".."))
    return { mistake: "outside", proper: firstOf(folder, joinPath(childOf(root, ".claude-plugin"), source)) };
  const isBare = pluginRoot !== undefined && isBareName(source);
  if (!isBare && !/^\.(?:\/|$)/.test(source)) return { mistake: "no-dot-slash", proper: firstOf(folder) };
  if (nameOf(folder) === ".claude-plugin") return { mistake: "manifest-folder", proper: firstOf(parentOf(folder)) };
  const missing = absence(project, root, folder, source, () => placeOf(entry.file, [...entry.at, "source"]));
  if (!missing || pluginRoot === undefined) return missing;
  // `pluginRoot` counts only for a bare name, and a bare name stays one.
  const bare = missing.proper?.map((path) => relativePath(pluginRoot, joinPath(root, path))).filter(isBareName);
  if (isBare) return bare?.length ? { ...missing, proper: bare } : missing;
  return missing.proper ? missing : { ...missing, proper: firstOf(joinPath(pluginRoot, source)) };
}

/** What git ignores may be built before the plugin is shipped. */
function absence(
  project: Project,
  root: string,
  target: string,
  written: string,
  at: () => Location,
): Diagnosis | undefined {
  const { snapshot } = project;
  if (snapshot.resolve(target).kind !== "missing" || snapshot.isIgnored(childOf(target, "x"))) return undefined;
  if (isGlob(written)) return { mistake: "glob" };
  const move = followRename(project, target, at());
  const proper = move && isWithin(move.to, root) ? [spelt(root, move.to, written)] : undefined;
  return { mistake: "missing", target, proper, move: proper && move };
}

/** As a manifest must have it, with a trailing slash if its author wrote one. */
function spelt(root: string, path: string, like: string): string {
  const relative = relativePath(root, path);
  return `./${relative}${relative && like.endsWith("/") ? "/" : ""}`;
}

function lossOf({ file, at, field, written }: WrittenPath, lost: Lost, diagnosis: Diagnosis): ManifestLoss {
  const { mistake, target, move } = diagnosis;
  const proper = diagnosis.proper?.length ? diagnosis.proper : undefined;
  return {
    at: placeOf(file, at),
    data: { lost, mistake: { kind: "path", mistake, field, written, proper, target }, subject: `${field}:${written}` },
    fix: proper && editing(file, listedInstead(file, at, proper), move ? move.proof : "same-meaning"),
  };
}
