// Why what a CLAUDE file says of the AGENTS.md beside it does not import that file.

import { edit, replace } from "../../../edits/fixes.ts";
import { type Explanation, explainAttempt } from "../../../loading/guides/bridges.ts";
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

/** The name alone or after `./`, and not as the end of another folder's path, of a URL, or of a link to one. */
const MENTION = /(?<=(?:^|[^\w/.=-])(?:\.\.?\/){0,2})AGENTS\.md(?!`?\]\(\w+:\/\/)/;

export function nearMissOf({ agents, by, attempt }: Hidden, line: string): Explanation {
  const { text } = by.content;
  if (/^(?:\.\.?\/)*AGENTS\.md$/.test(text.trim())) {
    const span = { start: text.indexOf(text.trim()), end: text.trimEnd().length };
    return { span, nearMiss: "flattened", correction: edit(by.path, replace(span, line)) };
  }
  const explained = attempt?.cause === "miswritten" ? explainAttempt(attempt) : undefined;
  // The sentence is left as it is, and the import gets a line of its own.
  if (explained?.nearMiss === "touching") return { ...explained, correction: undefined };
  if (explained?.correction) return explained;

  const mention = /[@＠][./]{0,6}AGENTS\.md/.exec(text) ?? MENTION.exec(text);
  if (!mention || agents.home !== parentOf(agents.seenAs)) return {};
  const span = { start: mention.index, end: mention.index + mention[0].length };
  const { bodyStart, signs } = documentOf(by.content);
  if (span.start < bodyStart) return { span, nearMiss: "frontmatter" };
  const context = signs.find(({ offset }) => offset === span.start)?.context ?? "prose";
  if (/^[@＠]/.test(mention[0])) return { span, nearMiss: CONTEXTS[context] ?? "syntax" };
  return { span, nearMiss: /\]\([./]*AGENTS\.md/.test(text) ? "link" : "mention" };
}
