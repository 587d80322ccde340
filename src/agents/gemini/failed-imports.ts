// Sorts what Gemini fails to import into imports that are broken and words that were never meant as imports.
import { lineEndOf, startOf } from "../../formats/text.ts";
import { type BrokenImport, diagnose } from "../../loading/broken-imports.ts";
import { type Import, ImportWalker, pathOf } from "../../loading/imports.ts";
import { isProse } from "../../loading/names.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { edit, insert, safe } from "../../repairs/fixes.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { discover } from "./discovery.ts";
import { FLAT, TREE } from "./grammar.ts";
import { settingsAt } from "./settings.ts";

/** `@/components` is a bundler's alias. To Gemini it is a path outside the project. */
const ALIAS = /^\/(?!(?:home|Users|mnt|opt|srv|var|tmp|root|workspaces?)\/)/;

export const failedImports = oncePer((project: Project): { broken: BrokenImport[]; words: Import[] } => {
  const { snapshot } = project;
  const [broken, words]: [BrokenImport[], Import[]] = [[], []];
  const walkers = { tree: new ImportWalker(snapshot, TREE), flat: new ImportWalker(snapshot, FLAT) };
  for (const start of inspectedStarts(project)) {
    const { isFlat } = settingsAt(snapshot, start);
    const { atStart, later } = discover(snapshot, { start });
    for (const root of [...atStart, ...later].filter((path) => !project.isPayload(path))) {
      const imports = walkers[isFlat ? "flat" : "tree"].from(root);
      const files = [root, ...imports.filter(({ outcome }) => outcome === "file").map(({ path }) => path)];
      for (const path of new Set(files)) broken.push(...behindBom(snapshot, path));
      for (const found of imports.filter(({ importer }) => isProse(importer))) {
        const isAlias = found.outcome === "unknown" && found.path === "" && ALIAS.test(found.mention.target);
        const verdict = isAlias ? "word" : diagnose(snapshot, found);
        if (typeof verdict === "object") broken.push(verdict);
        if (verdict === "word" && !isFlat && found.outcome !== "too-deep") words.push(found);
      }
    }
  }
  return { broken, words };
});

/** A BOM is no white space to Gemini, so an import right after one is plain text. */
function behindBom(snapshot: Snapshot, opened: string): BrokenImport[] {
  const importer = snapshot.read(opened);
  const text = importer?.content.text ?? "";
  const target = startOf(text) ? /^.@([./A-Za-z][^ \t\r\n]*)/.exec(text)?.[1] : undefined;
  const base = parentOf(opened);
  const path = target === undefined ? undefined : pathOf(snapshot, base, target);
  if (
    !importer ||
    !isProse(importer) ||
    target === undefined ||
    path === undefined ||
    snapshot.resolve(path).kind !== "file"
  )
    return [];
  return [
    {
      importer,
      base,
      path,
      mention: { start: 1, end: 2 + target.length, target },
      outcome: "missing",
      meant: snapshot.resolve(path).path,
      why: "it stands right after a byte order mark",
      help: "Put a line above it, or save the file without the mark.",
      fix: safe("put a blank line above the import", edit(importer.path, insert(1, lineEndOf(text)))),
    },
  ];
}
