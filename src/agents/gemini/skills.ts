import { STRICT_YAML } from "../../loading/frontmatter.ts";
import { type Header, headerBy, lostDescription, missingName, unreadHeader } from "../../loading/skills/fields.ts";
import { xmlEntry } from "../../loading/skills/items.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import { decodedIfUtf16 } from "../../loading/utf16.ts";
import { withoutQuotes } from "../../text/text.ts";
import { descriptor } from "./descriptor.ts";

export const skills = skillLoader(descriptor, {
  search: { maxDepth: 1, takesTop: true, entersSkills: true },
  twins: "either",
  homes: (_snapshot, start) => [start],
  read(skill) {
    const content = decodedIfUtf16(skill.content);
    const header = headerBy(STRICT_YAML, content);
    const { name, description } = header.values;
    if (typeof name === "string" && typeof description === "string")
      return { header, name: safeName(name), description };

    // Where YAML gives it no text, it takes the lines as they stand.
    const [written, about] = [asWritten(header, "name"), asWritten(header, "description")];
    const reading = { header, name: safeName(written ?? ""), description: about ?? "" };
    if (header.state === "unchecked" || (written !== undefined && about !== undefined)) return reading;
    const lacking = about === undefined ? lostDescription(header, "dropped") : missingName(header, skill.stem);
    const isOnlyNameless = header.block && about !== undefined;
    return { ...reading, flaw: isOnlyNameless ? lacking : (unreadHeader(content, STRICT_YAML, "dropped") ?? lacking) };
  },
  line: xmlEntry,
});

function safeName(name: string): string {
  return name.replace(/[:\\/<>*?"|]/g, "-");
}

function asWritten({ fields }: Header, key: string): string | undefined {
  const raw = fields.findLast((field) => field.key.toLowerCase() === key)?.raw;
  const value = raw?.replace(/^[|>][+-]?(?=\s*\n)/, "").trim();
  return value && withoutQuotes(value.replace(/\s+/g, " "));
}
