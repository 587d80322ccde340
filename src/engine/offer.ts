// Whether a rule's fix may be offered, and as safe or as unsafe. Nothing is tried here; fix.ts does that.

import { AGENTS } from "../agents/index.ts";
import { generationOf } from "../loading/generated.ts";
import { JOINS } from "../messages/joins.ts";
import { NO_FIX, OBSTACLES, type Obstacle, type ObstacleCause } from "../messages/no-fix.ts";
import type { Fix } from "../model/report.ts";
import type { Change } from "../snapshot/change.ts";
import { foldName, joinPath, leavesRepository, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Draft } from "./lint.ts";
import type { Plan } from "./plan.ts";
import { foreignReaderAgainst, isProved, onlyAdds } from "./proof.ts";

/** The draft with the fix that it may have, and with help that says why if it may have none. */
export function offer(draft: Draft, plan: Plan, isHook: boolean): Draft {
  const { fix, fixSetting, snapshot } = draft;
  const say = NO_FIX.in(plan.language);
  const edited = fix?.changes.map(({ path }) => path) ?? [draft.path];
  for (const path of edited) {
    const generation = generationOf({ snapshot, knownAgents: AGENTS }, path);
    if (!generation) continue;
    const data = { path: path === draft.path ? undefined : path, source: generation.source };
    return withoutFix(draft, generation.isSure ? say.generated(data) : say.maybeGenerated(data), plan);
  }
  if (!fix || fixSetting === "off") return { ...draft, fix: undefined };
  if (draft.link) return withoutFix(draft, say.throughLink({ link: draft.link }), plan);
  const isClaimSound = draft.isOfPlugin ? fix.safety === "safe" : isProved(fix, snapshot);
  const reader = fixSetting || !isClaimSound ? undefined : foreignReaderAgainst(fix, snapshot);
  const safety = fixSetting ?? (isClaimSound && !reader ? "safe" : "unsafe");
  for (const change of fix.changes) {
    // Unstaged text is in no commit, so only a change that can lose none of it may be made there.
    const action = isClaimSound || (safety === "safe" && onlyAdds(change, snapshot)) ? "edit" : "rewrite";
    const obstacle = obstacleTo(change, fix, action, snapshot, plan);
    if (obstacle)
      return withoutFix(draft, say.obstacle({ clause: OBSTACLES.in(plan.language)[obstacle.cause](obstacle) }), plan);
  }
  const createsFile = fix.changes.some(
    ({ kind, path }) => kind === "create" || (kind === "symlink" && snapshot.entry(path)?.kind !== "symlink"),
  );
  if (isHook && createsFile && draft.severity === "warn") {
    const command = `lint-instructions --fix${safety === "safe" ? "" : " --unsafe"}`;
    return withoutFix(draft, say.newFileInHook({ command }), plan);
  }
  const help = reader
    ? JOINS.in(plan.language).sentences([draft.help ?? "", say.foreignReader({ reader })])
    : draft.help;
  return { ...draft, help, fix: { ...fix, safety } };
}

/** `note` says why, after the help. */
export function withoutFix(draft: Draft, note: string, { language }: Plan): Draft {
  return { ...draft, fix: undefined, help: JOINS.in(language).sentences([draft.help ?? "", note]) };
}

function obstacleTo(
  change: Change,
  fix: Fix,
  action: "edit" | "rewrite",
  snapshot: Snapshot,
  plan: Plan,
): Obstacle | undefined {
  const { path } = change;
  const about = (subject: string, cause: ObstacleCause | undefined): Obstacle | undefined =>
    cause && { cause, path: subject };
  const placed = (subject: string): Obstacle | undefined => about(subject, placeObstacle(subject, snapshot, plan));
  const changing = (): Obstacle | undefined => about(path, snapshot.barrier(path, action));
  const isVacated = fix.changes.some((other) => other.kind === "rename" && other.path === path);
  const creating = (subject: string, text?: string): Obstacle | undefined =>
    change.kind !== "rename" && isVacated
      ? undefined
      : (placed(subject) ??
        newPathObstacle(subject, path, snapshot) ??
        about(subject, snapshot.barrier(subject, "create", text)));

  switch (change.kind) {
    case "edit":
      return placed(path) ?? about(path, editObstacle(path, snapshot)) ?? changing();
    case "create":
      return creating(path, change.text);
    case "symlink":
      if (change.target.startsWith("/") || leavesRepository(joinPath(parentOf(path), change.target))) {
        return { cause: "leads-out", path };
      }
      return snapshot.entry(path)?.kind === "symlink"
        ? (placed(path) ?? changing())
        : (creating(path, change.target) ?? about(path, snapshot.barrier(path, "link")));
    case "rename":
      return (
        placed(path) ?? about(path, snapshot.node(path) ? undefined : "not-a-file") ?? changing() ?? creating(change.to)
      );
    case "mode":
      return (
        placed(path) ??
        about(path, snapshot.node(path)?.kind === "file" ? snapshot.barrier(path, "mode") : "not-a-file")
      );
    case "unstage":
      return placed(path) ?? about(path, snapshot.barrier(path, "unstage"));
  }
}

function placeObstacle(path: string, snapshot: Snapshot, plan: Plan): ObstacleCause | undefined {
  const isPlain = path.split(/[/\\]/).every((name) => !/^(?:\.{0,2}|\.git)$/i.test(name));
  if (!isPlain) return "not-plain";
  if (plan.isIgnored(path)) return "ignored-by-config";
  const parent = snapshot.resolve(parentOf(path));
  if (parent.kind === "unknown") return "other-repository";
  if (parent.path !== parentOf(path) || parent.kind === "outside" || parent.kind === "loop") return "behind-symlink";
  return parent.kind === "file" ? "below-file" : undefined;
}

function editObstacle(path: string, snapshot: Snapshot): ObstacleCause | undefined {
  const node = snapshot.node(path);
  if (node?.kind !== "file") return node ? "symlink" : "not-a-file";
  // Decoding and encoding again would change bytes that the fix has no business with.
  return node.content.isTooLarge ? "too-large" : node.content.isText ? undefined : "not-text";
}

function newPathObstacle(path: string, source: string, snapshot: Snapshot): Obstacle | undefined {
  if (snapshot.entry(path) || snapshot.resolve(path).kind !== "missing") return { cause: "exists", path };
  const isClash = (name: string): boolean => {
    const sibling = joinPath(parentOf(path), name);
    return foldName(name) === foldName(nameOf(path)) && sibling !== source && snapshot.entry(sibling) !== undefined;
  };
  const twin = snapshot.namesIn(parentOf(path)).find(isClash);
  if (twin) return { cause: "clash", path, twin };
  return snapshot.place.isGit && snapshot.isIgnored(path) ? { cause: "ignored-by-git", path } : undefined;
}
