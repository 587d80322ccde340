// Relative links to nothing. No history proves that they ever led anywhere, so a mere example must be told from them.

import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { leavesRepository, parentOf } from "../../snapshot/paths.ts";
import { isWithinAny, linesOf, type Span } from "../../text/text.ts";
import { type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, isIgnored, mayResolve, namesakesOf, type Referrer } from "./places.ts";
import { rewritten, type Staleness } from "./repair.ts";

/** A link from "/" is as often a page of a site, and so is one with no extension. */
const RELATIVE_FILE = /^[^/].*(?:\.[a-z]\w*|\/)$/i;
/** How a blank is written: `[name]`, `NNNN`, `path/to/`. */
const BLANK = /\[|([A-Z])\1\1|(?:^|\/)path\/to\//;

export function deadLink(file: Referrer, link: PathReference): Staleness | undefined {
  const { now } = file;
  const folder = parentOf(file.path);
  const target = targetOf(link, folder);
  if (!RELATIVE_FILE.test(link.path) || BLANK.test(link.path) || leavesRepository(target)) return undefined;
  const bases = basesOf(file, link);
  if (mayResolve(now, link, bases)) return undefined;
  const targets = bases.map((base) => targetOf(link, base)).filter((each) => !leavesRepository(each));
  if (mayBeSample(file, link, bases, targets) || targets.some((each) => isIgnored(now, each))) return undefined;

  const unadded = targets.find((each) => now.absence(each) === "untracked");
  if (unadded) return { cause: "unadded", target: unadded };
  const [meant, ...rivals] = namesakesOf(now, folder, target).filter((path) => path !== file.path);
  const text = meant && !rivals.length ? rewrite(link, folder, meant) : undefined;
  return { cause: "dead-link", target, ...rewritten(file, link, text) };
}

function mayBeSample(
  { now, kind, content }: Referrer,
  link: PathReference,
  bases: readonly string[],
  targets: string[],
): boolean {
  const isHere = (folder: string): boolean => !bases.includes(folder) && now.resolve(folder).kind === "directory";
  // A command or a subagent is a prompt with no files of its own, often about other repositories or its own output.
  const isPrompt = kind === "command" || kind === "subagent";
  return (isPrompt && !targets.map(parentOf).some(isHere)) || isWithinAny(samplesIn(content), link.span.start);
}

/**
 * What the author has set apart though Markdown does not: text between tags of their own, such as `<template>`, and
 * the rest of a fenced block that a fence inside it has closed too soon.
 */
const samplesIn = oncePer(({ text }: Content): Span[] => {
  const samples: Span[] = [];
  const tags = new Map<string, number>();
  const fences: number[] = [];
  for (const { text: line, start, end } of linesOf(text)) {
    const [, slash, tag] = /^\s*<(\/?)(?!details|div)([a-z][\w-]*)(?: [^<>]*)?>\s*$/i.exec(line) ?? [];
    const [fence, label] = /^\s*```+\s*([^\s`]*)[^`]*$/.exec(line) ?? [];
    if (tag && !slash) tags.set(tag, start);
    if (fence && (label || !fences.length)) fences.push(start);
    let opened: number | undefined;
    if (tag && slash) opened = tags.get(tag);
    else if (fence && fences.at(-1) !== start) opened = fences.pop();
    if (opened !== undefined) samples.push({ start: opened, end });
  }
  return samples;
});
