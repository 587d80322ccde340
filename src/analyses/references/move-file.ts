import { edit, replace } from "../../edits/fixes.ts";
import type { Project } from "../../model/project.ts";
import type { Change, Edit } from "../../snapshot/change.ts";
import { parentOf, relativePath } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { DOTTED, rewrite, targetOf } from "./paths.ts";
import { referencesIn } from "./references.ts";

/** Moves an instruction file to its own folder's parent, or within its folder. Its imports and paths go on working. */
export function moveFile(project: Project, file: TextFile, to: string): Change[] {
  const rename = { kind: "rename", path: file.path, to } as const;
  const folder = relativePath(parentOf(to), parentOf(file.path));
  if (!folder) return [rename];
  const imports = importStarts(project, file).map((start) => rebase(file.content.text, start, folder));
  // Some agents import from code too.
  const paths = pathEdits(project, file, parentOf(to)).filter(
    ({ start }) => !imports.some((other) => other.start === start),
  );
  return imports.length + paths.length ? [edit(file.path, ...imports, ...paths), rename] : [rename];
}

/** The offsets of the file's relative imports. An `@word` that names no file may not be an import, so it is left out. */
function importStarts(project: Project, { path }: TextFile): number[] {
  const isRelative = ({ written, target }: { written: string; target: string }): boolean =>
    DOTTED.test(written) || (!/^[/~]/.test(written) && project.snapshot.resolve(target).kind !== "missing");
  const imports = project.knownAgents.flatMap(({ loader }) => loader.imports?.(project) ?? []);
  const own = imports.filter((each) => each.file.path === path && isRelative(each));
  return [...new Set(own.map(({ span }) => span.start + 1))];
}

/** A path in code is mostly meant from the root, unless it starts with a dot. */
function pathEdits({ snapshot }: Project, { path, content }: TextFile, folder: string): Edit[] {
  return referencesIn(content).flatMap((reference) => {
    if (reference.kind === "command" || reference.written.startsWith("/")) return [];
    const target = targetOf(reference, parentOf(path));
    const isDotted = DOTTED.test(reference.written);
    const isThere = snapshot.resolve(target).kind !== "missing";
    const isRelative = reference.kind === "link" ? isDotted || isThere : isDotted && isThere && !reference.directory;
    const text = isRelative ? rewrite(reference, folder, target) : undefined;
    return text === undefined ? [] : replace(reference.span, text);
  });
}

function rebase(text: string, start: number, folder: string): Edit {
  const prefix = /^(?:\.\/)?(?:\.\.\/)?/.exec(text.slice(start, start + 5))?.[0] ?? "";
  const end = start + prefix.length;
  // Some agents see an import only if it starts with a letter or a dot.
  const lead = /[A-Za-z.]/.test(text[end] ?? "") ? "" : "./";
  return replace({ start, end }, prefix.endsWith("../") ? lead : `${folder}/`);
}
