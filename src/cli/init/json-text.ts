// Adds to a JSON text in its own style, and keeps every byte that it has.
import { type JsonPath, locateJson, parseJson } from "../../text/json.ts";
import { lineAt, lineEndOf, type Span } from "../../text/text.ts";

/**
 * The text with `value` added at `path`, whose last key does not exist yet. Missing objects and lists on the way are made.
 */
export function withValue(text: string, path: JsonPath, value: unknown): string {
  const above = path.slice(0, -1);
  const key = path.at(-1) ?? "";
  const holder = locateJson(text, above)?.value;
  if (!holder) return withValue(text, above, typeof key === "number" ? [value] : { [key]: value });

  const ends = Object.keys(parseJson(text.slice(holder.start, holder.end)).value as object).map(
    (step) => locateJson(text, [...above, step])?.value.end ?? 0,
  );
  // A comment may follow the last member, and stays with it.
  const last = Math.max(holder.start + 1, ...ends);
  const end = text.slice(0, holder.end - 1).trimEnd().length;
  const head = `${text.slice(0, last)}${ends.length ? "," : ""}${text.slice(last, end)}`;
  const name = typeof key === "number" ? "" : `${JSON.stringify(key)}:`;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0];
  const isSpread = text.slice(holder.start, holder.end).includes("\n");
  if (!isSpread && (unit === undefined || ends.length)) return head + name + JSON.stringify(value) + text.slice(end);

  const lineStart = lineEndOf(text) + indentOf(text, holder);
  const lines = `\n${name && `${name} `}${JSON.stringify(value, undefined, unit ?? 2)}`;
  return head + lines.replaceAll("\n", lineStart + (unit ?? "  ")) + (isSpread ? "" : lineStart) + text.slice(end);
}

function indentOf(text: string, { start }: Span): string {
  return /^[ \t]*/.exec(lineAt(text, start).text)?.[0] ?? "";
}
