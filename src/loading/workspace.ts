// The packages of a pnpm, npm or Yarn workspace.

import { chainTo, childOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { parseJson } from "../text/json.ts";
import { isRecord, stringsOf } from "../text/values.ts";
import { parseYaml } from "../text/yaml.ts";
import { directoriesMatching } from "./directories.ts";
import { pathsNamed } from "./walk.ts";

const MANIFESTS = ["pnpm-workspace.yaml", "package.json"];

/** Where the root is no workspace, a folder such as `web/` may be one. */
export function workspacePackages(snapshot: Snapshot): string[] {
  const atRoot = packagesOf(snapshot, ROOT);
  if (atRoot.length) return atRoot;
  const homes = new Set(pathsNamed(snapshot, MANIFESTS).map(parentOf));
  // Only a folder with packages below it is worth reading.
  const parents = new Set([...homes].flatMap((home) => chainTo(parentOf(home))));
  return [...new Set([...homes].filter((home) => parents.has(home)).flatMap((home) => packagesOf(snapshot, home)))];
}

function packagesOf(snapshot: Snapshot, home: string): string[] {
  const globs = workspaceGlobs(snapshot, home).map((glob) =>
    glob.startsWith("!") ? `!${childOf(home, glob.slice(1))}` : childOf(home, glob),
  );
  return directoriesMatching(snapshot, globs).filter(
    (directory) => directory !== ROOT && snapshot.entry(childOf(directory, "package.json")),
  );
}

function workspaceGlobs(snapshot: Snapshot, home: string): string[] {
  const [pnpm, manifest] = MANIFESTS.map((name) => snapshot.read(childOf(home, name))?.content.text);
  const yaml = pnpm === undefined ? undefined : parseYaml(pnpm);
  const json = manifest === undefined ? undefined : parseJson(manifest).value;
  // Yarn 1 may wrap the list, as pnpm does.
  return [yaml?.kind === "value" && yaml.value, isRecord(json) && json.workspaces].flatMap((list) =>
    stringsOf(isRecord(list) ? list.packages : list),
  );
}
