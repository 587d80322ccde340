import { corrected, insert } from "../../../edits/fixes.ts";
import { isSurelyCredential } from "../../../loading/credentials.ts";
import { importLoss } from "../../../loading/imports/broken.ts";
import { isMachinePath } from "../../../loading/imports/grammar.ts";
import { AGENTS_MD, isProse } from "../../../loading/names.ts";
import type { Unportability } from "../../../model/losses/imports.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { nameOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import { withoutPunctuation } from "../../../text/text.ts";
import { RULE_FOLDERS } from "../descriptor.ts";
import { spellImport } from "./import-syntax.ts";
import { brokenImportsOf, importsOf, type SignedImport } from "./imports.ts";
import { sessionOf } from "./session.ts";
import { surveyOf } from "./survey.ts";

/** The first version that forgives punctuation after a path. */
const FORGIVING_VERSION = "2.1.339";

export function importLosses(project: Project): FoundLoss<"broken-import">[] {
  // A rule arrives by itself, so nothing is lost. An import that worked would only take its scope away.
  const isRule = (path: string | undefined): boolean =>
    path !== undefined &&
    RULE_FOLDERS.some((folder) => `/${path}`.includes(`/${folder}/`)) &&
    surveyOf(project).paths.has(path);
  return brokenImportsOf(project)
    .filter((broken) => !(broken.cause === "miswritten" && isRule(broken.guess?.meant)))
    .map(importLoss);
}

export function* unportableImports(project: Project): Generator<FoundLoss<"unportable-import">> {
  for (const found of importsOf(project)) {
    const { file, sign, span, written, target } = found;
    if (file.origin === "local" || !isProse(file) || sign.context !== "prose" || isSurelyCredential(target)) continue;
    const why =
      found.outcome === "loaded" ? (byPath(found) ?? byPunctuation(found) ?? byStart(project, found)) : byPlace(found);
    const space = why?.kind === "punctuation" ? insert(span.end - why.mark.length, " ") : undefined;
    if (why)
      yield { at: { path: file.path, span }, data: { written, target, ...why }, fix: corrected(file.path, space) };
  }
}

function byPlace({ written, outcome }: SignedImport): Unportability | undefined {
  const isMachineFile = isMachinePath(written) && /\.\w+$/.test(withoutPunctuation(written));
  return outcome === "outside" && (isMachineFile || !/^~?\//.test(written)) ? { kind: "outside" } : undefined;
}

function byPath({ file, written, target }: SignedImport): Unportability | undefined {
  return written.startsWith("/")
    ? { kind: "absolute", proper: spellImport(relativePath(file.base, target)) }
    : undefined;
}

function byPunctuation({ written, target }: SignedImport): Unportability | undefined {
  const mark = written.slice(withoutPunctuation(written).length);
  return mark && !target.endsWith(mark) ? { kind: "punctuation", mark, fixedIn: FORGIVING_VERSION } : undefined;
}

function byStart({ snapshot, startDirs }: Project, { sign, target }: SignedImport): Unportability | undefined {
  const isDroppedAt = (start: string): boolean => {
    const { startup } = sessionOf(snapshot, start, false);
    return startup.refusals.some(
      (refusal) => refusal.sign === sign && refusal.cause === "beyond-start" && !startup.has(refusal.path),
    );
  };
  const starts = startDirs.filter((start) => start !== ROOT && isDroppedAt(start));
  return starts.length && nameOf(target) !== AGENTS_MD ? { kind: "start", starts } : undefined;
}
