export function without(items: string[], unwanted: string[]): string[] {
  return items.filter((item) => !unwanted.includes(item));
}

/** An empty list or record becomes undefined, which leaves its key out of a recording. */
export function ifAny<Collection extends object>(collection: Collection): Collection | undefined {
  return Object.keys(collection).length > 0 ? collection : undefined;
}

export function recordOf<const Value>(
  keys: string[],
  toValue: (key: string, index: number) => Value,
): Record<string, Value> {
  return Object.fromEntries(keys.map((key, index) => [key, toValue(key, index)]));
}
