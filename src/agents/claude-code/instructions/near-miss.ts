// Why what a CLAUDE file says of the AGENTS.md beside it does not import that file.

import { edit, replace } from "../../../edits/fixes.ts";
import { type Explanation, explainSlip } from "../../../loading/guides/missed-import.ts";
import type { NearMiss } from "../../../model/losses/agents-md.ts";
import { parentOf } from "../../../snapshot/paths.ts";
import { documentOf, type SignContext } from "./document.ts";
import type { Hidden } from "./shadowing.ts";

const CONTEXTS: Partial<Record<SignContext, NearMiss>> = {
  "code block": "code-block",
  "code span": "code-span",
  comment: "comment",
  "HTML block": "html-block",
  link: "link",
};

/** `cure` is set where the text can be corrected in place. */
export function nearMissOf({ agents, by, attempt }: Hidden, line: string): Explanation {
  const { text } = by.content;
  if (/^(?:\.\.?\/)*AGENTS\.md$/.test(text.trim())) {
    const span = { start: text.indexOf(text.trim()), end: text.trimEnd().length };
    return { span, nearMiss: "flattened", cure: edit(by.path, replace(span, line)) };
  }
  const slip = attempt?.cause === "slip" ? explainSlip(attempt) : undefined;
  // The sentence is left as it is, and the import gets a line of its own.
  if (slip?.nearMiss === "touching") return { ...slip, cure: undefined };
  if (slip?.cure) return slip;

  const mention = /[@＠][./]{0,6}AGENTS\.md/.exec(text) ?? /AGENTS\.md/.exec(text);
  if (!mention || agents.home !== parentOf(agents.seenAs)) return {};
  const span = { start: mention.index, end: mention.index + mention[0].length };
  const { bodyStart, signs } = documentOf(by.content);
  if (span.start < bodyStart) return { span, nearMiss: "frontmatter" };
  const context = signs.find(({ offset }) => offset === span.start)?.context ?? "prose";
  if (/^[@＠]/.test(mention[0])) return { span, nearMiss: CONTEXTS[context] ?? "syntax" };
  return { span, nearMiss: /\]\([./]*AGENTS\.md/.test(text) ? "link" : "mention" };
}
