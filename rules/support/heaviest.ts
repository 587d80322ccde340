// Which part of an agent's start-up to cut first. Many small things may outweigh the largest file.

import { indexBy } from "../../src/collections.ts";
import { groupBy, type Item, parentOf } from "../../src/kit.ts";

export interface ItemTokens {
  readonly item: Item;
  readonly tokens: number;
}

export interface Heaviest<Part> {
  /** A "list" is the descriptions of all skills, all commands or all subagents. */
  readonly shape: "file" | "with-imports" | "folder" | "list";
  /** The file, or the heaviest of the folder or the list. */
  readonly part: Part;
  readonly count: number;
  readonly tokens: number;
}

/**
 * Starts from the heaviest group, and narrows to any piece with at least half its tokens. `parts` are in load order, and not
 * empty.
 */
export function heaviestOf<Part extends ItemTokens>(parts: readonly Part[]): Heaviest<Part> {
  const earlier = new Map<string, Part>();
  const importsBy = indexBy(parts, (part) => {
    const { kind, path, via = "" } = part.item;
    const importer = kind === "instructions" ? earlier.get(via) : undefined;
    earlier.set(path, part);
    return importer;
  });
  const fileOf = (part: Part): Whole<Part> => {
    const pieces = (importsBy.get(part) ?? []).map(fileOf);
    const own = { shape: "file", part, count: 1, tokens: part.tokens, pieces: [] } as const;
    return pieces.length ? wholeOf("with-imports", part, [own, ...pieces]) : own;
  };
  const wholes = groupBy((importsBy.get(undefined) ?? []).map(fileOf), ({ part }) => groupOf(part.item)).map((files) =>
    wholeOf(files[0].part.item.kind === "instructions" ? "folder" : "list", largestOf(files).part, files),
  );
  let whole = largestOf(wholes);
  while (whole.pieces.some(({ tokens }) => tokens * 2 >= whole.tokens)) whole = largestOf(whole.pieces);
  return whole;
}

interface Whole<Part> extends Heaviest<Part> {
  readonly pieces: readonly Whole<Part>[];
}

function wholeOf<Part>(shape: Whole<Part>["shape"], part: Part, pieces: readonly Whole<Part>[]): Whole<Part> {
  return { shape, part, pieces, count: pieces.length, tokens: pieces.reduce((sum, { tokens }) => sum + tokens, 0) };
}

function largestOf<Part>(wholes: readonly Whole<Part>[]): Whole<Part> {
  return wholes.reduce((largest, whole) => (whole.tokens > largest.tokens ? whole : largest));
}

function groupOf({ kind, path }: Item): string {
  return kind === "instructions" ? `${folderOf(path) ?? path}/` : kind;
}

/** The folder of rules in which a file stands, at whatever depth, such as .claude/rules. */
export function folderOf(path: string): string | undefined {
  return /^(?:[^/]+\/)*?\.[^/]+\/[^/]+/.exec(parentOf(path))?.[0];
}
