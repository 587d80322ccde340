// Keys whose colon YAML does not recognise: it is full-width, or has no space after it.

import { replace } from "../../edits/fixes.ts";
import { applyEdits, type Edit } from "../../snapshot/change.ts";
import type { FrontmatterBlock } from "../../text/frontmatter.ts";
import { linesOf } from "../../text/text.ts";
import type { FrontmatterReader } from "../frontmatter.ts";
import { isKnownKey, PROSE_KEYS } from "./keys.ts";
import { type RepairableMistake, repairYaml } from "./repair.ts";

/** A key, and what stands where the colon and its space belong, with any odd space before it. */
const KEY_AND_COLON = /^([\u3000\u00A0]*)([\p{L}\p{M}\p{N}_-]{1,80})([ \u3000\u00A0]{0,80}[:：]\s*)/u;

const WIDE_CHARACTER = /[：\u3000\u00A0]/;

/** `name:coder`, or a full-width colon or space, as a Japanese keyboard types them. Some such blocks are valid YAML. */
export function mistypedKeys(
  text: string,
  block: FrontmatterBlock,
  reader: FrontmatterReader,
): RepairableMistake | undefined {
  const yaml = text.slice(block.yaml.start, block.yaml.end);
  // Nearly every block ends here, and is spared the compiling of a pattern for all scripts.
  if (!WIDE_CHARACTER.test(yaml) && !/^[^\s:]+:\S/m.test(yaml)) return undefined;
  const colons: Edit[] = [];
  let isInProse = false;
  let hasWideColons = false;
  for (const line of linesOf(text, block.yaml)) {
    const [head = "", indent = "", key = "", colon = ""] = KEY_AND_COLON.exec(line.text) ?? [];
    const isKnown = isKnownKey(key, reader.keys) && !/^[A-Z]/.test(key);
    const isWide = !indent && colon.includes("：");
    // Below a description, "例： …" is more of its text, unless the author writes keys that way too.
    if (!isKnown && !(isWide && (hasWideColons || !isInProse))) continue;
    isInProse = PROSE_KEYS.includes(key);
    hasWideColons ||= isWide;
    const hasValue = head.length < line.text.length;
    if (WIDE_CHARACTER.test(head) || (hasValue && colon === ":"))
      colons.push(replace({ start: line.start, end: line.start + head.length }, hasValue ? `${key}: ` : `${key}:`));
  }
  const [first] = colons;
  if (!first) return undefined;
  const wide = WIDE_CHARACTER.exec(text.slice(first.start, first.end));
  const start = wide ? first.start + wide.index : text.indexOf(":", first.start);
  return {
    kind: "yaml",
    detail: wide ? "wide-character" : "no-space",
    span: { start, end: start + 1 },
    found: wide?.[0],
    edits: withFurtherRepairs(text, block, colons, reader),
  };
}

function withFurtherRepairs(
  text: string,
  block: FrontmatterBlock,
  edits: Edit[],
  reader: FrontmatterReader,
): Edit[] | undefined {
  const mended = applyEdits(text, edits);
  const { block: next, state } = reader.read(mended);
  if (state === "valid" || !next) return edits;
  const further = repairYaml(mended, next, reader).edits;
  return (
    further && [replace(block, applyEdits(mended, further).slice(block.start, block.end - text.length || undefined))]
  );
}
