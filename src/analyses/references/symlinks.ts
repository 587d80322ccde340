// The symlinks through which an agent gets nothing, and what each was meant to lead to.

import { proved } from "../../edits/fixes.ts";
import { followRelative } from "../../edits/renames.ts";
import { agentPathsOf } from "../../loading/agent-paths.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { exists, findInAnyCase } from "../../loading/walk.ts";
import { importsIn } from "../../model/imports.ts";
import type { Project } from "../../model/project.ts";
import type { Fix, Location, Proof } from "../../model/report.ts";
import {
  childOf,
  homeOfFile,
  joinPath,
  leavesRepository,
  nameOf,
  parentOf,
  ROOT,
  relativePath,
} from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

export interface BrokenLink {
  readonly path: string;
  /** What the link holds. */
  readonly target: string;
  /** Where it leads, as far as it can be followed. */
  readonly end: string;
  /** "flattened" is a plain file in this checkout only. */
  readonly cause: "missing" | "loop" | "newline" | "outside" | "flattened";
  /** What it should hold, if one file is meant. */
  readonly proper?: string;
  readonly fix?: Fix;
  readonly related?: readonly Location[];
}

type Link = Pick<BrokenLink, "path" | "target" | "end">;

export function brokenLinksOf(project: Project): BrokenLink[] {
  const { snapshot, isPayload } = project;
  const imported = importsIn(project).map(({ target }) => target);
  return [...new Set([...agentPathsOf(project), ...imported])]
    .filter((path) => !leavesRepository(path) && snapshot.entry(path)?.kind === "symlink" && !isPayload(path))
    .flatMap((path) => diagnose(project, path) ?? []);
}

function diagnose(project: Project, path: string): BrokenLink | undefined {
  const { snapshot } = project;
  const { kind, path: end } = snapshot.resolve(path);
  const link = { path, target: snapshot.linkTarget(path) ?? "", end };
  if (kind === "outside") return meantForInside(snapshot, link);
  if (kind !== "missing" && kind !== "loop")
    return snapshot.entry(path)?.isFlattened ? { ...link, cause: "flattened" } : undefined;
  const cause = /[\r\n]/.test(link.target) ? "newline" : kind;
  if (cause !== "missing") return { ...link, cause, ...pointedAt(path, meantTarget(snapshot, link), "same-meaning") };
  if (isMadeLocally(snapshot, end)) return undefined;

  const move = followRelative(project, { path }, link.target);
  const proper = move ? asWritten(link, move.to) : meantTarget(snapshot, link);
  // If this commit deletes the target, a file with a similar name elsewhere may be a different file.
  const isReplaced = snapshot.absence(end) === "deleted";
  const unmoved = isReplaced ? undefined : "same-meaning";
  return { ...link, cause, ...pointedAt(path, proper, move ? move.proof : unmoved), related: [{ path: end }] };
}

function pointedAt(path: string, proper: string | undefined, proof?: Proof): Pick<BrokenLink, "proper" | "fix"> {
  return proper ? { proper, fix: proved(proof, { kind: "symlink", path, target: proper }) } : {};
}

/**
 * Links that leave the repository are not checked, except one to an AGENTS.md when there is an AGENTS.md beside the link.
 */
function meantForInside(snapshot: Snapshot, link: Link): BrokenLink | undefined {
  const { path, target } = link;
  const beside = childOf(homeOfFile(path), AGENTS_MD);
  if (nameOf(target) !== AGENTS_MD || !snapshot.entry(path)?.tracked || snapshot.entry(beside)?.kind !== "file")
    return undefined;
  return {
    ...link,
    cause: "outside",
    ...pointedAt(path, relativePath(parentOf(path), beside)),
    related: [{ path: beside }],
  };
}

/** The target may be a file or a folder, and a pattern may name only the folder. */
function isMadeLocally(snapshot: Snapshot, path: string): boolean {
  return snapshot.isIgnored(path) || snapshot.isIgnored(`${path}/anything`);
}

/** The way from the link to `to`, with the leading "./" and the trailing "/" of the old target. */
function asWritten({ path, target }: Link, to: string): string {
  const relative = relativePath(parentOf(path), to);
  return `${target.startsWith("./") && !leavesRepository(relative) ? "./" : ""}${relative}${target.endsWith("/") ? "/" : ""}`;
}

function meantTarget(snapshot: Snapshot, { path: link, target: written }: Link): string | undefined {
  const target = written.trim().replaceAll("\\", "/");
  const find = (base: string, path: string): string[] => {
    const joined = joinPath(base, path);
    if (leavesRepository(joined) || joined === link) return [];
    return exists(snapshot, joined) ? [joined] : [findInAnyCase(snapshot, joined) ?? []].flat();
  };
  const own = find(parentOf(link), target);
  const bare = target.replace(/^(?:\.\.?\/)+/, "");
  const bases = bare.includes("/") ? [homeOfFile(link), ROOT, parentOf(parentOf(link))] : [homeOfFile(link)];
  const [only, ...others] = new Set(own.length ? own : bases.flatMap((base) => find(base, bare)));
  return only === undefined || others.length ? undefined : relativePath(parentOf(link), only);
}
