// How Claude Code finds and parses frontmatter.

import { expandLeadingTabs, frontmatterReader } from "../../loading/frontmatter.ts";
import type { FrontmatterBlock } from "../../text/frontmatter.ts";
import { startOf } from "../../text/text.ts";
import { isRecord } from "../../text/values.ts";
import { parseYaml, type YamlResult } from "../../text/yaml.ts";

export const CLAUDE_YAML = frontmatterReader({ findBlock, parse: parseAsClaude, repair });

export const frontmatterOf = CLAUDE_YAML.of;

/** The first line must be `---`. The block ends at the next `---` anywhere, even in the middle of a line. */
export function findBlock(text: string): FrontmatterBlock | undefined {
  const start = startOf(text);
  const opening = /---[^\S\n]*\n/y;
  opening.lastIndex = start;
  const close = opening.test(text) ? text.indexOf("---", opening.lastIndex) : -1;
  return close < 0 ? undefined : { start, end: close + 3, yaml: { start: opening.lastIndex, end: close } };
}

/** A tag whose name starts with punctuation, as in an unquoted `!*.md`. */
const BAD_TAG = /(?<=[\s[,])!(?=[*./_(])/g;

/** YAML 1.2, but it accepts a plain value that starts with a comma, and rejects a NUL and some tags. */
function parseAsClaude(yaml: string): YamlResult {
  const invalid = (message: string, offset: number): YamlResult => ({ kind: "invalid", mistake: { message, offset } });
  if (yaml.includes("\0")) return invalid("It holds a NUL character", yaml.indexOf("\0"));
  const options = { tolerate: /^Plain value cannot start with flow indicator character ,/ };
  const result = parseYaml(withQuotedBreaksKept(yaml), options);
  if (result.kind !== "value" || yaml.search(BAD_TAG) < 0) return result;
  // "@" is an error exactly where "!" starts a tag, and is text wherever "!" is.
  const untagged = parseYaml(yaml.replace(BAD_TAG, "@"), options);
  return untagged.kind === "invalid" ? invalid("Plain value cannot start with !", untagged.mistake.offset) : result;
}

const QUOTED_VALUE = /^[\w-]+:\s+(?:"(?:[^"\\]|\\.){0,65536}"|'(?:[^']|''){0,65536}')/gms;

/** YAML folds a line break in a quoted value into a space. Claude Code folds an LF, but not a CRLF. */
function withQuotedBreaksKept(yaml: string): string {
  return yaml.replace(QUOTED_VALUE, (pair) => pair.replace(/\r\n(\s*)/g, "\n\n$1"));
}

const TOP_LEVEL_PAIR = /^([A-Za-z_-]+):\s+(\S.*)(\r?)$/;
const SPECIAL = /[{}[\]*&#!|>%@`]|: /;

/** Quotes each unindented value that holds a special character, and turns leading tabs into spaces. */
function repair(yaml: string): string {
  const untabbed = expandLeadingTabs(yaml);
  const lines = [];
  for (const line of untabbed.split("\n")) {
    const [, key, value = "", cr] = TOP_LEVEL_PAIR.exec(line) ?? [];
    if (!SPECIAL.test(value) || isDelimited(value.trimEnd())) lines.push(line);
    // If a CRLF line has a value that may be real YAML, Claude Code quotes no value at all.
    else if (cr && mayBeMeantAsYaml(value.trimEnd())) return untabbed;
    else lines.push(`${key}: "${value.replace(/["\\]/g, "\\$&")}"`);
  }
  const quoted = lines.join("\n");
  return quoted === untabbed ? untabbed : quoted.replaceAll("\r\n", "\n");
}

/** Between quotes, or a valid quoted string or flow list, which a comment may follow. */
function isDelimited(value: string): boolean {
  if (/^(["']).*\1$/.test(value)) return true;
  const result = /^["'[]/.test(value) ? parseAsClaude(value) : undefined;
  return result?.kind === "value" && !isRecord(result.value);
}

/** An anchor, tag, block scalar or quote; an alias; an open list or map; a comment. */
const YAML_SYNTAX = /^[&!|>"']|^\*[\w-]+(?:\s|$)|^\[.*(?<!\])$|^\{[^}]*$|(?:^|\s)#/;

function mayBeMeantAsYaml(value: string): boolean {
  return YAML_SYNTAX.test(value) || (value.startsWith("{") && parseAsClaude(value).kind === "value");
}
