import type { Header } from "../../loading/definitions/definition.ts";
import { DESCRIPTION, REQUIRED, type SkillTable } from "../../loading/definitions/table.ts";
import { withoutQuotes } from "../../text/text.ts";
import { GEMINI_COMMANDS } from "./commands.ts";

export const GEMINI_SKILLS: SkillTable = {
  from: "start",
  search: { maxDepth: 1, takesTop: true, entersSkills: true },
  commands: GEMINI_COMMANDS,
  twins: "either",
  decodesUtf16: true,
  unreadable: "skipped",
  fields: { name: REQUIRED, description: DESCRIPTION },
  // Where YAML gives it no text, it takes the lines as they stand.
  values(header) {
    const { values } = header;
    if (!header.block || (typeof values.name === "string" && typeof values.description === "string")) return values;
    return { ...values, name: asWritten(header, "name"), description: asWritten(header, "description") };
  },
  refine: ({ name }) => ({ name: name.replace(/[:\\/<>*?"|]/g, "-") }),
};

function asWritten({ fields }: Header, key: string): string | undefined {
  const raw = fields.findLast((field) => field.key.toLowerCase() === key)?.raw;
  const value = raw?.replace(/^[|>][+-]?(?=\s*\n)/, "").trim();
  return value && withoutQuotes(value.replace(/\s+/g, " "));
}
