import { codeBlocksOf } from "../../loading/code-blocks.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { isWithinAny } from "../../text/text.ts";
import { failedImports } from "./failed-imports.ts";
import { backticksOf } from "./grammar.ts";

/** The word proper, without the punctuation or the Japanese that follows it. */
const WORD = /^[\w./@*-]*[\w/*]|^./;

export function atWordLosses(project: Project): Fact<"at-word">[] {
  return failedImports(project).words.map(({ file: { path, content }, span: { start }, written }) => {
    const word = `@${WORD.exec(written)?.[0]}`;
    const end = start + word.length;
    // A new backtick would pair with the stray one, and turn what lies between inside out.
    const hasStray = backticksOf(content).stray !== undefined || content.text[end] === "`";
    const inProse = hasStray ? "stray-backtick" : undefined;
    const obstacle = isWithinAny(codeBlocksOf(content), start) ? "code" : inProse;
    return { at: { path, span: { start, end } }, data: { word, obstacle } };
  });
}
