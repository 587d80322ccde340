import { parses, STRICT_YAML } from "../../loading/frontmatter.ts";
import { type Header, headerBy, refusedField, requiredFields, unreadHeader } from "../../loading/skills/fields.ts";
import { xmlEntry } from "../../loading/skills/items.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import type { SkillFlaw } from "../../model/losses/skills.ts";
import { chainTo } from "../../snapshot/paths.ts";
import { textOf } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";

const MAX_NAME_LENGTH = 64;

export const skills = skillLoader(descriptor, {
  search: { maxDepth: 5, ignoresCase: true },
  twins: "first",
  homes: (_snapshot, start) => chainTo(start).reverse(),
  read({ content, stem }) {
    const header = headerBy(STRICT_YAML, content);
    const name = textOf(header.values.name) ?? stem;
    const flaw = parses(header)
      ? (requiredFields(header, stem) ?? nameRefusal(header, name))
      : unreadHeader(content, STRICT_YAML, "dropped");
    return { header, name, description: textOf(header.values.description) ?? "", flaw };
  },
  line: xmlEntry,
});

function nameRefusal(header: Header, name: string): SkillFlaw | undefined {
  if (name.length > MAX_NAME_LENGTH) return refusedField(header, "name", { kind: "long-name", limit: MAX_NAME_LENGTH });
  const isPlain = /^[a-z\d]+(?:-[a-z\d]+)*$/.test(name);
  return isPlain ? undefined : refusedField(header, "name", { kind: "name-form", allowed: "lower-case" });
}
