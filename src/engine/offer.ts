// Whether a rule's fix may be offered at all. Nothing is tried here.

import { AGENTS } from "../agents/index.ts";
import { type Generation, generationOf } from "../loading/generated.ts";
import type { Fix } from "../model/report.ts";
import type { Change } from "../snapshot/change.ts";
import { foldName, joinPath, leavesRepository, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Issue } from "./lint.ts";
import type { Plan } from "./plan.ts";

/** The issue with the fix that it may have, and with help that says why if it may have none. */
export function offer(issue: Issue, plan: Plan, isHook: boolean): Issue {
  const { fix, fixSetting, snapshot } = issue;
  const edited = fix?.changes.map(({ path }) => path) ?? [issue.path];
  for (const path of edited) {
    const generation = generationOf({ snapshot, knownAgents: AGENTS }, path);
    if (generation) return withoutFix(issue, generatedNote(path === issue.path ? "this file" : path, generation));
  }
  if (!fix || fixSetting === "off") return { ...issue, fix: undefined };
  if (issue.link)
    return withoutFix(issue, `No fix writes through a symlink, and this file is reached through ${issue.link}.`);
  for (const change of fix.changes) {
    const obstacle = obstacleTo(change, fix, snapshot, plan);
    if (obstacle) return withoutFix(issue, `It cannot be repaired automatically: ${obstacle}.`);
  }
  const createsFile = fix.changes.some(
    ({ kind, path }) => (kind === "create" || kind === "symlink") && !snapshot.entry(path),
  );
  if (isHook && createsFile && issue.severity === "warn") {
    return withoutFix(issue, "The hook creates no file for a warning, but lint-instructions --fix does.");
  }
  return { ...issue, fix: { ...fix, safety: fixSetting ?? fix.safety } };
}

function generatedNote(file: string, { source, isSure }: Generation): string {
  if (!isSure) return `A comment at its top suggests that a generator writes ${file}, so no fix edits it.`;
  const known = source?.endsWith("/") ? `its source in ${source}` : `the sources that ${source} names`;
  return `A generator writes ${file}: make the change in ${source ? known : "its source, which the comment at its top should name"}.`;
}

/** `note` says why, after the help. */
export function withoutFix(issue: Issue, note: string): Issue {
  return { ...issue, fix: undefined, help: issue.help ? `${issue.help} ${note}` : note };
}

function obstacleTo(change: Change, fix: Fix, snapshot: Snapshot, plan: Plan): string | undefined {
  const { path } = change;
  const about = (subject: string, words: string | undefined): string | undefined => words && `${subject} ${words}`;
  const placed = (subject: string): string | undefined => about(subject, placeObstacle(subject, snapshot, plan));
  const changing = (): string | undefined =>
    about(path, snapshot.barrier(path, fix.safety === "safe" ? "edit" : "rewrite"));
  const creating = (subject: string, text?: string): string | undefined =>
    placed(subject) ??
    about(subject, newPathObstacle(subject, path, snapshot) ?? snapshot.barrier(subject, "create", text));

  switch (change.kind) {
    case "edit":
      return placed(path) ?? about(path, editObstacle(path, snapshot)) ?? changing();
    case "create":
      return creating(path, change.text);
    case "symlink":
      if (change.target.startsWith("/") || leavesRepository(joinPath(parentOf(path), change.target))) {
        return `${path} would lead out of the repository`;
      }
      return snapshot.entry(path)?.kind === "symlink"
        ? (placed(path) ?? changing())
        : (creating(path, change.target) ?? about(path, snapshot.barrier(path, "link")));
    case "rename":
      return (
        placed(path) ??
        about(path, snapshot.node(path) ? undefined : "is not a file") ??
        changing() ??
        creating(change.to)
      );
    case "mode":
      return (
        placed(path) ??
        about(path, snapshot.node(path)?.kind === "file" ? snapshot.barrier(path, "mode") : "is not a file")
      );
    case "unstage":
      return placed(path) ?? about(path, snapshot.barrier(path, "unstage"));
  }
}

function placeObstacle(path: string, snapshot: Snapshot, plan: Plan): string | undefined {
  const isPlain = path.split(/[/\\]/).every((name) => !/^(?:\.{0,2}|\.git)$/i.test(name));
  if (!isPlain) return "is not a path inside the repository";
  if (plan.isIgnored(path)) return "is in the config's ignore list";
  const parent = snapshot.resolve(parentOf(path));
  if (parent.kind === "unknown") return "lies in another repository";
  if (parent.path !== parentOf(path) || parent.kind === "outside" || parent.kind === "loop")
    return "lies behind a symlink";
  return parent.kind === "file" ? "lies below a file" : undefined;
}

function editObstacle(path: string, snapshot: Snapshot): string | undefined {
  const node = snapshot.node(path);
  if (node?.kind !== "file") return node ? "is a symlink" : "is not a file";
  // Decoding and encoding again would change bytes that the fix has no business with.
  return node.content.isTooLarge ? "is too large" : node.content.isText ? undefined : "is not UTF-8";
}

function newPathObstacle(path: string, source: string, snapshot: Snapshot): string | undefined {
  if (snapshot.entry(path) || snapshot.resolve(path).kind !== "missing") return "exists already";
  const isClash = (name: string): boolean => {
    const sibling = joinPath(parentOf(path), name);
    return foldName(name) === foldName(nameOf(path)) && sibling !== source && snapshot.entry(sibling) !== undefined;
  };
  const clash = snapshot.namesIn(parentOf(path)).find(isClash);
  if (clash) return `would be one file with ${clash} on macOS and Windows`;
  return snapshot.place.isGit && snapshot.isIgnored(path) ? "is ignored by git" : undefined;
}
