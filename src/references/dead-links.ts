// Relative links to nothing. No history proves that they ever led anywhere, so a mere example must be told from them.
import { isWithinAny, linesOf, type Span } from "../formats/text.ts";
import type { AgentFile } from "../model/project.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";
import { leavesRepository, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { type PathReference, targetOf } from "./paths.ts";
import { isIgnored, mayResolve } from "./places.ts";

/** A link from "/" is as often a page of a site, and so is one with no extension. */
const RELATIVE_FILE = /^[^/].*(?:\.[a-z]\w*|\/)$/i;
/** How a blank is written: `[name]`, `NNNN`, `path/to/`. */
const BLANK = /\[|([A-Z])\1\1|(?:^|\/)path\/to\//;

export function isDeadLink(
  snapshot: Snapshot,
  file: AgentFile,
  link: PathReference,
  bases: readonly string[],
): boolean {
  if (!RELATIVE_FILE.test(link.path) || BLANK.test(link.path) || mayResolve(snapshot, link, bases)) return false;
  const targets = bases.map((base) => targetOf(link, base)).filter((target) => !leavesRepository(target));
  if (leavesRepository(targetOf(link, parentOf(file.path)))) return false;
  // A command or a subagent is a prompt with no files of its own, often about other repositories or its own output.
  const isIntoKnownFolder = (target: string): boolean =>
    !bases.includes(parentOf(target)) && snapshot.resolve(parentOf(target)).kind === "directory";
  if ((file.kind === "command" || file.kind === "subagent") && !targets.some(isIntoKnownFolder)) return false;
  return (
    !isWithinAny(samplesIn(file.content), link.span.start) && !targets.some((target) => isIgnored(snapshot, target))
  );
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
    const opened = tag && slash ? tags.get(tag) : fence && fences.at(-1) !== start ? fences.pop() : undefined;
    if (opened !== undefined) samples.push({ start: opened, end });
  }
  return samples;
});
