// What becomes of each import in the files that Claude Code loads.

import { indexBy, oncePer } from "../../../collections.ts";
import { corrected, insert } from "../../../edits/fixes.ts";
import { isSurelyCredential } from "../../../loading/credentials.ts";
import {
  type BrokenImport,
  diagnose,
  diagnoseUnseen,
  importLoss,
  isHarmless,
} from "../../../loading/imports/broken.ts";
import { isMachinePath } from "../../../loading/imports/grammar.ts";
import { AGENTS_MD, isProse } from "../../../loading/names.ts";
import type { Import, Importer } from "../../../model/imports.ts";
import type { Unportability } from "../../../model/losses/imports.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { Content } from "../../../snapshot/content.ts";
import { nameOf, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { withoutPunctuation } from "../../../text/text.ts";
import { RULE_FOLDERS } from "../descriptor.ts";
import type { Loaded, Refusal } from "./batch.ts";
import { type AtSign, documentOf } from "./document.ts";
import { hasTextExtension, importTarget, SYNTAX, spellImport } from "./import-syntax.ts";
import { sessionOf } from "./session.ts";
import { surveyOf } from "./survey.ts";

/** An import with its "@" sign. Its outcome is what happens when Claude Code starts at the root. */
interface SignedImport extends Import {
  readonly file: Loaded & Importer;
  readonly sign: AtSign;
}

export function asImporter(file: Loaded): Loaded & Importer {
  return { ...file, base: parentOf(file.path) };
}

export const importsOf = oncePer((project: Project): SignedImport[] => {
  const { files, refusals } = surveyOf(project);
  const refused = indexBy(refusals, ({ sign }) => sign);
  return files.map(asImporter).flatMap((file) =>
    documentOf(file.content).signs.flatMap((sign) => {
      const tries = sign.paths.map((written): SignedImport => {
        const target = importTarget(project.snapshot, file.path, written);
        const refusal = refused
          .get(sign)
          ?.find(({ seenAs, importer }) => seenAs === target && importer?.path === file.path);
        const span = { start: sign.offset, end: sign.offset + 1 + written.replaceAll(" ", "\\ ").length };
        const isSkippedType = !hasTextExtension(target);
        return { file, sign, written, target, span, outcome: outcomeOf(refusal), isSkippedType };
      });
      return tries.find(({ outcome }) => outcome === "loaded") ?? tries[0] ?? [];
    }),
  );
});

const FAILURES = ["missing", "directory", "extension", "too-deep", "outside"] as const;

function outcomeOf(refusal: Refusal | undefined): Import["outcome"] {
  return refusal ? (FAILURES.find((cause) => cause === refusal.cause) ?? "unknown") : "loaded";
}

/** Imports that load nothing, where an import is surely meant. */
export const brokenImportsOf = oncePer((project: Project): BrokenImport[] => {
  const { snapshot } = project;
  const { files, paths } = surveyOf(project);
  const failed = importsOf(project)
    .filter(({ file, sign }) => sign.context === "prose" && isProse(file))
    .map((found) => diagnose(project, SYNTAX, found))
    .filter((verdict) => typeof verdict === "object");
  const unseen = files.filter(isProse).flatMap((file) => unseenImportsIn(snapshot, asImporter(file)));
  const arrives = (path: string): boolean => paths.has(snapshot.resolve(path).path);
  return [...failed, ...unseen]
    .filter((broken) => !isHarmless(SYNTAX, broken, arrives))
    .map((broken) => (isTakenForBold(broken) ? { ...broken, cause: "bold" } : broken));
});

/** Text that is meant as an import, but that Claude Code does not recognise as one. */
export function unseenImportsIn(snapshot: Snapshot, file: Importer): BrokenImport[] {
  const { text } = file.content;
  const passedOver = documentOf(file.content).signs.filter(({ paths }) => !paths.length);
  return [...passedOver, ...wideSignsOf(file.content)].flatMap(({ offset, context }): BrokenImport[] => {
    const isAloneInHtml =
      context === "HTML block" && /^\n.\S+[^\S\n]*(?:\n|$)/.test(text.slice(offset - 1, offset + 200));
    const broken = context === "prose" || isAloneInHtml ? diagnoseUnseen(snapshot, SYNTAX, file, offset) : undefined;
    return broken ? [isAloneInHtml ? { ...broken, cause: "in-html" } : broken] : [];
  });
}

/** Each "＠", in the context that an "@" would have there. */
const wideSignsOf = oncePer(({ text }: Content): AtSign[] => {
  const signs = text.includes("＠") ? documentOf(Content.of(text.replaceAll("＠", "@"))).signs : [];
  return signs.filter(({ offset }) => text[offset] === "＠");
});

function isTakenForBold({ cause, guess }: BrokenImport): boolean {
  return cause === "miswritten" && /\b__\w+__\b/.test(guess?.proper ?? "");
}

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

/** For each import, the start directories at which it is dropped. */
const dropsOf = oncePer(({ snapshot, startDirs }: Project) => {
  const drops = startDirs
    .filter((start) => start !== ROOT)
    .flatMap((start) => {
      const { startup } = sessionOf(snapshot, start, false);
      const dropped = startup.refusals.filter(({ cause, path }) => cause === "beyond-start" && !startup.has(path));
      return dropped.map(({ sign }) => ({ sign, start }));
    });
  return indexBy(drops, ({ sign }) => sign);
});

function byStart(project: Project, { sign, target }: SignedImport): Unportability | undefined {
  const starts = [
    ...new Set(
      dropsOf(project)
        .get(sign)
        ?.map(({ start }) => start),
    ),
  ];
  return starts.length && nameOf(target) !== AGENTS_MD ? { kind: "start", starts } : undefined;
}
