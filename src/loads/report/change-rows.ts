// The rows of `loads --staged` and `loads --since`.

import { groupBy } from "../../collections.ts";
import type { Language } from "../../messages/language.ts";
import { LOADS, wordChange } from "../../messages/loads.ts";
import { numberOf } from "../../messages/wording.ts";
import type { ExplainedChange } from "../changes.ts";
import { MAX_ALIKE_ROWS, type Row, sumOf } from "./rows.ts";

const MAX_ALIKE_CHANGES = 3;

const CHANGE_MARKS = { gained: "gained", lost: "gone", edited: "changed", rescoped: "changed" } as const;

export function changeRows(changes: readonly ExplainedChange[], language: Language, showsAll = false): Row[] {
  const atStart = changes.filter(({ isLater }) => !isLater);
  const later = changes.filter(({ isLater }) => isLater);
  const heading = later.length ? [{ label: LOADS.in(language).notAtStart(), isPhrase: true }] : [];
  return [...largestFirst(atStart, language, showsAll), ...heading, ...largestFirst(later, language, showsAll)];
}

/** Sorts by tokens. A long list of changes with the same reason is folded into one row. */
function largestFirst(changes: readonly ExplainedChange[], language: Language, showsAll: boolean): Row[] {
  const whyAll = ({ reason }: ExplainedChange): string =>
    wordChange(reason.cause === "moved" ? { cause: "moved" } : reason, language);
  const groups = groupBy(changes, (each) => [each.change, each.kind, whyAll(each)].join()).flatMap(
    (alike): (typeof alike)[] => {
      const isLong = alike.length > (alike[0].kind === "instructions" ? MAX_ALIKE_ROWS : MAX_ALIKE_CHANGES);
      return isLong && !showsAll ? [alike] : alike.map((change) => [change]);
    },
  );
  return groups
    .map((group) => ({ first: group[0], count: group.length, tokens: sumOf(group.map(({ tokens }) => tokens)) }))
    .sort((a, b) => Math.abs(b.tokens) - Math.abs(a.tokens))
    .map(({ first, count, tokens }) => ({
      mark: CHANGE_MARKS[first.change],
      label: count > 1 ? LOADS.in(language).several({ kind: first.kind, count }) : labelOf(first),
      isPhrase: count > 1,
      tokens: tokens ? withSign(tokens) : undefined,
      note: count > 1 ? whyAll(first) : wordChange(first.reason, language),
    }));
}

/** A file holds many servers, so a row names its own, unless the note does. */
function labelOf({ kind, name, path, reason }: ExplainedChange): string {
  return kind === "server" && !("name" in reason) ? `${path} (${name})` : path;
}

function withSign(count: number): string {
  return (count > 0 ? "+" : "−") + numberOf(Math.abs(count));
}
