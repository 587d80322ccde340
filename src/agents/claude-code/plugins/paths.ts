// The paths in manifests and marketplaces that lead nowhere, or that have a form which Claude Code refuses.

import { followRename } from "../../../edits/renames.ts";
import { exists } from "../../../loading/walk.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { PathMistake } from "../../../model/losses/plugins.ts";
import type { Project } from "../../../model/project.ts";
import { childOf, isWithin, joinPath, nameOf, parentOf, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isGlob } from "../../../text/glob.ts";
import type { JsonPath } from "../../../text/json.ts";
import { cureBy, type JsonFile, listedInstead, placeOf } from "../settings/json-file.ts";
import { declaredPaths } from "./components.ts";
import { DEFAULT_HOOKS, entryViolations } from "./files.ts";
import { isBareName, type MarketplaceEntry } from "./marketplaces.ts";
import type { Plugin } from "./plugins.ts";

export type ManifestFact = Fact<"manifest-fault">;
export type Lost = ManifestFact["data"]["lost"];

interface WrittenPath {
  readonly file: JsonFile;
  readonly at: JsonPath;
  readonly field: string;
  readonly written: string;
}

interface Diagnosis {
  readonly mistake: PathMistake;
  readonly target?: string;
  readonly proper?: readonly string[];
  /** More than one thing may be meant. */
  readonly isInDoubt?: boolean;
}

/** A path that the schema refuses. `root` is undefined for a plugin that stands elsewhere. */
export function refusedPath(snapshot: Snapshot, root: string | undefined, path: WrittenPath, lost: Lost): ManifestFact {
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
  if (root === undefined || target === undefined) return factOf(path, lost, { mistake });
  const files = !(isFolder && needsFile)
    ? mistake === "no-dot-slash"
      ? [target]
      : []
    : snapshot
        .walk(target)
        .filter((file) =>
          field === "agents"
            ? file.endsWith(".md") && nameOf(file) !== "README.md"
            : field === "hooks" && nameOf(file) === nameOf(DEFAULT_HOOKS),
        );
  return factOf(path, lost, {
    mistake,
    proper: files.map((file) => spelt(root, file, file === target ? written : "")),
  });
}

/** A well-formed path that brings nothing. */
export function idlePath(project: Project, root: string, path: WrittenPath): ManifestFact[] {
  const { field, written } = path;
  const target = joinPath(root, written);
  const diagnosis: Diagnosis | undefined = !isWithin(target, root)
    ? { mistake: "outside" }
    : field === "skills" && nameOf(target) === "SKILL.md" && exists(project.snapshot, target)
      ? { mistake: "skill-file", proper: [spelt(root, parentOf(target), "")] }
      : absence(project, root, target, written);
  return diagnosis ? [factOf(path, "path", diagnosis)] : [];
}

/** Only the default hook file is read, and those that the manifest names. */
export function hookFilesOfEntry({ root, entry, manifest, hookFiles }: Plugin): ManifestFact[] {
  if (!entry || entryViolations(entry).length) return [];
  const inManifest = manifest ? declaredPaths(root, { file: manifest, at: [], fields: manifest.meant }, "hooks") : [];
  const read = [childOf(root, DEFAULT_HOOKS), ...inManifest.map(({ path }) => path)];
  return declaredPaths(root, entry, "hooks")
    .filter(({ path }) => !read.includes(path) && hookFiles.some((file) => file.path === path))
    .map((path) => factOf({ ...path, field: "hooks" }, "hooks", { mistake: "entry-hooks" }));
}

export function sourceFault(project: Project, entry: MarketplaceEntry): ManifestFact[] {
  const { file, at, fields, folder } = entry;
  if (typeof fields.source !== "string" || folder === undefined) return [];
  const diagnosis = sourceDiagnosis(project, entry, fields.source, folder);
  return diagnosis
    ? [factOf({ file, at: [...at, "source"], field: "source", written: fields.source }, "entry", diagnosis)]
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
  const missing = absence(project, root, folder, source);
  if (!missing || pluginRoot === undefined) return missing;
  // `pluginRoot` counts only for a bare name, and a bare name stays one.
  const bare = missing.proper?.map((path) => relativePath(pluginRoot, joinPath(root, path))).filter(isBareName);
  if (isBare) return bare?.length ? { ...missing, proper: bare } : missing;
  return missing.proper ? missing : { ...missing, proper: firstOf(joinPath(pluginRoot, source)) };
}

/** What git ignores may be built before the plugin is shipped. */
function absence(project: Project, root: string, target: string, written: string): Diagnosis | undefined {
  const { snapshot } = project;
  if (snapshot.resolve(target).kind !== "missing" || snapshot.isIgnored(childOf(target, "x"))) return undefined;
  if (isGlob(written)) return { mistake: "glob" };
  const move = followRename(project, target);
  const proper = move && isWithin(move.to, root) ? [spelt(root, move.to, written)] : undefined;
  return { mistake: "missing", target, proper, isInDoubt: move?.safety === "unsafe" };
}

/** As a manifest must have it, with a trailing slash if its author wrote one. */
function spelt(root: string, path: string, like: string): string {
  const relative = relativePath(root, path);
  return `./${relative}${relative && like.endsWith("/") ? "/" : ""}`;
}

function factOf({ file, at, field, written }: WrittenPath, lost: Lost, diagnosis: Diagnosis): ManifestFact {
  const { mistake, target, isInDoubt } = diagnosis;
  const proper = diagnosis.proper?.length ? diagnosis.proper : undefined;
  const cure = proper && cureBy(file, listedInstead(file, at, proper), !isInDoubt);
  const fault = { kind: "path", mistake, field, written, proper, target } as const;
  return { at: placeOf(file, at), data: { lost, fault, subject: `${field}:${written}`, cure } };
}
