import type { JsonFault } from "../formats/json.ts";
import type { Span } from "../formats/text.ts";
import type { Flaw } from "../model/losses/settings.ts";
import { replace } from "../repairs/fixes.ts";

export interface PlacedFlaw {
  readonly flaw: Flaw;
  readonly span?: Span;
}

/** One for each kind of fault, at its first place. */
export function syntaxFlaws(faults: readonly JsonFault[]): PlacedFlaw[] {
  return [...new Set(faults.map(({ kind }) => kind))].map((kind) => {
    const spans = faults.filter((fault) => fault.kind === kind).map(({ start, end }) => ({ start, end }));
    const flaw: Flaw =
      kind === "trailing-comma"
        ? { kind, edits: spans.map((comma) => replace(comma, "")) }
        : kind === "syntax"
          ? { kind, format: "JSON" }
          : { kind };
    return { flaw, span: spans[0] };
  });
}
