// A repository that is written inline, and is never on a disk.
import { Buffer } from "node:buffer";
import type { Revision } from "../engine/plan.ts";
import type { Example } from "../engine/rule.ts";
import type { Diff, Rename } from "../model/project.ts";
import { Content, MAX_FILE_BYTES } from "../snapshot/content.ts";
import { type Node, Snapshot } from "../snapshot/snapshot.ts";

export interface GitState {
  /** All other files are tracked. */
  readonly untracked?: readonly string[];
  readonly isGit?: boolean;
  readonly root?: string;
  /** The user's own ignore patterns. */
  readonly excludes?: string;
}

/** @internal A path that starts with "../" stands above the repository. */
export function snapshotOf(files: Example, circumstances: GitState = {}): Snapshot {
  const { untracked = [], isGit = true, root = "/repo", excludes = "" } = circumstances;
  const nodes = new Map(Object.entries(files).map(([path, file]) => [path, nodeOf(file, !untracked.includes(path))]));
  return new Snapshot({
    root,
    isGit,
    version: 0,
    paths: [...nodes.keys()].filter((path) => !path.startsWith("../")),
    entry: (path) => nodes.get(path),
    content: (path) => nodes.get(path)?.content,
    filesAbove: (names) => names.map((name) => `../${name}`).filter((path) => nodes.has(path)),
    excludes: () => excludes,
    writeBlocker: (_path, action) => (action === "unstage" ? "needs-restage" : undefined),
  });
}

function nodeOf(file: Example[string], tracked: boolean): Node {
  if (typeof file === "string")
    return { kind: "file", tracked, executable: false, content: contentOf(Buffer.from(file)) };
  if ("symlink" in file) return { kind: "symlink", tracked, content: Content.of(file.symlink) };
  if ("executable" in file) return { kind: "file", tracked, executable: true, content: Content.of(file.executable) };
  return { kind: "file", tracked, executable: false, content: contentOf(Buffer.from(file.base64, "base64")) };
}

function contentOf(bytes: Buffer): Content {
  return bytes.length > MAX_FILE_BYTES ? Content.oversized(bytes.length) : new Content(bytes);
}

/** By the old path: the new one, and how much of the content is the same, in per cent. */
export type Renames = Readonly<Record<string, string | readonly [to: string, similarity: number]>>;

/** @internal The change from `base` to `files`. */
export function revisionOf(
  base: Example,
  files: Example,
  circumstances: GitState & { readonly renames?: Renames } = {},
): Revision {
  const isSame = (old: string, now: string): boolean => JSON.stringify(base[old]) === JSON.stringify(files[now]);
  const changed = Object.keys({ ...base, ...files }).filter((path) => !isSame(path, path));
  const paths: Diff["paths"] = new Map(
    changed.map((path) => {
      if (!(path in base)) return [path, "added"];
      return [path, path in files ? "modified" : "deleted"];
    }),
  );
  const exact = changed.flatMap((from): [string, string][] => {
    const to = changed.find((path) => paths.get(path) === "added" && isSame(from, path));
    return to !== undefined && paths.get(from) === "deleted" ? [[from, to]] : [];
  });
  const renames = (circumstances.renames ? Object.entries(circumstances.renames) : exact).map(
    ([from, rename]): [string, Rename] => {
      const [to, similarity] = typeof rename === "string" ? [rename, 100] : rename;
      return [from, { to, similarity }];
    },
  );
  const snapshot = snapshotOf(base, circumstances);
  return { paths, isSinceRef: true, base: () => snapshot, renames: () => new Map(renames) };
}
