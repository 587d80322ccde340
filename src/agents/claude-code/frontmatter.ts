// How Claude Code finds and parses frontmatter.
import { type Field, fieldsOf } from "../../formats/fields.ts";
import type { FrontmatterBlock } from "../../formats/frontmatter.ts";
import { startOf } from "../../formats/text.ts";
import { isRecord, parseYaml, type SyntaxFault, type YamlResult } from "../../formats/yaml.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";

export interface Frontmatter {
  /** "repaired" is not valid YAML, but parses after Claude Code's own repair. "unchecked" is past our limits. */
  readonly state: "absent" | "valid" | "repaired" | "invalid" | "unchecked";
  readonly block?: FrontmatterBlock;
  readonly fields: readonly Field[];
  /** Empty unless it parses. */
  readonly values: Readonly<Record<string, unknown>>;
  /** Why it is not valid YAML. The offset is into the whole file. */
  readonly error?: SyntaxFault;
}

/** The first line must be `---`. The block ends at the next `---` anywhere, even in the middle of a line. */
export function findBlock(text: string): FrontmatterBlock | undefined {
  const start = startOf(text);
  const opening = /---[^\S\n]*\n/y;
  opening.lastIndex = start;
  const close = opening.test(text) ? text.indexOf("---", opening.lastIndex) : -1;
  return close < 0 ? undefined : { start, end: close + 3, yaml: { start: opening.lastIndex, end: close } };
}

export const frontmatterOf = oncePer((content: Content): Frontmatter => readFrontmatter(content.text));

export function readFrontmatter(text: string): Frontmatter {
  const block = findBlock(text);
  if (!block) return { state: "absent", fields: [], values: {} };
  const yaml = text.slice(block.yaml.start, block.yaml.end);
  const strict = parseAsClaude(yaml);
  const result = strict.kind === "invalid" ? parseAsClaude(repair(yaml)) : strict;
  return {
    state: result.kind !== "value" ? result.kind : result === strict ? "valid" : "repaired",
    block,
    fields: result.kind === "unchecked" ? [] : fieldsOf(text, block.yaml),
    values: result.kind === "value" && isRecord(result.value) ? result.value : {},
    error: strict.kind === "invalid" ? { ...strict.fault, offset: block.yaml.start + strict.fault.offset } : undefined,
  };
}

export function parses({ state }: Frontmatter): boolean {
  return state === "valid" || state === "repaired";
}

/** YAML 1.2, but for a plain value that starts with a comma, which it accepts, and a NUL, which it does not. */
export function parseAsClaude(yaml: string): YamlResult {
  const offset = yaml.indexOf("\0");
  if (offset >= 0) return { kind: "invalid", fault: { message: "It holds a NUL character", offset } };
  return parseYaml(yaml, { tolerate: /^Plain value cannot start with flow indicator character ,/ });
}

const TOP_LEVEL_PAIR = /^([A-Za-z_-]+):\s+(\S.*)(\r?)$/;
const SPECIAL = /[{}[\]*&#!|>%@`]|: /;
const QUOTED = /^(["']).*\1$/;

/** Quotes each unindented value that holds a special character, and turns leading tabs into spaces. */
function repair(yaml: string): string {
  const lines = [];
  for (const line of yaml.split("\n")) {
    const [, key, value = "", cr] = TOP_LEVEL_PAIR.exec(line) ?? [];
    // On a CRLF line it is more timid: it leaves more alone, and gives up on what could be meant as YAML.
    const isLeft = cr ? /^["'[]/.test(value) : QUOTED.test(value.trimEnd()) || isFlowList(value.trimEnd());
    if (isLeft || !SPECIAL.test(value)) lines.push(line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)));
    else if (cr && /^[&!|>]|(?:^|\s)#/.test(value)) return yaml;
    else lines.push(`${key}: "${value.replace(/["\\]/g, "\\$&")}"${cr}`);
  }
  return lines.join("\n");
}

function isFlowList(value: string): boolean {
  return value.startsWith("[") && value.endsWith("]") && parseAsClaude(value).kind === "value";
}
