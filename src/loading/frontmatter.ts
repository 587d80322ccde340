// Frontmatter as one agent reads it. Agents differ in where the block ends, and in what they do with invalid YAML.

import { oncePer } from "../collections.ts";
import type { Content } from "../snapshot/content.ts";
import { type Field, fieldsOf } from "../text/fields.ts";
import { type FrontmatterBlock, fencedBlock } from "../text/frontmatter.ts";
import { startOf, withoutQuotes } from "../text/text.ts";
import { mapOf, parseYaml, type YamlMistake, type YamlResult } from "../text/yaml.ts";

export interface Frontmatter {
  /** "repaired" is not valid YAML, but parses after the agent's own repair. "unchecked" is past our limits. */
  readonly state: "absent" | "valid" | "repaired" | "invalid" | "unchecked";
  readonly block?: FrontmatterBlock;
  readonly fields: readonly Field[];
  /** Empty unless it parses. */
  readonly values: Readonly<Record<string, unknown>>;
  /** Why it is not valid YAML. The offset is into the whole file. */
  readonly error?: YamlMistake;
}

/** Where an agent departs from strict YAML between two lines of `---`. */
export interface Dialect {
  findBlock?(text: string): FrontmatterBlock | undefined;
  parse?(yaml: string): YamlResult;
  /** The text that it parses instead, if the first try fails. */
  repair?(yaml: string): string;
}

export interface FrontmatterReader {
  /** The keys of the agent's table, which a repair must not take for prose. */
  readonly keys?: readonly string[];
  parse(yaml: string): YamlResult;
  read(text: string): Frontmatter;
  /** As `read`, but once for each file. */
  of(content: Content): Frontmatter;
}

export function frontmatterReader(dialect: Dialect): FrontmatterReader {
  const { findBlock = topBlock, parse = parseStrictly, repair } = dialect;
  const read = (text: string): Frontmatter => {
    const block = findBlock(text);
    if (!block) return { state: "absent", fields: [], values: {} };
    const yaml = text.slice(block.yaml.start, block.yaml.end);
    const first = parse(yaml);
    const result = first.kind === "invalid" && repair ? parse(repair(yaml)) : first;
    const parsedState = result === first ? "valid" : "repaired";
    return {
      state: result.kind === "value" ? parsedState : result.kind,
      block,
      fields: result.kind === "unchecked" ? [] : fieldsOf(text, block.yaml),
      values: mapOf(result) ?? {},
      error:
        first.kind === "invalid" ? { ...first.mistake, offset: block.yaml.start + first.mistake.offset } : undefined,
    };
  };
  return { parse, read, of: oncePer(({ text }: Content) => read(text)) };
}

/** The first line must be `---`, after a BOM if there is one. */
export function topBlock(text: string): FrontmatterBlock | undefined {
  return text.startsWith("---", startOf(text)) ? fencedBlock(text) : undefined;
}

function parseStrictly(yaml: string): YamlResult {
  return parseYaml(yaml, { uniqueKeys: true });
}

export const STRICT_YAML = frontmatterReader({});

/** A file's frontmatter as strict YAML, with the place of each field. */
export function readFrontmatter(text: string): Frontmatter {
  return STRICT_YAML.read(text);
}

export function parses({ state }: Frontmatter): boolean {
  return state === "valid" || state === "repaired";
}

/**
 * YAML requires the continuation lines of a quoted value to be indented. Most agents' parsers do not, so this indents them.
 */
export function indentQuotedLines(yaml: string): string {
  return yaml.replace(/^[\w-]+: +(?:"(?:[^"\\]|\\.){0,65536}"|'(?:[^']|''){0,65536}')/gms, (pair) =>
    pair.replaceAll("\n", "\n "),
  );
}

/** YAML wants spaces in an indentation. */
export function expandLeadingTabs(yaml: string): string {
  return yaml.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

/** For an agent that gives up on YAML, and takes the rest of each key's line for its value. Of two keys the last counts. */
export function lineByLine(yaml: string): string {
  const pairs = [...yaml.matchAll(/^([\w-]+) *:(.*)$/gm)].map(([, key, rest = ""]) => {
    const value = rest.trim();
    return [key, value === "true" || value === "false" ? value === "true" : withoutQuotes(value)];
  });
  return JSON.stringify(Object.fromEntries(pairs));
}
