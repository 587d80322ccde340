// Imports in AGENTS.md, as an agent that expands none sees them.

import { firstOfEach } from "../../collections.ts";
import { edit, replace } from "../../edits/fixes.ts";
import type { AgentId } from "../../model/descriptor.ts";
import { importsIn } from "../../model/imports.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { reachedPaths } from "../../model/views.ts";
import { nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Span } from "../../text/text.ts";
import { isCredential } from "../credentials.ts";
import { isGenerated } from "../generated.ts";
import { onlyPointsTo } from "../guides/pointer.ts";
import { AGENTS_MD } from "../names.ts";

export function unexpandedImports(project: Project, id: AgentId): FoundLoss<"unexpanded-import">[] {
  const missed = project.isSurelyInUse(id) ? [...missedImports(project, id)] : [];
  if (!missed.length) return [];
  // The help says to move the text in, unless the agent would then cut the guide short.
  const moves = missed.map(({ path, span, target }) =>
    edit(path, replace(span, project.snapshot.read(target)?.content.text ?? "")),
  );
  const cuts = project.with(moves).losses("past-budget");
  const cut = new Set(cuts.flatMap(({ agent, at, data }) => (agent.id === id ? [at.path, ...data.above] : [])));
  return missed.map(({ path, span, target }) => ({ at: { path, span }, data: { target, isTooLong: cut.has(path) } }));
}

function* missedImports(project: Project, id: AgentId): Generator<{ path: string; span: Span; target: string }> {
  const inGuides = importsIn(project).filter(
    ({ file, outcome }) => outcome === "loaded" && nameOf(file.path) === AGENTS_MD,
  );
  // Several agents may import by one word.
  for (const { file, span, target } of firstOfEach(inGuides, ({ file, span }) => `${file.path}:${span.start}`)) {
    // A generator writes such lines on purpose, for the agent to look up when it needs to.
    if (isGenerated(project, file.path)) continue;
    // One person's file is not the team's to share.
    if (project.snapshot.isIgnored(target)) continue;
    const own = reachedPaths(project, id, parentOf(file.path));
    const source = behindBridge(project, target);
    if (own.has(file.path) && !own.has(project.snapshot.resolve(source).path) && !isCredential(source))
      yield { path: file.path, span, target: source };
  }
}

/** A file that only leads to an AGENTS.md has no text of its own to miss. */
function behindBridge(project: Project, path: string): string {
  const file = project.snapshot.read(path);
  if (!file || !onlyPointsTo(file.content.text, AGENTS_MD)) return path;
  const [only, ...others] = new Set(
    importsIn(project).flatMap((each) => (each.file.path === file.path ? each.target : [])),
  );
  return only && !others.length ? only : path;
}
