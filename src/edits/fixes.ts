import { groupBy } from "../collections.ts";
import type { Fix, Proof } from "../model/report.ts";
import type { Change, Edit } from "../snapshot/change.ts";

/**
 * A safe fix, with `proof` as the reason why it can do no harm. Pass `undefined` if that does not hold, for an unsafe fix.
 */
export function proved(proof: Proof | undefined, ...changes: Change[]): Fix {
  return proof ? { safety: "safe", proof, changes } : unsafe(...changes);
}

/** Edits that only correct the form of one file. Undefined if there are none. */
export function corrected(path: string, edits: Edit | readonly Edit[] | undefined): Fix | undefined {
  return edits && proved("same-meaning", { kind: "edit", path, edits: [edits].flat() });
}

/** Several fixes as one, if none is missing. It is proved only if they all have the same proof. */
export function allOf(fixes: readonly (Fix | undefined)[]): Fix | undefined {
  const [first] = fixes;
  if (!first || fixes.includes(undefined)) return undefined;
  const changes = fixes.flatMap((fix) => fix?.changes ?? []);
  const merged = groupBy(changes, (change) => (change.kind === "edit" ? change.path : change)).map(
    (alike): Change =>
      alike[0].kind === "edit"
        ? { ...alike[0], edits: alike.flatMap((each) => ("edits" in each ? each.edits : [])) }
        : alike[0],
  );
  return proved(fixes.every((fix) => fix?.proof === first.proof) ? first.proof : undefined, ...merged);
}

/** For a plugin's rule, whose author answers for the fix. */
export function safe(...changes: Change[]): Fix {
  return { safety: "safe", changes };
}

export function unsafe(...changes: Change[]): Fix {
  return { safety: "unsafe", changes };
}

export function edit(path: string, ...edits: Edit[]): Change {
  return { kind: "edit", path, edits };
}

export function replace({ start, end }: { start: number; end: number }, text: string): Edit {
  return { start, end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}
