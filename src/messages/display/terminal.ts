import { styleText } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";

export interface Terminal {
  readonly hasColor: boolean;
  /** Undefined if lines are not to be wrapped, as in a pipe. */
  readonly columns?: number;
}

type Style = Parameters<typeof styleText>[0];

export function paint({ hasColor }: Terminal, style: Style, text: string): string {
  return hasColor && text ? styleText(style, text, { validateStream: false }) : text;
}

/** In terminal cells: Japanese takes two, an accent none. string-width knows emoji better, but takes 30 ms to load. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const visible = [...text.replace(/[\p{M}\p{Cf}]/gu, "")];
  return visible.reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) as number), 0);
}

export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

// Japanese has no spaces. It breaks before any letter and after a comma or a full stop, but no line starts with a small
// kana or a closing mark, and none ends with an opening one.
const OPENING = "[「（(]";
const BREAK = String.raw`(?![ぁぃぅぇぉっゃゅょァィゥェォッャュョ])[\u3041-\u3096\u30A1-\u30FA\u3400-\u9FFF「（]|(?<=[、。])[^」）)]`;
const UNIT = "(?:`[^`]*`|[^ ])";
const WORD = new RegExp(`( *)(${OPENING}*${UNIT}(?:(?!${BREAK})${UNIT})*)`, "g");

/** Breaks text that starts at column `from` between words, but not inside a command in backticks. */
export function wrapped({ columns }: Terminal, text: string, from: number, indent: number): string {
  if (columns === undefined) return text;
  let result = "";
  let column = from;
  for (const [, spaces, word = ""] of text.matchAll(WORD)) {
    const gap = result && spaces ? " " : "";
    const fits = column + gap.length + widthOf(word) <= columns || column <= indent;
    result += fits ? gap + word : `\n${" ".repeat(indent)}${word}`;
    column = (fits ? column + gap.length : indent) + widthOf(word);
  }
  return result;
}

/** As much of the start of a text as fits, or of its end, with "…" for the rest. */
export function clipped(text: string, width: number, keep: "start" | "end"): string {
  if (text.length <= width * 4 && widthOf(text) <= width) return text;
  const characters = [...(keep === "start" ? text.slice(0, width * 4) : text.slice(-width * 4))];
  if (keep === "end") characters.reverse();
  const kept = [];
  let used = "…".length;
  for (const character of characters) {
    used += widthOf(character);
    if (used > width) break;
    kept.push(character);
  }
  return keep === "start" ? `${kept.join("")}…` : `…${kept.reverse().join("")}`;
}
