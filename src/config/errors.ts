// What is wrong with a config, in words: the key, and the nearest valid name.

import { TranslatableError, type Wording } from "../messages/errors.ts";
import { JOINS } from "../messages/joins.ts";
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

export function describeMistake(badValue: ValueMistakeInDetail, path = badValue.path): Wording {
  const { keyword, params, parentSchema, data, requirement, message } = badValue;
  if (keyword === "additionalProperties") {
    const written = String(params.additionalProperty);
    const known = Object.keys(parentSchema?.properties ?? {}).filter((name) => name !== "$schema");
    return withNearest((say) => say.unknownKey({ key: keyOf([...path, excerpt(written)]) }), written, known);
  }
  const key = keyOf(path);
  if (params.pattern === INSIDE) return (say) => say.notInside({ key });
  const value =
    typeof data === "object" || keyword === "required" ? undefined : excerpt(JSON.stringify(data) ?? typeof data);
  const detail = requirement.kind === "other" ? message : undefined;
  const wording: Wording = (say, language) =>
    say.badValue({ key, requirement: wordRequirement(requirement, language), detail, value });
  return keyword === "enum" && typeof data === "string"
    ? withNearest(wording, data, params.allowedValues as string[])
    : wording;
}

export function withNearest(error: Wording, written: string, candidates: readonly string[]): Wording {
  const meant = String(nearest(written, candidates));
  return (say, language) => JOINS.in(language).sentences([error(say, language), say.didYouMean({ meant })]);
}

export function assertNoErrors(source: string, errors: readonly Wording[]): void {
  if (!errors.length) return;
  const shown = errors.slice(0, MAX_ERRORS);
  if (errors.length > MAX_ERRORS) shown.push((say) => say.more({ count: errors.length - MAX_ERRORS }));
  throw new TranslatableError((say, language) => shown.map((error) => `${source}: ${error(say, language)}`).join("\n"));
}
