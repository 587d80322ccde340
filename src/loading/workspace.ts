// The packages of a pnpm, npm or Yarn workspace.
import { parseJson } from "../formats/json.ts";
import { isRecord, parseYaml } from "../formats/yaml.ts";
import { childOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { directoriesMatching } from "./directories.ts";
import { stringsOf } from "./walk.ts";

export function workspacePackages(snapshot: Snapshot): string[] {
  return directoriesMatching(snapshot, workspaceGlobs(snapshot)).filter(
    (directory) => directory !== ROOT && snapshot.entry(childOf(directory, "package.json")),
  );
}

function workspaceGlobs(snapshot: Snapshot): string[] {
  const [pnpm, manifest] = ["pnpm-workspace.yaml", "package.json"].map((path) => snapshot.read(path)?.content.text);
  const yaml = pnpm === undefined ? undefined : parseYaml(pnpm);
  const json = manifest === undefined ? undefined : parseJson(manifest).value;
  // Yarn 1 may wrap the list, as pnpm does.
  return [yaml?.kind === "value" && yaml.value, isRecord(json) && json.workspaces].flatMap((list) =>
    stringsOf(isRecord(list) ? list.packages : list),
  );
}
