// What a run has checked, and what it has not.
import { AGENT_FILES } from "../../agents/names.built.ts";
import { once } from "../../collections.ts";
import { projectOf } from "../../engine/project.ts";
import type { LintResult } from "../../engine/result.ts";
import type { Disk } from "../../git/disk.ts";
import type { WorkingSource } from "../../git/working-source.ts";
import { isProse } from "../../loading/names.ts";
import { shortfallsAt } from "../../loads/shortfalls.ts";
import { tallyOf } from "../../loads/tally.ts";
import type { Closing } from "../../messages/closing.ts";
import type { UncheckedPath } from "../../messages/notes.ts";
import type { Project } from "../../model/project.ts";
import { chainTo, childOf, foldName, isWithin, ROOT } from "../../snapshot/paths.ts";
import type { Node, Snapshot } from "../../snapshot/snapshot.ts";
import type { Source } from "../../snapshot/source.ts";
import { filesReadBy } from "../../watch/record.ts";
import type { Request } from "./request.ts";

/** Adds the given paths that were not checked, and the closing line of a clean run. `start` is where it was run. */
export function withClosing(
  result: LintResult,
  request: Request,
  source: WorkingSource,
  snapshot: Snapshot,
  start: string,
): LintResult {
  const { disk } = source.checkout;
  const isConverting = request.fix?.unsafe ?? false;
  if (result.findings.length && !request.paths.length && !isConverting) return result;
  const project = projectOf(asCheckedOut(snapshot), request.plan);
  const skippedPaths = skippedPathsOf(request, project, { source, disk }, result);
  // A team that names its agents, or has just shared their files, would take silence to mean that all get the same.
  const isSharing =
    project.agents.some(({ id }) => project.isNamed(id)) ||
    result.fixed.some(({ rule }) => rule === "instructions-shared" || rule === "skills-shared");
  const isAboutAll = isConverting || !(result.findings.length || request.paths.length);
  const shortfalls = isSharing && isAboutAll ? shortfallsAt(project, start) : undefined;
  if (result.findings.length) return { ...result, skippedPaths, shortfalls };

  const guides = chainTo(start).flatMap((directory) =>
    project.agents.flatMap((agent) => agent.guides.map((name) => childOf(directory, name))),
  );
  const unseen = unseenFilesOf(project, disk, guides);
  const closing: Closing = {
    ...tallyOf(project, start),
    scope: scopeOf(request, skippedPaths.length),
    // With paths given, only those are in question.
    unseen: request.paths.length ? [] : unseen,
    knowsWhatLoads: !disk.unreadable.size && !unseen.some(({ path }) => guides.includes(path)),
    unreadable: disk.unreadable.size,
  };
  return { ...result, skippedPaths, closing, shortfalls };
}

/** Where this checkout holds a symlink as a plain file, that is what the agents here read. */
function asCheckedOut(snapshot: Snapshot): Snapshot {
  const flattened = snapshot.matchingNames(AGENT_FILES, "i").flatMap((path): [string, Node][] => {
    const node = snapshot.entry(path)?.isFlattened ? snapshot.node(path) : undefined;
    return node ? [[path, { ...node, kind: "file" }]] : [];
  });
  return flattened.length ? snapshot.withNodes(flattened) : snapshot;
}

function scopeOf({ plan, paths }: Request, skippedCount: number): Closing["scope"] {
  if (skippedCount) return skippedCount === new Set(paths).size ? "nothing" : "other-paths";
  if (plan.revision) return "change";
  return paths.length ? "paths" : "all";
}

/** A path counts as checked if the lint has read it, or a file below it. */
export function skippedPathsOf(
  { plan, paths }: Request,
  project: Project,
  { source, disk }: { source: Source; disk: Disk },
  { findings, fixed }: LintResult,
): UncheckedPath[] {
  if (!paths.length) return [];
  const { snapshot } = project;
  const withFolders = (files: readonly string[]): Set<string> => new Set(files.flatMap(chainTo).map(foldName));
  const reported = [...findings, ...fixed].flatMap(({ path, related }) => [
    path,
    ...related.map((other) => other.path),
  ]);
  const known = withFolders([...project.files.map(({ path }) => path), ...reported]);
  // Settings and hooks' scripts show only in a second lint, which most paths do not need.
  const read = once(() => withFolders(filesReadBy(source, plan).filter((path) => isCheckedByReading(project, path))));

  return [...new Set(paths)].flatMap((path): UncheckedPath[] => {
    const { kind, path: real } = snapshot.resolve(path);
    if (kind === "outside" || kind === "unknown") return [{ path, cause: "outside" }];
    const isIn = (checked: Set<string>): boolean => checked.has(foldName(path)) || checked.has(foldName(real));
    if (path === ROOT || isIn(known) || isIn(read())) return [];
    if (kind === "missing") {
      // What is left of a deleted file is the references to it, and those were checked.
      if (!disk.stat(path)) return [];
      if (isGitIgnored(snapshot, path)) return [{ path, cause: "git-ignored" }];
    }
    const isExcluded = project.isPayload(kind === "directory" ? `${path}/` : path);
    return [{ path, cause: isExcluded ? "excluded" : "not-loaded" }];
  });
}

/**
 * Whether reading a file means that it was checked. Not so for prose and sample configs, which a lint may open only to find
 * that no agent loads them.
 */
function isCheckedByReading({ isPayload }: Project, path: string): boolean {
  return !isProse({ path }) && !(isPayload(path) && /\.(?:jsonc?|toml|ya?ml)$/.test(path));
}

/** The guides and the agents' folders that git ignores, and the symlinks and submodules that lead elsewhere. */
function unseenFilesOf(
  { snapshot, agents, isPayload }: Project,
  disk: Disk,
  guides: readonly string[],
): UncheckedPath[] {
  const folders = agents.flatMap(({ skills, commands, subagents }) =>
    [skills, commands, subagents].flatMap((kind) => kind?.folders ?? []),
  );
  const ignored = [...new Set([...guides, ...folders])].filter(
    (path) => snapshot.resolve(path).kind === "missing" && disk.statExactly(path) && isGitIgnored(snapshot, path),
  );
  const linked = snapshot
    .matchingNames(AGENT_FILES)
    .filter(
      (path) => guides.includes(path) || folders.some((folder) => isWithin(path, folder) || isWithin(folder, path)),
    );
  const outside = linked.filter(
    (path) => !isPayload(path) && ["outside", "unknown"].includes(snapshot.resolve(path).kind),
  );
  return [
    ...ignored.map((path) => ({ path, cause: "git-ignored" }) as const),
    ...outside.map((path) => ({ path, cause: "outside" }) as const),
  ];
}

function isGitIgnored(snapshot: Snapshot, path: string): boolean {
  return snapshot.isIgnored(path) || snapshot.isIgnored(`${path}/`);
}
