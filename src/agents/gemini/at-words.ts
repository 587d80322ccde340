import { edit, insert, proved } from "../../edits/fixes.ts";
import { codeBlocksOf } from "../../loading/code-blocks.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { fencedBlock } from "../../text/frontmatter.ts";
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
    const proof = isInRunningText(content, start) ? "same-meaning" : undefined;
    const fix = obstacle ? undefined : proved(proof, edit(path, insert(start, "`"), insert(end, "`")));
    return { at: { path, span: { start, end } }, data: { word, obstacle }, fix };
  });
}

const bodyStartOf = oncePer(({ text }: Content) => fencedBlock(text)?.end ?? 0);

/** In frontmatter, an HTML tag or a link's target, backticks would become a part of the value. */
function isInRunningText(content: Content, offset: number): boolean {
  const before = content.text.slice(Math.max(0, offset - 200), offset);
  return offset >= bodyStartOf(content) && !/<[A-Za-z][^<>\n]*$|\]\([^()\n]*$/.test(before);
}
