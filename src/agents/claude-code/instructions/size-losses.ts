import { lineAt } from "../../../formats/text.ts";
import { numberOf } from "../../../messages/wording.ts";
import type { Project } from "../../../model/project.ts";
import type { Report } from "../../../model/report.ts";
import { isWithin, ROOT } from "../../../snapshot/paths.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { skillsOf } from "../skills/skills.ts";
import { subagentsOf } from "../subagents/subagents.ts";
import { LIMITS } from "../vocabulary.ts";
import { documentOf } from "./document.ts";
import { sessionOf } from "./session.ts";
import type { Loaded } from "./stage.ts";
import { surveyOf } from "./survey.ts";

/** How much of a file that arrives later is kept, with the default model. Undefined if all of it is. */
export function keptOfLater({ origin, content }: Loaded): number | undefined {
  if (origin === "fallback") return content.text.length > LIMITS.laterFallbackLength ? LIMITS.previewLength : undefined;
  return content.text.length > LIMITS.laterLength ? LIMITS.laterLength : undefined;
}

export function* sizeLosses(project: Project): Generator<Report> {
  const { files, refusals } = surveyOf(project);
  for (const path of new Set(refusals.filter(({ cause }) => cause === "too-large").map((refusal) => refusal.path))) {
    const help = "Split it, or move what is not instructions elsewhere.";
    yield { path, subject: "claude-code", message: "Claude Code skips this file: it is over 4 MiB", help };
  }
  const { startup } = sessionOf(project.snapshot, ROOT, false);
  for (const file of files) {
    const arrivesLater = file.scope !== undefined || (!isWithin(ROOT, file.home) && !startup.has(file.path));
    if (arrivesLater) yield* cutWhenLater(file);
    if (documentOf(file.content).isUnchecked) yield unchecked(file.path, "imports", "its Markdown is too involved");
  }
  const rules = files.filter(({ origin }) => origin === "rule");
  for (const { path, content } of [...subagentsOf(project), ...skillsOf(project), ...rules]) {
    if (content.size > LIMITS.subagentBytes || frontmatterOf(content).state !== "unchecked") continue;
    yield unchecked(path, "fields", "its YAML is too long, too deeply nested or has too many aliases");
  }
}

function* cutWhenLater(file: Loaded): Generator<Report> {
  const { path, origin, content } = file;
  const limit = origin === "fallback" ? LIMITS.laterFallbackLength : LIMITS.laterLengthOnSmallModels;
  if (content.text.length <= limit) return;
  const loss =
    origin === "fallback"
      ? `gets only a 2 KB preview of this file: it arrives later, and is over ${numberOf(limit)} characters`
      : keptOfLater(file)
        ? `cuts this file near ${numberOf(LIMITS.laterLength)} characters; on models with a 200K context, as early as here`
        : `cuts this file about here, at ${numberOf(limit)} characters, on models with a 200K context`;
  yield {
    path,
    span: lineAt(content.text, limit),
    subject: "claude-code",
    message: `Claude Code ${loss}`,
    help: "Only files that load at start-up are sent whole. Shorten this one, or split it.",
  };
}

function unchecked(path: string, what: string, why: string): Report {
  const help = "It is past the limits of lint-instructions. Simplify it, or add it to ignore in the config.";
  return { path, subject: `unchecked:${what}`, message: `The ${what} of this file were not checked: ${why}`, help };
}
