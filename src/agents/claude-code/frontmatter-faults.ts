// Why Claude Code does not get the frontmatter that the author wrote, and how to mend that.

import { fieldsOf } from "../../formats/fields.ts";
import { type FrontmatterBlock, fencedBlock } from "../../formats/frontmatter.ts";
import { type Line, lineAt, lineEndOf, linesOf, type Span, startOf } from "../../formats/text.ts";
import { isRecord } from "../../formats/yaml.ts";
import type { Fix } from "../../model/report.ts";
import { edit, insert, replace, safe } from "../../repairs/fixes.ts";
import type { Edit } from "../../snapshot/change.ts";
import type { Content } from "../../snapshot/content.ts";
import { type Frontmatter, frontmatterOf, parseAsClaude, parses } from "./frontmatter.ts";
import { namesTools, repairYaml } from "./yaml-repair.ts";

export interface FrontmatterFault {
  readonly kind: "missing" | "above" | "unclosed" | "yaml" | "ends-early";
  /** Prose stands above the block, so it may be an example rather than frontmatter. */
  readonly isBelowProse?: boolean;
  readonly span?: Span;
  /** A clause: "a blank line stands above ---". */
  readonly reason: string;
  readonly help: string;
  readonly label?: string;
  readonly repair?: { readonly summary: string; readonly edits: readonly Edit[] };
}

/** `keys` are those by which a block further down is recognised as misplaced frontmatter. */
export function frontmatterFault(content: Content, keys: readonly string[]): FrontmatterFault | undefined {
  const { text } = content;
  const frontmatter = frontmatterOf(content);
  const { block, state, fields } = frontmatter;
  if (state === "unchecked") return undefined;
  if (!block || (state === "valid" && !fields.length)) {
    const misplaced = misplacedBlock(text, keys);
    if (misplaced) return textAbove(text, misplaced);
  }
  if (!block) return lineAt(text, 0).text.trimEnd() === "---" ? unclosed(text) : missing(text);

  const closing = lineAt(text, block.yaml.end);
  const intended = fencedBlock(text);
  if (intended && endsEarly(text, frontmatter, closing, intended)) return earlyEnd(text, block, closing, intended);
  if (parses(frontmatter)) return undefined;
  return closing.text.trim().startsWith("---") ? brokenYaml(text, frontmatter, block) : unclosed(text);
}

export function fixOf(path: string, { repair }: FrontmatterFault): Fix | undefined {
  return repair && safe(repair.summary, edit(path, ...repair.edits));
}

function missing(text: string): FrontmatterFault {
  return text.slice(startOf(text)).startsWith("---\r")
    ? { kind: "missing", reason: "its lines end in a bare CR", help: "Save it with LF or CRLF line ends." }
    : { kind: "missing", reason: "it has no frontmatter", help: "Start the file with a block between two --- lines." };
}

function unclosed(text: string): FrontmatterFault {
  return {
    kind: "unclosed",
    span: lineAt(text, 0),
    reason: "its frontmatter has no closing ---",
    help: "Add a line with only --- after the last field.",
  };
}

/** Frontmatter is not looked for below this: further down it is an example. */
const MAX_LINES_ABOVE = 30;

function misplacedBlock(text: string, keys: readonly string[]): FrontmatterBlock | undefined {
  let [count, fences] = [0, 0];
  for (const line of linesOf(text)) {
    if (++count > MAX_LINES_ABOVE) break;
    // A fence on the first line wraps the whole file, as when it was pasted from a chat.
    if (count > 1 && /^\s*(?:```|~~~)/.test(line.text)) fences++;
    const block = fences % 2 ? undefined : fencedBlock(text, line.start);
    if (block && fieldsOf(text, block.yaml).some(({ key }) => keys.includes(key))) return block;
  }
  return undefined;
}

function textAbove(text: string, block: FrontmatterBlock): FrontmatterFault {
  const above = { start: startOf(text), end: text.indexOf("---", block.start) };
  const moved = text
    .slice(above.start, block.start)
    .trimEnd()
    .replace(/^\s*\n/, "");
  const fault = { kind: "above", span: lineAt(text, 0), help: "Make --- the very first line of the file." } as const;
  if (moved === "" || moved === "---") {
    const what = moved ? "a second ---" : block.start > above.start ? "a blank line" : undefined;
    return {
      ...fault,
      reason: what ? `${what} stands above ---` : "a blank stands before ---",
      repair: { summary: "made --- the first line", edits: [replace(above, "")] },
    };
  }
  const eol = lineEndOf(text);
  const isLast = block.end === text.length;
  const body =
    isLast && !text.endsWith("\n") ? eol + moved : moved + eol + (isLast || !lineAt(text, block.end).text ? "" : eol);
  const what = moved.startsWith("<!--") ? "a comment" : "text";
  return {
    ...fault,
    reason: `${what} stands above ---`,
    isBelowProse: what === "text",
    repair: namesTools(moved)
      ? undefined
      : {
          summary: `moved ${what} from above --- into the body`,
          edits: [replace(above, ""), insert(block.end, body)],
        },
  };
}

/** An indented `---` is a fair closing line, unless it stands in a value of several lines. */
function endsEarly(text: string, { fields }: Frontmatter, closing: Line, intended: FrontmatterBlock): boolean {
  if (closing.text.startsWith("---")) return false;
  const last = fields.at(-1);
  if (closing.text.trim() === "---") return last !== undefined && /^[|>]|\n/.test(last.raw);
  const whole = fieldsOf(text, intended.yaml);
  const isInValue = whole.some(
    ({ start, end }) =>
      start === closing.start || (/^\s/.test(closing.text) && start < closing.start && closing.start < end),
  );
  return isInValue || /^\s*#/.test(closing.text);
}

function earlyEnd(text: string, block: FrontmatterBlock, closing: Line, intended: FrontmatterBlock): FrontmatterFault {
  const edits = [...linesOf(text, intended.yaml)].filter((line) => line.text.includes("---")).map(withoutDashes);
  return {
    kind: "ends-early",
    span: { start: block.yaml.end, end: block.end },
    reason: `a --- inside a ${/^\s*#/.test(closing.text) ? "comment" : "value"} ends the frontmatter early`,
    label: "the block ends here",
    help: "Three dashes close the block wherever they stand, even in quotes. Write fewer, or another character.",
    repair: edits.every((edit) => edit !== undefined)
      ? { summary: "kept --- from ending the frontmatter early", edits }
      : undefined,
  };
}

/** In a comment the dashes are decoration. In a value they stay, written with an escape. */
function withoutDashes(line: Line): Edit | undefined {
  if (line.text.startsWith("#"))
    return replace(
      line,
      line.text.replace(/-{3,}/g, (dashes) => "=".repeat(dashes.length)),
    );
  const [, head = "", raw = ""] = /^([\w-]+:[ \t]+)(.*)$/.exec(line.text) ?? [];
  if (!head || / #/.test(raw)) return undefined;
  const parsed = parseAsClaude(`value: ${raw}`);
  const value = parsed.kind === "value" && isRecord(parsed.value) ? parsed.value.value : raw.trimEnd();
  if (typeof value !== "string") return undefined;
  return replace(line, head + JSON.stringify(value).replaceAll("---", "--\\x2D"));
}

function brokenYaml(text: string, { error }: Frontmatter, block: FrontmatterBlock): FrontmatterFault {
  const repair = repairYaml(text, block);
  const line = lineAt(text, repair.firstFault ?? Math.min(error?.offset ?? 0, block.yaml.end - 1));
  return {
    kind: "yaml",
    span: line,
    reason: "its frontmatter is not valid YAML",
    label: repair.problem ?? error?.message.split(/[;\n]/, 1)[0],
    help: "Put the value in quotes. For text of several lines, write | after the key and indent each line.",
    repair: repair.edits && { summary: "made the frontmatter valid YAML", edits: repair.edits },
  };
}
