// What is said of a file that an agent reads instead of AGENTS.md, and that could import it.

import { excerpt, type Loss, type Report, type Snapshot } from "../../src/kit.ts";
import { wordCharacter } from "./import-mistakes.ts";

type HiddenLoss = Loss<"agents-md-hidden" | "agents-md-hidden-from-folder">;
type HiddenGuide = HiddenLoss["data"] & {
  readonly agent: string;
  /** The file that the agent reads instead. */
  readonly path: string;
  /** What it has in place of the import. */
  readonly written?: string;
};

/** The text that a fix corrects. */
export function writtenAt(snapshot: Snapshot, { path, span }: Loss["at"]): string | undefined {
  return span && snapshot.read(path)?.content.text.slice(span.start, span.end);
}

function repairOf({ line, written, isCorrection }: HiddenGuide): string {
  if (!isCorrection) return `added ${line}`;
  return written && written !== line
    ? `changed "${excerpt(written, 120)}" to "${line}"`
    : `made ${line} work as an import`;
}

export function hidingAdvice(hiding: HiddenGuide): { help: string; label?: string; repair: string } {
  const { help, label } = explain(hiding);
  return {
    help: hiding.overlaps ? `${help} Then remove what this file repeats of ${hiding.guide}.` : help,
    label,
    repair: repairOf(hiding),
  };
}

function explain({ agent, line, leadsTo, nearMiss, looksFor, character }: HiddenGuide): {
  help: string;
  label?: string;
} {
  if (leadsTo) return { help: `It leads to ${leadsTo}. Replace the link with a file that imports both.` };
  if (character)
    return { label: wordCharacter(character), help: `Write ${line} in ASCII, with ASCII spaces around it.` };
  const own = `put ${line} on a line of its own`;
  const inside = (place: string) => ({ label: `inside ${place}`, help: `Nothing is imported from there; ${own}.` });
  const label = looksFor && `looks for ${looksFor}`;
  switch (nearMiss) {
    case "flattened":
      return {
        label: "plain text, not a symlink",
        help: `It looks like a symlink that was checked out or copied as text. Write ${line}, which works everywhere.`,
      };
    case "touching":
      return { label: "touches the text beside it", help: `An import needs a space on each side; ${own}.` };
    case "wrong-base":
      return { label, help: `Imports are relative to their file; write ${line}.` };
    case "wrong-path":
      return { label, help: `The path must be exact; write ${line}.` };
    case "syntax":
      return { label: "not read as an import of this file", help: `${agent}'s syntax is strict; ${own}.` };
    case "frontmatter":
      return { help: `Frontmatter imports nothing; ${own} below it.` };
    case "code-block":
      return inside("a code block");
    case "code-span":
      return inside("a code span");
    case "comment":
      return inside("a comment");
    case "html-block":
      return inside("an HTML block");
    case "link":
    case "mention":
      return { label: `a ${nearMiss}, not an import`, help: `${agent} loads only what is imported; ${own}.` };
    case undefined:
      return { help: `Put ${line} on a line of its own.` };
  }
}

export const HIDDEN = {
  hidden: (hiding: HiddenGuide) => ({
    message: `${hiding.agent} never reads ${hiding.guide}: this file hides it`,
    ...hidingAdvice(hiding),
  }),
};

export function reportHidden(
  { agent, at, data, fix }: HiddenLoss,
  snapshot: Snapshot,
): Omit<Report, "message"> & { say: ["hidden", HiddenGuide] } {
  const written = data.isCorrection ? writtenAt(snapshot, at) : undefined;
  return {
    ...at,
    subject: data.guide,
    related: [{ path: data.guide }],
    say: ["hidden", { agent: agent.name, path: at.path, written, ...data }],
    fix,
  };
}
