import { isWithinAny } from "../../formats/text.ts";
import { codeBlocksOf } from "../../loading/broken-imports.ts";
import { excerpt } from "../../messages/wording.ts";
import type { Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { edit, insert, safe } from "../../repairs/fixes.ts";
import { cached } from "../../snapshot/memo.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { failedImports } from "./failed-imports.ts";
import { backticksOf } from "./grammar.ts";

const MAX_WORDS = 200;

/** The word proper, without the punctuation or the Japanese that follows it. */
const WORD = /^[\w./@*-]*[\w/*]|^./;

interface Word {
  readonly file: TextFile;
  readonly word: string;
  readonly offsets: Set<number>;
}

/** One report for each word in a file, however often it stands there. */
export function* atWordLosses(project: Project): Generator<Report> {
  const words = new Map<string, Word>();
  for (const { importer: file, mention } of failedImports(project).words) {
    const word = `@${WORD.exec(mention.target.slice(0, 200))?.[0]}`;
    // All of a file's code samples have one cause and one cure.
    const key = isWithinAny(codeBlocksOf(file.content), mention.start) ? "" : word;
    cached(words, `${file.path}\0${key}`, () => ({ file, word, offsets: new Set() })).offsets.add(mention.start);
    if (words.size === MAX_WORDS) break;
  }
  for (const [key, word] of words) yield reportOf(word, key.endsWith("\0"));
}

function reportOf({ file: { path, content }, word, offsets }: Word, isInCode: boolean): Report {
  const [first = 0] = offsets;
  const report = {
    path,
    span: { start: first, end: first + word.length },
    subject: `gemini:${isInCode ? "code" : word}`,
    message: `Gemini CLI takes ${excerpt(word)} for an import, and puts an error in its place`,
  };
  if (isInCode) return { ...report, help: "Fence the code with backticks, and see that those above it are paired." };
  // A new backtick would pair with the stray one, and turn what lies between inside out.
  const touchesBacktick = [...offsets].some((offset) => content.text[offset + word.length] === "`");
  if (backticksOf(content).stray !== undefined || touchesBacktick) {
    return { ...report, help: "Put it in backticks; this file also has a backtick without a partner." };
  }
  const edits = [...offsets].flatMap((offset) => [insert(offset, "`"), insert(offset + word.length, "`")]);
  return {
    ...report,
    help: "Put it in backticks.",
    fix: safe(`put ${excerpt(word)} in backticks`, edit(path, ...edits)),
  };
}
