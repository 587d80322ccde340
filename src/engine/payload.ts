// Files that are data, not instructions for this repository.

import { AGENTS } from "../agents/index.ts";
import { GENERATORS, namePattern } from "../loading/names.ts";
import { cached } from "../snapshot/memo.ts";
import { childOf, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Plan } from "./plan.ts";

const INSTALLED = namePattern(
  AGENTS.flatMap(({ installed = [] }) => installed),
  "i",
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
    AGENTS.some(
      ({ bridge, shipsGuideWith = [] }) =>
        nameOf(path) === bridge?.name &&
        shipsGuideWith.some((manifest) => snapshot.entry(childOf(parentOf(path), manifest))),
    );
  const answers = new Map<string, boolean>();
  return (path) =>
    cached(answers, path, () => {
      // What is installed is payload only if the agent's folder as a whole is.
      const installed = path.search(INSTALLED);
      // A SKILL.md is the skill itself: it stands where its folder does, whatever that is called.
      const own = path.replace(/[^/]+\/(?=SKILL\.md$)/, "");
      const place = installed < 0 ? own : path.slice(0, path.indexOf("/", installed + 1));
      return plan.isIgnored(path) || folders.test(place) || isInSkill(place) || isShipped(path);
    });
}
