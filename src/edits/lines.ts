// Checks on a reference's line, which decide whether it is safe to make the reference follow a rename. Results are cached,
// since one line may hold thousands of references.

import { oncePer } from "../collections.ts";
import type { Content } from "../snapshot/content.ts";
import { type Line, lineAt, linesOf, locator } from "../text/text.ts";

const indexOf = oncePer(({ text }: Content) => ({ lines: [...linesOf(text)], locate: locator(text) }));

/** Like `lineAt`, but one line is always one object. */
export function lineOf(content: Content, offset: number): Line {
  const { lines, locate } = indexOf(content);
  return lines[locate(offset).line - 1] ?? lineAt(content.text, offset);
}

/** Spacing does not count, nor does the comma that JSON needs once another entry follows. */
const wordingOf = oncePer(({ text }: Line) => text.replace(/\s+/g, " ").trim().replace(/,$/, ""));
const wordingsIn = oncePer((content: Content) => new Set(indexOf(content).lines.map(wordingOf)));

export function hasLine(content: Content | undefined, line: Line): boolean {
  return content !== undefined && wordingsIn(content).has(wordingOf(line));
}

const LABEL = /\[`?([^\s`[\]]{1,200})`?\](?=\(([^\s()]{1,500}))/g;

/** Each run of a path's characters, without a leading "./", "../" or variable, and without what ends a sentence. */
const pathsOn = oncePer(({ text }: Line) => {
  // A link's text that repeats part of its address is no second path.
  const unlabelled = text.replace(LABEL, (all, label: string, address: string) => (address.includes(label) ? "" : all));
  const runs = unlabelled.replace(/\$\{?\w+\}?\\?"?\//g, " ").match(/[\p{L}\p{N}_./+-]+/gu) ?? [];
  // Japanese sets no space around a path.
  const asciiRuns = runs.flatMap((run) => run.match(/[\w./+-]+/g) ?? []);
  // A bare word, such as "docs", is mostly just a word.
  return new Set([...runs, ...asciiRuns].filter((run) => /\/|\../.test(run)).map(bare));
});

function bare(path: string): string {
  const names = path.split("/").filter((name) => !/^\.*$/.test(name));
  return names.join("/").replace(/\.$/, "");
}

/** Whether the line names `to` in any form: whole, or by an end of it that `from` does not share. */
export function namesPlace(line: Line, to: string, from: string): boolean {
  const names = bare(to).split("/");
  const ends = names.map((_, at) => names.slice(at).join("/"));
  const old = bare(from);
  const named = pathsOn(line);
  if (!ends[0] || ends[0] === old) return false;
  return (named.has(ends[0]) && named.has(old)) || ends.some((end) => named.has(end) && !`/${old}`.endsWith(`/${end}`));
}
