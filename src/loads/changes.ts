// Why each item came, went or changed.

import { compareItems, type ItemChange } from "../model/compare.ts";
import { importOf } from "../model/imports.ts";
import type { Item, ItemKind } from "../model/item.ts";
import type { Diff, Project } from "../model/project.ts";
import type { ChangeReason, Reason } from "../model/reason.ts";
import { startupTokensOf, tokensOf } from "../model/tokens.ts";
import { chainTo, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { locator } from "../text/text.ts";
import { IS_LOSS } from "./loss-reasons.ts";

export interface ExplainedChange {
  readonly change: ItemChange["change"];
  readonly kind: ItemKind;
  readonly name: string;
  readonly path: string;
  /** The change in the item's token cost. Negative if it costs less. */
  readonly tokens: number;
  /** The item is not loaded at start-up, either before or after the change. */
  readonly isLater: boolean;
  readonly reason: ChangeReason;
}

export function changesBetween(
  before: readonly Item[],
  after: readonly Item[],
  project: Project,
  diff: Diff,
): ExplainedChange[] {
  const whyNotBefore = skipReasonsOf(before);
  const whyNotNow = skipReasonsOf(after);
  const reasonFor = (change: ItemChange): ChangeReason => {
    if (change.change === "gained") return whyGained(change.after, whyNotBefore(change.after), project, diff);
    if (change.change === "lost") return whyLost(change.before, whyNotNow(change.before), project, diff);
    return change.change === "edited" ? howEdited(change.before, change.after) : howRescoped(change.after);
  };
  return compareItems(before, after).map((change) => {
    const sides = [change.before, change.after].filter((item) => item !== undefined);
    const { kind, path } = sides[0] as Item;
    const { name } = sides.at(-1) as Item;
    const isLater = sides.every(({ status }) => status === "later");
    const costOf = (item?: Item): number => {
      if (!item) return 0;
      return isLater ? tokensOf(item) : startupTokensOf([item]);
    };
    const tokens = costOf(change.after) - costOf(change.before);
    return { change: change.change, kind, name, path, tokens, isLater, reason: reasonFor(change) };
  });
}

/** A skipped item may stand under the name of its symlink. */
function skipReasonsOf(items: readonly Item[]): (item: Item) => Reason | undefined {
  // One file holds many servers, each with a fate of its own.
  const keyOf = ({ kind, path, name }: Item): string => (kind === "server" ? `${path}\0${name}` : path);
  const skipped = new Map(items.flatMap((item) => (item.status === "skipped" ? [[keyOf(item), item.reason]] : [])));
  return (item) => {
    const { path, via = path, reason } = item;
    return skipped.get(keyOf(item)) ?? (reason?.cause === "imported" ? undefined : skipped.get(via));
  };
}

function whyGained(item: Item, skipReason: Reason | undefined, project: Project, diff: Diff): ChangeReason {
  const { base } = diff;
  const { path, via } = item;
  const { file, span } = importOf(project, item) ?? {};
  if (file && span)
    return { cause: "imported-by", importer: file.path, line: locator(file.content.text)(span.start).line };
  if (!base.snapshot.read(path)) return { cause: "new-file" };
  if (skipReason) return { cause: "was", reason: skipReason };
  const link = linkOnlyIn(project.snapshot, base.snapshot, via);
  if (link) return { cause: "new-link", link };
  return isInEditedFile(item, diff)
    ? { cause: "added-to-file", name: item.name }
    : { cause: "now", reason: item.reason };
}

function whyLost(item: Item, skipReason: Reason | undefined, { snapshot }: Project, diff: Diff): ChangeReason {
  const { path, via } = item;
  if (diff.paths.get(path) === "deleted") {
    const to = diff.renames().get(path)?.to;
    return to ? { cause: "moved", to } : { cause: "deleted" };
  }
  if (via !== undefined && item.reason?.cause === "imported") return { cause: "no-longer-imported", importer: via };
  const link = linkOnlyIn(diff.base.snapshot, snapshot, via);
  if (link) return { cause: "link-gone", link };
  if (skipReason) return { cause: "now", reason: skipReason };
  return isInEditedFile(item, diff) ? { cause: "removed-from-file", name: item.name } : { cause: "not-found" };
}

function isInEditedFile({ kind, path }: Item, { paths }: Diff): boolean {
  return kind !== "instructions" && paths.get(path) === "modified";
}

/** The symlink on the way to `path` that one version has and the other has not. */
function linkOnlyIn(one: Snapshot, other: Snapshot, path: string = ROOT): string | undefined {
  return chainTo(path).find((step) => one.entry(step)?.kind === "symlink" && !other.entry(step));
}

function howEdited(before: Item, after: Item): ChangeReason {
  const { reason, name, description, grant, isRepeated } = after;
  if (reason && IS_LOSS[reason.cause] !== "no") return { cause: "now", reason };
  if (name !== before.name) return { cause: "renamed", name };
  if (description === null && before.description !== null) return { cause: "description-lost" };
  if (isRepeated && !before.isRepeated) return { cause: "sent-twice" };
  return String(grant?.tools) === String(before.grant?.tools)
    ? { cause: "edited" }
    : { cause: "other-tools", tools: grant?.tools ?? "all" };
}

function howRescoped({ status, reason }: Item): ChangeReason {
  return status === "loaded" ? { cause: "now-at-start" } : { cause: "now", reason };
}
