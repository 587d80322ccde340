// Files that say that they are subagents, in a place where their agent does not look.
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { readFrontmatter } from "../frontmatter.ts";
import type { Misplaced } from "../misplaced.ts";

export interface Layout {
  /** The agent's folders of subagents, such as `.claude/agents`. */
  readonly own: readonly [string, ...string[]];
  readonly extension: ".md" | ".toml";
  /** It looks neither into subfolders nor through a symlink to a file. */
  readonly isShallow?: boolean;
}

export function misplacedSubagents(snapshot: Snapshot, layout: Layout, homes: readonly string[]): Misplaced[] {
  const [folder] = layout.own;
  return homes.flatMap((home) => {
    const parent = childOf(home, parentOf(folder));
    return snapshot
      .namesIn(parent)
      .filter((name) => /^(?:sub-?)?agents?$/i.test(name))
      .flatMap((name) => snapshot.walk(childOf(parent, name)))
      .flatMap((path) => misplacedAt(snapshot, layout, parent, path) ?? []);
  });
}

function misplacedAt(snapshot: Snapshot, layout: Layout, parent: string, path: string): Misplaced | undefined {
  const { own, extension, isShallow } = layout;
  const [found = "", ...steps] = path.slice(parent.length + 1).split("/");
  const name = nameOf(own[0]);
  const top = childOf(parent, name);
  const isSubagent = (): boolean => {
    const text = /^[^_].*\.(?:md|toml)$/.test(nameOf(path)) ? snapshot.read(path)?.content.text : undefined;
    if (text === undefined) return false;
    return path.endsWith(".md")
      ? "description" in readFrontmatter(text).values
      : /^developer_instructions *=/m.test(text);
  };
  if (!path.endsWith(extension)) {
    // It may be the source of the file beside it.
    const isAlone = found === name && !snapshot.entry(path.replace(/\.\w+$/, extension));
    return isAlone && isSubagent() ? { path, mistake: { kind: "extension", folder: own[0], extension } } : undefined;
  }
  if (!own.some((known) => nameOf(known) === found)) {
    const proper = [top, ...steps].join("/");
    return isSubagent() ? { path, mistake: { kind: "folder-name", found, name }, proper } : undefined;
  }
  if (!isShallow || !isSubagent()) return undefined;
  if (steps.length > 1)
    return { path, mistake: { kind: "subfolder", folder: own[0] }, proper: childOf(top, nameOf(path)) };
  return isLink(snapshot, path) ? { path, mistake: { kind: "link" } } : undefined;
}

export function isLink(snapshot: Snapshot, path: string): boolean {
  return snapshot.entry(childOf(snapshot.resolve(parentOf(path)).path, nameOf(path)))?.kind === "symlink";
}
