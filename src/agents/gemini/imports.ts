// The files that Gemini CLI starts from, and what it fails to import from them.

import { oncePer } from "../../collections.ts";
import { edit, insert, proved } from "../../edits/fixes.ts";
import { codeBlocksOf } from "../../loading/code-blocks.ts";
import type { Grammar } from "../../loading/imports/grammar.ts";
import { type ImportSurvey, surveyImports } from "../../loading/imports/survey.ts";
import type { Found } from "../../loading/instructions.ts";
import { findInstructions } from "../../loading/instructions.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Launch, Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import type { Content } from "../../snapshot/content.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { fencedBlock } from "../../text/frontmatter.ts";
import { isWithinAny } from "../../text/text.ts";
import { backticksOf, FLAT, TREE } from "./grammar.ts";
import { type GeminiLike, settingsAt } from "./settings.ts";

/** The files that Gemini finds by name. Of several links to one file it keeps the first, from the root down. */
export function discover(agent: GeminiLike, snapshot: Snapshot, launch: Launch): Found[] {
  const { names, state } = settingsAt(agent, snapshot, launch.start);
  if (state === "broken") return [];
  return findInstructions(snapshot, launch, [{ names, from: "git-root", order: "by-path", later: true }]);
}

/** Sorted into imports that are broken and words that were never meant as imports. */
export const failedImports = oncePer((agent: GeminiLike) => oncePer((project: Project) => surveyOf(agent, project)));

function surveyOf(agent: GeminiLike, project: Project): ImportSurvey {
  const { snapshot } = project;
  const surveyBy = (grammar: Grammar): ImportSurvey => {
    const entries = inspectedStarts(project)
      .filter((start) => (settingsAt(agent, snapshot, start).isFlat ? FLAT : TREE) === grammar)
      .flatMap((start) => discover(agent, snapshot, { start }).map(({ path }) => path));
    return surveyImports(project, agent.id, grammar, entries);
  };
  const tree = surveyBy(TREE);
  const flat = surveyBy(FLAT);
  return {
    imports: [...tree.imports, ...flat.imports],
    broken: [...tree.broken, ...flat.broken],
    // The flat format leaves a word that fails as it is.
    words: tree.words,
    unchecked: [...tree.unchecked, ...flat.unchecked],
  };
}

/** The word proper, without the punctuation or the Japanese that follows it. */
const WORD = /^[\w./@*-]*[\w/*]|^./;

export function atWordLosses(agent: GeminiLike, project: Project): FoundLoss<"at-word">[] {
  return failedImports(agent)(project).words.map(({ file: { path, content }, span: { start }, written }) => {
    const word = `@${WORD.exec(written)?.[0]}`;
    const end = start + word.length;
    // A new backtick would pair with the stray one, and turn what lies between inside out.
    const hasStray = backticksOf(content).stray !== undefined || content.text[end] === "`";
    const inProse = hasStray ? "stray-backtick" : undefined;
    const enclosedBy = isWithinAny(codeBlocksOf(content), start) ? "code" : inProse;
    const proof = isInRunningText(content, start) ? "same-meaning" : undefined;
    const fix = enclosedBy ? undefined : proved(proof, edit(path, insert(start, "`"), insert(end, "`")));
    return { at: { path, span: { start, end } }, data: { word, enclosedBy }, fix };
  });
}

const bodyStartOf = oncePer(({ text }: Content) => fencedBlock(text)?.end ?? 0);

/** In frontmatter, an HTML tag or a link's target, backticks would become a part of the value. */
function isInRunningText(content: Content, offset: number): boolean {
  const before = content.text.slice(Math.max(0, offset - 200), offset);
  return offset >= bodyStartOf(content) && !/<[A-Za-z][^<>\n]*$|\]\([^()\n]*$/.test(before);
}
