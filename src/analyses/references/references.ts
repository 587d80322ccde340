import { oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";
import { joinPath } from "../../snapshot/paths.ts";
import { type Code, splitCode, wordsOf } from "./code.ts";
import { type CommandReference, commandsIn } from "./commands.ts";
import { anchoredPathsIn, linksIn, mentionsIn, type PathReference, pathsIn } from "./paths.ts";

export type Reference = PathReference | CommandReference;

const CD_TARGET = /(?<=(?:^|[\s(;&])cd\s["']?)[^\s;&)"']+/g;
const PROMPT = /^\s*[$%] /;

export const referencesIn = oncePer((content: Content): readonly Reference[] => {
  const { code, prose } = splitCode(content);
  const references = [
    ...linksIn(prose),
    ...mentionsIn(prose),
    ...anchoredPathsIn(prose),
    ...code.flatMap(referencesInCode),
  ];
  return references.sort((a, b) => a.span.start - b.span.start);
});

const spellingsIn = oncePer((content: Content) => new Set(referencesIn(content).map(spellingOf)));

function spellingOf({ kind, written }: Reference): string {
  return `${kind} ${written}`;
}

/** Whether another version of the file has such a reference, on any line. A command's file is not Markdown. */
export function holdsReference(file: { readonly runsIn?: string }, version: Content, reference: Reference): boolean {
  if (file.runsIn !== undefined) return version.text.includes(reference.written);
  return spellingsIn(version).has(spellingOf(reference));
}

/** A `cd` holds for what follows it in its block. */
export function referencesInCode({ kind, lines }: Code): Reference[] {
  const hasPrompts = kind !== "span" && lines.some(({ text }) => PROMPT.test(text));
  let directory: string | undefined;
  let isContinued = false;
  return lines.flatMap((line) => {
    const isOutput = hasPrompts && kind === "shell" && !isContinued && !PROMPT.test(line.text);
    const comment = line.text.search(/(?<!\S)#/);
    const remarkStart = isOutput ? 0 : line.start + (comment < 0 ? Infinity : comment);
    isContinued = line.text.endsWith("\\");
    const cds = wordsOf(line, CD_TARGET).reverse();
    const found = [...pathsIn(kind, line), ...commandsIn(line)].sort((a, b) => a.span.start - b.span.start);
    const passCdsBefore = (offset: number): void => {
      while ((cds.at(-1)?.end ?? Infinity) < offset) directory = cds.pop()?.text;
    };
    const references = found.map((reference): Reference => {
      passCdsBefore(reference.span.start);
      const marked = reference.span.start >= remarkStart ? { ...reference, isInRemark: true } : reference;
      const isAnchored = marked.kind !== "command" && marked.anchor !== undefined;
      return directory === undefined || isAnchored
        ? marked
        : { ...marked, directory: joinPath(directory, marked.directory ?? "") };
    });
    passCdsBefore(line.end + 1);
    return references;
  });
}
