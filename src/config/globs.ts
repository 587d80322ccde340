import { cached } from "../snapshot/memo.ts";
import { chainTo } from "../snapshot/paths.ts";
import { globMatcher } from "../text/glob.ts";

/** Globs from the root. One that matches a folder matches all that is in it, and a later `!glob` takes paths back. */
export function globTest(globs: readonly string[]): (path: string) => boolean {
  if (!globs.length) return () => false;
  const tests = globs.map((glob) => ({
    includes: !glob.startsWith("!"),
    matches: globMatcher(glob.replace(/^!?(?:\.?\/)?|\/$/g, "").replace(/^\.?$/, "**")),
  }));
  const answers = new Map<string, boolean>();
  return (path) =>
    cached(answers, path, () => {
      const chain = chainTo(path).slice(1);
      return tests.findLast(({ matches }) => chain.some((step) => matches?.(step)))?.includes ?? false;
    });
}
