// What a value must be, as the end of a sentence about its key.
import type { JsonType, Requirement, Requirements } from "../text/validator.ts";
import { ENGLISH, type Language, phrasebook } from "./language.ts";

const TYPE_NAMES: Record<JsonType, string> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  null: "null",
  number: "a number",
  object: "an object",
  string: "a string",
};

const COMPARISONS = { ">": "more than", ">=": "at least", "<": "less than", "<=": "at most" };

export const REQUIREMENTS = phrasebook<{ [Kind in keyof Requirements]: (data: Requirements[Kind]) => string }>(
  "requirements",
  {
    type: ({ types }) => `must be ${types.map((type) => TYPE_NAMES[type]).join(" or ")}`,
    "one-of": ({ values }) => `must be one of ${values.join(", ")}`,
    key: ({ key }) => `must have "${key}"`,
    bound: ({ comparison, limit }) => `must be ${COMPARISONS[comparison]} ${limit}`,
    pattern: ({ pattern }) => `must match ${pattern}`,
    "under-hooks": () => 'must be directly under the top-level "hooks"',
    "under-event": () => 'must be in the list of an event under the top-level "hooks"',
    other: () => "is not valid",
  },
);

/** "must be a list" */
export function wordRequirement(requirement: Requirement, language: Language = ENGLISH): string {
  return (REQUIREMENTS.in(language)[requirement.kind] as (data: Requirement) => string)(requirement);
}
