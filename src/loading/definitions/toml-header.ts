// The fields of a definition that is written in TOML.

import { once } from "../../collections.ts";
import { doubledBackslashes } from "../../edits/toml.ts";
import type { Content } from "../../snapshot/content.ts";
import type { Field } from "../../text/fields.ts";
import { lineAt } from "../../text/text.ts";
import { outlineToml, parseToml } from "../../text/toml.ts";
import type { FoundMistake } from "./check-values.ts";
import type { Header } from "./definition.ts";

const LOOK_ALIKE = /[\r\u00A0\u3000＝“”]/;

/** `valuesOf` gives the values that the agent works with. */
export function tomlHeader({ text, isText }: Content, valuesOf: (header: Header) => Header["values"]): Header {
  const toml = isText ? parseToml(text) : undefined;
  const unread = { text, isToml: true, fields: [], values: {} };
  if (toml?.kind === "unchecked") return { ...unread, state: "unchecked" };
  if (toml?.kind !== "value")
    return { ...unread, state: "invalid", error: toml && { message: "", offset: toml.span.start } };
  const parsed = { ...unread, state: "valid", values: toml.value } as const;
  // Positions take a second parser, and only a mistake needs them.
  const fields = once(() => topFieldsOf(text));
  return {
    ...parsed,
    values: valuesOf(parsed),
    get fields(): Field[] {
      return fields();
    },
  };
}

function topFieldsOf(text: string): Field[] {
  const top = outlineToml(text).assignments.filter(({ table, key }) => !table && key);
  return top.map(({ key, keySpan, start, end }) => {
    const rest = text.slice(text.indexOf("=", keySpan.end) + 1, end).trimStart();
    const raw = rest.trimEnd();
    const valueSpan = { start: end - rest.length, end: end - rest.length + raw.length };
    return { key, keySpan, start, end, raw, valueSpan };
  });
}

export function tomlMistake({ text, error }: Header): FoundMistake | undefined {
  if (!error) return undefined;
  const line = lineAt(text, error.offset);
  const character = LOOK_ALIKE.exec(line.text.replace(/"[^"]*"|'[^']*'/g, ""))?.[0];
  return {
    mistake: { kind: "toml", isBackslash: line.text.includes("\\"), character },
    consequence: "skipped",
    span: { start: error.offset, end: line.end },
    edits: doubledBackslashes(text),
  };
}
