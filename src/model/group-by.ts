import { cached } from "../snapshot/memo.ts";

/** The items that share a key, in the order in which each key first comes. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  return [...indexBy(items, keyOf).values()] as [Item, ...Item[]][];
}

/** The same groups, by their key. */
export function indexBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return groups;
}
