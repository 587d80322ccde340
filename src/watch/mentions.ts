// A file that an agent's file merely names is not read by a lint, yet to delete it makes that text stale.
import { Buffer } from "node:buffer";
import { SCOPE_KEYS } from "../agents/names.built.ts";
import { isProse } from "../loading/names.ts";
import { chainTo, foldName, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Watch } from "./watch.ts";

/** Frontmatter with patterns, which can stand for any file without naming it. */
const HAS_SCOPE = new RegExp(`^[^]{0,64}?---(?:(?!\\n---)[^])*?\\n\\s?["']?(?:${SCOPE_KEYS.join("|")})\\b`);
const MAX_FRONTMATTER_LENGTH = 65_536;
/** With more, linting is quicker than searching for each. */
const MAX_NAMES = 2000;

/** Whether an agent's file may name one of these paths, or a folder that is gone with it. */
export function isAnyMentioned(snapshot: Snapshot, watch: Watch, paths: readonly string[]): boolean {
  const folders = new Set(paths.flatMap((path) => chainTo(parentOf(path))));
  const gone = [...folders].filter((folder) => snapshot.resolve(folder).kind === "missing");
  const names = [...new Set([...paths, ...gone].map(stemOf))];
  if (names.length > MAX_NAMES) return true;
  const files = [...snapshot.matchingNames(watch.agentFiles, "i"), ...watch.read].filter(givesDirections);
  // All are read first, so that git is asked for them at once.
  const texts = files.map((path) => snapshot.read(path)?.content.text ?? "");
  return texts.some((text) => {
    const searched = foldName(`${text}\n${unescaped(text)}`);
    return names.some((name) => searched.includes(name)) || HAS_SCOPE.test(text.slice(0, MAX_FRONTMATTER_LENGTH));
  });
}

/** The part of a name that a mention holds however it is written: in any case, with escaped spaces, or without ".md". */
function stemOf(path: string): string {
  const name = foldName(nameOf(path));
  return name.slice(name.lastIndexOf(" ") + 1).replace(/\.md$/, "");
}

/** Without the backslashes of Markdown and the percent signs of a URL. */
function unescaped(text: string): string {
  const decode = (escapes: string): string => Buffer.from(escapes.replaceAll("%", ""), "hex").toString();
  return text.replaceAll("\\", "").replace(/(?:%[\da-f]{2})+/gi, decode);
}

/** Some agents keep commands and subagents in TOML. */
function givesDirections(path: string): boolean {
  return isProse({ path }) || path.endsWith(".toml");
}
