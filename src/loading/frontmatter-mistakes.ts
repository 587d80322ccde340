// Why an agent does not get the frontmatter that the author wrote, and how to mend that.

import { insert, replace } from "../edits/fixes.ts";
import type { Edit } from "../snapshot/change.ts";
import type { Content } from "../snapshot/content.ts";
import { fieldsOf } from "../text/fields.ts";
import { type FrontmatterBlock, fencedBlock } from "../text/frontmatter.ts";
import { type Line, lineAt, lineEndOf, lineSpanAt, linesOf, startOf } from "../text/text.ts";
import { mapOf, parseYaml } from "../text/yaml.ts";
import { type Frontmatter, type FrontmatterReader, parses } from "./frontmatter.ts";
import { namesTools } from "./yaml-repair/keys.ts";
import { mistypedKeys } from "./yaml-repair/mistyped-keys.ts";
import { type RepairableMistake, repairYaml } from "./yaml-repair/repair.ts";

/** `keys` are those by which a block further down is recognised as misplaced frontmatter. */
export function mistakeInFrontmatter(
  content: Content,
  reader: FrontmatterReader,
  keys: readonly string[],
): RepairableMistake | undefined {
  const { text } = content;
  const frontmatter = reader.of(content);
  const { block, state, fields } = frontmatter;
  if (state === "unchecked") return undefined;
  if (!block || (state === "valid" && !fields.length)) {
    const misplaced = misplacedBlock(text, keys);
    if (misplaced && misplaced.start !== block?.start) return textAbove(text, misplaced);
  }
  if (!block) return lineAt(text, 0).text.trimEnd() === "---" ? unclosed(text) : missing(text);

  const closing = lineAt(text, block.yaml.end);
  const intended = fencedBlock(text);
  if (intended && endsEarly(text, frontmatter, closing, intended)) return earlyEnd(text, block, closing, intended);
  if (parses(frontmatter)) return mistypedKeys(text, block, reader);
  if (!closing.text.trim().startsWith("---")) return unclosed(text);
  return mistypedKeys(text, block, reader) ?? repairYaml(text, block, reader);
}

function missing(text: string): RepairableMistake {
  return { kind: "missing", detail: text.startsWith("---\r", startOf(text)) ? "bare-cr" : "none" };
}

function unclosed(text: string): RepairableMistake {
  return { kind: "unclosed", detail: "unclosed", span: lineSpanAt(text, 0) };
}

/** Frontmatter is not looked for below this: further down it is an example. */
const MAX_LINES_ABOVE = 30;

function misplacedBlock(text: string, keys: readonly string[]): FrontmatterBlock | undefined {
  let count = 0;
  let fences = 0;
  for (const line of linesOf(text)) {
    if (++count > MAX_LINES_ABOVE) break;
    // A fence on the first line wraps the whole file, as when it was pasted from a chat.
    if (count > 1 && /^\s*(?:```|~~~)/.test(line.text)) fences++;
    const block = fences % 2 ? undefined : fencedBlock(text, line.start);
    if (block && fieldsOf(text, block.yaml).some(({ key }) => keys.includes(key))) return block;
  }
  return undefined;
}

function textAbove(text: string, block: FrontmatterBlock): RepairableMistake {
  const above = { start: startOf(text), end: text.indexOf("---", block.start) };
  const moved = text
    .slice(above.start, block.start)
    .trimEnd()
    .replace(/^\s*\n/, "");
  const mistake = { kind: "above", span: { start: above.start, end: lineAt(text, 0).end } } as const;
  if (above.end === above.start) return { ...mistake, detail: "bom", edits: [replace({ start: 0, end: 1 }, "")] };
  if (moved === "" || moved === "---") {
    const blank = block.start > above.start ? "blank-line" : "blank";
    return { ...mistake, detail: moved ? "second-fence" : blank, edits: [replace(above, "")] };
  }
  const eol = lineEndOf(text);
  const isLast = block.end === text.length;
  const gap = isLast || !lineAt(text, block.end).text ? "" : eol;
  const body = isLast && !text.endsWith("\n") ? eol + moved : moved + eol + gap;
  return {
    ...mistake,
    detail: moved.startsWith("<!--") ? "comment" : "text",
    edits: namesTools(moved) ? undefined : [replace(above, ""), insert(block.end, body)],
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

function earlyEnd(text: string, block: FrontmatterBlock, closing: Line, intended: FrontmatterBlock): RepairableMistake {
  const edits = [...linesOf(text, intended.yaml)].filter((line) => line.text.includes("---")).map(withoutDashes);
  return {
    kind: "ends-early",
    span: { start: block.yaml.end, end: block.end },
    detail: /^\s*#/.test(closing.text) ? "dashes-in-comment" : "dashes-in-value",
    edits: edits.every((edit) => edit !== undefined) ? edits : undefined,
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
  const parsed = mapOf(parseYaml(`value: ${raw}`));
  const value = parsed ? parsed.value : raw.trimEnd();
  if (typeof value !== "string") return undefined;
  return replace(line, head + JSON.stringify(value).replaceAll("---", "--\\x2D"));
}
