// Matching paths by name. The hook does this before it loads any model.
import { cached } from "../collections.ts";

/** Nearly all that agents read is Markdown, a JSON setting, or has a dot in front. */
const LIKELY = /(?:^|\/)\.|\.(?:md|jsonc?)$/i;

const bare = (name: string): string => name.replace(/^\*\*\/|\/$/g, "");

/** Matches a path that is, or lies below, one of `names`, at any depth. "*" stands for any part of a name. */
export function namePattern(names: readonly string[], flags = ""): RegExp {
  const alternatives = names.map((name) => {
    const literal = bare(name)
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, "[^/]*");
    return name.endsWith("/") ? `${literal}(?:/|$)` : `${literal}$`;
  });
  return new RegExp(`(?:^|/)(?:${alternatives.join("|") || "(?!)"})`, flags);
}

/**
 * Picks those of `paths` that `namePattern` matches. One pass over a large tree serves every
 * question. And a pattern takes longer to compile than to run, so it holds only the names that occur.
 */
export function nameFilter(paths: readonly string[]): (names: readonly string[], flags?: string) => string[] {
  const likely = paths.filter((path) => LIKELY.test(path));
  const text = likely.join("\n").toUpperCase();
  const answers = new Map<string, boolean>();
  const occurs = (name: string): boolean =>
    cached(answers, name, () =>
      bare(name)
        .toUpperCase()
        .split("*")
        .every((part) => text.includes(part)),
    );
  return (names, flags) => {
    const isCovered = names.every((name) => LIKELY.test(name));
    const wanted = isCovered ? names.filter(occurs) : names;
    if (!wanted.length) return [];
    const pattern = namePattern(wanted, flags);
    return (isCovered ? likely : paths).filter((path) => pattern.test(path));
  };
}

/** Whether any of the paths matches one of `names`, in any letter case. */
export function isAnyNamed(paths: Iterable<string>, names: readonly string[]): boolean {
  return nameFilter([...paths])(names, "i").length > 0;
}
