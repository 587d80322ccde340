// Users' text stays text in Markdown. Escapes are not enough: GitHub finds mentions, links and emoji in the text that
// it has rendered, and spares only code.
import { excerpt } from "../wording.ts";
import { plain } from "./plain-text.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_REPORT_BYTES = 60_000;
const MAX_TEXT_LENGTH = 400;

export function code(text: string): string {
  return wholeCode(excerpt(text, MAX_TEXT_LENGTH));
}

export function wholeCode(text: string): string {
  // Parsers disagree on whether a backslash before "\|" undoes it.
  const shown = plain(text).replaceAll("\\|", "<U+005C>|").replaceAll("|", "\\|");
  const longest = Math.max(0, ...(shown.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const padding = longest ? " " : "";
  return shown.trim() ? fence + padding + shown + padding + fence : "";
}

/** Letters and digits, with a hyphen, an apostrophe or a comma inside. "GH-12" would be a link. */
const PLAIN_WORD = /^(?!GH-\d)[a-z\d]+(?:[-',][a-z\d]+)*%?$/i;

/** A sentence that may hold users' text. Whatever is not a plain word becomes code. */
export function prose(text: string): string {
  return plain(excerpt(text, MAX_TEXT_LENGTH)).replace(
    /(?<![!-~])`([^`]+)`(?=[.,:;)]*(?![!-~]))|[!-~]+/g,
    (run, command, offset, whole) => {
      if (command) return code(command);
      if (/^[.,:;)]+$/.test(run) && whole[offset - 1] === "`") return run;
      const [, before, word = "", after] = /^(\(?)(.+?)([.,:;)]{0,3})$/.exec(run) ?? [];
      return PLAIN_WORD.test(word) ? run : `${before}${code(word)}${after}`;
    },
  );
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** As many lines as fit, and then what `notice` says of the rest. */
export function bounded(lines: readonly string[], notice: (count: number) => string): string {
  let room = MAX_REPORT_BYTES;
  const end = lines.findIndex((line) => {
    room -= Buffer.byteLength(line) + 1;
    return room < 0;
  });
  return `${(end < 0 ? lines : [...lines.slice(0, end), "", notice(lines.length - end)]).join("\n")}\n`;
}
