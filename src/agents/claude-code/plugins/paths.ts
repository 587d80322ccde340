// The paths in manifests and marketplaces that lead nowhere, or that have a form which Claude Code refuses.

import {
  absence,
  type Lost,
  type ManifestLoss,
  type PathDiagnosis,
  pathLoss,
  spelt,
  type WrittenPath,
} from "../../../loading/plugins/paths.ts";
import { exists } from "../../../loading/walk.ts";
import type { Project } from "../../../model/project.ts";
import { childOf, isWithin, joinPath, nameOf, parentOf, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { declaredPaths } from "./components.ts";
import { DEFAULT_HOOKS, valueMistakesOfEntry } from "./files.ts";
import { isBareName, type MarketplaceEntry } from "./marketplaces.ts";
import type { Plugin } from "./plugins.ts";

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
  if (root === undefined || target === undefined) return pathLoss(path, lost, { mistake });
  const isMeant = (file: string): boolean =>
    field === "agents"
      ? file.endsWith(".md") && nameOf(file) !== "README.md"
      : field === "hooks" && nameOf(file) === nameOf(DEFAULT_HOOKS);
  const named = mistake === "no-dot-slash" ? [target] : [];
  const files = isFolder && needsFile ? snapshot.walk(target).filter(isMeant) : named;
  return pathLoss(path, lost, {
    mistake,
    proper: files.map((file) => spelt(root, file, file === target ? written : "")),
  });
}

/** Only the default hook file is read, and those that the manifest names. */
export function hookFilesOfEntry({ root, entry, manifest, hookFiles }: Plugin): ManifestLoss[] {
  if (!entry || valueMistakesOfEntry(entry).length) return [];
  const inManifest = manifest ? declaredPaths(root, { file: manifest, at: [], fields: manifest.meant }, "hooks") : [];
  const read = [childOf(root, DEFAULT_HOOKS), ...inManifest.map(({ path }) => path)];
  return declaredPaths(root, entry, "hooks")
    .filter(({ path }) => !read.includes(path) && hookFiles.some((file) => file.path === path))
    .map((path) => pathLoss({ ...path, field: "hooks" }, "hooks", { mistake: "entry-hooks" }));
}

export function sourceLosses(project: Project, entry: MarketplaceEntry): ManifestLoss[] {
  const { file, at, fields, folder } = entry;
  if (typeof fields.source !== "string" || folder === undefined) return [];
  const diagnosis = sourceDiagnosis(project, entry, fields.source, folder);
  return diagnosis
    ? [pathLoss({ file, at: [...at, "source"], field: "source", written: fields.source }, "entry", diagnosis)]
    : [];
}

function sourceDiagnosis(
  project: Project,
  entry: MarketplaceEntry,
  source: string,
  folder: string,
): PathDiagnosis | undefined {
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
  const missing = absence(project, root, folder, {
    file: entry.file,
    at: [...entry.at, "source"],
    field: "source",
    written: source,
  });
  if (!missing || pluginRoot === undefined) return missing;
  // `pluginRoot` counts only for a bare name, and a bare name stays one.
  const bare = missing.proper?.map((path) => relativePath(pluginRoot, joinPath(root, path))).filter(isBareName);
  if (isBare) return bare?.length ? { ...missing, proper: bare } : missing;
  return missing.proper ? missing : { ...missing, proper: firstOf(joinPath(pluginRoot, source)) };
}
