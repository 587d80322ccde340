// Root guides that were equal until the change edited one of them.

import { isGenerated } from "../../loading/generated.ts";
import { defersTo } from "../../loading/guides/missed.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { reachedPaths } from "../../model/views.ts";
import { ROOT } from "../../snapshot/paths.ts";
import { withoutComments } from "../../text/markdown.ts";
import { unsharedGuides } from "./guides.ts";

/** A line that is neither a heading nor an import. Bridges are often equal, and are no copies. */
const OWN_LINE = /^[^\S\n]*[^\s#@]/m;

export function* driftedGuides(project: Project, agent: AgentModel): Generator<Fact<"guide-copy-drifted">> {
  const { diff, snapshot, knownAgents } = project;
  if (!diff || !project.isSurelyInUse(agent.id)) return;
  const names = new Set(knownAgents.flatMap(({ guides }) => guides));
  for (const edited of [...names].filter((name) => diff.paths.get(name) === "modified")) {
    const reached = reachedPaths(project, agent.id, ROOT);
    // A file that imports the edited one is no copy of it, so the base need not be read.
    const mayBeCopy = (name: string): boolean => reached.has(name) && reached.get(edited)?.via !== name;
    for (const copy of agent.guides.filter((name) => !diff.paths.has(name) && mayBeCopy(name))) {
      const file = snapshot.read(copy);
      if (file?.path !== copy || !diff.base.snapshot.read(edited)?.content.equals(file.content)) continue;
      if (!OWN_LINE.test(withoutComments(file.content.text)) || defersTo(file, AGENTS_MD)) continue;
      if (snapshot.read(edited)?.content.equals(file.content) || isSpokenFor(project, [edited, copy])) continue;
      yield { at: { path: edited }, data: { copy } };
    }
  }
}

/** A generator keeps them in step, or they are reported as copies on every run. */
function isSpokenFor(project: Project, pair: readonly string[]): boolean {
  return (
    pair.some((path) => isGenerated(project, path)) ||
    project.losses("agents-md-copy").some(({ at }) => pair.includes(at.path)) ||
    unsharedGuides(project).some(({ home }) => home === ROOT)
  );
}
