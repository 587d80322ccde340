// A safe fix leaves alone every field and every line that its finding does not name. This holds it to that, by other
// means than those with which it was built.

import { isDeepStrictEqual } from "node:util";
import { applyEdits, type Edit } from "../snapshot/change.ts";
import { fieldsOf } from "../text/fields.ts";
import { fencedBlock } from "../text/frontmatter.ts";
import { lineAt, linesOf, type Span } from "../text/text.ts";
import { mapOf, parseYaml } from "../text/yaml.ts";

/** `named` is what the finding points at in this text. */
export function changesMoreThanNamed(text: string, edits: readonly Edit[], named: Span | undefined): boolean {
  const block = fencedBlock(text);
  const isInBlock = block !== undefined && edits.some(({ start }) => start < block.end);
  const field = isInBlock
    ? fieldsOf(text, block.yaml).find(({ start, end }) => named && start <= named.start && named.start < end)
    : undefined;
  const own = field ?? (named && { start: lineAt(text, named.start).start, end: lineAt(text, named.end).end });
  return (isInBlock && changesOtherKey(text, applyEdits(text, edits), field?.key)) || losesLine(text, edits, own);
}

function changesOtherKey(before: string, after: string, named: string | undefined): boolean {
  const [old, now] = [valuesIn(before), valuesIn(after)];
  return Object.keys(old ?? {}).some((key) => key !== named && !isDeepStrictEqual(old?.[key], now?.[key]));
}

function valuesIn(text: string): Record<string, unknown> | undefined {
  const block = fencedBlock(text)?.yaml;
  return block && mapOf(parseYaml(text.slice(block.start, block.end)));
}

/** A line may move, or gain quotes and indentation. It is lost if an edit takes all of it and none puts its words back. */
function losesLine(text: string, edits: readonly Edit[], own: Span | undefined): boolean {
  const written = lettersOf(edits.map((edit) => edit.text).join(""));
  return edits.some(({ start, end }) =>
    [...linesOf(text, { start: lineAt(text, start).start, end: lineAt(text, end).end })].some((line) => {
      const isTaken = start <= line.start + line.text.search(/\S/) && line.start + line.text.trimEnd().length <= end;
      const isOwn = own !== undefined && own.start <= line.start && line.start < own.end;
      return isTaken && !isOwn && !written.includes(lettersOf(line.text));
    }),
  );
}

function lettersOf(text: string): string {
  return text.replace(/[\s!-/:-@[-`{-~：]+/g, "");
}
