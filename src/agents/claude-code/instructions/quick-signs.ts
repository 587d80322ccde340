// Most files have an "@" only in code, in an address, or in an import that stands alone. Their meaning is plain
// without a lexer, and loading one would take longer than the rest of a hook run.
import { linesOf } from "../../../text/text.ts";
import type { AtSign } from "./document.ts";

/** HTML, a link definition, or a fence that is nested, indented or odd: any of these can change what follows. */
const NEEDS_LEXER = /^[\s>*+\-\d.)]*?(?:<|\[.*\]:)|.(?:```|~~~)|^~~~|^```.*`|\r|^```\s+$/;
const LONE_IMPORT = /^@([A-Za-z0-9.][A-Za-z0-9./-]*)$/;
const MAX_LINE_LENGTH = 4096;
const MAX_SIGNS = 1000;

/** The same imports as the lexer would find, or undefined if it takes the lexer to tell. */
export function quickSigns(text: string, bodyStart: number): AtSign[] | undefined {
  const signs: AtSign[] = [];
  let isInFence = false;
  let startsBlock = true;
  for (const line of linesOf(text.slice(bodyStart), { start: 0, end: text.length - bodyStart })) {
    if (line.text.length > MAX_LINE_LENGTH || signs.length > MAX_SIGNS || NEEDS_LEXER.test(line.text)) return undefined;
    const path: string | undefined = startsBlock && !isInFence ? LONE_IMPORT.exec(line.text)?.[1] : undefined;
    for (let at = line.text.indexOf("@"); at >= 0; at = line.text.indexOf("@", at + 1)) {
      const before = line.text.slice(Math.max(0, at - 2), at);
      const inline = /^[ (]?`$/.test(before) ? "code span" : "prose";
      const context = isInFence ? "code block" : inline;
      if (context === "prose" && !path && !/[A-Za-z0-9]$/.test(before)) return undefined;
      signs.push({ offset: bodyStart + line.start + at, context, paths: path ? [path] : [] });
    }
    if (line.text === "```" || (!isInFence && line.text.startsWith("```"))) isInFence = !isInFence;
    startsBlock = line.text === "" || path !== undefined;
  }
  return signs;
}
