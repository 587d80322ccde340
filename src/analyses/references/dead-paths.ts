// Finds links, and a plugin's paths to its own files, that lead nowhere. Git's history is not used here, so they have to be
// told apart from paths that are only examples.

import { oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";
import { joinPath, leavesRepository, parentOf } from "../../snapshot/paths.ts";
import { isWithinAny, linesOf, type Span } from "../../text/text.ts";
import { splitCode } from "./code.ts";
import { anchoredPathsIn, linksIn, type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, isIgnored, mayResolve, namesakesOf, ownRootOf, type Referrer } from "./places.ts";
import type { Reference } from "./references.ts";
import { rewritten, type Staleness } from "./repair.ts";

/** A relative link with an extension or a final "/". Any other link may well be a page of a website. */
const RELATIVE_FILE = /^[^/].*(?:\.[a-z]\w*|\/)$/i;
/** A placeholder in a path: `[name]`, `NNNN`, `path/to/`. */
export const BLANK = /\[|([A-Z])\1\1|(?:^|\/)path\/to\//;

export function deadPath(file: Referrer, reference: PathReference): Staleness | undefined {
  if (reference.anchor) return unshippedFile(file, reference);
  return reference.kind === "link" ? deadLink(file, reference) : undefined;
}

/** A quick test that parses no Markdown, so it may also be true for a path in a comment or a sample. */
export function mayHaveDeadPath(file: Referrer): boolean {
  const { text } = file.content;
  return [...linksIn(text), ...anchoredPathsIn(text)].some((reference) => deadPath(file, reference));
}

/** In a file with no CLAUDE_ variable only links can be dead, so its code need not be read. */
export function pathsNeedingNoHistory(file: Referrer): readonly Reference[] {
  return file.content.text.includes("CLAUDE_") ? file.references() : linksIn(splitCode(file.content).prose);
}

/** Checks a path that starts with CLAUDE_PLUGIN_ROOT or CLAUDE_SKILL_DIR, and so has only one place where it can be. */
function unshippedFile(file: Referrer, reference: PathReference): Staleness | undefined {
  const { now } = file;
  const root = ownRootOf(file, reference);
  if (root === undefined || BLANK.test(reference.path) || !/\.[a-z]\w*$/i.test(reference.path)) return undefined;
  const target = joinPath(root, reference.path);
  if (leavesRepository(target) || now.resolve(target).kind !== "missing" || isIgnored(now, target)) return undefined;
  if (reference.isOutput || isSample(file, reference)) return undefined;
  // A block may show how some other plugin is written, unless it leads into a folder that this one has.
  const folder = parentOf(target);
  if (isInBlock(file, reference) && (folder === root || now.resolve(folder).kind !== "directory")) return undefined;
  if (now.absence(target) === "untracked") return { cause: "unadded", target };
  const [meant, ...rivals] = namesakesOf(now, root, target);
  const text = meant && !rivals.length ? rewrite(reference, root, meant) : undefined;
  return { cause: "not-shipped", target, ...rewritten(file, reference, text) };
}

function deadLink(file: Referrer, link: PathReference): Staleness | undefined {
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

function mayBeSample(file: Referrer, link: PathReference, bases: readonly string[], targets: string[]): boolean {
  const { now, kind } = file;
  const isHere = (folder: string): boolean => !bases.includes(folder) && now.resolve(folder).kind === "directory";
  // A command or a subagent is a prompt with no files of its own, often about other repositories or its own output.
  const isPrompt = kind === "command" || kind === "subagent";
  return (isPrompt && !targets.map(parentOf).some(isHere)) || isSample(file, link);
}

/** A link in a block of code is a sample, but a command there is meant to be run. */
export function isSample({ content }: Referrer, { kind, span }: Reference): boolean {
  return isWithinAny(kind === "link" ? samplesIn(content) : setApartIn(content), span.start);
}

/** Of a reference that is no sample. */
export function isInBlock({ content }: Referrer, { span }: Reference): boolean {
  return isWithinAny(samplesIn(content), span.start);
}

interface Sample extends Span {
  /** A fenced block with no other inside or around it. */
  readonly isPlainBlock: boolean;
}

const setApartIn = oncePer((content: Content) => samplesIn(content).filter(({ isPlainBlock }) => !isPlainBlock));

/**
 * Samples that Markdown does not treat as code: text between custom tags such as `<template>`, and the rest of a fenced
 * block that a nested fence closed too soon.
 */
const samplesIn = oncePer(({ text }: Content): Sample[] => {
  const samples: Sample[] = [];
  const tags = new Map<string, number>();
  const fences: number[] = [];
  let isNested = false;
  for (const { text: line, start, end } of linesOf(text)) {
    const [, slash, tag] = /^\s*<(\/?)(?!details|div)([a-z][\w-]*)(?: [^<>]*)?>\s*$/i.exec(line) ?? [];
    const [fence, label] = /^\s*```+\s*([^\s`]*)[^`]*$/.exec(line) ?? [];
    if (tag && !slash) tags.set(tag, start);
    if (fence && (label || !fences.length)) fences.push(start);
    if (fences.length > 1) isNested = true;
    let opened: number | undefined;
    if (tag && slash) opened = tags.get(tag);
    else if (fence && fences.at(-1) !== start) opened = fences.pop();
    if (opened !== undefined) samples.push({ start: opened, end, isPlainBlock: !tag && !isNested });
    if (!fences.length) isNested = false;
  }
  return samples;
});
