import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { frontmatterReader, indentQuotedLines, parses } from "../../loading/frontmatter.ts";
import {
  type Header,
  headerBy,
  lostDescription,
  MENU_KEY,
  missingName,
  refusedField,
  unreadHeader,
  wrongType,
} from "../../loading/skills/fields.ts";
import { xmlEntry } from "../../loading/skills/items.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import type { FoundSkill } from "../../loading/skills/reader.ts";
import { startChain } from "../../loading/walk.ts";
import type { SkillFlaw } from "../../model/losses/skills.ts";
import { linesOf } from "../../text/text.ts";
import { textOf } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";

const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_LISTING_LENGTH = 15_000;
/** Of the body, where there is no description. */
const MAX_BORROWED_LINES = 3;

export const COPILOT_YAML = frontmatterReader({ repair: indentQuotedLines });

export const skills = skillLoader(descriptor, {
  search: { maxDepth: MAX_SKILL_DEPTH, takesTop: true },
  commands: ".claude/commands",
  twins: "first",
  budget: MAX_LISTING_LENGTH,
  homes: (snapshot, start) => startChain(snapshot, start).reverse(),
  read(skill) {
    const header = headerBy(COPILOT_YAML, skill.content);
    const { name, description } = header.values;
    return {
      header,
      name: (textOf(name) ?? skill.stem).replaceAll(" ", "-"),
      description: (textOf(description) ?? firstLines(header))
        .trim()
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;"),
      flaw: flawOf(skill, header),
    };
  },
  line: (name, description) => xmlEntry(name, description, "project"),
});

function flawOf({ kind, content, stem }: FoundSkill, header: Header): SkillFlaw | undefined {
  if (kind === "command" && !header.text.trimStart().startsWith("---")) return undefined;
  if (!parses(header)) return unreadHeader(content, COPILOT_YAML, "dropped");
  const isDescribed = kind === "command" || "description" in header.values;
  return (
    nameRefusal(header, stem) ??
    fieldRefusal(header) ??
    (isDescribed ? undefined : lostDescription(header, "body-text"))
  );
}

function nameRefusal(header: Header, stem: string): SkillFlaw | undefined {
  const { name = stem } = header.values;
  if (name === null) return missingName(header, stem);
  if (typeof name !== "string") return wrongType(header, "name", "text");
  if (name.length > MAX_NAME_LENGTH) return refusedField(header, "name", { kind: "long-name", limit: MAX_NAME_LENGTH });
  return /^[A-Za-z\d][\w .:-]*$/.test(name)
    ? undefined
    : refusedField(header, "name", { kind: "name-form", allowed: "ascii" });
}

function fieldRefusal(header: Header): SkillFlaw | undefined {
  const {
    description = "",
    "argument-hint": hint,
    "allowed-tools": tools = "",
    [MENU_KEY]: inMenu = true,
  } = header.values;
  if (typeof description !== "string") return lostDescription(header, "dropped");
  if (description.length > MAX_DESCRIPTION_LENGTH)
    return refusedField(header, "description", { kind: "long-description", limit: MAX_DESCRIPTION_LENGTH });
  if (typeof (hint ?? "") !== "string") return wrongType(header, "argument-hint", "text");
  if (typeof tools !== "string" && !Array.isArray(tools)) return wrongType(header, "allowed-tools", "names");
  return typeof inMenu === "boolean" ? undefined : wrongType(header, MENU_KEY, "switch");
}

function firstLines({ text, block }: Header): string {
  const lines: string[] = [];
  for (const line of linesOf(text, { start: block?.end ?? 0, end: text.length })) {
    if (/^\s*[^\s#]/.test(line.text) && lines.push(line.text.trim()) === MAX_BORROWED_LINES) break;
  }
  return lines.join(" ");
}
