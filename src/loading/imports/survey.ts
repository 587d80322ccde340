// What becomes of the imports of an agent that `ImportWalker` can follow.

import { oncePer } from "../../collections.ts";
import type { AgentId } from "../../model/descriptor.ts";
import type { Import, Importer } from "../../model/imports.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Loader, Project } from "../../model/project.ts";
import { inspectedStarts, reachedPaths } from "../../model/views.ts";
import type { Content } from "../../snapshot/content.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { commentsOf } from "../../text/markdown.ts";
import { isWithinAny, type Span } from "../../text/text.ts";
import { codeBlocksOf } from "../code-blocks.ts";
import { isProse } from "../names.ts";
import { type BrokenImport, diagnose, diagnoseUnseen, importLoss, isHarmless } from "./broken.ts";
import { type Grammar, isMachinePath } from "./grammar.ts";
import { signsInProse } from "./prose-mentions.ts";
import { ImportWalker } from "./walker.ts";

export interface ImportSurvey {
  readonly imports: readonly Import[];
  readonly broken: readonly BrokenImport[];
  /** Words such as `@types/node`, which the agent tries to import though they were never meant as imports. */
  readonly words: readonly Import[];
  readonly unchecked: readonly FoundLoss<"unchecked">[];
}

/** The part of an agent's loader that is about imports. */
export function importLoader(surveyOf: (project: Project) => ImportSurvey): Partial<Loader> {
  const survey = oncePer(surveyOf);
  return {
    imports: (project) => survey(project).imports,
    losses: {
      "broken-import": (project) => survey(project).broken.map(importLoss),
      unchecked: (project) => survey(project).unchecked,
    },
  };
}

/**
 * `entries` are the files that the agent finds by name. Templates and shipped guides are skipped unless `isShipped` is set.
 */
export function surveyImports(
  project: Project,
  id: AgentId,
  grammar: Grammar,
  entries: readonly string[],
  { isShipped = false } = {},
): ImportSurvey {
  const { snapshot } = project;
  const walker = new ImportWalker(snapshot, grammar);
  const walked = [...new Set(entries)].flatMap((entry) =>
    !isShipped && project.isPayload(entry) ? [] : [...walker.from(entry)],
  );
  const byPlace = new Map(walked.map((found) => [`${found.file.path}\0${found.span.start}\0${found.target}`, found]));
  const imports = [...byPlace.values()];

  const failed: BrokenImport[] = [];
  const words: Import[] = [];
  for (const found of imports.filter(({ file }) => isProse(file))) {
    const isAlias = found.outcome === "outside" && found.written.startsWith("/") && !isMachinePath(found.written);
    const verdict = isAlias ? "word" : diagnose(project, grammar, found);
    if (verdict === undefined) continue;
    if (verdict !== "word" && verdict.cause !== "directory" && !isAside(verdict)) failed.push(verdict);
    else if (found.outcome !== "too-deep") words.push(found);
  }
  const unseen = walker.importers.filter(isProse).flatMap((file) => unseenIn(snapshot, grammar, file));
  const arrives = (path: string): boolean =>
    inspectedStarts(project).some((start) => reachedPaths(project, id, start).has(snapshot.resolve(path).path));
  return {
    imports,
    broken: [...failed, ...unseen].filter((broken) => !isHarmless(grammar, broken, arrives)),
    words,
    unchecked: walker.importers
      .filter(({ content }) => !grammar.mentionsIn(content))
      .map(({ path }) => ({ at: { path }, data: { part: "imports" } })),
  };
}

function unseenIn(snapshot: Snapshot, grammar: Grammar, file: Importer): BrokenImport[] {
  const mentions = grammar.mentionsIn(file.content);
  const seen = new Set(mentions?.map(({ start }) => start));
  return ((mentions && signsInProse(file.content)) ?? [])
    .flatMap((offset) => (seen.has(offset) ? [] : (diagnoseUnseen(snapshot, grammar, file, offset) ?? [])))
    .filter((broken) => !isAside(broken) && !isWellWritten(broken));
}

/** An import that needs no correction, and is still not seen, stands in what the agent takes for code. */
function isWellWritten({ file, guess }: BrokenImport): boolean {
  return guess?.edit !== undefined && guess.edit.text === file.content.text.slice(guess.edit.start, guess.edit.end);
}

/** In a code block or a comment, an import is an example or has been turned off. */
function isAside({ file, span }: BrokenImport): boolean {
  return isWithinAny(asidesOf(file.content), span.start);
}

const asidesOf = oncePer((content: Content): Span[] => [...codeBlocksOf(content), ...commentsOf(content.text)]);
