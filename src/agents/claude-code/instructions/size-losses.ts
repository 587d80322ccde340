import { hasLongGlob, uncheckedSettings } from "../../../loading/unchecked.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { MAX_FILE_BYTES } from "../../../snapshot/content.ts";
import { firstOfEachPath, isWithin, ROOT } from "../../../snapshot/paths.ts";
import { lexBlocks } from "../../../text/markdown.ts";
import { lineAt } from "../../../text/text.ts";
import { stringsOf } from "../../../text/values.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { hasTooManyPatterns } from "../paths-field.ts";
import { SETTINGS, SETTINGS_READER } from "../settings/settings.ts";
import { LIMITS } from "../vocabulary.ts";
import type { Loaded } from "./batch.ts";
import { documentOf } from "./document.ts";
import { sessionOf } from "./session.ts";
import { surveyOf } from "./survey.ts";
import { mayBeOpen } from "./swallowed.ts";

/** How much of a file that arrives later is kept, with the default model. Undefined if all of it is. */
export function keptOfLater({ origin, content }: Loaded): number | undefined {
  if (origin === "fallback") return content.text.length > LIMITS.laterFallbackLength ? LIMITS.previewLength : undefined;
  return content.text.length > LIMITS.laterLength ? LIMITS.laterLength : undefined;
}

export function tooLarge(project: Project): FoundLoss<"too-large">[] {
  const refusals = surveyOf(project).refusals.filter(({ cause }) => cause === "too-large");
  return firstOfEachPath(refusals).map(({ path }) => ({ at: { path }, data: { limit: MAX_FILE_BYTES } }));
}

export function cutWhenLater(project: Project): FoundLoss<"cut-when-later">[] {
  const limit = LIMITS.laterLengthOnSmallModels;
  return laterFilesOver(project, limit)
    .filter(({ origin }) => origin !== "fallback")
    .map((file) => ({
      at: { path: file.path, span: lineAt(file.content.text, limit) },
      data: { limit, limitOnAll: keptOfLater(file) },
    }));
}

export function previewOnly(project: Project): FoundLoss<"preview-only">[] {
  const limit = LIMITS.laterFallbackLength;
  return laterFilesOver(project, limit)
    .filter(({ origin }) => origin === "fallback")
    .map(({ path, content }) => ({ at: { path, span: lineAt(content.text, limit) }, data: { limit } }));
}

function laterFilesOver(project: Project, length: number): Loaded[] {
  const { startup } = sessionOf(project.snapshot, ROOT, false);
  return surveyOf(project).files.filter(
    ({ path, content, scope, home }) =>
      content.text.length > length && (scope !== undefined || (!isWithin(ROOT, home) && !startup.has(path))),
  );
}

export function* unchecked(project: Project): Generator<FoundLoss<"unchecked">> {
  const { files } = surveyOf(project);
  for (const { path, content } of files) {
    if (documentOf(content).isUnchecked) yield { at: { path }, data: { part: "imports" } };
    else if (mayBeOpen(content.text) && !lexBlocks(content.text, 0)) yield { at: { path }, data: { part: "blocks" } };
  }
  for (const { path, content } of files.filter(({ origin }) => origin === "rule")) {
    if (content.size > LIMITS.subagentBytes) continue;
    if (frontmatterOf(content).state === "unchecked") yield { at: { path }, data: { part: "fields" } };
    else if (hasTooManyPatterns(content)) yield { at: { path }, data: { part: "patterns" } };
  }
  yield* uncheckedSettings(project, [SETTINGS], (content) =>
    hasLongGlob(stringsOf(SETTINGS_READER.parse(content).applied.claudeMdExcludes)) ? "patterns" : undefined,
  );
}
