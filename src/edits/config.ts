// Edits to an agent's JSON or TOML file. Each gives no edit where it cannot be made.

import type { ConfigFile } from "../model/config-file.ts";
import type { Edit } from "../snapshot/change.ts";
import type { JsonPath, JsonPlace } from "../text/json.ts";
import { lineAt, lineEndOf } from "../text/text.ts";
import { valueAt } from "../text/values.ts";
import { insert, replace } from "./fixes.ts";

/** In UTF-16, offsets into the decoded text point nowhere. */
function locate(file: ConfigFile, path: JsonPath): JsonPlace | undefined {
  return file.content.isText ? file.locate(path) : undefined;
}

/** Writes another value or key there. JSON's strings and numbers are valid in TOML and YAML too. */
export function rewritten(
  file: ConfigFile,
  path: JsonPath,
  value: string | number,
  part: "key" | "value" = "value",
): Edit[] {
  const span = locate(file, path)?.[part];
  return span ? [replace(span, JSON.stringify(value))] : [];
}

/** Writes several strings for one: beside each other in its list, or as a new list. */
export function listedInstead(file: ConfigFile, path: JsonPath, texts: readonly string[]): Edit[] {
  const span = locate(file, path)?.value;
  if (!span) return [];
  const { text } = file.content;
  const lead = text.slice(lineAt(text, span.start).start, span.start);
  const list = texts.map((each) => JSON.stringify(each)).join(lead.trim() ? ", " : `,${lineEndOf(text)}${lead}`);
  return [replace(span, texts.length === 1 || typeof path.at(-1) === "number" ? list : `[${list}]`)];
}

/** Takes a key or an item out of JSON, with the comma that parts it from its neighbour. Not past a comment. */
export function removed(file: ConfigFile, path: JsonPath): Edit[] {
  const place = locate(file, path);
  if (!place) return [];
  const { text } = file.content;
  const { start } = place.key ?? place.value;
  const { end } = place.value;
  const after = /^\s*,\s*(?=["[{\w])/.exec(text.slice(end))?.[0];
  if (after) return [replace({ start, end: end + after.length }, "")];
  const parent = path.slice(0, -1);
  const siblings = Object.keys(valueAt(file.meant, parent) as object);
  const previous = siblings[siblings.indexOf(String(path.at(-1))) - 1];
  const from = previous === undefined ? start : locate(file, [...parent, previous])?.value.end;
  const isLast = /^\s*[\]}]/.test(text.slice(end));
  return isLast && from !== undefined && /^[\s,]*$/.test(text.slice(from, start))
    ? [replace({ start: from, end }, "")]
    : [];
}

/** Puts the whole of a JSON file under one key, indented one step more. */
export function wrappedIn(file: ConfigFile, key: string): Edit[] {
  const top = file.path.endsWith(".json") ? locate(file, [])?.value : undefined;
  if (!top) return [];
  const { text } = file.content;
  const inner = text.slice(top.start, top.end);
  const step = /^\{\r?\n([ \t]+)/.exec(inner)?.[1];
  if (step === undefined) return [insert(top.start, `{ "${key}": `), insert(top.end, " }")];
  const eol = lineEndOf(text);
  return [replace(top, `{${eol}${step}"${key}": ${inner.replace(/\n(?=.)/g, `\n${step}`)}${eol}}`)];
}
