import type { Header } from "../../loading/definitions/definition.ts";
import { xmlEntry } from "../../loading/definitions/items.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { DESCRIPTION, MENU_KEY } from "../../loading/definitions/table.ts";
import { frontmatterReader, indentQuotedLines, parses } from "../../loading/frontmatter.ts";
import { linesOf } from "../../text/text.ts";
import { textOf } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";

/** A skill with no description is listed by this many lines of its body. */
const MAX_BORROWED_LINES = 3;

export const COPILOT_YAML = frontmatterReader({ repair: indentQuotedLines });

export const skills = skillLoader(descriptor, {
  from: "git-root",
  search: { maxDepth: MAX_SKILL_DEPTH, takesTop: true },
  isShallow: true,
  twins: "first",
  budget: 15_000,
  syntax: COPILOT_YAML,
  unreadable: "skipped",
  fields: {
    name: { type: "text", max: 64, refuses: ["not-ascii"] },
    description: { ...DESCRIPTION, max: 1024, missing: "body-text" },
    "argument-hint": { type: ["text", "null"], isProse: true },
    "allowed-tools": { type: ["text", "list"] },
    [MENU_KEY]: { type: "boolean" },
  },
  // Without a name it takes the folder's, which must then be a valid one.
  values: (header, stem) => (parses(header) ? { name: stem, ...header.values } : header.values),
  refine({ kind, name, header, losses }) {
    const description = (textOf(header.values.description) ?? firstLines(header)).trim();
    const isPlainCommand = kind === "command" && !header.text.trimStart().startsWith("---");
    return {
      name: name.replaceAll(" ", "-"),
      description: description.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
      losses: isPlainCommand ? [] : losses,
    };
  },
  entry: (name, description) => xmlEntry(name, description, "project"),
});

function firstLines({ text, block }: Header): string {
  const lines: string[] = [];
  for (const line of linesOf(text, { start: block?.end ?? 0, end: text.length })) {
    if (/^\s*[^\s#]/.test(line.text) && lines.push(line.text.trim()) === MAX_BORROWED_LINES) break;
  }
  return lines.join(" ");
}
