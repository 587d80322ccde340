import { withoutComments } from "../formats/markdown.ts";

const LONGEST_POINTER = 800;

/** A sentence about the instructions themselves, such as "This file guides coding agents." */
const ABOUT_THE_FILE =
  /\b(?:th(?:is|at) (?:file|document)|instructions|guid(?:ance|elines)|source of truth|duplicat\w+|in sync|(?:read|follow|edit|update) it|there)\b|この(?:ファイル|文書)|[そこ]ちら|一元|集約|正本|指示書/i;

/** One that goes on about the file just named: "It applies to all agents", or "read" with no object of its own. */
const ABOUT_THE_TARGET = /^\s*(?:it|they) (?:also )?appl(?:y|ies)\b|^[^を]*(?:読んで|参照して)/i;

/** After a full stop, and at each line end but for one in a sentence that was wrapped. */
const SENTENCE_END = /(?<=[.!?])\s+|。|\n(?! *[a-z[`(])/;

/** Whether a text does nothing but send its reader to the file called `name`. */
export function onlyPointsTo(text: string, name: string): boolean {
  if (text.length > LONGEST_POINTER || !text.includes(name) || text.includes("```")) return false;
  const isAboutFile = (sentence: string): boolean =>
    !/^\s*(?:[-*+]|\d+\.) /.test(sentence) && (ABOUT_THE_FILE.test(sentence) || ABOUT_THE_TARGET.test(sentence));
  return withoutComments(text)
    .replace(/^\uFEFF?#+ .*/gm, "")
    .replaceAll(`\n${name}`, ` ${name}`)
    .split(SENTENCE_END)
    .every((sentence) => !/[\w\u00C0-\uFEFE]/.test(sentence) || sentence.includes(name) || isAboutFile(sentence));
}
