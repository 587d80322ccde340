// What forbids a change to a file, whatever the fix is for.

import type { BlockedPath, BlockerCause } from "../messages/no-fix.ts";
import type { Fix } from "../model/report.ts";
import type { Change } from "../snapshot/change.ts";
import { foldName, joinPath, leavesRepository, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";

export function blockerOf(
  change: Change,
  fix: Fix,
  action: "edit" | "rewrite",
  snapshot: Snapshot,
  plan: Plan,
): BlockedPath | undefined {
  const { path } = change;
  const about = (subject: string, cause: BlockerCause | undefined): BlockedPath | undefined =>
    cause && { cause, path: subject };
  const placed = (subject: string): BlockedPath | undefined => about(subject, placeBlocker(subject, snapshot, plan));
  const changing = (): BlockedPath | undefined => about(path, snapshot.writeBlocker(path, action));
  const isVacated = fix.changes.some((other) => other.kind === "rename" && other.path === path);
  const creating = (subject: string, text?: string): BlockedPath | undefined =>
    change.kind !== "rename" && isVacated
      ? undefined
      : (placed(subject) ??
        newPathBlocker(subject, path, snapshot) ??
        about(subject, snapshot.writeBlocker(subject, "create", text)));

  switch (change.kind) {
    case "edit":
      return placed(path) ?? about(path, editBlocker(path, snapshot)) ?? changing();
    case "create":
      return creating(path, change.text);
    case "symlink":
      if (change.target.startsWith("/") || leavesRepository(joinPath(parentOf(path), change.target))) {
        return { cause: "leads-out", path };
      }
      return snapshot.entry(path)?.kind === "symlink"
        ? (placed(path) ?? changing())
        : (creating(path, change.target) ?? about(path, snapshot.writeBlocker(path, "link")));
    case "rename":
      return (
        placed(path) ?? about(path, snapshot.node(path) ? undefined : "not-a-file") ?? changing() ?? creating(change.to)
      );
    case "mode":
      return (
        placed(path) ??
        about(path, snapshot.node(path)?.kind === "file" ? snapshot.writeBlocker(path, "mode") : "not-a-file")
      );
    case "unstage":
      return placed(path) ?? about(path, snapshot.writeBlocker(path, "unstage"));
  }
}

function placeBlocker(path: string, snapshot: Snapshot, plan: Plan): BlockerCause | undefined {
  const isPlain = path.split(/[/\\]/).every((name) => !/^(?:\.{0,2}|\.git)$/i.test(name));
  if (!isPlain) return "not-plain";
  if (plan.isIgnored(path)) return "ignored-by-config";
  const parent = snapshot.resolve(parentOf(path));
  if (parent.kind === "unknown") return "other-repository";
  if (parent.path !== parentOf(path) || parent.kind === "outside" || parent.kind === "loop") return "behind-symlink";
  return parent.kind === "file" ? "below-file" : undefined;
}

function editBlocker(path: string, snapshot: Snapshot): BlockerCause | undefined {
  const node = snapshot.node(path);
  if (node?.kind !== "file") return node ? "symlink" : "not-a-file";
  if (node.content.isTooLarge) return "too-large";
  // Decoding and encoding again would change bytes that the fix has no business with.
  return node.content.isText ? undefined : "not-text";
}

function newPathBlocker(path: string, source: string, snapshot: Snapshot): BlockedPath | undefined {
  if (snapshot.entry(path) || snapshot.resolve(path).kind !== "missing") return { cause: "exists", path };
  const isClash = (name: string): boolean => {
    const sibling = joinPath(parentOf(path), name);
    return foldName(name) === foldName(nameOf(path)) && sibling !== source && snapshot.entry(sibling) !== undefined;
  };
  const twin = snapshot.namesIn(parentOf(path)).find(isClash);
  if (twin) return { cause: "clash", path, twin };
  return snapshot.place.isGit && snapshot.isIgnored(path) ? { cause: "ignored-by-git", path } : undefined;
}
