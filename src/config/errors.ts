// What is wrong with a config, in words: the key, and the nearest valid name.

import { LintInstructionsError } from "../errors.ts";
import { wordRequirement } from "../messages/requirements.ts";
import { excerpt } from "../messages/wording.ts";
import { nearest } from "../text/fuzzy.ts";
import { keyOf, type ValueMistakeInDetail, valueMistakesInDetail } from "../text/validator.ts";
import type { ConfigLayer } from "./config.ts";
import { validateConfig } from "./config.validators.ts";
import { INSIDE } from "./schema.ts";

const MAX_ERRORS = 10;

export function assertValid({ name, value }: ConfigLayer): void {
  const valueMistakes = valueMistakesInDetail(validateConfig, value);
  assertNoErrors(
    name,
    valueMistakes.map((badValue) => describeMistake(badValue)),
  );
}

export function describeMistake(badValue: ValueMistakeInDetail, path = badValue.path): string {
  const { keyword, params, parentSchema, data, requirement, message } = badValue;
  if (keyword === "additionalProperties") {
    const key = String(params.additionalProperty);
    const known = Object.keys(parentSchema?.properties ?? {}).filter((name) => name !== "$schema");
    return `${keyOf([...path, excerpt(key)])} is not a known key. ${didYouMean(key, known)}`;
  }
  const subject = keyOf(path) || "the config";
  if (params.pattern === INSIDE) return `${subject} must be a path inside the repository.`;
  const suggestion =
    keyword === "enum" && typeof data === "string" ? ` ${didYouMean(data, params.allowedValues as string[])}` : "";
  const actual =
    typeof data === "object" || keyword === "required" ? "" : `, not ${excerpt(JSON.stringify(data) ?? typeof data)}`;
  const wanted = requirement.kind === "other" && message ? message : wordRequirement(requirement);
  return `${subject} ${wanted}${actual}.${suggestion}`;
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  return `Did you mean "${nearest(word, candidates)}"?`;
}

export function assertNoErrors(source: string, errors: readonly string[]): void {
  if (!errors.length) return;
  const more = errors.length > MAX_ERRORS ? [`and ${errors.length - MAX_ERRORS} more`] : [];
  throw new LintInstructionsError(
    [...errors.slice(0, MAX_ERRORS), ...more].map((error) => `${source}: ${error}`).join("\n"),
  );
}
