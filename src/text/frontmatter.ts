import { lineAt, linesOf, type Span, startOf } from "./text.ts";

export interface FrontmatterBlock extends Span {
  /** Between the two `---`. */
  readonly yaml: Span;
}

/** The block as its author sees it: from a line that is only `---`, at `from`, to the next such line. */
export function fencedBlock(text: string, from: number = startOf(text)): FrontmatterBlock | undefined {
  const opening = lineAt(text, from);
  if (opening.text.trim() !== "---") return undefined;
  for (const line of linesOf(text, { start: opening.next, end: text.length })) {
    if (line.text.trimEnd() === "---") {
      return { start: opening.start, end: line.next, yaml: { start: opening.next, end: line.start } };
    }
  }
  return undefined;
}

/** Like `fencedBlock`, but blank lines may stand above the block. */
export function leadingBlock(text: string): FrontmatterBlock | undefined {
  return fencedBlock(text, Math.max(0, text.search(/\S/)));
}
