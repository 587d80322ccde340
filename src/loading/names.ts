// Matching paths by name. The hook does this before it loads any model, so nothing is imported here.

export const AGENTS_MD = "AGENTS.md";

/** Tools that write the agents' root files from sources of their own. */
export const GENERATORS: readonly string[] = [".ruler/", ".rulesync/", "rulesync.jsonc"];

/** Matches a path that is, or lies below, one of `names`, at any depth. "*" stands for any part of a name. */
export function namePattern(names: readonly string[], flags = ""): RegExp {
  const alternatives = names.map((name) => {
    const literal = name
      .replace(/\/$/, "")
      .replace(/^\*\*\//, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, "[^/]*");
    return name.endsWith("/") ? `${literal}(?:/|$)` : `${literal}$`;
  });
  return new RegExp(`(?:^|/)(?:${alternatives.join("|") || "(?!)"})`, flags);
}

/** Whether a file is text for an agent, rather than code or data that happens to be imported. No fix touches those. */
export function isProse({ path }: { readonly path: string }): boolean {
  return /\.(?:md|mdc|markdown|txt)$|(?:^|\/)\.\w*rules$/i.test(path);
}
