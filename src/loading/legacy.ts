import type { Project, Report } from "../agents/model.ts";
import { unsafe } from "../repairs/fixes.ts";
import { childOf } from "../snapshot/paths.ts";
import { AGENTS_MD, directoriesHolding } from "./walk.ts";

/** A file under a name that an agent keeps only for old projects. A symlink there is a courtesy to old versions. */
export function* legacyPath(project: Project, agent: string, path: string, to: string): Generator<Report> {
  const { snapshot } = project;
  if (snapshot.entry(path)?.kind !== "file" || project.isPayload(path)) return;
  const isFree = !snapshot.entry(to);
  yield {
    path,
    subject: `${agent.toLowerCase()}:legacy`,
    message: `${agent} may stop reading this file: its place is a legacy one`,
    help: isFree ? `Move it to ${to}.` : `Move its text into ${to}.`,
    fix: isFree ? unsafe(`moved it to ${to}`, { kind: "rename", path, to }) : undefined,
  };
}

/** For a name that holds plain, always-on text, as AGENTS.md does. */
export function* legacyName(project: Project, agent: string, name: string): Generator<Report> {
  for (const directory of directoriesHolding(project.snapshot, [name])) {
    const to = childOf(directory, AGENTS_MD);
    yield* legacyPath(project, agent, childOf(directory, name), to);
  }
}
