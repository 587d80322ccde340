import { type Field, fieldsOf, pointAt } from "../../formats/fields.ts";
import { fencedBlock } from "../../formats/frontmatter.ts";
import { isGlob } from "../../formats/glob.ts";
import { lineAt, startOf } from "../../formats/text.ts";
import { headerOf, patternsMeantBy } from "../../loading/rule-header.ts";
import { misnamedScope, type RuleFile, renameKey, ruleFiles, wrongSuffix } from "../../loading/scoped-rules.ts";
import { excerpt } from "../../messages/wording.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Fix, Report } from "../../model/report.ts";
import { edit, replace, safe, unsafe } from "../../repairs/fixes.ts";
import { childOf, nameOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { EVERYTHING, INSTRUCTIONS, scopeKeyOf } from "./rules.ts";

const ALWAYS = "Copilot applies this file to everything";

export function* scopeLosses(project: Project, copilot: AgentModel): Generator<Report> {
  yield* misplaced(project);
  for (const file of ruleFiles(project, INSTRUCTIONS)) {
    const activation = INSTRUCTIONS.activationOf(headerOf(file.content));
    if (!INSTRUCTIONS.isRule.test(file.name)) yield* wrongSuffix(project, copilot, INSTRUCTIONS, file);
    else if (activation.when === "always") yield* alwaysByMistake(file);
    else if (activation.when === "matched") yield* deadPatterns(project.snapshot, file, activation.patterns);
  }
}

function* misplaced({ snapshot, isPayload }: Project): Generator<Report> {
  for (const name of snapshot.namesIn(".github").filter((candidate) => INSTRUCTIONS.isRule.test(candidate))) {
    const [path, to] = [childOf(".github", name), childOf(INSTRUCTIONS.path, name)];
    if (isPayload(path) || snapshot.entry(to) || !snapshot.entry(path)) continue;
    yield {
      path,
      subject: "copilot:place",
      message: `Copilot never reads this file: it is not in ${INSTRUCTIONS.path}`,
      help: `Move it to ${to}.`,
      fix: unsafe(`moved ${nameOf(path)} to ${INSTRUCTIONS.path}`, { kind: "rename", path, to }),
    };
  }
}

function* alwaysByMistake(file: RuleFile): Generator<Report> {
  const { path, content } = file;
  const header = headerOf(content);
  const own = header.field(scopeKeyOf(header));
  const misnamed = own ? undefined : misnamedScope(header, "applyTo");
  if (own && !header.isYaml && narrows(own)) yield badList(file, own, ALWAYS);
  if (misnamed && narrows(misnamed)) {
    yield {
      path,
      span: misnamed.keySpan,
      subject: "copilot:key",
      message: `${ALWAYS}: it does not know the key ${misnamed.key}`,
      help: "Call it applyTo.",
      fix: renameKey(file, misnamed, "applyTo"),
    };
  }
  const { text } = content;
  const blank = { start: startOf(text), end: lineAt(text, Math.max(0, text.search(/\S/))).start };
  const block = blank.end > blank.start ? fencedBlock(text, blank.end) : undefined;
  if (block && fieldsOf(text, block.yaml).some((field) => field.key === "applyTo" && narrows(field))) {
    yield {
      path,
      subject: "copilot:blank-line",
      message: `${ALWAYS}: a blank line stands above its frontmatter`,
      help: "Make --- the first line.",
      fix: safe("removed the blank lines above the frontmatter", edit(path, replace(blank, ""))),
    };
  }
}

function narrows(field: Field): boolean {
  const patterns = patternsMeantBy(field);
  return patterns.length > 0 && !patterns.some((pattern) => EVERYTHING.includes(pattern));
}

function badList(file: RuleFile, field: Field, consequence: string): Report {
  const list = JSON.stringify(patternsMeantBy(field).join(","));
  const change = edit(
    file.path,
    replace({ start: field.keySpan.start, end: field.valueSpan.end }, `${field.key}: ${list}`),
  );
  const isPlain = !field.raw.includes("#") && file.content.text[field.keySpan.end] === ":";
  return {
    path: file.path,
    span: pointAt(file.content.text, field),
    subject: "copilot:list",
    message: `${consequence}: it cannot read this list of patterns`,
    help: `Write ${field.key}: ${excerpt(list, 100)}.`,
    fix: isPlain ? safe("wrote the patterns as one quoted string", change) : undefined,
  };
}

/** Only forms that can match nothing: a pattern for files that do not exist yet is fine. */
function* deadPatterns(snapshot: Snapshot, file: RuleFile, patterns: readonly string[]): Generator<Report> {
  const header = headerOf(file.content);
  const field = header.field(scopeKeyOf(header));
  if (!field) return;
  if (!header.isYaml && /^\[.*\]$|["'],\s*["']/.test(field.raw)) {
    yield badList(file, field, "Copilot never applies this file");
    return;
  }
  for (const pattern of new Set(patterns.slice(0, 50))) {
    const relative = pattern.replace(/^\//, "");
    const isFolder = relative.endsWith("/") || (!isGlob(relative) && snapshot.resolve(relative).kind === "directory");
    if (!relative || (relative === pattern && !isFolder)) continue;
    const meant = isFolder ? `${relative.replace(/(?:\/\*\*)?\/$/, "")}/**` : relative;
    const why = isFolder ? "it names a folder, not the files in it" : "it starts with /";
    yield {
      path: file.path,
      span: pointAt(file.content.text, field),
      subject: `copilot:pattern:${pattern}`,
      message: `Copilot matches no file to "${excerpt(pattern)}": ${why}`,
      help: `Write ${excerpt(meant)}.`,
      fix: rewrite(file, field, pattern, meant),
    };
  }
}

function rewrite({ path }: RuleFile, { raw, valueSpan }: Field, pattern: string, meant: string): Fix | undefined {
  const item = [...raw.matchAll(/[^\s"',[\]]+/g)].find(([text]) => text === pattern);
  if (!item) return undefined;
  const start = valueSpan.start + item.index;
  return safe(`changed ${pattern} to ${meant}`, edit(path, replace({ start, end: start + pattern.length }, meant)));
}
