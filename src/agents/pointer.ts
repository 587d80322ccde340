import { withoutComments } from "../formats/markdown.ts";

const LONGEST_POINTER = 800;

/** A sentence about the instructions themselves, such as "This file guides coding agents." */
const ABOUT_THE_FILE =
  /\b(?:th(?:is|at) (?:file|document)|instructions?|guid(?:ance|e|elines)|conventions|source of truth|agents?|assistants?|duplicat\w+|in sync|read it|there)\b|指示|ガイド|規約|参照/i;

/** Whether a text does nothing but send its reader to the file called `name`. */
export function onlyPointsTo(text: string, name: string): boolean {
  if (text.length > LONGEST_POINTER || !text.includes(name)) return false;
  return withoutComments(text)
    .replace(/^\uFEFF?#+ .*/gm, "")
    .split(/(?<=[.!?])\s+|。|\n\s*\n|\n(?=\s*(?:[-*+]|\d+\.) )/)
    .every(
      (sentence) => !/[\w\u00C0-\uFEFE]/.test(sentence) || sentence.includes(name) || ABOUT_THE_FILE.test(sentence),
    );
}
