// All that a text names: files, folders and tasks.
import { indexBy } from "../../model/group-by.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { joinPath } from "../../snapshot/paths.ts";
import { type Code, splitCode, wordsOf } from "./code.ts";
import { type CommandReference, commandsIn } from "./commands.ts";
import { linksIn, mentionsIn, type PathReference, pathsIn } from "./paths.ts";

export type Reference = PathReference | CommandReference;

const CD_TARGET = /(?<=(?:^|[\s(;&])cd\s["']?)[^\s;&)"']+/g;

export const referencesIn = oncePer((content: Content): readonly Reference[] => {
  const { code, prose } = splitCode(content);
  const references = [...linksIn(prose), ...mentionsIn(prose), ...code.flatMap(referencesInCode)];
  return references.sort((a, b) => a.span.start - b.span.start);
});

const byWriting = oncePer((content: Content) =>
  indexBy(referencesIn(content), ({ kind, written }) => `${kind} ${written}`),
);

export function referencesWritten(content: Content, kind: Reference["kind"], written: string): readonly Reference[] {
  return byWriting(content).get(`${kind} ${written}`) ?? [];
}

/** A `cd` holds for what follows it in its block. */
function referencesInCode({ kind, lines }: Code): Reference[] {
  let lastCd: string | undefined;
  return lines.flatMap((line) => {
    const cds = wordsOf(line, CD_TARGET);
    const references = [...pathsIn(kind, line), ...commandsIn(line)].map((reference) => {
      const cd = cds.findLast(({ end }) => end < reference.span.start)?.text ?? lastCd;
      return cd === undefined ? reference : { ...reference, directory: joinPath(cd, reference.directory ?? "") };
    });
    lastCd = cds.at(-1)?.text ?? lastCd;
    return references;
  });
}
