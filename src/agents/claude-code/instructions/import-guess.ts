// Which file an import that loads nothing was meant to name.

import { lineAt, type Span, withoutPunctuation } from "../../../formats/text.ts";
import { replace } from "../../../repairs/fixes.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { cached } from "../../../snapshot/memo.ts";
import {
  childOf,
  foldName,
  isWithin,
  joinPath,
  leavesRepository,
  parentOf,
  ROOT,
  relativePath,
} from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { AtSign } from "./document.ts";
import type { Loaded } from "./stage.ts";

export type Slip = "touching" | "first-character" | "space" | "spelling" | "letter-case" | "no-extension" | "base";

export interface Guess {
  readonly meant: string;
  readonly slip: Slip;
  /** From the "@" to the end of the path. */
  readonly span: Span;
  /** The import as it should be written. */
  readonly proper: string;
  /** Undefined if more than one file may be meant. */
  readonly edit?: Edit;
  /** The folder that it names exists, so its file may simply be gone. */
  readonly isInDoubt: boolean;
}

const LONGEST_IMPORT = 200;
const MAX_READINGS = 6;

export function guessImport(snapshot: Snapshot, file: Loaded, sign: AtSign): Guess | undefined {
  const { text } = file.content;
  const rest = lineAt(text.slice(sign.offset + 1, sign.offset + LONGEST_IMPORT), 0).text;
  const directory = parentOf(file.path);
  const startsLine = /(?:^\uFEFF?|\n)(?:[-*] )?$/.test(text.slice(Math.max(0, sign.offset - 4), sign.offset));
  for (const written of readingsOf(rest, sign.paths[0], startsLine)) {
    const found = candidates(snapshot, file, written);
    const [first] = found;
    if (!first) continue;
    const span = { start: sign.offset, end: sign.offset + 1 + written.length };
    const isAsWritten = first.slip === "touching";
    const proper = importOf(isAsWritten ? written : relativePath(directory, first.meant));
    const before = sign.paths.length || /\s/.test(text[span.start - 1] ?? " ") ? "" : " ";
    const following = /^\S*/.exec(rest.slice(written.length))?.[0] ?? "";
    const isForgiven = /\.md$/i.test(proper) ? !withoutPunctuation(following) : !following;
    const after = isForgiven || /^[#*<]|^\]\(/.test(following) ? "" : " ";
    const folder = parentOf(joinPath(directory, written));
    const isAmbiguous = found.some(({ meant }) => meant !== first.meant);
    return {
      meant: first.meant,
      slip: isAsWritten && proper !== `@${written}` ? (/ /.test(written) ? "space" : "first-character") : first.slip,
      span,
      proper,
      isInDoubt:
        first.slip === "base" &&
        folder !== directory &&
        isWithin(folder, directory) &&
        snapshot.resolve(folder).kind === "directory",
      edit: isAmbiguous ? undefined : replace(span, before + proper + after),
    };
  }
  return undefined;
}

/** A path as Claude Code takes it: it must start with an ASCII letter or the like, and a space needs a backslash. */
export function importOf(path: string): string {
  return `@${/^[\w.]/.test(path) ? "" : "./"}${path.replace(/(?<!\\) /g, "\\ ")}`;
}

/** Where the path may end: after each thing that looks like an extension, or where Claude Code ends it. */
function readingsOf(rest: string, parsed: string | undefined, startsLine: boolean): string[] {
  const quoted = /^(["'])[^"']+\.\w+\1/.exec(rest)?.[0];
  if (quoted) return [quoted];
  const toExtension = [...rest.matchAll(/(?<=\S)\.[A-Za-z]\w{0,9}(?![\w/-]|\.\w|:\d)/g)]
    .slice(0, MAX_READINGS)
    .map((match) => rest.slice(0, match.index + match[0].length))
    .filter((reading) => /^\S/.test(reading) && !reading.includes(" @"));
  const word = withoutPunctuation(parsed ?? "");
  // With no extension it is a package, an alias or a handle, unless it is written as only a path would be.
  const isAlone = startsLine && rest.trim() === word && (word.includes("/") || /^[A-Z_]+$/.test(word));
  const isPath =
    rest.startsWith(word) && (isAlone || /^(?:\.|docs?\/|(?:README|AGENTS|CLAUDE|CONTRIBUTING)$)/.test(word));
  return isPath ? [...toExtension, word] : toExtension;
}

function candidates(snapshot: Snapshot, file: Loaded, written: string): { meant: string; slip: Slip }[] {
  const typed = written.replaceAll("\\ ", " ");
  const path = typed
    .replace(/^["']|["']$/g, "")
    .replaceAll("\\", "/")
    .replaceAll("%20", " ");
  if (/^[/~]/.test(path)) return [];
  const directory = parentOf(file.path);
  const own = find(snapshot, joinPath(directory, path));
  if (own) return [{ meant: own.path, slip: own.slip ?? (path === typed ? "touching" : "spelling") }];
  return [...new Set([parentOf(file.seenAs), file.home, ROOT])].flatMap((base) => {
    const found = base === directory ? undefined : find(snapshot, joinPath(base, path));
    // A package's `@AGENTS.md` means its own, never the one at the root.
    const isOwnName = base === ROOT && file.home !== ROOT && !path.replace(/^\.\//, "").includes("/");
    return found && !isOwnName && snapshot.resolve(found.path).path !== file.path
      ? [{ meant: found.path, slip: "base" }]
      : [];
  });
}

function find(snapshot: Snapshot, path: string): { path: string; slip?: Slip } | undefined {
  if (leavesRepository(path)) return undefined;
  const { kind } = snapshot.resolve(path);
  if (kind !== "missing") return kind === "file" ? { path } : undefined;
  if (snapshot.resolve(`${path}.md`).kind === "file") return { path: `${path}.md`, slip: "no-extension" };
  const folded = /\.\w+$/.test(path) ? findInAnyCase(snapshot, path) : undefined;
  return folded === undefined ? undefined : { path: folded, slip: "letter-case" };
}

/** The one file whose path differs from this one only as macOS and Windows do not notice. */
export function findInAnyCase(snapshot: Snapshot, path: string): string | undefined {
  let found = [ROOT];
  for (const wanted of path.split("/").map(foldName)) {
    found = found.flatMap((directory) => {
      const names = snapshot.memo(`folded:${directory}`, () => groupByFold(snapshot.namesIn(directory)));
      return (names.get(wanted) ?? []).map((name) => childOf(directory, name));
    });
    if (found.length > MAX_READINGS) return undefined;
  }
  const files = found.filter((candidate) => snapshot.resolve(candidate).kind === "file");
  return files.length === 1 ? files[0] : undefined;
}

function groupByFold(names: readonly string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const name of names) cached(groups, foldName(name), () => []).push(name);
  return groups;
}
