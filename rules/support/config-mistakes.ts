// What the rules about settings and manifests say of a file that an agent does not accept.
import { excerpt, keyOf, nameCharacter, phrasebook, wordRequirement } from "../../src/kit.ts";
import type { ConfigMistake } from "../../src/model/losses/settings.ts";

export const CONFIG_MISTAKES = phrasebook("config-mistakes", {
  describe(mistake: ConfigMistake): { why: string; help: string; repair?: string } {
    switch (mistake.kind) {
      case "syntax":
        return {
          why: `it is not valid ${mistake.format}`,
          help: `Look for a missing ${mistake.format === "JSON" ? "comma" : "value"}, quote or bracket, here or just before.`,
        };
      case "wide-character":
        return {
          why: `JSON allows the character ${nameCharacter(mistake.found)} only in a string`,
          help: "Write plain colons, commas and spaces outside strings.",
          repair: "changed full-width or no-break characters to ASCII colons, commas and spaces",
        };
      case "comment":
        return { why: "JSON allows no comments", help: "Remove the comments." };
      case "trailing-comma":
        return { why: "JSON allows no comma here", help: "Remove the comma.", repair: "removed trailing commas" };
      case "bom":
        return {
          why: "the file starts with a byte order mark",
          help: "Save it as UTF-8 without a BOM.",
          repair: "removed the byte order mark",
        };
      case "value": {
        const { path, requirement } = mistake.badValue;
        return {
          why: `${excerpt(keyOf(path), 100) || "the top level"} ${wordRequirement(requirement)}`,
          help: requirement.kind === "key" ? `Add "${requirement.key}".` : "Correct it, or remove it.",
        };
      }
    }
  },
});

export function subjectOf(mistake: ConfigMistake): string {
  return mistake.kind === "value" ? keyOf(mistake.badValue.path) : mistake.kind;
}
