import { AGENTS, agentsInUse } from "../agents/index.ts";
import type { Project } from "../agents/model.ts";
import { CLAUDE_INSTALLED, GENERATORS, namePattern } from "../agents/names.ts";
import { library } from "../formats/libraries.ts";
import { isGlob } from "../loading/globs.ts";
import { cached } from "../snapshot/memo.ts";
import { childOf, nameOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";

export function projectOf(snapshot: Snapshot, plan: Plan): Project {
  const isPayload = payloadTest(snapshot, plan);
  const { agents } = plan;
  const startDirs = new Set(plan.startDirs.flatMap((pattern) => directoriesMatching(snapshot, pattern)));
  return {
    snapshot,
    isPayload,
    agents: agents ? AGENTS.filter(({ id }) => agents.includes(id)) : agentsInUse(snapshot, isPayload),
    startDirs: startDirs.size ? [...startDirs] : [ROOT],
  };
}

function payloadTest(snapshot: Snapshot, plan: Plan): (path: string) => boolean {
  const folders = namePattern(
    [...plan.payloadDirs, ...GENERATORS.filter((name) => name.endsWith("/"))].map(
      (name) => `${name.replace(/\/$/, "")}/`,
    ),
  );
  const inSkill = new Map<string, boolean>();
  const isInSkill = (path: string): boolean => {
    const slash = path.lastIndexOf("/");
    const parent = path.slice(0, slash);
    return (
      slash > 0 &&
      cached(inSkill, parent, () => snapshot.entry(`${parent}/SKILL.md`) !== undefined || isInSkill(parent))
    );
  };
  return (path) => {
    const installed = CLAUDE_INSTALLED.exec(path);
    const place = installed ? `${path.slice(0, installed.index)}/.claude` : path;
    return plan.isIgnored(path) || folders.test(place) || isInSkill(place);
  };
}

/** Each segment may be a glob. `**` stands for any number of directories. */
function directoriesMatching(snapshot: Snapshot, pattern: string): string[] {
  const children = (directory: string): string[] =>
    snapshot
      .namesIn(directory)
      .map((name) => childOf(directory, name))
      .filter((path) => !snapshot.entry(path) || snapshot.entry(path)?.kind === "directory");
  const descendants = (directory: string): string[] => [directory, ...children(directory).flatMap(descendants)];
  let found = [ROOT];
  for (const segment of pattern.split("/").filter((name) => name !== "." && name !== "")) {
    const matches = isGlob(segment) ? library("picomatch")(segment) : () => false;
    const isMatch = (name: string): boolean => name === segment || matches(name);
    found = found.flatMap((directory) =>
      segment === "**" ? descendants(directory) : children(directory).filter((path) => isMatch(nameOf(path))),
    );
  }
  return found;
}
