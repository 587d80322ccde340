// Rules that are always on, or never on, by mistake.
import { type Field, fieldNamed, pointAt } from "../../../formats/fields.ts";
import { frontmatterFault } from "../../../loading/frontmatter-faults.ts";
import { wordFrontmatter } from "../../../messages/frontmatter.ts";
import { excerpt } from "../../../messages/wording.ts";
import type { Project } from "../../../model/project.ts";
import type { Report, Wording } from "../../../model/report.ts";
import { edit, replace, safe } from "../../../repairs/fixes.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { CLAUDE_YAML, frontmatterOf } from "../frontmatter.ts";
import { writtenPatterns } from "../paths-field.ts";
import type { Loaded } from "./stage.ts";
import { surveyOf } from "./survey.ts";

const OTHER_KEYS = ["globs", "glob", "applyTo", "path", "Paths"];
const SCOPE_KEYS = ["paths", ...OTHER_KEYS];
const ALWAYS = "Claude Code loads this rule in every session";

export function* scopeLosses(project: Project): Generator<Report> {
  for (const file of surveyOf(project).files) {
    if (file.origin !== "rule" || file.importer) continue;
    const link = file.seenAs === file.path ? undefined : file.seenAs;
    for (const report of file.scope ? neverOn(file) : alwaysOn(file)) yield { path: file.path, link, ...report };
  }
}

function* alwaysOn({ path, content }: Loaded): Generator<Wording> {
  const { fields, values } = frontmatterOf(content);
  const fault = frontmatterFault(content, CLAUDE_YAML, SCOPE_KEYS);
  const hasScopeKey = (): boolean =>
    new RegExp(`^(?:${SCOPE_KEYS.join("|")})[:：]`, "m").test(content.text.slice(0, 8192));
  if (fault) {
    if (fault.kind === "missing" || !hasScopeKey()) return;
    const { span } = fault;
    const { label, help, reason, repair = "" } = wordFrontmatter(fault);
    const fix = fault.edits && safe(repair, edit(path, ...fault.edits));
    yield { span, label, help, fix, subject: `claude-code:${fault.kind}`, message: `${ALWAYS}: ${reason}` };
    return;
  }
  const field = fieldNamed(fields, "paths");
  if (field && !writtenPatterns(values.paths).length) {
    const help = "List the patterns, or remove the field if the rule is always wanted.";
    yield { span: field.keySpan, subject: "claude-code:empty", message: `${ALWAYS}: paths holds no pattern`, help };
  }
  const isNarrow = ({ key }: Field): boolean =>
    writtenPatterns(values[key]).some((pattern) => !/^[*/]+$/.test(pattern));
  const other =
    !field && values.alwaysApply !== true && fields.find((found) => OTHER_KEYS.includes(found.key) && isNarrow(found));
  if (!other) return;
  yield {
    span: other.keySpan,
    subject: "claude-code:key",
    message: `${ALWAYS}: it does not know the key ${other.key}`,
    help: "Its key for a rule's files is paths.",
    fix: safe(`renamed ${other.key} to paths`, edit(path, replace(other.keySpan, "paths"))),
  };
}

interface DeadForm {
  readonly form: RegExp;
  readonly help: string;
  readonly mend?: (pattern: string) => string;
}

const DEAD_FORMS: readonly DeadForm[] = [
  {
    form: /^\.\//,
    help: "Leave out the leading ./, or write / to anchor a bare name.",
    mend: (pattern) => pattern.slice(pattern.lastIndexOf("/") > 1 ? "./".length : ".".length),
  },
  { form: /^\[.*[*/].*\]$/, help: "Put each pattern in the list in quotes." },
  { form: /\*[^\s{]* +[^\s}]*\*/, help: "Separate patterns with commas, or write a list." },
  { form: /\w\\[\w*]/, help: "Separate folders with /." },
  { form: /[@+!?*]\([^)]*\|/, help: "Write alternatives in braces, as in *.{ts,tsx}." },
  {
    form: /(?:^|\/)\[+(?:\.{3})?[A-Za-z]{2,}\]+(?:\/|$)/,
    help: "Brackets stand for one character. Escape them, or write * for the folder.",
  },
];

function* neverOn({ path, content }: Loaded): Generator<Wording> {
  const { fields, values } = frontmatterOf(content);
  const field = fieldNamed(fields, "paths");
  if (!field) return;
  const patterns = writtenPatterns(values.paths);
  const whole = pointAt(content.text, field);
  if (patterns.every((pattern) => pattern.startsWith("!"))) {
    const message = "Claude Code never loads this rule: paths only excludes";
    yield {
      span: whole,
      subject: "claude-code:negations",
      message,
      help: "Add a pattern that includes files, above the exclusions.",
    };
  }
  const isBracketed = typeof values.paths === "string" && /^\[.*\*.*\]$/.test(field.raw);
  for (const pattern of isBracketed ? [field.raw] : new Set(patterns)) {
    const dead = pattern.length <= 1024 ? DEAD_FORMS.find(({ form }) => form.test(pattern)) : undefined;
    if (!dead) continue;
    const at = field.raw.indexOf(pattern);
    const span =
      at < 0 ? whole : { start: field.valueSpan.start + at, end: field.valueSpan.start + at + pattern.length };
    const mended = isBracketed ? quotedList(field) : at < 0 ? undefined : mendedPattern(content.text, span, dead);
    yield {
      span,
      subject: `claude-code:${pattern}`,
      message: `Claude Code never loads this rule for ${excerpt(pattern)}: the pattern cannot match`,
      help: dead.help,
      fix: mended && safe(`corrected the pattern ${excerpt(pattern)}`, edit(path, mended)),
    };
  }
}

function quotedList(field: Field): Edit {
  const items = writtenPatterns(field.raw.slice(1, -1)).map((item) =>
    JSON.stringify(item.replace(/^(["'])(.*)\1$/, "$2")),
  );
  return replace(field.valueSpan, `[${items.join(", ")}]`);
}

function mendedPattern(text: string, span: { start: number; end: number }, { mend }: DeadForm): Edit | undefined {
  const mended = mend?.(text.slice(span.start, span.end));
  // Unquoted, a value cannot start with "*". A leading "/" keeps it plain, and anchors it as "./" was meant to.
  const needsSlash = mended && /^[*{[]/.test(mended) && !/["']/.test(text[span.start - 1] ?? "");
  return mended ? replace(span, needsSlash ? `/${mended}` : mended) : undefined;
}
