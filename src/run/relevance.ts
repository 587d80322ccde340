// The hook's early exit. It errs on the side of linting, and loads no parser and no model.

import { AGENT_PATH, IMPORT_FREE, POINTERS } from "../agents/names.ts";
import type { Repository } from "../git/repository.ts";
import { GENERATORS, namePattern } from "../loading/names.ts";
import { foldName, isWithin, joinPath, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Commit } from "./commit.ts";
import { settle } from "./settle.ts";

/** Settings, scripts and images. Nothing is imported from one, unless it is imported itself. */
const NOT_PROSE = /\.(?:json|png|jpe?g|gif|svg|[cm]?[jt]s|py|sh)$/;

const CONTEXT_PATH = namePattern([".gitignore", ".gitattributes", "SKILL.md", ...GENERATORS]);
const IMPORT_FREE_PATH = namePattern(IMPORT_FREE);
const POINTER_SETTINGS = {
  path: namePattern(POINTERS.flatMap(({ files }) => files)),
  key: new RegExp(POINTERS.flatMap(({ keys }) => keys).join("|")),
};

const importsNothing = (path: string): boolean => NOT_PROSE.test(path) || IMPORT_FREE_PATH.test(path);

/** With more, linting is quicker than deciding whether to. */
const MAX_PATHS = 2000;
const MAX_MENTIONS = 20_000;
const LONGEST_MENTION = 300;

function stagesAgentFile({ staged }: Commit): boolean {
  return [...staged].some(([path, { isSpecial }]) => isSpecial || AGENT_PATH.test(path) || CONTEXT_PATH.test(path));
}

/** False only if the staged paths can neither bring a finding about nor be involved in one. */
export async function mayMatter(repository: Repository, commit: Commit): Promise<boolean> {
  if (!commit.staged.size) return false;
  if (commit.staged.size > MAX_PATHS || stagesAgentFile(commit)) return true;
  return settle(repository, () => isReferredTo(commit.snapshot, [...commit.staged.keys()]));
}

/** An imported file can have any name. So this follows everything that could be an import or a link. */
function isReferredTo(snapshot: Snapshot, changed: readonly string[]): boolean {
  const changedPaths = new Set(changed);
  const names = [...new Set(changed.map(mentionedAs))];
  const pending = new Set(snapshot.matching(AGENT_PATH));
  const imported = new Set<string>();
  let mentionCount = 0;
  for (const path of pending) {
    if (snapshot.entry(path)?.kind === "symlink") {
      const target = snapshot.resolve(path);
      if (changed.some((other) => isWithin(other, target.path))) return true;
      for (const inside of snapshot.walk(path)) pending.add(inside);
    }
    if (POINTER_SETTINGS.path.test(path) && POINTER_SETTINGS.key.test(snapshot.read(path)?.content.text ?? ""))
      return true;
    const file = imported.has(path) || !importsNothing(path) ? snapshot.read(path) : undefined;
    if (!file) continue;
    if (changedPaths.has(file.path)) return true;
    for (const mention of mentionsIn(file.content.text)) {
      const folded = foldName(mention);
      if (++mentionCount > MAX_MENTIONS || names.some((name) => folded.includes(name))) return true;
      // Amp expands a glob.
      if (/^[^\s`]*\*\S*\.\w/.test(mention)) return true;
      for (const target of targetsOf(snapshot, mention, [parentOf(path), parentOf(file.path)])) {
        // One that was passed over for its name must be read after all.
        if (!imported.has(target) && importsNothing(target)) pending.delete(target);
        imported.add(target);
        pending.add(target);
      }
    }
  }
  return false;
}

/** The part of a name that an import holds however it is misspelt: in any case, escaped, or without ".md". */
function mentionedAs(path: string): string {
  const name = foldName(nameOf(path));
  return name.slice(name.lastIndexOf(" ") + 1).replace(/\.md$/, "");
}

/** The rest of the line after each "@". */
function* mentionsIn(text: string): Generator<string> {
  for (let at = text.indexOf("@"); at >= 0; at = text.indexOf("@", at + 1)) {
    yield text.slice(at + 1, at + LONGEST_MENTION).split("\n", 1)[0] as string;
  }
}

/** Agents disagree on where a path ends, so every place where it might is tried. */
function* targetsOf(snapshot: Snapshot, mention: string, directories: readonly string[]): Generator<string> {
  const word = /^(?:\\ |\S)*/.exec(mention)?.[0].replaceAll("\\ ", " ") ?? "";
  const ends = [...word.matchAll(/(?<=[^./])(?:[^\w/\u0080-\uFFFF-]|_|\/?$)/g)].map(({ index }) => index);
  for (const directory of new Set(directories)) {
    for (const written of ends.map((end) => word.slice(0, end))) {
      const { root } = snapshot.place;
      const path = written.startsWith(`${root}/`) ? written.slice(root.length + 1) : joinPath(directory, written);
      if (snapshot.entry(path) || snapshot.resolve(path).kind === "file") yield path;
    }
  }
}
