// Over its cap, Hermes keeps the head and the tail of a text and drops the middle.

import { Buffer } from "node:buffer";
import { isOrdinaryPage } from "../../loading/audience.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { lineSpanAt, locator, type Span } from "../../text/text.ts";
import { contextOf, type PickedFile } from "./context.ts";

/** The cap at the start grows with the model's window. This is its floor, so what fits here fits everywhere. */
export const START_CAP = 20_000;
export const LATER_CAP = 32_000;

const HEAD_SHARE = 0.7;
const TAIL_SHARE = 0.2;

interface Cut {
  readonly pick: PickedFile;
  /** The text that is dropped. */
  readonly lost: Span;
  /** The file is over the cap on its own. */
  readonly isAlone: boolean;
}

/**
 * Where files that share one cap are cut. Each is capped alone, and then all together. The few characters of
 * Hermes's own notice in a cut file are not counted.
 */
export function cutsOf(picks: readonly PickedFile[], cap: number, hasHeadings: boolean): Cut[] {
  const head = Math.floor(cap * HEAD_SHARE);
  const tail = Math.floor(cap * TAIL_SHARE);
  const sections = picks
    .filter(({ hits }) => hits.length === 0)
    .map((pick) => {
      const heading = hasHeadings ? `## ${nameOf(pick.name)}\n\n`.length : 0;
      const length = heading + lengthOf(pick);
      return { pick, heading, length, isAlone: length > cap, sent: length > cap ? head + tail : length };
    });
  const total = sections.reduce((sum, { sent }) => sum + sent + 2, -2);

  let before = 0;
  return sections.flatMap(({ pick, heading, length, isAlone, sent }) => {
    const after = total - before - sent;
    const [first, last] = total > cap ? [Math.max(0, head - before), Math.max(0, tail - after)] : [head, tail];
    before += sent + 2;
    if (!isAlone && (total <= cap || first + last >= length)) return [];
    const lost = { start: offsetOf(pick, first - heading), end: offsetOf(pick, length - last - heading) };
    return lost.end > lost.start || pick.file.content.isTooLarge ? [{ pick, lost, isAlone }] : [];
  });
}

export function keptBytesOf({ pick, lost }: Cut, cap: number): number {
  const { content } = pick.file;
  if (content.isTooLarge) return Math.floor(cap * (HEAD_SHARE + TAIL_SHARE));
  if (lost.start === pick.start && lost.end === pick.end) return 0;
  return content.size - Buffer.byteLength(content.text.slice(lost.start, lost.end));
}

/** In Python's characters: an emoji is one, and so is CRLF. */
function lengthOf({ file: { content }, start, end }: PickedFile): number {
  if (content.isTooLarge) return content.size;
  let length = 0;
  for (let offset = start; offset < end; offset += widthAt(content.text, offset)) length++;
  return length;
}

function offsetOf({ file: { content }, start, end }: PickedFile, characters: number): number {
  let offset = start;
  for (let count = 0; count < characters && offset < end; count++) offset += widthAt(content.text, offset);
  return offset;
}

function widthAt(text: string, offset: number): number {
  const code = text.codePointAt(offset) ?? 0;
  return code > 0xffff || (code === 0x0d && text[offset + 1] === "\n") ? 2 : 1;
}

/** Files that are too long alone, and else one loss for a chain that is too long together. */
export function middleCuts(project: Project): Iterable<FoundLoss<"middle-cut">> {
  const byPath = new Map<string, FoundLoss<"middle-cut">>();
  const note = (cut: Cut, cap: number, chain: readonly PickedFile[]): void => {
    const { name, file } = cut.pick;
    if (!byPath.has(file.path) && !project.isPayload(name)) byPath.set(file.path, lossOfCut(cut, cap, chain));
  };
  for (const start of inspectedStarts(project)) {
    const { atStart, later } = contextOf(project.snapshot, { start });
    const cuts = cutsOf(atStart, START_CAP, true);
    const alone = cuts.filter(({ isAlone }) => isAlone);
    for (const cut of alone.length ? alone : cuts.slice(0, 1)) note(cut, START_CAP, atStart);
    const meant = later.filter(({ name }) => !isOrdinaryPage(name));
    for (const cut of meant.flatMap((pick) => cutsOf([pick], LATER_CAP, false))) note(cut, LATER_CAP, []);
  }
  return byPath.values();
}

function lossOfCut({ pick, lost, isAlone }: Cut, limit: number, chain: readonly PickedFile[]): FoundLoss<"middle-cut"> {
  const { path, content } = pick.file;
  const positionOf = locator(content.text);
  return {
    at: { path, span: lineSpanAt(content.text, lost.start) },
    data: {
      limit,
      firstLine: positionOf(lost.start).line,
      lastLine: positionOf(lost.end).line,
      others: isAlone ? [] : chain.filter((other) => other !== pick).map(({ file }) => file.path),
      setting: limit === START_CAP ? "context_file_max_chars" : undefined,
    },
  };
}
