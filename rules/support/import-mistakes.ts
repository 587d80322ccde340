// The words for an import that misses a file which is there.
import { excerpt, nameCharacter } from "../../src/kit.ts";
import type { Guess, ImportMistake } from "../../src/model/losses/imports.ts";

/** Describes a full-width character or a special space that was typed in place of its ASCII form. */
export function wordCharacter(character: string): string {
  if (character.trim()) return `the full-width ${nameCharacter(character)} is not ${character.normalize("NFKC")}`;
  return `the ${character === "\u00A0" ? "no-break" : "full-width"} space (${nameCharacter(character)}) breaks the import`;
}

const WHY: Record<Exclude<ImportMistake, "wide-character">, string> = {
  touching: "the import touches the text beside it",
  "first-character": "a path must start with ./ or an ASCII letter",
  space: "a path ends at its first space",
  spelling: "a path takes no quotes, backslashes or %20",
  "letter-case": "the name is spelt differently, which matters on Linux",
  "no-extension": "the extension is missing",
  base: "imports are relative to their own file",
  "after-bom": "the import comes right after a byte order mark",
};

/** `written` is what follows the "@". */
export function changedImport(written: string, proper: string | undefined): string {
  return `changed the import "@${excerpt(written, 120)}" to "${proper}"`;
}

export function wordImportMistake({ mistake, written, proper, link, character = "" }: Guess & { written: string }): {
  why: string;
  help: string;
  repair: string;
} {
  const help = proper ? `Write ${proper}.` : "Rename the file, so that its path is ASCII and has no spaces.";
  const repair = changedImport(written, proper);
  if (link) {
    const why = `it finds this file through the symlink ${link}, and reads its imports from there`;
    return { why, help: `Replace ${link} with a file that imports this one.`, repair };
  }
  if (mistake === "wide-character") {
    const why = wordCharacter(character);
    return { why, help: character.trim() || !proper ? help : `Write ${proper}, with ASCII spaces around it.`, repair };
  }
  const why = WHY[mistake];
  if (mistake === "after-bom")
    return { why, help: "Put a line above it.", repair: "put a blank line above the import" };
  if (mistake === "touching")
    return { why, help: `Put a space on each side of ${proper}.`, repair: `put spaces around ${proper}` };
  return { why, help, repair };
}
