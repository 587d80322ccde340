import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { isMissed, missedOnTheWay, standsIn } from "../../loading/guides/missed.ts";
import { unexpandedImports } from "../../loading/imports/unexpanded.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import { truncated } from "../../text/text.ts";
import { blockedTextLosses } from "./blocked-text.ts";
import { cutsOf, keptBytesOf, LATER_CAP, middleCuts, START_CAP } from "./cap.ts";
import { contextOf, hasText, LATER_NAMES, OWN_NAMES, type PickedFile } from "./context.ts";

const descriptor: Descriptor = {
  id: "hermes",
  name: "Hermes",
  evidence: {
    level: "source",
    source:
      "NousResearch/hermes-agent: agent/prompt_builder.py @0006718, agent/subdirectory_hints.py @0081f93, tools/threat_patterns.py @9359e92 and @00fd54f (branches unknown)",
    date: "2026-12-25",
  },
  support: {
    reads: "the first kind with text: .hermes.md, the AGENTS.md chain, CLAUDE.md, Cursor's rules; deeper ones later",
    imports: "none",
    limit: "20,000 characters, or more with a large model; 32,000 for a deeper file",
    skills: "the root only, after `hermes skills trust`; any depth",
  },
  signs: [".hermes.md", "HERMES.md", ".hermes/skills/"],
  guides: ["AGENTS.md", "CLAUDE.md", ".cursorrules"],
  skills: { folders: [".hermes/skills", ".agents/skills"], heedsManual: false, evidence: "source" },
  alsoReads: [".cursor/rules/"],
  personal: ["AGENTS.override.md"],
};

const MAX_DESCRIPTION_LENGTH = 60;

/**
 * Assumes `hermes skills trust` was run. Hermes needs no valid YAML, and cuts nearly every description, so nothing is
 * reported.
 */
const skills = skillLoader(descriptor, {
  from: "root",
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
  refine: ({ description }) => ({ description: truncated(description.trim(), MAX_DESCRIPTION_LENGTH) }),
  entry: (name, description) => `- ${name}: ${description}\n`,
});

export const hermes: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      const { atStart, later, repeats } = contextOf(snapshot, launch);
      add(list, atStart, "loaded");
      for (const pick of later) add(list, [pick], "later");

      return list.finish([...OWN_NAMES, ...LATER_NAMES], (path) => {
        if (repeats.has(path)) return { cause: "same-text", as: repeats.get(path) };
        if (!hasText(snapshot, path)) return { cause: "empty-or-garbled" };
        const isOnTheWay = isWithin(launch.start, parentOf(path));
        if (!isOnTheWay && OWN_NAMES.includes(nameOf(path))) return { cause: "other-start", directory: parentOf(path) };
        const beside = [...atStart, ...later].find(({ name }) => parentOf(name) === parentOf(path));
        const winner = beside ?? (isOnTheWay ? atStart[0] : undefined);
        return winner && { cause: "hidden", by: winner.name };
      });
    },
    losses: {
      "unexpanded-import": (project) => unexpandedImports(project, descriptor.id),
      "agents-md-unread": agentsMdLosses,
      "blocked-text": blockedTextLosses,
      "middle-cut": middleCuts,
    },
  },
  skills,
);

function add(list: LoadList, picks: readonly PickedFile[], status: Arrival): void {
  const cap = status === "loaded" ? START_CAP : LATER_CAP;
  const cuts = new Map(cutsOf(picks, cap, status === "loaded").map((cut) => [cut.pick, cut]));
  const reason = { cause: "middle-cut", limit: cap, isSmallest: status === "loaded" } as const;
  for (const pick of picks) {
    const cut = cuts.get(pick);
    const keptBytes = cut && keptBytesOf(cut, cap);
    if (pick.hits.length > 0) list.skip([pick.name], { cause: "blocked-text" });
    else if (cut) list.add(pick.name, status, { keptBytes, reason });
    else list.add(pick.name, status);
  }
}

function* agentsMdLosses(project: Project): Generator<FoundLoss<"agents-md-unread">> {
  const { snapshot } = project;
  const reported = new Set<string>();
  for (const { guide, start } of missedOnTheWay(project, (miss) => isMissed(project, descriptor.id, miss))) {
    const [winner] = contextOf(snapshot, { start }).atStart;
    // An override with text is deliberate, and a file that is blocked or cut has its own rule.
    if (!winner || !OWN_NAMES.includes(nameOf(winner.name)) || reported.has(winner.name)) continue;
    const hidden = snapshot.read(guide);
    if (!hidden || standsIn(project, winner.file, hidden) || project.isPayload(winner.name)) continue;
    reported.add(winner.name);
    yield { at: { path: winner.name }, data: { why: "outranked", guide, start } };
  }
}
