// The frontmatter of a scoped rule. Globs are mostly written without quotes, so it is seldom valid YAML.

import { oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";
import type { Field } from "../../text/fields.ts";
import { fencedBlock } from "../../text/frontmatter.ts";
import { withoutQuotes } from "../../text/text.ts";
import { frontmatterReader } from "../frontmatter.ts";
import { splitPatterns } from "../globs.ts";

export interface RuleHeader {
  readonly isYaml: boolean;
  /** Past our limits, so that it has no fields here. */
  readonly isUnchecked: boolean;
  readonly fields: readonly Field[];
  field(key: string): Field | undefined;
  /** Where the block is not YAML, the rest of the key's line, as a string. */
  value(key: string): unknown;
}

const READER = frontmatterReader({ findBlock: fencedBlock });

export const ruleHeaderOf = oncePer(({ text }: Content): RuleHeader => {
  const { state, fields, values } = READER.read(text);
  const isYaml = Object.keys(values).length > 0;
  const field = (key: string) => fields.find((candidate) => candidate.key === key);
  return {
    isYaml,
    isUnchecked: state === "unchecked",
    fields,
    field,
    value: (key) => (isYaml ? values[key] : restOfLine(field(key))),
  };
});

function restOfLine(field: Field | undefined): string | undefined {
  const line = field?.raw.split("\n", 1)[0];
  return line && withoutQuotes(line.trim());
}

/** The patterns that a field's author meant, however the list is written. */
export function patternsMeantBy(field: Field | undefined): string[] {
  const lines = (field?.raw ?? "").split("\n").map((line) => line.replace(/(?:^|\s)#.*/, "").trim());
  const list = lines.map((line) => line.replace(/^- /, "")).join(",");
  return splitPatterns(list.replace(/^,?\[(.*)\]$/, "$1").replace(/["']/g, ""));
}

export function isTrue(value: unknown): boolean {
  return value === true || (typeof value === "string" && /^true\b/.test(value));
}
