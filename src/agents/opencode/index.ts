import { refusalsOf } from "../../loading/config-file.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader, stopperAt, subagentLoader } from "../../loading/definitions/loader.ts";
import { expand } from "../../loading/globs.ts";
import { pathOf } from "../../loading/imports/grammar.ts";
import { instructionLoader, type Search } from "../../loading/instructions.ts";
import { MAX_LISTED, uncheckedPartOf, uncheckedSettings } from "../../loading/unchecked.ts";
import { filesIn, startChain } from "../../loading/walk.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { AgentModel, Loader, Project } from "../../model/project.ts";
import { chainTo, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isGlob } from "../../text/glob.ts";
import { commandsWithoutAgent, SKILLS_AND_COMMANDS } from "./commands.ts";
import { CONFIGS, configIn, configOf, FOLDER_CONFIGS, refusedConfigs } from "./config.ts";
import { descriptor } from "./descriptor.ts";
import { powerTable } from "./powers.ts";
import { serverDialect } from "./servers.ts";
import { OPENCODE_SUBAGENTS } from "./subagents.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

/** What a fork of OpenCode changes. */
interface OpenCodeTable {
  /** `configs` are read in each directory from the root down. `folderConfigs` are read next, from the start directory up. */
  readonly configs: readonly string[];
  readonly folderConfigs: readonly string[];
  readonly alsoSearches?: readonly Search[];
  /**
   * Given the invalid configs, the file that keeps the agent from starting. If this is not set, invalid configs are ignored.
   */
  stoppedBy?(invalid: readonly string[], snapshot: Snapshot, start: string): string | undefined;
}

export function openCodeLike(own: Descriptor, table: OpenCodeTable, ...parts: Partial<Loader>[]): AgentModel {
  const { configs, folderConfigs, alsoSearches = [], stoppedBy } = table;
  const startUp = (snapshot: Snapshot, start: string) =>
    snapshot.memo(`${own.id}:start:${start}`, () => {
      // Outside git there is no repository root to stop at, so OpenCode keeps walking up.
      const down = snapshot.place.isGit ? startChain(snapshot, start) : chainTo(start);
      const up = down.toReversed();
      const paths = [
        ...down.flatMap((directory) => filesIn(snapshot, directory, configs)),
        ...up.flatMap((directory) => filesIn(snapshot, directory, folderConfigs)),
      ];
      const invalid = paths.filter((path) => configIn(snapshot, path).stop);
      return {
        up,
        valid: paths.filter((path) => !invalid.includes(path)),
        stopper: stoppedBy?.(invalid, snapshot, start),
      };
    });

  const loader = instructionLoader(own, {
    searches(snapshot, start) {
      const { up, valid, stopper } = startUp(snapshot, start);
      if (stopper) return [];
      const named = valid.map((config): Search => {
        const entries = configIn(snapshot, config).instructions.slice(0, MAX_LISTED);
        const names = entries.flatMap((entry) => up.flatMap((directory) => filesFor(snapshot, directory, entry)));
        return { names, from: "root", reason: { cause: "named-in", config } };
      });
      const from = snapshot.place.isGit ? "git-root" : "above";
      return [{ names: NAMES, from, order: "upward", takes: "first", later: true }, ...named, ...alsoSearches];
    },
    imports: "none",
    links: "repeated",
    listed: NAMES,
    whySkipped(_path, snapshot, start) {
      const { stopper } = startUp(snapshot, start);
      return stopper ? { cause: "stops-agent", config: stopper } : undefined;
    },
  });
  const unchecked = (project: Project) =>
    uncheckedSettings(project, configs, (content) => uncheckedPartOf(configOf(content).instructions));
  return defineAgent(own, loader, { losses: { unchecked } }, ...parts);
}

export const opencode: AgentModel = openCodeLike(
  descriptor,
  {
    configs: CONFIGS,
    folderConfigs: FOLDER_CONFIGS,
    stoppedBy: (invalid, snapshot, start) =>
      invalid[0] ?? stopperAt(snapshot, descriptor, OPENCODE_SUBAGENTS, start)?.path,
  },
  {
    serverDialect,
    powerTable,
    losses: {
      "skill-obstacle": commandsWithoutAgent,
      "stopping-settings": (project) =>
        refusedConfigs(project, [...CONFIGS, ...FOLDER_CONFIGS]).flatMap((file) => refusalsOf(file)),
    },
  },
  skillLoader(descriptor, SKILLS_AND_COMMANDS),
  subagentLoader(descriptor, OPENCODE_SUBAGENTS),
);

/**
 * The files that an `instructions` entry names. OpenCode tries the entry from each directory on the way up, not from its
 * config.
 */
function filesFor(snapshot: Snapshot, directory: string, entry: string): string[] {
  // Where possible, the directory is kept out of the pattern, since its name may look like a glob.
  const [base, from] = isGlob(entry) && !/^(?:\/|\.\.\/)/.test(entry) ? [directory, ROOT] : [ROOT, directory];
  const pattern = pathOf(snapshot, from, entry);
  if (pattern === undefined) return [];
  return isGlob(entry) ? expand(snapshot, pattern, base) : [pattern];
}
