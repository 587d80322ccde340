// Puts our line into a shell script.
import { lineEndOf, linesOf } from "../../text/text.ts";

export const HOOK_OPTIONS = "--staged --fix --restage";

/** Lines that we may depend on: husky 8's header, shell options, variables and a version manager for Node. */
const PREPARES = /^(?:#!|(?:\[.*\] && )?(?:\\?\.|source) |(?:export|set|unset|eval|nvm|fnm) |\w+=(?:"[^"]*"|\S*)$)/;

export function mentionsUs(text: string): boolean {
  return /^[^#\n]*lint-instructions/m.test(text);
}

export function isShellScript(text: string): boolean {
  return !text.startsWith("#!") || /^#!.*\b(?:ba|da|k|z)?sh\b/.test(text);
}

/**
 * The line goes before the first real command. At the end it could come after an `exit`, an `exec` or a `cd`, and
 * its success would hide the failure of a last line such as `a && b`.
 */
export function withLine(text: string, line: string): string {
  let offset = 0;
  for (const { text: current, next } of linesOf(text)) {
    if (/^\s*(?:#(?!!)|$)/.test(current)) continue;
    if (!PREPARES.test(current) || !isComplete(current)) break;
    offset = next;
  }
  const [before, after, lineEnd] = [text.slice(0, offset), text.slice(offset), lineEndOf(text)];
  const gap = before && !before.endsWith("\n") ? lineEnd : "";
  // The comment takes the carriage return, which a POSIX shell would add to the last option.
  return `${before}${gap}${line}${lineEnd === "\r\n" ? " #" : ""}${lineEnd}${after}`;
}

/** One command that ends on this line. In doubt it is not, and our line goes above it. */
function isComplete(line: string): boolean {
  const count = (character: string): number => line.split(character).length - 1;
  const isBalanced = count("(") === count(")") && count("{") === count("}");
  return isBalanced && ['"', "'", "`"].every((quote) => count(quote) % 2 === 0) && !/[\\&|]\s*$|<<|;|&& cd /.test(line);
}
