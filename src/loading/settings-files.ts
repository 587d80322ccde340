// Agents' settings files, and why one is not accepted.

import { replace } from "../edits/fixes.ts";
import type { Flaw } from "../model/losses/settings.ts";
import type { Project } from "../model/project.ts";
import { childOf, parentOf } from "../snapshot/paths.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import type { JsonFault } from "../text/json.ts";
import type { Span } from "../text/text.ts";
import { directoriesHolding } from "./walk.ts";

/** Every file such as `.codex/config.toml`, at any depth and payload aside. */
export function settingsFilesAt({ snapshot, isPayload }: Project, name: string): TextFile[] {
  return directoriesHolding(snapshot, [`${parentOf(name)}/`])
    .map((directory) => childOf(directory, name))
    .flatMap((path) => (isPayload(path) ? [] : (snapshot.read(path) ?? [])))
    .filter(({ content }) => !content.isTooLarge);
}

export interface PlacedFlaw {
  readonly flaw: Flaw;
  readonly span?: Span;
}

/** One for each kind of fault, at its first place. */
export function syntaxFlaws(faults: readonly JsonFault[]): PlacedFlaw[] {
  return [...new Set(faults.map(({ kind }) => kind))].map((kind) => {
    const spans = faults.filter((fault) => fault.kind === kind).map(({ start, end }) => ({ start, end }));
    const slips = faults.flatMap((fault) => fault.slips ?? []);
    if (slips[0]) {
      const edits = slips.map((slip) => replace(slip, slip.text));
      return { flaw: { kind: "wide-character", found: slips[0].found, edits }, span: spans[0] };
    }
    const flaw: Flaw =
      kind === "trailing-comma"
        ? { kind, edits: spans.map((comma) => replace(comma, "")) }
        : kind === "syntax"
          ? { kind, format: "JSON" }
          : { kind };
    return { flaw, span: spans[0] };
  });
}
