// A guide that only sends its reader to another file. Its form decides, never its words, and in doubt it is no pointer.
import { withoutComments } from "../../text/markdown.ts";
import { AGENTS_MD } from "../names.ts";

const MAX_POINTER_LENGTH = 800;

const HEADING = /^\uFEFF?#+ .*/gm;
const PARAGRAPH_END = /\n\s*\n|\n(?=\s*(?:[-*+]|\d+[.)]) )/;
/** After a full stop in any script, and at each line end but for one in a sentence that was wrapped. */
const SENTENCE_END = /(?<=\p{STerm})(?:\s+|(?<=\P{ASCII}))|\n(?![ >]*[\p{Ll}[`(])/u;
/** Code, a path or a file's name. */
const TECHNICAL = /`|~~~|\w\/|\w\.[a-z]{2,}/;

/**
 * Every paragraph of a pointer names the file, and nothing else that is technical. One sentence that does not name it
 * may follow one that does, or lead up to a link.
 */
export function onlyPointsTo(text: string, name: string): boolean {
  if (text.length > MAX_POINTER_LENGTH || !text.includes(name)) return false;
  const body = withoutComments(text).replace(HEADING, "").replaceAll(`\n${name}`, ` ${name}`);
  const namesIt = (part: string): boolean => part.includes(name);
  const paragraphs = body.split(PARAGRAPH_END).filter(hasWords);
  const sentences = paragraphs.map((paragraph) => paragraph.trim().split(SENTENCE_END).filter(hasWords));
  return (
    sentences.every((own) => namesIt(own[0] ?? "") || own.some((sentence) => linksTo(sentence, name))) &&
    sentences.flat().filter((sentence) => !namesIt(sentence)).length <= 1 &&
    !TECHNICAL.test(withoutPathsTo(body, [name, AGENTS_MD]))
  );
}

function hasWords(text: string): boolean {
  return /\p{L}/u.test(text);
}

/** By a Markdown link or an import. */
export function linksTo(text: string, name: string): boolean {
  return text.match(/(?:\]\(|@)[\w./-]+/g)?.some((link) => link.includes(name)) ?? false;
}

function withoutPathsTo(text: string, names: readonly string[]): string {
  return text.replace(/`?[\w@:./-]+`?/g, (word) => (names.some((name) => word.includes(name)) ? "" : word));
}
