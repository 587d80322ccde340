import { isGlob } from "../../formats/glob.ts";
import { parseJson } from "../../formats/json.ts";
import { isRecord } from "../../formats/yaml.ts";
import { expand } from "../../loading/globs.ts";
import { pathOf } from "../../loading/imports.ts";
import { LoadList } from "../../loading/load-list.ts";
import { miscasedGuide } from "../../loading/misplaced.ts";
import { MAX_LISTED, uncheckedPartOf, uncheckedSettings } from "../../loading/unchecked.ts";
import { filesIn, laterDirectories, startChain, stringsOf } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { chainTo, isWithin, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { descriptor } from "./descriptor.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];
const CONFIGS = ["opencode.json", "opencode.jsonc"];
const FOLDER_CONFIGS = CONFIGS.map((name) => `.opencode/${name}`);

export const opencode: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    // Outside git it keeps walking up.
    const down = snapshot.place.isGit ? startChain(snapshot, launch.start) : chainTo(launch.start);
    const up = down.toReversed();
    const configs = [
      ...down.flatMap((directory) => filesIn(snapshot, directory, CONFIGS)),
      ...up.flatMap((directory) => filesIn(snapshot, directory, FOLDER_CONFIGS)),
    ].map((path) => ({ path, entries: instructionsAt(snapshot, path) }));
    const broken = configs.find(({ entries }) => !entries);
    if (broken) return list.finish(NAMES, () => ({ cause: "stops-agent", config: broken.path }));

    // The first name that is found anywhere on the way wins for the whole way.
    const byName = NAMES.map((name) => up.flatMap((directory) => filesIn(snapshot, directory, [name])));
    const winners = byName.find((paths) => paths.length > 0) ?? [];
    list.addAll(winners, "loaded");
    for (const { path: config, entries = [] } of configs) {
      for (const path of entries.flatMap((entry) => up.flatMap((directory) => filesFor(snapshot, directory, entry)))) {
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
    unchecked: (project) =>
      uncheckedSettings(project, CONFIGS, (content) => uncheckedPartOf(instructionsIn(content) ?? [])),
    misplaced: (project) => miscasedGuide(project, "AGENTS.md"),
  },
});

/** Undefined if the config keeps OpenCode from starting. */
function instructionsAt(snapshot: Snapshot, path: string): string[] | undefined {
  const content = snapshot.read(path)?.content;
  return content ? instructionsIn(content)?.slice(0, MAX_LISTED) : [];
}

const instructionsIn = oncePer(({ text }: Content): string[] | undefined => {
  const { value } = text ? parseJson(text) : { value: {} };
  const entries = isRecord(value) ? (value.instructions ?? []) : undefined;
  const strings = stringsOf(entries);
  return Array.isArray(entries) && entries.length === strings.length ? strings : undefined;
});

/** An entry is tried from each directory on the way, wherever its config stands. */
function filesFor(snapshot: Snapshot, directory: string, entry: string): string[] {
  // Kept apart from the directory where possible, whose own name may look like a pattern.
  const [base, from] = isGlob(entry) && !/^(?:\/|\.\.\/)/.test(entry) ? [directory, ROOT] : [ROOT, directory];
  const pattern = pathOf(snapshot, from, entry);
  return pattern === undefined ? [] : isGlob(entry) ? expand(snapshot, pattern, base) : [pattern];
}
