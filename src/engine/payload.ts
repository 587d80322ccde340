// Files that are data, not instructions for this repository.

import { AGENTS } from "../agents/index.ts";
import { GENERATORS } from "../loading/names.ts";
import { cached } from "../snapshot/memo.ts";
import { namePattern } from "../snapshot/names.ts";
import { childOf, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";

const INSTALLED = namePattern(
  AGENTS.flatMap(({ installed = [] }) => installed),
  "i",
);

/** The guides that are a package's own where one of these manifests stands beside them. */
const SHIPPED_WITH = new Map(
  AGENTS.flatMap(({ bridge, shipsGuideWith }) =>
    bridge && shipsGuideWith ? [[bridge.name, shipsGuideWith] as const] : [],
  ),
);

export function payloadTest(snapshot: Snapshot, plan: Plan): (path: string) => boolean {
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
  const isShipped = (path: string): boolean =>
    SHIPPED_WITH.get(nameOf(path))?.some((manifest) => snapshot.entry(childOf(parentOf(path), manifest))) ?? false;
  const answers = new Map<string, boolean>();
  return (path) =>
    cached(answers, path, () => {
      // What is installed is payload only if the agent's folder as a whole is.
      const installed = path.search(INSTALLED);
      // A SKILL.md is the skill itself: it stands where its folder does, whatever that is called.
      const own = path.endsWith("/SKILL.md") ? childOf(parentOf(parentOf(path)), "SKILL.md") : path;
      const place = installed < 0 ? own : path.slice(0, path.indexOf("/", installed + 1));
      return plan.isIgnored(path) || folders.test(place) || isInSkill(place) || isShipped(path);
    });
}
