// What the JSON that a guard prints says to an agent.

import type { DecisionForm, HookProtocol } from "../../model/hook-protocol.ts";
import { isRecord } from "../../text/values.ts";
import { GAP } from "./values.ts";

/** The ways in which people write a refusal, whether or not any agent takes them. */
const REFUSALS: readonly DecisionForm[] = [
  ...["decision", "permissionDecision", "permission"].flatMap((key) => [
    { [key]: ["deny", "block"] },
    { [`hookSpecificOutput.${key}`]: ["deny", "block"] },
  ]),
  { block: [true] },
];

export function isPlainText(text: string): boolean {
  return /^\s*[^\s{}"\uE000]/.test(text) && !text.includes("{");
}

/**
 * Undefined unless the text is a JSON object. A `GAP` (an unknown part) may stand for a whole value or a part of a string.
 */
function parsed(text: string): unknown {
  const filled = text.replace(/"(?:[^"\\]|\\.)*"|\uE000+/g, (token) => (token.startsWith('"') ? token : `"${GAP}"`));
  try {
    const value: unknown = JSON.parse(filled);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function fits(json: unknown, form: DecisionForm, gapsFit: boolean): boolean {
  return Object.entries(form).every(([path, wanted]) => {
    let value = json;
    for (const key of path.split(".")) {
      if (isRecord(value)) value = Object.keys(value).some((each) => each.includes(GAP)) ? GAP : value[key];
      else if (value !== GAP) return false;
    }
    return wanted.some((each) => each === value) || (gapsFit && typeof value === "string" && value.includes(GAP));
  });
}

export function isRefusal(text: string): boolean {
  const json = parsed(text);
  return REFUSALS.some((form) => fits(json, form, false));
}

/** False only if it is certain that this output stops nothing. */
export function mayStopCall(text: string, { decisions, refuses }: HookProtocol): boolean {
  if (!text.trim() || isPlainText(text)) return false;
  const json = parsed(text);
  if (json === undefined) return true;
  return !(refuses && fits(json, refuses, false)) && decisions.some((form) => fits(json, form, true));
}

export function exampleOf(form: DecisionForm): string {
  const example: Record<string, unknown> = {};
  for (const [path, [value]] of Object.entries(form)) {
    const [key = "", inner] = path.split(".");
    example[key] = inner ? { ...(example[key] as object), [inner]: value } : value;
  }
  return JSON.stringify(example);
}
