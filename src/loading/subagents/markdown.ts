// A subagent that is Markdown with frontmatter.
import type { Consequence } from "../../model/losses/subagents.ts";
import type { Content } from "../../snapshot/content.ts";
import { cached, oncePer } from "../../snapshot/memo.ts";
import { cutValue } from "../cut-value.ts";
import { type Frontmatter, type FrontmatterReader, parses } from "../frontmatter.ts";
import { frontmatterFault } from "../frontmatter-faults.ts";
import { namingOf, type Sheet, spanOf } from "./fields.ts";
import { obstacleAmong, type SubagentFile, type SubagentFlaw, type SubagentReading, stemOf } from "./subagent.ts";

/** The keys by which a block is known for a subagent's. */
export const IDENTIFYING_KEYS = ["name", "description"];

export interface MarkdownFormat {
  readonly reader: FrontmatterReader;
  /** Of frontmatter that it cannot read at all. */
  readonly unreadable: Consequence;
  /** Why it would not take these fields. */
  flawsOf(sheet: Sheet, stem: string): SubagentFlaw[];
}

export function readMarkdown({ content, seenAs }: SubagentFile, format: MarkdownFormat): SubagentReading {
  const frontmatter = format.reader.of(content);
  if (frontmatter.state === "unchecked" || content.isTooLarge)
    return { flaws: [], isUnchecked: true, obstacle: { cause: "unknown" } };
  // file-encoding speaks for it.
  if (!content.isText && !parses(frontmatter)) return { flaws: [], obstacle: { cause: "not-text" } };

  const sheet = { ...frontmatter, text: content.text };
  const stem = stemOf(seenAs);
  const inFields = parses(frontmatter) ? format.flawsOf(sheet, stem) : [];
  const fault = frontmatterFault(content, format.reader, IDENTIFYING_KEYS);
  const isPartial = Object.keys(frontmatter.values).length > 0 && !obstacleAmong(inFields);
  // A field that is lost with the block is no fault of its own.
  const flaws: SubagentFlaw[] = fault
    ? [
        {
          cause: "subagent-block",
          span: fault.span,
          data: { fault, consequence: isPartial ? "partial" : format.unreadable },
        },
      ]
    : [...inFields, ...cutDescription(content.text, frontmatter)];
  const { name, description } = frontmatter.values;
  return {
    name: typeof name === "string" && name ? name : undefined,
    description: typeof description === "string" ? description : undefined,
    flaws,
    obstacle: obstacleAmong(flaws),
    nameSpan: spanOf(sheet, "name"),
    namingByFile: () => namingOf(sheet, stem),
  };
}

export function lacksFrontmatter({ cause, data }: SubagentFlaw): boolean {
  return cause === "subagent-block" && data.fault.kind === "missing";
}

function cutDescription(text: string, frontmatter: Frontmatter): SubagentFlaw[] {
  const cut = cutValue(text, frontmatter, "description");
  return cut ? [{ cause: "subagent-cut-description", span: cut.span, data: cut }] : [];
}

/** Each fix is tried on a snapshot of its own, in which nearly every file is as it was. */
export function oncePerFile<Result>(read: (file: SubagentFile) => Result): (file: SubagentFile) => Result {
  const results = oncePer((_content: Content) => new Map<string, Result>());
  return (file) => cached(results(file.content), file.seenAs, () => read(file));
}
