import { expand } from "../../loading/globs.ts";
import { pathOf } from "../../loading/imports/grammar.ts";
import { unexpandedImports } from "../../loading/imports/unexpanded.ts";
import { LoadList } from "../../loading/load-list.ts";
import { miscasedGuide } from "../../loading/misplaced.ts";
import { stopperAt, subagentPart } from "../../loading/subagents/folders.ts";
import { MAX_LISTED, uncheckedPartOf, uncheckedSettings } from "../../loading/unchecked.ts";
import { filesIn, laterDirectories, startChain } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel } from "../../model/project.ts";
import { chainTo, isWithin, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isGlob } from "../../text/glob.ts";
import { CONFIGS, configIn, configOf, FOLDER_CONFIGS, stoppingSettings } from "./config.ts";
import { descriptor } from "./descriptor.ts";
import { skills } from "./skills.ts";
import { SUBAGENT_FOLDERS } from "./subagents.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

export const opencode: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      // Outside git it keeps walking up.
      const down = snapshot.place.isGit ? startChain(snapshot, launch.start) : chainTo(launch.start);
      const up = down.toReversed();
      const configs = [
        ...down.flatMap((directory) => filesIn(snapshot, directory, CONFIGS)),
        ...up.flatMap((directory) => filesIn(snapshot, directory, FOLDER_CONFIGS)),
      ].map((path) => ({ path, ...configIn(snapshot, path) }));
      const broken = configs.find(({ stop }) => stop) ?? stopperAt(snapshot, SUBAGENT_FOLDERS, launch.start);
      if (broken) return list.finish(NAMES, () => ({ cause: "stops-agent", config: broken.path }));

      // The first name that is found anywhere on the way wins for the whole way.
      const byName = NAMES.map((name) => up.flatMap((directory) => filesIn(snapshot, directory, [name])));
      const winners = byName.find((paths) => paths.length > 0) ?? [];
      for (const path of winners) list.addAgain(path, "loaded");
      for (const { path: config, instructions } of configs) {
        for (const path of instructions
          .slice(0, MAX_LISTED)
          .flatMap((entry) => up.flatMap((directory) => filesFor(snapshot, directory, entry)))) {
          list.add(path, "loaded", { reason: { cause: "named-in", config } });
        }
      }
      for (const directory of laterDirectories(snapshot, launch, NAMES)) {
        const files = filesIn(snapshot, directory, NAMES);
        list.addAll(files.slice(0, 1), "later");
        list.hideAllButFirst(files);
      }
      return list.finish(NAMES, (path) =>
        winners[0] && isWithin(launch.start, parentOf(path)) ? { cause: "hidden", by: winners[0] } : undefined,
      );
    },
    losses: {
      "unexpanded-import": (project) => unexpandedImports(project, descriptor.id),
      "stopping-settings": stoppingSettings,
      unchecked: (project) =>
        uncheckedSettings(project, CONFIGS, (content) => uncheckedPartOf(configOf(content).instructions)),
      misplaced: (project) => miscasedGuide(project, "AGENTS.md"),
    },
  },
  skills,
  subagentPart(SUBAGENT_FOLDERS),
);

/** An entry is tried from each directory on the way, wherever its config stands. */
function filesFor(snapshot: Snapshot, directory: string, entry: string): string[] {
  // Kept apart from the directory where possible, whose own name may look like a pattern.
  const [base, from] = isGlob(entry) && !/^(?:\/|\.\.\/)/.test(entry) ? [directory, ROOT] : [ROOT, directory];
  const pattern = pathOf(snapshot, from, entry);
  return pattern === undefined ? [] : isGlob(entry) ? expand(snapshot, pattern, base) : [pattern];
}
