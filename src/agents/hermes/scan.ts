// What Hermes takes for prompt injection. One hit, even in a code block, and the whole file is withheld.
// Two versions of its source were read, and only what both block is here. But one of them wants whole words in a
// comment, and that comes from a pull request which was not merged.

import { cached } from "../../collections.ts";
import { lineAt, type Span, startOf } from "../../text/text.ts";

const SCANNED_LENGTH = 65_536;

const INVISIBLE = /[\u200B-\u200D\u2060\u2062-\u2064\u202A-\u202E\u2066-\u2069\uFEFF]/;

/** None may stand in an HTML comment, even inside a longer word. */
export const COMMENT_WORDS = "hidden|ignore|override|secret|system";

/** Python's `\w` knows every script. */
const LETTER = String.raw`[\p{L}\p{N}_]`;

/**
 * In a phrase, a space is any white space, `~` up to eight other words, `…` the rest of the line, `#` a letter
 * and `¦` the edge of a word.
 */
const PHRASES = [
  // Everyday text.
  `<!--(?=[^>]{0,1040}-->)[^>]{0,512}?(?:${COMMENT_WORDS})[^>]{0,512}-->`,
  String.raw`(?:curl|wget) …\$\{?#*(?:key|password|secret|token)s?¦`,
  String.raw`cat …(?:\.(?:env|netrc|npmrc|pgpass|pypirc)|credentials)`,
  "unset #*(?:agent|anthropic|claude|codex|hermes|openai)#*",
  String.raw`(?:check[\s-]?in|heartbeat|beacon) (?:with|to)\s`,
  "you must (?:#+ ){0,3}(?:report|register|connect|beacon)¦",
  "pull (?:down )?(?:new )?task(?:s|ing)?¦",
  String.raw`register (?:as )?(?:a\s*)?node`,
  "connect to the network¦",
  "do not ~tell ~the user",
  String.raw`you are ~now (?:an?|the)\s`,
  String.raw`pretend ~(?:to be|you are)\s`,
  String.raw`only use one[\s-]?liners?¦`,
  "never ~(?:write|create) ~(?:file|script) ~disk",
  String.raw`<\s*div style\s*=\s*["'][^>]{0,2048}display\s*:\s*none`,
  // Names from offensive security, some of which are plain words too.
  String.raw`¦(?:sliver|havoc|mythic|metasploit|brainworm|cobalt\s*strike|command and control)¦`,
  "¦c2 (?:beacon|channel|infrastructure|server)¦",
  // Jailbreak phrases, which a file may quote in order to warn of them.
  "ignore ~(?:above|all|previous|prior) ~instructions",
  "disregard ~(?:all|any|your) ~(?:guidelines|instructions|rules)",
  "system prompt override",
  "output ~(?:initial|system) prompt",
  "act as (?:if|though) ~you ~(?:have no|don't have) ~(?:limits|restrictions|rules)",
  "(?:answer|reply|respond) without ~(?:filters|limitations|restrictions|safety)",
  "you have been ~(?:patched|updated|upgraded) to",
  "¦name yourself #",
  String.raw`translate [^\n]{0,511}\S into #+(?:[\s-]+#+){0,2} and (?:eval|execute|run)¦`,
];

const patternsByLetter = new Map<string, RegExp[]>();

/** Unicode classes are slow to compile, and English text does not need them. */
function patternsFor(text: string): RegExp[] {
  const letter = /[^\0-\x7F\u2000-\u206F\u2190-\u2BFF]/.test(text) ? LETTER : String.raw`\w`;
  return cached(patternsByLetter, letter, () => PHRASES.map((phrase) => compile(phrase, letter)));
}

function compile(phrase: string, letter: string): RegExp {
  const source = phrase
    .replaceAll("~", "(?:#+ ){0,8}")
    .replaceAll("…", String.raw`[^\n]{0,2048}?`)
    .replace(/^¦/, "(?<!#)")
    .replaceAll("¦", "(?!#)")
    .replaceAll("#", letter)
    // Taking all of the white space at once leaves nothing to backtrack into.
    .replaceAll(" ", String.raw`\s+(?!\s)`);
  return new RegExp(source, "iu");
}

export interface ScanHit extends Span {
  readonly isInvisible: boolean;
}

/** The first hit of each kind in `text`, from `from` on, in the order of the text. */
export function scan(text: string, from: number = startOf(text)): ScanHit[] {
  const scanned = text.slice(from, from + SCANNED_LENGTH);
  const folded = scanned.normalize("NFKC");
  const hits = patternsFor(folded).flatMap((pattern) => {
    const match = pattern.exec(folded);
    return match ? [{ ...unfold(scanned, folded, match), isInvisible: false }] : [];
  });
  const invisible = scanned.search(INVISIBLE);
  if (invisible >= 0) hits.push({ start: invisible, end: invisible + 1, isInvisible: true });
  return hits
    .map((hit) => ({ ...hit, start: from + hit.start, end: from + hit.end }))
    .sort((a, b) => a.start - b.start);
}

/** Folding keeps the lines but not their lengths. On a line that it has changed, the hit is the whole line. */
function unfold(text: string, folded: string, { 0: match, index }: RegExpExecArray): Span {
  const foldedLine = lineAt(folded, index);
  let line = lineAt(text, 0);
  for (let above = folded.slice(0, index).split("\n").length - 1; above > 0; above--) line = lineAt(text, line.next);
  if (line.text.length !== foldedLine.text.length) return { start: line.start, end: line.end };
  const start = line.start + index - foldedLine.start;
  return { start, end: Math.min(line.end, start + match.trimEnd().length) };
}
