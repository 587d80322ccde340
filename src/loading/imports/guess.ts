// Which file an import that loads nothing was meant to name, and how to write it so that it does.

import type { Importer } from "../../model/imports.ts";
import type { Guess, ImportMistake } from "../../model/losses/imports.ts";
import type { Proof } from "../../model/report.ts";
import type { Edit } from "../../snapshot/change.ts";
import { isWithin, joinPath, leavesRepository, parentOf, ROOT, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { lineAt, lineEndOf, type Span, startOf, withoutPunctuation } from "../../text/text.ts";
import { findInAnyCase } from "../walk.ts";
import type { Syntax } from "./grammar.ts";

/** How to rewrite an import. */
export interface Rewrite {
  /** Undefined if more than one file may be meant, or if no small edit is enough. */
  readonly edit?: Edit;
  /** Undefined if the file that the import names may simply be gone, and the one that was found be another. */
  readonly proof?: Proof;
}

/** An "@" that brings no file. */
interface FailedImport {
  readonly file: Importer;
  readonly offset: number;
  /** The path as the agent reads it. Undefined if it sees no import there. */
  readonly written?: string;
}

interface Candidate {
  readonly meant: string;
  readonly mistake?: ImportMistake;
}

const MAX_IMPORT_LENGTH = 200;
const MAX_PATHS_TRIED = 6;

/** What an input method, or a word processor, puts in place of ASCII. */
const WIDE_SPACE = /[\u00A0\u3000]/;
const WIDE = /[\u00A0\u3000\uFF01-\uFF5E]/g;

/** The span is from the "@" to the end of the path. */
export function guessImport(
  snapshot: Snapshot,
  syntax: Syntax,
  attempt: FailedImport,
): (Guess & Rewrite & { span: Span }) | undefined {
  const { file, offset } = attempt;
  const { text } = file.content;
  for (const { typed, path, character } of possiblePathsOf(attempt)) {
    const found = candidates(snapshot, file, path);
    if (!found[0]) continue;
    const { meant, mistake } = found[0];
    const span = { start: offset, end: offset + 1 + typed.length };
    const proper = mistake ? importFrom(syntax, file, meant, path) : syntax.spell(path.replaceAll("\\ ", " "));
    const isBehindBom = offset === 1 && startOf(text) === 1 && !syntax.allowsBefore("\uFEFF");
    const wide = text[offset] === "@" ? (character ?? wideSpaceAround(syntax, text, span)) : text[offset];
    const ordinary = isBehindBom ? "after-bom" : (mistake ?? mistakeInWriting(path, proper));
    const isCertain = found.every((other) => other.meant === meant);
    return {
      meant,
      span,
      proper,
      mistake: wide ? "wide-character" : ordinary,
      character: wide,
      link: mistake === "base" && !isReadInPlace(file) ? file.seenAs : undefined,
      proof: mistake === "base" && namesOwnFolder(snapshot, file, path) ? undefined : "same-meaning",
      edit:
        proper && isCertain && (!mistake || isReadInPlace(file)) ? editFor(syntax, attempt, span, proper) : undefined,
    };
  }
  return undefined;
}

/** Why a path that names the right file is not read as an import. */
function mistakeInWriting(path: string, proper: string | undefined): ImportMistake {
  if (proper === `@${path}`) return "touching";
  return /\s/.test(path) || !proper ? "space" : "first-character";
}

export function isReadInPlace({ path, base }: Importer): boolean {
  return parentOf(path) === base;
}

/** The import of `path` in this file, with a leading "./" if the old one had that. */
export function importFrom(syntax: Syntax, { base }: Importer, path: string, old: string): string | undefined {
  const relative = relativePath(base, path);
  return syntax.spell(old.startsWith("./") && !leavesRepository(relative) ? `./${relative}` : relative);
}

/** Writes `proper` over the span, and sets it apart from the text on each side where the agent needs that. */
export function editFor(syntax: Syntax, { file, written }: FailedImport, span: Span, proper: string): Edit | undefined {
  const { text } = file.content;
  const previous = text[span.start - 1] ?? " ";
  const following = restOfLine(text, span.end);
  const isApart = written !== undefined || syntax.allowsBefore(previous);
  const separator = span.start === startOf(text) ? lineEndOf(text) : " ";
  const before = isApart ? "" : separator;
  const after = syntax.allowsAfter(proper, following) ? "" : " ";
  // A space would break emphasis, or a link to a heading.
  if (after && /^[*#]/.test(following)) return undefined;
  return {
    start: span.start - Number(!isApart && WIDE_SPACE.test(previous)),
    end: span.end + Number(after !== "" && WIDE_SPACE.test(following[0] ?? "")),
    text: before + proper + after,
  };
}

function restOfLine(text: string, offset: number): string {
  return lineAt(text.slice(offset, offset + MAX_IMPORT_LENGTH), 0).text;
}

/** A full-width or no-break space beside the import, if the agent does not take it for a space. */
function wideSpaceAround(syntax: Syntax, text: string, { start, end }: Span): string | undefined {
  const previous = text[start - 1] ?? "";
  const next = text[end] ?? "";
  if (WIDE_SPACE.test(previous) && !syntax.allowsBefore(previous)) return previous;
  return WIDE_SPACE.test(next) && !syntax.allowsAfter(text.slice(start, end), next) ? next : undefined;
}

/** The folder that the path names is there, so its file may simply be gone. */
function namesOwnFolder(snapshot: Snapshot, { base }: Importer, path: string): boolean {
  const folder = parentOf(joinPath(base, path));
  return folder !== base && isWithin(folder, base) && snapshot.resolve(folder).kind === "directory";
}

/** The paths that may be meant: as they are typed, and then with wide characters made ASCII. */
function* possiblePathsOf({
  file,
  offset,
  written,
}: FailedImport): Generator<{ typed: string; path: string; character?: string }> {
  const { text } = file.content;
  const rest = restOfLine(text, offset + 1);
  const startsLine = /(?:^\uFEFF?|\n)(?:[-*] )?$/.test(text.slice(Math.max(0, offset - 4), offset));
  for (const path of pathsAtStartOf(rest, written, startsLine)) yield { typed: path, path };

  const narrow = rest.replace(WIDE, (wide) => wide.normalize("NFKC"));
  const gap = Number(WIDE_SPACE.test(rest[0] ?? ""));
  for (const path of narrow === rest ? [] : pathsAtStartOf(narrow.slice(gap), undefined, startsLine)) {
    const typed = rest.slice(0, gap + path.length);
    yield { typed, path, character: typed.match(WIDE)?.[0] };
  }
}

/** A path may end after each thing that looks like an extension, or where the agent ends it. */
function pathsAtStartOf(rest: string, written: string | undefined, startsLine: boolean): string[] {
  const quoted = /^(["'])[^"']+\.\w+\1/.exec(rest)?.[0];
  if (quoted) return [quoted];
  const toExtension = [...rest.matchAll(/(?<=\S)\.[A-Za-z]\w{0,9}(?![\w/-]|\.\w|:\d)/g)]
    .slice(0, MAX_PATHS_TRIED)
    .map((match) => rest.slice(0, match.index + match[0].length))
    .filter((path) => /^\S/.test(path) && !path.includes(" @"));
  const word = withoutPunctuation(written ?? "");
  // With no extension it is a package, an alias or a handle, unless it is written as only a path would be.
  const isAlone = startsLine && rest.trim() === word && (word.includes("/") || /^[A-Z_]+$/.test(word));
  const isPath =
    rest.startsWith(word) && (isAlone || /^(?:\.|docs?\/|(?:README|AGENTS|CLAUDE|CONTRIBUTING)$)/.test(word));
  return isPath ? [...toExtension, word] : toExtension;
}

/** The files that a path may mean. One with no mistake is at exactly that path. */
function candidates(snapshot: Snapshot, file: Importer, written: string): Candidate[] {
  const typed = written.replaceAll("\\ ", " ");
  const path = typed
    .replace(/^["']|["']$/g, "")
    .replaceAll("\\", "/")
    .replaceAll("%20", " ");
  if (/^[/~]/.test(path)) return [];
  const own = find(snapshot, joinPath(file.base, path));
  if (own) return [{ meant: own.meant, mistake: own.mistake ?? (path === typed ? undefined : "spelling") }];
  return [...new Set([parentOf(file.seenAs), parentOf(file.path), file.home, ROOT])].flatMap((base): Candidate[] => {
    const found = base === file.base ? undefined : find(snapshot, joinPath(base, path));
    // A package's `@AGENTS.md` means its own, never the one at the root.
    const isOwnName = base === ROOT && file.home !== ROOT && !path.replace(/^\.\//, "").includes("/");
    return found && !isOwnName && snapshot.resolve(found.meant).path !== file.path
      ? [{ meant: found.meant, mistake: "base" }]
      : [];
  });
}

function find(snapshot: Snapshot, path: string): Candidate | undefined {
  if (leavesRepository(path)) return undefined;
  const { kind } = snapshot.resolve(path);
  if (kind !== "missing") return kind === "file" ? { meant: path } : undefined;
  if (snapshot.resolve(`${path}.md`).kind === "file") return { meant: `${path}.md`, mistake: "no-extension" };
  const folded = /\.\w+$/.test(path) ? findInAnyCase(snapshot, path) : undefined;
  return folded === undefined ? undefined : { meant: folded, mistake: "letter-case" };
}
