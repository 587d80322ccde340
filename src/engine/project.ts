import { AGENTS, agentsInUse } from "../agents/index.ts";
import type { Project } from "../agents/model.ts";
import { CLAUDE_INSTALLED, GENERATORS, namePattern } from "../agents/names.ts";
import { directoriesMatching } from "../loading/directories.ts";
import { cached } from "../snapshot/memo.ts";
import { ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";

export function projectOf(snapshot: Snapshot, plan: Plan): Project {
  const isPayload = payloadTest(snapshot, plan);
  const { agents } = plan;
  const startDirs = directoriesMatching(snapshot, plan.startDirs);
  return {
    snapshot,
    isPayload,
    agents: agents ? AGENTS.filter(({ id }) => agents.includes(id)) : agentsInUse(snapshot, isPayload),
    startDirs: startDirs.length ? startDirs : [ROOT],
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
