import { applyEdits, type Edit } from "../snapshot/change.ts";
import { parseToml } from "../text/toml.ts";
import { insert } from "./fixes.ts";

/** Comments and literal strings are matched too, so that no quote in them is taken for the start of a basic string. */
const STRING_OR_COMMENT = /#[^\n]*|'''.*?(?:'''|$)|'[^'\n]*'?|"""(?:\\.?|[^\\])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?/gs;

/** What follows a backslash in an escape. */
const ESCAPE = /^(?:[btnfre"\\\r\n]|[ \t]+\r?\n|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/;

/**
 * Makes text of each backslash that starts no escape, as in `grep \d`. Not if one beside it does start an escape with a
 * letter: in `C:\dev\new`, the author did not mean that one either.
 */
export function doubledBackslashes(text: string): Edit[] | undefined {
  const edits: Edit[] = [];
  for (const { 0: token, index } of text.matchAll(STRING_OR_COMMENT)) {
    if (!token.startsWith('"')) continue;
    const offsets = [...token.matchAll(/\\./gs)].map((found) => found.index + 1);
    const isStray = (offset: number): boolean => !ESCAPE.test(token.slice(offset, offset + 80));
    const strays = offsets.filter(isStray);
    if (strays.length && offsets.some((offset) => !isStray(offset) && /\w/.test(token.charAt(offset))))
      return undefined;
    for (const offset of strays) edits.push(insert(index + offset, "\\"));
  }
  return edits.length && parseToml(applyEdits(text, edits)).kind === "value" ? edits : undefined;
}
