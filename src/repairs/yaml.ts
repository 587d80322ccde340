// Our own repair of frontmatter that is not valid YAML. It rewrites only the values that do not parse.

import { type Field, fieldsOf } from "../formats/fields.ts";
import type { FrontmatterBlock } from "../formats/frontmatter.ts";
import { type Line, lineEndOf, lineSpanAt, linesOf, type Span } from "../formats/text.ts";
import { foldKey } from "../formats/values.ts";
import { mapOf, quoteScalar } from "../formats/yaml.ts";
import { type FrontmatterReader, parses } from "../loading/frontmatter.ts";
import type { FrontmatterFault } from "../model/losses/frontmatter.ts";
import { applyEdits, type Edit } from "../snapshot/change.ts";
import { replace } from "./fixes.ts";

const PROSE_KEYS = ["description", "initialPrompt", "when_to_use"];
const LIST_KEYS = ["tools", "disallowedTools", "allowed-tools", "skills", "paths"];

/** Keys that some agent reads. A line that starts with one is a field, even in the middle of prose. */
const FIELD_KEYS = `
  agent alwaysApply applyTo argument-hint arguments background color compatibility context disable
  disable-model-invocation effort experimental globs handoffs hidden hooks isolation kind license maxTurns mcpServers
  memory metadata mode model name omitClaudeMd permission permissionMode shell temperature timeout_mins tool trigger
  user-invocable`
  .trim()
  .split(/\s+/);

/** Each field is parsed on its own, so a block with more is left to its author. */
const MAX_FIELDS = 200;

const KNOWN_KEYS = new Set([...PROSE_KEYS, ...LIST_KEYS, ...FIELD_KEYS].map(foldKey));

/** In any spelling: a misspelt `allowedTools` must not vanish into the description above it. */
function isKnownKey(key: string): boolean {
  return KNOWN_KEYS.has(foldKey(key));
}

/** Whether a line looks like a field about tools. Made prose, it would leave the subagent with every tool. */
export function namesTools(text: string): boolean {
  return /^[^\S\n]*(?:(?:dis)?allow(?:ed)?[-_ ]?)?tools? ?[:=：]/im.test(text);
}

/** A key, and what stands where the colon and its space belong, with any odd space before it. */
const KEY_AND_COLON = /^([\u3000\u00A0]*)([\p{L}\p{M}\p{N}_-]{1,80})([ \u3000\u00A0]{0,80}[:：]\s*)/u;
const WIDE_CHARACTER = /[：\u3000\u00A0]/;

/** `name:coder`, or a full-width colon or space, as a Japanese keyboard types them. Some such blocks are valid YAML. */
export function mistypedKeys(
  text: string,
  block: FrontmatterBlock,
  reader: FrontmatterReader,
): FrontmatterFault | undefined {
  const slips: Edit[] = [];
  let [isInProse, hasWideColons] = [false, false];
  for (const line of linesOf(text, block.yaml)) {
    const [head = "", indent = "", key = "", colon = ""] = KEY_AND_COLON.exec(line.text) ?? [];
    const isKnown = isKnownKey(key) && !/^[A-Z]/.test(key);
    const isWide = !indent && colon.includes("：");
    // Below a description, "例： …" is more of its text, unless the author writes keys that way too.
    if (!isKnown && !(isWide && (hasWideColons || !isInProse))) continue;
    isInProse = PROSE_KEYS.includes(key);
    hasWideColons ||= isWide;
    const hasValue = head.length < line.text.length;
    if (WIDE_CHARACTER.test(head) || (hasValue && colon === ":"))
      slips.push(replace({ start: line.start, end: line.start + head.length }, hasValue ? `${key}: ` : `${key}:`));
  }
  const [first] = slips;
  if (!first) return undefined;
  const wide = WIDE_CHARACTER.exec(text.slice(first.start, first.end));
  const start = wide ? first.start + wide.index : text.indexOf(":", first.start);
  return {
    kind: "yaml",
    detail: wide ? "wide-character" : "no-space",
    span: { start, end: start + 1 },
    found: wide?.[0],
    edits: withFurtherRepairs(text, block, slips, reader),
  };
}

function withFurtherRepairs(
  text: string,
  block: FrontmatterBlock,
  edits: Edit[],
  reader: FrontmatterReader,
): Edit[] | undefined {
  const mended = applyEdits(text, edits);
  const { block: next, state } = reader.read(mended);
  if (state === "valid" || !next) return edits;
  const further = repairYaml(mended, next, reader).edits;
  return (
    further && [replace(block, applyEdits(mended, further).slice(block.start, block.end - text.length || undefined))]
  );
}

/** For a block that the agent cannot parse at all. There are no edits unless they make all of it valid. */
export function repairYaml(text: string, block: FrontmatterBlock, reader: FrontmatterReader): FrontmatterFault {
  const written = fieldsOf(text, block.yaml);
  const fields = written.length > MAX_FIELDS ? [] : mergeProse(text, written);
  const broken = fields.filter((field) => field.isMerged || ownValue(text, field, reader) === undefined);
  const edits = broken.flatMap((field) => rewrite(text, field, field === fields.at(-1), reader));
  // What the agent's own repair would have mended, had it been alone, is not the fault to point at.
  const culprit = broken.find((field) => field.raw.includes("\n") || !loadsAlone(text, field, reader)) ?? broken[0];
  if (!culprit) return syntaxFault(text, block, reader);
  const wide = /^[ \t]*(?:- *)?(?=[\u3000\u00A0])/m.exec(culprit.raw);
  const fault = { kind: "yaml", edits: madeValid(text, edits, reader) } as const;
  if (wide && !PROSE_KEYS.includes(culprit.key)) {
    const start = culprit.valueSpan.start + wide.index + wide[0].length;
    return { ...fault, detail: "wide-character", span: { start, end: start + 1 }, found: text[start] };
  }
  const detail = namesTools(culprit.raw) ? "swallows-tools" : culprit.raw.includes("\n") ? "lines" : "needs-quotes";
  return { ...fault, detail, span: lineSpanAt(text, culprit.start) };
}

function syntaxFault(text: string, block: FrontmatterBlock, reader: FrontmatterReader): FrontmatterFault {
  const { message = "", offset = 0 } = reader.read(text).error ?? {};
  const { fields } = reader.read(text);
  const span = lineSpanAt(text, Math.min(offset, block.yaml.end - 1));
  const field = fields.find(({ start }) => start === span.start);
  return field && field !== fields.find(({ key }) => key === field.key)
    ? { kind: "yaml", detail: "repeated-key", span }
    : { kind: "yaml", detail: "syntax", span, found: message.split(/[;\n]/, 1)[0] };
}

function madeValid(text: string, edits: Edit[], reader: FrontmatterReader): Edit[] | undefined {
  return edits.length && reader.read(applyEdits(text, edits)).state === "valid" ? edits : undefined;
}

/**
 * For a block that loads thanks to the agent's repair: valid YAML with the same values. But Claude Code's repair also
 * takes the comment in `tools: Read # not Bash` for more tools, so only names and prose keep what follows a "#".
 */
export function strictEdits(text: string, reader: FrontmatterReader): Edit[] | undefined {
  const { fields, values } = reader.read(text);
  if (fields.length > MAX_FIELDS) return undefined;
  const edits = fields.flatMap((field) => {
    const own = ownValue(text, field, reader);
    const read = values[field.key];
    if (field.raw.includes("\n")) return own ? [] : rewriteLines(text, field, reader);
    const keepsText = field.key === "name" || PROSE_KEYS.includes(field.key);
    if (own && (!keepsText || typeof read !== "string" || own.value === read.trimEnd())) return [];
    return [replace(field.valueSpan, quoteScalar(field.raw))];
  });
  return madeValid(text, edits, reader);
}

/** What a field holds when parsed on its own. Undefined if it does not parse. */
function ownValue(text: string, field: Field, { parse }: FrontmatterReader): { value: unknown } | undefined {
  const values = mapOf(parse(text.slice(field.start, field.end)));
  return values && { value: values[field.key] };
}

function loadsAlone(text: string, field: Field, reader: FrontmatterReader): boolean {
  return parses(reader.read(`---\n${text.slice(field.start, field.end)}\n---`));
}

type Section = Field & { readonly isMerged?: boolean };

const runsOn = ({ raw }: Field): boolean => /\n\S/.test(raw);
const isSpeaker = ({ key }: Field): boolean => /^(?:user|assistant)$/i.test(key);

/** In unindented prose, lines such as `user: "Add a flag"` look like keys. They belong to the field above. */
function mergeProse(text: string, fields: readonly Field[]): Section[] {
  const sections: Section[] = [];
  const lastProse = fields.findLastIndex(runsOn);
  const lastSureProse = Math.max(lastProse, fields.findLastIndex(isSpeaker));
  for (const [index, field] of fields.entries()) {
    const last = sections.at(-1);
    const isKey = isKnownKey(field.key) && field.key !== "Context";
    const isAmidProse = index <= lastSureProse || (last !== undefined && runsOn(last));
    // With no sure prose about, `Owner: ops` is a field like any other.
    const isPhrase = isAmidProse && /^[A-Z]|[^\p{L}\p{M}\p{N}_$.-]/u.test(field.key);
    const isProse =
      isSpeaker(field) || isPhrase || runsOn(field) || (index < lastProse && last !== undefined && runsOn(last));
    if (last && PROSE_KEYS.includes(last.key) && !isKey && isProse) {
      const valueSpan = { start: last.valueSpan.start, end: field.valueSpan.end };
      const raw = text.slice(valueSpan.start, valueSpan.end);
      sections[sections.length - 1] = { ...last, end: field.end, valueSpan, raw, isMerged: true };
    } else sections.push(field);
  }
  return sections;
}

function rewrite(text: string, field: Section, isLast: boolean, reader: FrontmatterReader): Edit[] {
  if (!field.raw.includes("\n")) {
    const isList = LIST_KEYS.includes(field.key) && /^["'].*,/.test(field.raw);
    const list = `[${field.raw}]`;
    return [replace(field.valueSpan, isList && reader.parse(list).kind === "value" ? list : quoted(field.raw))];
  }
  if (!PROSE_KEYS.includes(field.key)) return rewriteLines(text, field, reader);
  // With the closing --- forgotten, the "value" is the body, up to its first horizontal rule.
  const mayBeBody = isLast && /\n\r?\n\S/.test(field.raw) && !field.raw.includes("<example>");
  return mayBeBody || namesTools(field.raw) ? [] : [blockScalar(text, field)];
}

function quoted(raw: string): string {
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
function rewriteLines(text: string, field: Span, { parse }: FrontmatterReader): Edit[] {
  return [...linesOf(text, field)].slice(1).flatMap((line: Line) => {
    // A Markdown bullet is an alias to YAML.
    const bullet = /^(\s*)\* (?=\w)/.exec(line.text)?.[1];
    if (bullet !== undefined)
      return [replace({ start: line.start, end: line.start + bullet.length + 1 }, `${spaces(bullet)}-`)];
    const [, margin = "", head = "", raw = ""] = /^(\s*)((?:- )?(?:[\w-]+: )?) *(.*)$/s.exec(line.text) ?? [];
    const value = raw.trimEnd();
    const isBroken = head !== "" && parse(head + value).kind === "invalid";
    const indent = spaces(margin);
    if (isBroken) return [replace(line, indent + head + quoted(value))];
    return indent === margin ? [] : [replace({ start: line.start, end: line.start + margin.length }, indent)];
  });
}

function spaces(indentation: string): string {
  return indentation.replace(/[\t\u3000]/g, "  ").replaceAll("\u00A0", " ");
}
