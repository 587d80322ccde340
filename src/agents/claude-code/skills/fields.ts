// What Claude Code makes of one skill or command.

import { MANUAL_KEY, MENU_KEY, switchOf } from "../../../loading/skills/fields.ts";
import type { Reason } from "../../../model/reason.ts";
import { isWithin } from "../../../snapshot/paths.ts";
import { truncated } from "../../../text/text.ts";
import { textOf } from "../../../text/values.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { scopeOf } from "../paths-field.ts";
import type { Skill } from "./skills.ts";

export const MAX_BYTES = { skill: 1_000_000, command: 1024 * 1024 };
/** Of the body's first line, where that stands in for the description. */
const MAX_BORROWED_LENGTH = 100;
const RESERVED_FOLDERS = ["synced", "anthropic-skills"];

/** Why Claude Code does not load it at all. */
export function refusalOf({ kind, name, path, home, content, plugin }: Skill): Reason | undefined {
  if (content.size > MAX_BYTES[kind]) return { cause: "too-large", limit: MAX_BYTES[kind] };
  if (kind === "skill" && RESERVED_FOLDERS.includes(name.toLowerCase())) return { cause: "reserved-name" };
  return plugin && kind === "command" && !isWithin(path, home) ? { cause: "leaves-plugin" } : undefined;
}

export function isManual({ content }: Skill): boolean {
  return switchOf(frontmatterOf(content).values[MANUAL_KEY]) === true;
}

/** Any value that is not a yes takes it out of the menu, even none. */
export function isForPeople({ content }: Skill): boolean {
  const { values } = frontmatterOf(content);
  return !(MENU_KEY in values) || switchOf(values[MENU_KEY]) === true;
}

/** The patterns that hold it back until a matching file is opened. */
export function skillScope({ kind, content, plugin }: Skill): string[] | undefined {
  return kind === "skill" && !plugin ? scopeOf(content) : undefined;
}

export function ownDescription({ content }: Skill): string | undefined {
  return textOf(frontmatterOf(content).values.description)?.trim() || undefined;
}

export function whenToUse({ content }: Skill): string | undefined {
  const value = frontmatterOf(content).values.when_to_use;
  return (
    [value]
      .flat()
      .flatMap((part) => textOf(part) ?? [])
      .join() || undefined
  );
}

/** Its text in the model's list, before any cut. Undefined for a plugin's that says nothing of itself. */
export function offeredText(skill: Skill): string | undefined {
  const [own, when] = [ownDescription(skill), whenToUse(skill)];
  if (skill.plugin && !own && !when) return undefined;
  return [own ?? firstLine(skill), ...(when ? [when] : [])]
    .join(" - ")
    .replace(/[\p{Cc}\u200B\u2028\u2029]+/gu, " ")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

function firstLine({ kind, content }: Skill): string {
  const body = content.text.slice(frontmatterOf(content).block?.end);
  const line =
    /\S[^\n]*/
      .exec(body)?.[0]
      .trim()
      .replace(/^#+\s+/, "") ?? (kind === "skill" ? "Skill" : "Custom command");
  return truncated(line, MAX_BORROWED_LENGTH);
}

/** The `name` field, by which it can be called too. */
export function aliasOf({ kind, content, plugin }: Skill): string | undefined {
  const alias = kind === "skill" || plugin ? textOf(frontmatterOf(content).values.name) : undefined;
  return alias && !/\s/.test(alias) ? (plugin ? `${plugin.name}:${alias}` : alias) : undefined;
}
