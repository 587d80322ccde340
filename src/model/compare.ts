// Compares what an agent loads before and after a change. Both the checks on fixes and `loads --since` use this.
import { indexBy } from "../collections.ts";
import type { Item } from "./item.ts";

export type ItemChange =
  | { readonly change: "gained"; readonly before?: undefined; readonly after: Item }
  | { readonly change: "lost"; readonly before: Item; readonly after?: undefined }
  | { readonly change: "edited" | "rescoped"; readonly before: Item; readonly after: Item };

/** Items are paired by kind and path, and by name where one file gives several. Skipped ones count as absent. */
export function compareItems(before: readonly Item[], after: readonly Item[]): ItemChange[] {
  const earlier = byFile(before);
  const later = byFile(after);
  return [...new Set([...later.keys(), ...earlier.keys()])].flatMap((key) =>
    changesIn(earlier.get(key) ?? [], later.get(key) ?? []),
  );
}

function byFile(items: readonly Item[]): Map<string, Item[]> {
  const arriving = items.filter(({ status }) => status !== "skipped");
  return indexBy(arriving, ({ kind, path }) => `${kind}\0${path}`);
}

function changesIn(before: readonly Item[], after: readonly Item[]): ItemChange[] {
  const unpaired = [...before];
  const isOneToOne = before.length === 1 && after.length === 1;
  const changes = after.flatMap((item): ItemChange[] => {
    const at = isOneToOne ? 0 : unpaired.findIndex(({ name }) => name === item.name);
    const [old] = at < 0 ? [] : unpaired.splice(at, 1);
    if (!old) return [{ change: "gained", after: item }];
    if (scopeOf(old) !== scopeOf(item)) return [{ change: "rescoped", before: old, after: item }];
    return isSentAlike(old, item) ? [] : [{ change: "edited", before: old, after: item }];
  });
  return [...changes, ...unpaired.map((item) => ({ change: "lost", before: item }) as const)];
}

function scopeOf({ status, scope = [] }: Item): string {
  return [status, ...scope].join("\0");
}

function isSentAlike(a: Item, b: Item): boolean {
  const termsOf = ({ name, keptBytes, isRepeated = false, grant }: Item): string =>
    JSON.stringify([name, keptBytes, isRepeated, grant?.starts, grant?.tools]);
  return termsOf(a) === termsOf(b) && a.text === b.text;
}
