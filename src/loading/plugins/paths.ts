// The paths in manifests and marketplaces that lead nowhere, for every agent.
import { listedInstead } from "../../edits/config.ts";
import { followRename, type Move } from "../../edits/renames.ts";
import type { ConfigFile } from "../../model/config-file.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { PathMistake } from "../../model/losses/plugins.ts";
import type { Project } from "../../model/project.ts";
import { childOf, isWithin, joinPath, nameOf, parentOf, relativePath } from "../../snapshot/paths.ts";
import { isGlob } from "../../text/glob.ts";
import type { JsonPath } from "../../text/json.ts";
import { editing, placeOf } from "../config-file.ts";
import { SKILL_MD } from "../definitions/skill-files.ts";
import { exists } from "../walk.ts";

export type ManifestLoss = FoundLoss<"manifest-fault">;
export type Lost = ManifestLoss["data"]["lost"];

export interface WrittenPath {
  readonly file: ConfigFile;
  readonly at: JsonPath;
  readonly field: string;
  readonly written: string;
}

export interface PathDiagnosis {
  readonly mistake: PathMistake;
  readonly target?: string;
  readonly proper?: readonly string[];
  /** Set if `proper` follows a rename. */
  readonly move?: Move;
}

/** A well-formed path that brings nothing. */
export function deadPath(project: Project, root: string, path: WrittenPath): ManifestLoss[] {
  const { field, written } = path;
  const target = joinPath(root, written);
  if (!isWithin(target, root)) return [pathLoss(path, "path", { mistake: "outside" })];
  if (field === "skills" && nameOf(target) === SKILL_MD && exists(project.snapshot, target))
    return [pathLoss(path, "path", { mistake: "skill-file", proper: [spelt(root, parentOf(target), "")] })];
  const diagnosis = absence(project, root, target, path);
  return diagnosis ? [pathLoss(path, "path", diagnosis)] : [];
}

/** Explains a path that leads nowhere. One that git ignores is fine, as it may be built before the plugin is shipped. */
export function absence(project: Project, root: string, target: string, path: WrittenPath): PathDiagnosis | undefined {
  const { snapshot } = project;
  const { file, at, written } = path;
  if (snapshot.resolve(target).kind !== "missing" || snapshot.isIgnored(childOf(target, "x"))) return undefined;
  if (isGlob(written)) return { mistake: "glob" };
  const move = followRename(project, target, placeOf(file, at));
  const proper = move && isWithin(move.to, root) ? [spelt(root, move.to, written)] : undefined;
  return { mistake: "missing", target, proper, move: proper && move };
}

/** Writes a path as a manifest needs it, starting with "./". It keeps a trailing slash if `like` has one. */
export function spelt(root: string, path: string, like: string): string {
  const relative = relativePath(root, path);
  return `./${relative}${relative && like.endsWith("/") ? "/" : ""}`;
}

export function pathLoss(
  { file, at, field, written }: WrittenPath,
  lost: Lost,
  diagnosis: PathDiagnosis,
): ManifestLoss {
  const { mistake, target, move } = diagnosis;
  const proper = diagnosis.proper?.length ? diagnosis.proper : undefined;
  return {
    at: placeOf(file, at),
    data: { lost, mistake: { kind: "path", mistake, field, written, proper, target }, subject: `${field}:${written}` },
    fix: proper && editing(file, listedInstead(file, at, proper), move ? move.proof : "same-meaning"),
  };
}
