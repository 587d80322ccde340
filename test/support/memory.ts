import { bytesOf } from "../../conformance/case.ts";
import { Content, MAX_FILE_BYTES } from "../../src/snapshot/content.ts";
import { Snapshot } from "../../src/snapshot/snapshot.ts";

/**
 * A snapshot of files written inline, in the form of the recorded cases. All are tracked, but for those named in
 * `untracked`. A path that starts with "../" stands above the repository. `{ executable: text }` is a script.
 */
export function snapshotOf(files, { untracked = [], isGit = true, root = "/repo", excludes = "" } = {}) {
  const nodes = new Map();
  for (const [path, spec] of Object.entries(files)) {
    const isLink = spec.symlink !== undefined;
    const bytes = isLink ? Buffer.from(spec.symlink) : bytesOf(spec.executable ?? spec);
    const content = bytes.length > MAX_FILE_BYTES ? Content.oversized(bytes.length) : new Content(bytes);
    const facts = { tracked: !untracked.includes(path), executable: spec.executable !== undefined };
    nodes.set(path, { kind: isLink ? "symlink" : "file", ...facts, content });
  }
  return new Snapshot({
    root,
    isGit,
    version: 0,
    paths: [...nodes.keys()].filter((path) => !path.startsWith("../")),
    entry: (path) => nodes.get(path),
    content: (path) => nodes.get(path)?.content,
    filesAbove: (names) => names.map((name) => `../${name}`).filter((path) => nodes.has(path)),
    excludes: () => excludes,
    barrier: (_path, action) => (action === "unstage" ? "needs-restage" : undefined),
  });
}
