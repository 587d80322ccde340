import { cached } from "../snapshot/memo.ts";

/** The items that share a key, in the order in which each key first comes. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return [...groups.values()] as [Item, ...Item[]][];
}
