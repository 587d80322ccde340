import { isDeepStrictEqual } from "node:util";
import type { Observed } from "../observed.ts";
import type { Draft } from "./plan.ts";

export type Verdict = "same" | "drifted" | "new" | "failed";

export function verdictOf(draft: Draft, observed: Observed): Verdict {
  if (!draft.observed) return "new";
  return draft.orderDependent || isDeepStrictEqual(draft.observed, observed) ? "same" : "drifted";
}

/** The keys that differ, as the lines of a diff. */
export function describeChange(before: Observed, after: Observed): string {
  const keys = Object.keys({ ...before, ...after }) as (keyof Observed)[];
  const line = (sign: string, side: Observed, key: keyof Observed) =>
    key in side ? [`  ${sign} ${key}: ${JSON.stringify(side[key])}`] : [];
  return keys
    .filter((key) => !isDeepStrictEqual(before[key], after[key]))
    .flatMap((key) => [...line("-", before, key), ...line("+", after, key)])
    .join("\n");
}
