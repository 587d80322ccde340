import { isGlob } from "../../formats/glob.ts";
import { expand, matchesAny } from "../../loading/globs.ts";
import { pathOf } from "../../loading/imports.ts";
import { legacyName } from "../../loading/legacy.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import { proseMentions } from "../../loading/prose-mentions.ts";
import { headerOf, patternsMeantBy } from "../../loading/rule-header.ts";
import { filesIn, laterDirectories } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel, Launch } from "../../model/project.ts";
import { chainTo, joinPath, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { descriptor } from "./descriptor.ts";

const NAMES = ["AGENTS.md", "Agents.md", "agents.md", "AGENT.md", "Agent.md", "agent.md", "CLAUDE.md"];
const MAX_MENTIONED = 200;

export const amp: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const add = (directory: string, status: Arrival): void => {
      const [first, ...hidden] = filesIn(snapshot, directory, NAMES);
      if (first === undefined) return;
      list.add(first, status);
      list.skip(hidden, { cause: "hidden", by: first });
      const importer = snapshot.read(first);
      if (!importer) return;
      for (const file of mentionedBy(snapshot, importer, directory))
        addMentioned(list, launch, file, importer.path, status);
    };
    for (const directory of chainTo(launch.start)) add(directory, "loaded");
    for (const directory of laterDirectories(snapshot, launch, NAMES)) add(directory, "later");
    return list.finish(NAMES);
  },
  losses: { "legacy-place": (project) => legacyName(project, "AGENT.md") },
});

/** Nothing says that a mentioned file's own mentions are followed. */
function mentionedBy(snapshot: Snapshot, { content }: TextFile, base: string): TextFile[] {
  const targets = [...new Set(proseMentions(content).map(({ target }) => target))].slice(0, MAX_MENTIONED);
  const paths = targets.flatMap((target) => {
    const path = pathOf(snapshot, base, target);
    return path === undefined ? [] : isGlob(target) ? expand(snapshot, path) : [path];
  });
  return paths.slice(0, MAX_MENTIONED).flatMap((path) => snapshot.read(path) ?? []);
}

function addMentioned(list: LoadList, { read }: Launch, file: TextFile, via: string, status: Arrival): void {
  const globs = patternsMeantBy(headerOf(file.content).field("globs"));
  const patterns = globs.map((glob) => (/^\.\.?\//.test(glob) ? joinPath(parentOf(file.path), glob) : `**/${glob}`));
  const scoped = read === undefined || matchesAny(patterns, read) ? "later" : "skipped";
  if (globs.length === 0) list.add(file.path, status, { reason: { cause: "imported" }, via });
  else list.add(file.path, scoped, { reason: { cause: "on-matching-file", patterns: globs }, scope: globs, via });
}
