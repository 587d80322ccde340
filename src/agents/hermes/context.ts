// Which files Hermes picks. Whether their text then arrives is up to the scan and the cap.

import { isUtf8 } from "node:buffer";
import { oncePer } from "../../collections.ts";
import { filesIn, isBlank, laterDirectories, startChain } from "../../loading/walk.ts";
import type { Launch } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { childOf, isWithin, nameOf, ROOT, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { startOf, words } from "../../text/text.ts";
import { type ScanHit, scan } from "./scan.ts";

export const OWN_NAMES = [".hermes.md", "HERMES.md"];
const CHAIN_NAMES = ["AGENTS.override.md", "AGENTS.md", "agents.md"];
const CLAUDE_NAMES = ["CLAUDE.md", "claude.md"];
export const LATER_NAMES = [...CHAIN_NAMES, ...CLAUDE_NAMES, ".cursorrules"];

const LEVELS_SEARCHED = 5;

/** Dependencies, build output, caches and backups. */
const PASSED_OVER = new Set(
  words(`
    node_modules vendor third_party venv .venv site-packages dist-packages build dist out target coverage .next
    .nuxt .svelte-kit .turbo .parcel-cache __pycache__ .cache .mypy_cache .pytest_cache .ruff_cache .tox .nox .npm
    .yarn .pnpm-store .gradle .m2 .nuget .git .hg .svn .Trash backup backups .backups`),
);

export interface PickedFile {
  /** As Hermes opens it. */
  readonly name: string;
  readonly file: TextFile;
  /** The part of the text that is sent. */
  readonly start: number;
  readonly end: number;
  readonly hits: readonly ScanHit[];
}

interface HermesContext {
  /** The files of the first kind that has any text. */
  readonly atStart: readonly PickedFile[];
  readonly later: readonly PickedFile[];
  /** Files with the same text as an earlier one, and that one. */
  readonly repeats: ReadonlyMap<string, string>;
}

export function contextOf(snapshot: Snapshot, launch: Launch): HermesContext {
  return snapshot.memo(`hermes:${launch.start}\0${launch.read}`, () => {
    const repeats = new Map<string, string>();
    const names = namesAtStart(snapshot, launch.start);
    const firstOfKind = picker(snapshot, repeats);
    const atStart = names.flatMap(
      CHAIN_NAMES.includes(nameOf(names[0] ?? "")) ? firstOfKind : (name) => pick(snapshot, name),
    );

    // Of the files sent at the start, only the one in the start directory is remembered.
    const firstLater = picker(snapshot, repeats);
    firstWithText(snapshot, launch.start, LATER_NAMES).forEach(firstLater);
    const later = searchedLater(snapshot, launch).flatMap((directory) => {
      const inside = LATER_NAMES.filter((name) =>
        isWithin(snapshot.resolve(childOf(directory, name)).path, launch.start),
      );
      return firstWithText(snapshot, directory, inside).flatMap(firstLater);
    });
    return { atStart, later, repeats };
  });
}

function namesAtStart(snapshot: Snapshot, start: string): string[] {
  const chain = startChain(snapshot, start);
  const kinds = [
    // Only the nearest is looked at: if that is empty, the next kind has its turn.
    () =>
      chain
        .toReversed()
        .flatMap((directory) => filesIn(snapshot, directory, OWN_NAMES))
        .slice(0, 1),
    () => chain.flatMap((directory) => firstWithText(snapshot, directory, CHAIN_NAMES)),
    () => firstWithText(snapshot, start, CLAUDE_NAMES),
    () => {
      const rules = snapshot.namesIn(childOf(start, ".cursor/rules")).filter((name) => name.endsWith(".mdc"));
      return filesIn(snapshot, start, [".cursorrules", ...rules.map((name) => `.cursor/rules/${name}`)]);
    },
  ];
  for (const kind of kinds) {
    const names = kind().filter((name) => hasText(snapshot, name));
    if (names.length > 0) return names;
  }
  return [];
}

function searchedLater(snapshot: Snapshot, launch: Launch): string[] {
  const directories = laterDirectories(snapshot, launch, LATER_NAMES);
  return (launch.read === undefined ? directories : directories.slice(0, LEVELS_SEARCHED)).filter((directory) => {
    const below = launch.start === ROOT ? directory : relativePath(launch.start, directory);
    return !below.split("/").some((name) => PASSED_OVER.has(name));
  });
}

function firstWithText(snapshot: Snapshot, directory: string, names: readonly string[]): string[] {
  return filesIn(snapshot, directory, names)
    .filter((name) => hasText(snapshot, name))
    .slice(0, 1);
}

/** A file that is empty, or not UTF-8, counts as absent. */
export function hasText(snapshot: Snapshot, name: string): boolean {
  const content = snapshot.read(name)?.content;
  return !content || (isUtf8(content.bytes) && !isBlank(content));
}

/** Picks each text once. */
function picker(snapshot: Snapshot, repeats: Map<string, string>): (name: string) => PickedFile[] {
  const firsts = new Map<string, string>();
  return (name) =>
    pick(snapshot, name).filter(({ file: { path, content }, start, end }) => {
      const text = content.isTooLarge ? path : content.text.slice(start, end).replaceAll("\r\n", "\n");
      const first = firsts.get(text);
      if (first === undefined) firsts.set(text, name);
      else repeats.set(name, first);
      return first === undefined;
    });
}

function pick(snapshot: Snapshot, name: string): PickedFile[] {
  const file = snapshot.read(name);
  return file ? [{ name, file, ...(OWN_NAMES.includes(nameOf(name)) ? bodyOf : wholeOf)(file.content) }] : [];
}

const wholeOf = oncePer(({ text }: Content) => partOf(text, startOf(text)));

const bodyOf = oncePer(({ text }: Content) => {
  const start = text.length - text.trimStart().length;
  const close = text.startsWith("---", start) ? text.indexOf("\n---", start + 3) : -1;
  return partOf(text, close >= 0 && /\S/.test(text.slice(close + 4)) ? close + 4 : startOf(text));
});

function partOf(text: string, from: number): Omit<PickedFile, "name" | "file"> {
  const start = text.length - text.slice(from).trimStart().length;
  return { start, end: Math.max(start, text.trimEnd().length), hits: scan(text, from) };
}
