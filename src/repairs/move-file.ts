import type { Project } from "../model/project.ts";
import type { Change, Edit } from "../snapshot/change.ts";
import { joinPath, parentOf, relativePath } from "../snapshot/paths.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import { edit, replace } from "./fixes.ts";

const LINK_TARGET = /(?<=\]\(|^\[[^\]\n]{1,200}\]: )[^\s()<#]+/gm;

/** Moves an instruction file to its own folder's parent, or within its folder. Its imports and links go on working. */
export function moveFile(project: Project, file: TextFile, to: string): Change[] {
  const rename = { kind: "rename", path: file.path, to } as const;
  const folder = relativePath(parentOf(to), parentOf(file.path));
  const edits = folder ? relativeStarts(project, file).map((start) => rebase(file.content.text, start, folder)) : [];
  return edits.length ? [edit(file.path, ...edits), rename] : [rename];
}

/** Where each path starts that is read from the file's own folder. Of an `@word` that names nothing, we cannot tell. */
function relativeStarts(project: Project, { path, content: { text } }: TextFile): number[] {
  const imports = project.knownAgents
    .flatMap(({ loader }) => loader.imports?.(project) ?? [])
    .filter(({ file }) => file.path === path)
    .map(({ span, written, target }) => ({ start: span.start + 1, written, target }));
  const links = [...text.matchAll(LINK_TARGET)].map(({ 0: written, index: start }) => ({
    start,
    written,
    target: joinPath(parentOf(path), written.replaceAll("%20", " ")),
  }));
  const isRelative = ({ written, target }: { written: string; target: string }): boolean =>
    /^\.\.?\//.test(written) || (!/^[/~]/.test(written) && project.snapshot.resolve(target).kind !== "missing");
  return [...new Set([...imports, ...links].filter(isRelative).map(({ start }) => start))];
}

function rebase(text: string, start: number, folder: string): Edit {
  const prefix = /^(?:\.\/)?(?:\.\.\/)?/.exec(text.slice(start, start + 5))?.[0] ?? "";
  const end = start + prefix.length;
  // Not every agent takes any character for the start of an import.
  const lead = /[A-Za-z.]/.test(text[end] ?? "") ? "" : "./";
  return replace({ start, end }, prefix.endsWith("../") ? lead : `${folder}/`);
}
