// What the rules about settings and manifests say of a file that an agent does not accept.
import {
  edit,
  excerpt,
  type Fix,
  keyOf,
  type Loss,
  nameCharacter,
  phrasebook,
  safe,
  unsafe,
  wordRequirement,
} from "../../src/kit.ts";

export type FileFlaw = Loss<"stopping-settings">["data"]["flaw"];

export const FLAWS = phrasebook("flaws", {
  describe(flaw: FileFlaw): { problem: string; help: string; repair?: string } {
    switch (flaw.kind) {
      case "syntax":
        return {
          problem: `it is not valid ${flaw.format}`,
          help: `Look for a missing ${flaw.format === "JSON" ? "comma" : "value"}, quote or bracket, here or just before.`,
        };
      case "wide-character":
        return {
          problem: `JSON allows the character ${nameCharacter(flaw.found)} only in a string`,
          help: "Write plain colons, commas and spaces outside strings.",
          repair: "wrote plain colons, commas and spaces",
        };
      case "comment":
        return { problem: "JSON allows no comments", help: "Remove the comments." };
      case "trailing-comma":
        return { problem: "JSON allows no comma here", help: "Remove the comma.", repair: "removed trailing commas" };
      case "bom":
        return {
          problem: "the file starts with a byte order mark",
          help: "Save it as UTF-8 without a BOM.",
          repair: "removed the byte order mark",
        };
      case "value": {
        const { path, requirement } = flaw.violation;
        return {
          problem: `${excerpt(keyOf(path), 100) || "the top level"} ${wordRequirement(requirement)}`,
          help: requirement.kind === "key" ? `Add "${requirement.key}".` : "Correct it, or remove it.",
        };
      }
    }
  },
});

export function subjectOf(flaw: FileFlaw): string {
  return flaw.kind === "value" ? keyOf(flaw.violation.path) : flaw.kind;
}

export function fixOf(path: string, flaw: FileFlaw): Fix | undefined {
  return "edits" in flaw ? safe(edit(path, ...flaw.edits)) : undefined;
}

export function cureAsFix(cure: Loss<"hook-fault">["data"]["cure"]): Fix | undefined {
  return cure && (cure.isNarrow ? safe : unsafe)(...cure.changes);
}
