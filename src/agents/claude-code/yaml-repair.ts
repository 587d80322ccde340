// Our own repair of frontmatter that is not valid YAML. It rewrites only the values that do not parse.
import { type Field, fieldsOf } from "../../formats/fields.ts";
import type { FrontmatterBlock } from "../../formats/frontmatter.ts";
import { type Line, lineEndOf, linesOf, type Span } from "../../formats/text.ts";
import { isRecord, quoteScalar } from "../../formats/yaml.ts";
import { replace } from "../../repairs/fixes.ts";
import { applyEdits, type Edit } from "../../snapshot/change.ts";
import { type Frontmatter, parseAsClaude, readFrontmatter } from "./frontmatter.ts";
import { SKILL_KEYS, SUBAGENT_KEYS } from "./vocabulary.ts";

const PROSE_KEYS = ["description", "initialPrompt", "when_to_use"];
const LIST_KEYS = ["tools", "disallowedTools", "allowed-tools", "skills", "paths"];

/** Each field is parsed on its own, so a block with more is left to its author. */
const MAX_FIELDS = 200;

const squash = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");

/** In any spelling: a misspelt `allowedTools` must not vanish into the description above it. */
function isKnownKey(key: string): boolean {
  return [...SUBAGENT_KEYS, ...SKILL_KEYS, "tool"].some((known) => squash(known) === squash(key));
}

/** Whether a line looks like a field about tools. Made prose, it would leave the subagent with every tool. */
export function namesTools(text: string): boolean {
  return /^[^\S\n]*(?:(?:dis)?allow(?:ed)?[-_ ]?)?tools? ?[:=：]/im.test(text);
}

export interface YamlRepair {
  /** Undefined if we cannot make the whole block valid. */
  readonly edits?: Edit[];
  /** Where the first fault stands, and a few words on it. */
  readonly firstFault?: number;
  readonly problem?: string;
}

/** For a block that Claude Code cannot parse at all. */
export function repairYaml(text: string, block: FrontmatterBlock): YamlRepair {
  const colons = colonEdits(text, block);
  if (colons.length) {
    const spaced = applyEdits(text, colons);
    const { block: next, state } = readFrontmatter(spaced);
    const rest = state === "valid" || !next ? [] : repairYaml(spaced, next).edits;
    const after = rest && applyEdits(spaced, rest);
    const edits =
      after === undefined
        ? undefined
        : [replace(block, after.slice(block.start, block.end - text.length || undefined))];
    return { edits, firstFault: colons[0]?.start, problem: "a key needs a plain colon and a space after it" };
  }
  const written = fieldsOf(text, block.yaml);
  if (written.length > MAX_FIELDS) return {};
  const fields = mergeProse(text, written);
  const broken = fields.filter((field) => field.isMerged || ownValue(text, field) === undefined);
  const edits = broken.flatMap((field) => rewrite(text, field, field === fields.at(-1)));
  // What Claude Code's repair would have mended, had it been alone, is not the fault to point at.
  const culprit = broken.find((field) => field.raw.includes("\n") || !loadsAlone(text, field)) ?? broken[0];
  return {
    edits: edits.length && readFrontmatter(applyEdits(text, edits)).state === "valid" ? edits : undefined,
    firstFault: culprit?.start,
    problem:
      culprit &&
      (namesTools(culprit.raw)
        ? "a line about tools below is taken for a part of this value"
        : culprit.raw.includes("\n")
          ? "YAML cannot read the lines of this value"
          : "this value needs quotes"),
  };
}

/**
 * For a block that loads thanks to Claude Code's repair: valid YAML with the same values. But the repair also
 * takes the comment in `tools: Read # not Bash` for more tools, so only names and prose keep what follows a "#".
 */
export function strictEdits(text: string, { fields, values }: Frontmatter): Edit[] | undefined {
  if (fields.length > MAX_FIELDS) return undefined;
  const edits = fields.flatMap((field) => {
    const own = ownValue(text, field);
    const read = values[field.key];
    if (field.raw.includes("\n")) return own ? [] : rewriteLines(text, field);
    const keepsText = field.key === "name" || PROSE_KEYS.includes(field.key);
    if (own && (!keepsText || typeof read !== "string" || own.value === read.trimEnd())) return [];
    return [replace(field.valueSpan, quoteScalar(field.raw))];
  });
  return edits.length && readFrontmatter(applyEdits(text, edits)).state === "valid" ? edits : undefined;
}

/** What a field holds when parsed on its own. Undefined if it does not parse. */
function ownValue(text: string, field: Field): { value: unknown } | undefined {
  const result = parseAsClaude(text.slice(field.start, field.end));
  return result.kind === "value" && isRecord(result.value) ? { value: result.value[field.key] } : undefined;
}

function loadsAlone(text: string, field: Field): boolean {
  return readFrontmatter(`---\n${text.slice(field.start, field.end)}\n---`).state !== "invalid";
}

/** `name:coder`, or a full-width colon or space, as a Japanese keyboard types them. */
function colonEdits(text: string, block: FrontmatterBlock): Edit[] {
  return [...linesOf(text, block.yaml)].flatMap((line) => {
    const [whole = "", key = ""] = /^([\w-]+)(?:：\s*|:[\u3000\u00A0]\s*|:(?=\S))/.exec(line.text) ?? [];
    const isKey = isKnownKey(key) && key[0] === key[0]?.toLowerCase();
    return isKey ? [replace({ start: line.start + key.length, end: line.start + whole.length }, ": ")] : [];
  });
}

type Section = Field & { readonly isMerged?: boolean };

/** In unindented prose, lines such as `user: "Add a flag"` look like keys. They belong to the field above. */
function mergeProse(text: string, fields: readonly Field[]): Section[] {
  const sections: Section[] = [];
  const runsOn = ({ raw }: Field): boolean => /\n\S/.test(raw);
  const lastProse = fields.findLastIndex(runsOn);
  for (const [index, field] of fields.entries()) {
    const last = sections.at(-1);
    const isDialogue = /^(?:user|assistant)$|^[A-Z]|[^\p{L}\p{M}\p{N}_$.-]/u.test(field.key);
    const isKey = isKnownKey(field.key) && field.key !== "Context";
    const isProse = isDialogue || runsOn(field) || (index < lastProse && last !== undefined && runsOn(last));
    if (last && PROSE_KEYS.includes(last.key) && !isKey && isProse) {
      const valueSpan = { start: last.valueSpan.start, end: field.valueSpan.end };
      const raw = text.slice(valueSpan.start, valueSpan.end);
      sections[sections.length - 1] = { ...last, end: field.end, valueSpan, raw, isMerged: true };
    } else sections.push(field);
  }
  return sections;
}

function rewrite(text: string, field: Section, isLast: boolean): Edit[] {
  if (!field.raw.includes("\n")) return [replace(field.valueSpan, quoted(field.raw, LIST_KEYS.includes(field.key)))];
  if (!PROSE_KEYS.includes(field.key)) return rewriteLines(text, field);
  // With the closing --- forgotten, the "value" is the body, up to its first horizontal rule.
  const mayBeBody = isLast && /\n\r?\n\S/.test(field.raw) && !field.raw.includes("<example>");
  return mayBeBody || namesTools(field.raw) ? [] : [blockScalar(text, field)];
}

function quoted(raw: string, isList: boolean): string {
  if (isList && /^["'].*,/.test(raw) && parseAsClaude(`[${raw}]`).kind === "value") return `[${raw}]`;
  return quoteScalar(withoutOuterQuotes(raw));
}

function withoutOuterQuotes(raw: string): string {
  const [, quote, inner = raw] = /^(["'])(.*)\1$/s.exec(raw) ?? [];
  // In `"Strict" or "lax"` the quotes at the ends belong to the words.
  return quote && new RegExp(`^[^${quote}]*\\S${quote}\\s`).test(inner) ? raw : inner;
}

function blockScalar(text: string, field: Field): Edit {
  const eol = lineEndOf(text);
  const [first = "", ...rest] = withoutOuterQuotes(field.raw).split(/\r?\n/);
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/[^ \t]/)) : least), Infinity);
  const indent = `${/^ */.exec(text.slice(field.start, field.keySpan.start))?.[0]}  `;
  const hasHeader = /^[|>][+-]?\s*$/.test(first);
  const lines = [...(hasHeader || !first ? [] : [first]), ...rest.map((line) => line.slice(margin))];
  const body = lines.map((line) => (line.trim() ? indent + line : "")).join(eol);
  const space = text[field.valueSpan.start - 1] === ":" ? " " : "";
  return replace(field.valueSpan, `${space}${hasHeader ? first.trim() : "|-"}${eol}${body}`);
}

/** A list or a map: mends its indentation, and quotes the items and values that need it. */
function rewriteLines(text: string, field: Span): Edit[] {
  return [...linesOf(text, field)].slice(1).flatMap((line: Line) => {
    // A Markdown bullet is an alias to YAML.
    const bullet = /^(\s*)\* (?=\w)/.exec(line.text)?.[1];
    if (bullet !== undefined)
      return [replace({ start: line.start, end: line.start + bullet.length + 1 }, `${spaces(bullet)}-`)];
    const [, margin = "", head = "", raw = ""] = /^(\s*)((?:- )?(?:[\w-]+: )?) *(.*)$/s.exec(line.text) ?? [];
    const value = raw.trimEnd();
    const isBroken = head !== "" && parseAsClaude(head + value).kind === "invalid";
    const indent = spaces(margin);
    if (isBroken) return [replace(line, indent + head + quoted(value, false))];
    return indent === margin ? [] : [replace({ start: line.start, end: line.start + margin.length }, indent)];
  });
}

function spaces(indentation: string): string {
  return indentation.replace(/[\t\u3000]/g, "  ");
}
