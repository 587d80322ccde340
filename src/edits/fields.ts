import type { Edit } from "../snapshot/change.ts";
import type { Field } from "../text/fields.ts";
import { lineEndOf } from "../text/text.ts";
import { insert } from "./fixes.ts";

/** Puts a new field above another. The value must be valid YAML. */
export function addField(text: string, above: Field, key: string, value: string): Edit {
  const indent = /^ */.exec(text.slice(above.start, above.keySpan.start))?.[0];
  const isInFlowMap = text[above.start - 1] !== "\n";
  return insert(above.start, `${indent}${key}: ${value}${isInFlowMap ? ", " : lineEndOf(text)}`);
}
