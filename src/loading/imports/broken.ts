// Tells an import that fails from a word that merely starts with "@". A failed import is an error, so in doubt it is a word.

import { edit, proved } from "../../edits/fixes.ts";
import type { Import, Importer } from "../../model/imports.ts";
import type { Guess, ImportFailure } from "../../model/losses/imports.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { foldName } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { type Span, withoutPunctuation } from "../../text/text.ts";
import { isLeftToEachClone } from "../audience.ts";
import { isCredential, isSurelyCredential } from "../credentials.ts";
import { type Syntax, targetOf } from "./grammar.ts";
import { guessImport, type Rewrite } from "./guess.ts";
import { movedFile } from "./moved.ts";

export interface BrokenImport extends ImportFailure {
  readonly file: TextFile;
  readonly span: Span;
  readonly guess?: Guess & Rewrite;
  readonly move?: ImportFailure["move"] & Rewrite;
}

/** Examples and templates: `@path/to/file.md`, `@<name>.md`, `@docs/.../a.md`. */
const PLACEHOLDER = /[<>{}$]|\.\.\.\/|(?:^|\/)path\/to\//;
const UP_TO_MD = /^.*?\.md(?![\w/-]|\.\w|:\d)/i;

/** "word" if it is not surely an import; undefined if it works, may work on another machine, or is lost for another cause. */
export function diagnose(project: Project, syntax: Syntax, found: Import): BrokenImport | "word" | undefined {
  const { snapshot } = project;
  const { file, outcome } = found;
  if (outcome === "loaded" || outcome === "outside" || outcome === "unknown") return undefined;
  const written = UP_TO_MD.exec(found.written)?.[0] ?? (withoutPunctuation(found.written) || found.written);
  const target = targetOf(snapshot, file.base, written);
  const span = { start: found.span.start, end: found.span.end - (found.written.length - written.length) };
  const failure = { file, span, written, target, maxHops: syntax.maxHops };
  const { kind } = snapshot.resolve(target);
  if (isSurelyCredential(target)) return undefined;
  if (outcome === "too-deep") return { ...failure, cause: outcome };
  if (kind === "file" && syntax.skips?.(target)) return { ...failure, cause: "extension" };
  // A symlink that dangles is reported by itself.
  if (kind !== "directory" && kind !== "file" && snapshot.entry(target)) return undefined;

  const guess = guessImport(snapshot, syntax, { file, offset: span.start, written: found.written });
  const isRelative = /^\.\.?\//.test(written);
  if (!guess && kind === "directory") return isRelative ? { ...failure, cause: kind } : "word";
  const isPlaceholder = PLACEHOLDER.test(written) || /[<{]/.test(file.content.text[span.end] ?? "");
  // `@db/schema.sql` could be a package's name, but not if it brought a file until this change.
  const looksLikeFile = isRelative || /\.md$/i.test(written) || project.diff?.paths.get(target) === "deleted";
  const isMeant = guess || (looksLikeFile && !isPlaceholder && kind !== "file");
  const isMadeLocally =
    kind !== "file" && (isMeant || /\.\w+$/.test(target)) && isLeftToEachClone(snapshot, target, project);
  if (isMadeLocally || written.startsWith("/")) return undefined;
  if (!isMeant) return "word";
  if (snapshot.absence(target) === "untracked") return { ...failure, cause: "untracked" };
  if (!guess && written.includes("*")) return { ...failure, cause: "wildcard" };
  const move = kind === "file" ? undefined : movedFile(project, syntax, { ...found, ...failure });
  if (!guess) return { ...failure, cause: "missing", move };
  return {
    ...miswritten(syntax, file, inLightOfCommit(snapshot, guess, target)),
    target,
    move: move?.isProven ? move : undefined,
  };
}

/** An "@" in prose that the agent passes over, though it stands before the path of a file. */
export function diagnoseUnseen(
  snapshot: Snapshot,
  syntax: Syntax,
  file: Importer,
  offset: number,
): BrokenImport | undefined {
  const { text } = file.content;
  const before = text[offset - 1] ?? "\n";
  const after = text.slice(offset + 1, offset + 200);
  // Anything else is an address or a quotation.
  const isBarred = /[\s:]|[^\0-\x7f]/.test(before) || (/[(|]/.test(before) && /^\.\.?\/|^\S*[^\0-\x7f]/.test(after));
  const guess = isBarred ? guessImport(snapshot, syntax, { file, offset }) : undefined;
  return guess && miswritten(syntax, file, guess);
}

function miswritten(
  { maxHops }: Syntax,
  file: Importer,
  { span, ...guess }: Guess & Rewrite & { span: Span },
): BrokenImport {
  return {
    file,
    span,
    written: file.content.text.slice(span.start + 1, span.end),
    cause: "miswritten",
    maxHops,
    guess,
  };
}

/** If the file that an import names goes with this commit, one in another folder may not be what is meant. */
function inLightOfCommit<Found extends Guess>(snapshot: Snapshot, guess: Found, target: string): Found {
  const isReplaced = snapshot.absence(target) === "deleted" && foldName(target) !== foldName(guess.meant);
  return isReplaced ? { ...guess, proof: undefined } : guess;
}

/** Whether a broken import loses nothing. `arrives` tells whether the agent gets a file by some other route. */
export function isHarmless(syntax: Syntax, broken: BrokenImport, arrives: (path: string) => boolean): boolean {
  const { cause, target, guess } = broken;
  if ([target, guess?.meant].some((path) => path !== undefined && isCredential(path))) return true;
  if (!guess) return cause === "too-deep" && target !== undefined && arrives(target);
  // Text that merely touches the file's name is then a mention. And to mend a path may send the file twice.
  const isMention = guess.mistake === "touching" || guess.mistake === "wide-character";
  return (isMention || syntax.repeats !== "never") && arrives(guess.meant);
}

export function importLoss({ file: { path }, span, guess, move, ...data }: BrokenImport): FoundLoss<"broken-import"> {
  const rewrite = move ?? (data.cause === "miswritten" ? guess : undefined);
  return {
    at: { path, span },
    data: { ...data, guess: guess && withoutRewrite(guess), move: move && withoutRewrite(move) },
    fix: rewrite?.edit && proved(rewrite.proof, edit(path, rewrite.edit)),
  };
}

function withoutRewrite<Found extends Rewrite>({ edit, proof, ...rest }: Found): Omit<Found, keyof Rewrite> {
  return rest;
}
