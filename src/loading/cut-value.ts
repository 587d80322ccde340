import { replace } from "../edits/fixes.ts";
import type { CutValue } from "../model/losses/frontmatter.ts";
import { fieldNamed } from "../text/fields.ts";
import { quoteScalar } from "../text/yaml.ts";
import type { Frontmatter } from "./frontmatter.ts";

/** For a field of prose, in which " #12" is not meant as a comment. */
export function cutValue(text: string, { fields, values }: Frontmatter, key: string): CutValue | undefined {
  const field = fieldNamed(fields, key);
  const read = values[key];
  if (!field || typeof read !== "string" || /^["'|>*]|^!!/.test(field.raw.trimStart())) return undefined;
  // A comment on a line of its own is meant as one, and so is an anchor that has an alias.
  const raw = field.raw.split(/\n[ \t]*#/, 1)[0]?.trimEnd() ?? "";
  const found = /^[&!]\S+|(?<=[ \t])#.*/.exec(raw);
  if (!found) return undefined;
  const { 0: cut, index } = found;
  if (read.includes(cut.trimEnd()) || /^#\s*lint-instructions-/.test(cut)) return undefined;
  if (cut.startsWith("&") && fields.some((other) => other.raw.includes(`*${cut.slice(1)}`))) return undefined;
  const { start } = field.valueSpan;
  const whole = raw
    .split("\n")
    .flatMap((line) => line.trim() || [])
    .join(" ");
  const space = text[start - 1] === ":" ? " " : "";
  return {
    span: { start: start + index, end: start + index + cut.length },
    read,
    by: index ? "comment" : "marker",
    edit: replace({ start, end: start + raw.length }, space + quoteScalar(whole)),
  };
}
