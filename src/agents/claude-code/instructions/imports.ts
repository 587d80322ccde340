// What becomes of each import in the files that Claude Code loads.

import { type Span, withoutPunctuation } from "../../../formats/text.ts";
import { isCredential } from "../../../loading/credentials.ts";
import { isProse } from "../../../loading/names.ts";
import type { Project } from "../../../model/project.ts";
import { cached, oncePer } from "../../../snapshot/memo.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isAwaited } from "../misplaced.ts";
import { type AtSign, documentOf } from "./document.ts";
import { type Guess, guessImport } from "./import-guess.ts";
import { hasTextExtension, importTarget } from "./session.ts";
import type { Loaded, Refusal } from "./stage.ts";
import { surveyOf } from "./survey.ts";

export interface Import {
  readonly file: Loaded;
  readonly sign: AtSign;
  /** The path as Claude Code reads it. */
  readonly written: string;
  readonly target: string;
  readonly span: Span;
  /** Set if it loads nothing when Claude Code starts at the root. */
  readonly refusal?: Refusal;
}

export const importsOf = oncePer((project: Project): Import[] => {
  const { files, refusals } = surveyOf(project);
  const refused = new Map<AtSign | undefined, Refusal[]>();
  for (const refusal of refusals) cached(refused, refusal.sign, () => []).push(refusal);
  return files.flatMap((file) =>
    documentOf(file.content).signs.flatMap((sign) => {
      const tries = sign.paths.map((written): Import => {
        const target = importTarget(project.snapshot, file.path, written);
        const refusal = refused
          .get(sign)
          ?.find(({ seenAs, importer }) => seenAs === target && importer?.path === file.path);
        const end = sign.offset + 1 + written.replaceAll(" ", "\\ ").length;
        return { file, sign, written, target, span: { start: sign.offset, end }, refusal };
      });
      return tries.find(({ refusal }) => !refusal) ?? tries[0] ?? [];
    }),
  );
});

export interface BrokenImport {
  readonly file: Loaded;
  readonly span: Span;
  readonly cause: "slip" | "in-html" | "missing" | "directory" | "extension" | "too-deep";
  /** Where Claude Code looks, if it sees an import at all. */
  readonly target?: string;
  readonly guess?: Guess;
}

/** Imports that load nothing, where an import is surely meant. */
export const brokenImportsOf = oncePer((project: Project): BrokenImport[] => {
  const { snapshot } = project;
  const { files, paths } = surveyOf(project);
  const failed = importsOf(project).flatMap((found) =>
    found.refusal && found.sign.context === "prose" && isProse(found.file)
      ? (diagnose(snapshot, found, found.refusal) ?? [])
      : [],
  );
  const unseen = files.filter(isProse).flatMap((file) =>
    documentOf(file.content).signs.flatMap((sign): BrokenImport[] => {
      const guess = isUnseenImport(file, sign) ? guessImport(snapshot, file, sign) : undefined;
      return guess ? [{ file, span: guess.span, cause: sign.context === "prose" ? "slip" : "in-html", guess }] : [];
    }),
  );
  // If the file arrives by another route, text that merely touches its name is a mention.
  const arrives = (path: string): boolean => paths.has(snapshot.resolve(path).path);
  const isHarmless = ({ cause, target = "", guess }: BrokenImport): boolean =>
    guess
      ? isCredential(guess.meant) || (guess.slip === "touching" && arrives(guess.meant))
      : cause === "too-deep" && arrives(target);
  return [...failed, ...unseen].filter((broken) => !isHarmless(broken));
});

/** An "@" that Claude Code passes over, though it is no part of an address or of a quotation. */
function isUnseenImport({ content: { text } }: Loaded, { offset, context, paths }: AtSign): boolean {
  const [before = "\n", after] = [text[offset - 1], text.slice(offset + 1, offset + 200)];
  if (context === "HTML block") return before === "\n" && /^\S+[^\S\n]*(?:\n|$)/.test(after);
  const isBarred = /[\s:]|[^\0-\x7f]/.test(before) || (/[(|]/.test(before) && /^\.\.?\/|^\S*[^\0-\x7f]/.test(after));
  return context === "prose" && !paths.length && isBarred;
}

function diagnose(snapshot: Snapshot, found: Import, { cause }: Refusal): BrokenImport | undefined {
  const { file, sign } = found;
  const written =
    /^.*?\.md(?=[^\0-\x7f])/.exec(found.written)?.[0] ?? (withoutPunctuation(found.written) || found.written);
  const target = importTarget(snapshot, file.path, written);
  const span = { start: found.span.start, end: found.span.end - (found.written.length - written.length) };
  const isRelative = /^\.\.?\//.test(written);
  if (isCredential(target) || cause === "excluded" || isAwaited(snapshot, target)) return undefined;
  const { kind } = snapshot.resolve(target);
  if (cause === "too-deep") return { file, span, cause, target };
  if (kind === "file" && !hasTextExtension(target)) return { file, span, cause: "extension", target };
  // A symlink that dangles is a fault of its own.
  const isNoFile = kind === "directory" || (cause === "missing" && (kind === "file" || !snapshot.entry(target)));
  if (!isNoFile) return undefined;

  const guess = guessImport(snapshot, file, sign);
  if (kind === "directory" && !guess) return isRelative ? { file, span, cause: kind, target } : undefined;
  const isPlaceholder =
    /[<>{}$]|(?:^|\/)path\/to\//.test(written) || /^[<{]/.test(file.content.text.slice(span.end, span.end + 1));
  const isMeant = guess || ((isRelative || /\.md$/i.test(written)) && !isPlaceholder);
  if (!isMeant || written.startsWith("/")) return undefined;
  if (guess?.slip !== "touching" && snapshot.isIgnored(target)) return undefined;
  return guess ? { file, span: guess.span, cause: "slip", target, guess } : { file, span, cause: "missing", target };
}
