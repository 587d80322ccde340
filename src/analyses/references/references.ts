// All that a text names: files, folders and tasks.
import { lineOf } from "../../edits/lines.ts";
import { indexBy } from "../../model/group-by.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { joinPath } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import type { Line } from "../../text/text.ts";
import { type Code, splitCode, wordsOf } from "./code.ts";
import { type CommandReference, commandsIn } from "./commands.ts";
import { linksIn, mentionsIn, type PathReference, pathsIn } from "./paths.ts";

export type Reference = PathReference | CommandReference;

const CD_TARGET = /(?<=(?:^|[\s(;&])cd\s["']?)[^\s;&)"']+/g;
const PROMPT = /^\s*[$%] /;

export const referencesIn = oncePer((content: Content): readonly Reference[] => {
  const { code, prose } = splitCode(content);
  const references = [...linksIn(prose), ...mentionsIn(prose), ...code.flatMap(referencesInCode)];
  return references.sort((a, b) => a.span.start - b.span.start);
});

const byLine = oncePer((content: Content) =>
  indexBy(referencesIn(content), ({ span }) => lineOf(content, span.start).start),
);

export function referencesOn({ content }: TextFile, line: Line): readonly Reference[] {
  return byLine(content).get(line.start) ?? [];
}

const spellingsIn = oncePer((content: Content) => new Set(referencesIn(content).map(spellingOf)));

function spellingOf({ kind, written }: Reference): string {
  return `${kind} ${written}`;
}

/** Whether another version of the file has such a reference, on any line. */
export function holdsReference(_file: TextFile, version: Content | undefined, reference: Reference): boolean {
  return version !== undefined && spellingsIn(version).has(spellingOf(reference));
}

/** A `cd` holds for what follows it in its block. */
function referencesInCode({ kind, lines }: Code): Reference[] {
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
      return directory === undefined ? marked : { ...marked, directory: joinPath(directory, marked.directory ?? "") };
    });
    passCdsBefore(line.end + 1);
    return references;
  });
}
