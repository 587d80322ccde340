// What becomes of each import in the files that Claude Code loads.

import { indexBy, oncePer } from "../../../collections.ts";
import { type BrokenImport, diagnose, diagnoseUnseen, isHarmless } from "../../../loading/imports/broken.ts";
import { isProse } from "../../../loading/names.ts";
import type { Import, Importer } from "../../../model/imports.ts";
import type { Project } from "../../../model/project.ts";
import { Content } from "../../../snapshot/content.ts";
import { parentOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { Loaded, Refusal } from "./batch.ts";
import { type AtSign, documentOf } from "./document.ts";
import { hasTextExtension, importTarget, SYNTAX } from "./import-syntax.ts";
import { surveyOf } from "./survey.ts";

/** Its outcome is that of a start at the root. */
export interface SignedImport extends Import {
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

/** The imports that Claude Code does not take for any. */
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
