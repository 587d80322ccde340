// Claude Code runs each !`command` of a skill when the skill is called, even one that is only shown as an example.

import { codeBlocksOf } from "../../../loading/code-blocks.ts";
import type { Definition } from "../../../loading/definitions/definition.ts";
import { isWithinAny, type Span } from "../../../text/text.ts";

export const INJECTION = /(?<=^|\s)!`([^`\n]+)`/g;

/** Claude Code lets these read without asking, so their output is most likely wanted where it stands. */
const READERS = /^(?:cat|date|echo|find|git|grep|head|ls|pwd|tail|wc|which)(?:\s|$)/;
const PLACEHOLDER = /<[\w -]+>/;

/** The first !`command` in a code block that the skill has no permission to run. Calling the skill fails there. */
export function exampleThatRuns({ content, header }: Definition): (Span & { readonly command: string }) | undefined {
  const { text } = content;
  const found = text.includes("!`")
    ? [...text.matchAll(INJECTION)].filter(([, command = ""]) => !READERS.test(command) || PLACEHOLDER.test(command))
    : [];
  const { fields } = header;
  if (!found.length || fields.some(({ key, raw }) => key === "allowed-tools" && /Bash|^["']?\*/.test(raw)))
    return undefined;
  const first = found.find(({ index }) => isWithinAny(codeBlocksOf(content), index));
  return first && { start: first.index, end: first.index + first[0].length, command: first[1] ?? "" };
}
