// The keys by which people narrow a hook or turn it off, where they do nothing: `if`, `matcher` and `enabled`.

import { rewritten } from "../../../edits/config.ts";
import { editing, placeOf } from "../../../loading/config-file.ts";
import { objectsIn } from "../../../loading/hooks/blocks.ts";
import { matchesAll } from "../../../loading/hooks/matchers.ts";
import type { ConfigFile, ConfigObject } from "../../../model/config-file.ts";
import type { HookBlock, PlacedHookMistake } from "../../../model/hooks.ts";
import { mistakeIn } from "../settings/rule-syntax.ts";

const EVENTS_WITHOUT_TOOL = ["SessionStart", "SessionEnd", "Stop", "UserPromptSubmit"];

export function* filterMistakes(
  { file }: HookBlock,
  event: string,
  isAboutTools: boolean,
  group: ConfigObject,
): Generator<PlacedHookMistake> {
  const atKey = ({ at }: ConfigObject, kind: "misplaced-filter" | "false-switch", key: string): PlacedHookMistake => ({
    at: placeOf(file, [...at, key], "key"),
    subject: key,
    mistake: { kind, key },
  });
  const handlers = objectsIn(group, "hooks");
  for (const part of [group, ...handlers]) {
    if (part.fields.enabled === false) yield atKey(part, "false-switch", "enabled");
    if (part.fields.disabled === true) yield atKey(part, "false-switch", "disabled");
  }
  if (isAboutTools) {
    const { matcher, matchers, if: condition } = group.fields;
    if (matchesAll(matcher) && ![matchers].flat().every(matchesAll)) yield atKey(group, "misplaced-filter", "matchers");
    if (condition && !handlers.every(({ fields }) => fields.if)) yield atKey(group, "misplaced-filter", "if");
    for (const handler of handlers) {
      const own = handler.fields.matcher;
      if (!matchesAll(own) && own !== matcher) yield atKey(handler, "misplaced-filter", "matcher");
    }
  }
  if (isAboutTools || EVENTS_WITHOUT_TOOL.includes(event))
    for (const handler of handlers) yield* deadCondition(file, handler, isAboutTools);
}

function deadCondition(file: ConfigFile, { at, fields }: ConfigObject, isAboutTools: boolean): PlacedHookMistake[] {
  const condition = fields.if;
  if (typeof condition !== "string" || !condition) return [];
  const path = [...at, "if"];
  const found = isAboutTools ? mistakeIn(condition) : undefined;
  if (isAboutTools && !found) return [];
  const place = { at: placeOf(file, path), stops: at, subject: condition };
  if (!found) return [{ ...place, mistake: { kind: "condition-without-tool" } }];
  const proper = found.proper?.length === 1 ? found.proper[0] : undefined;
  const isLetterCase = proper?.toLowerCase() === condition.toLowerCase();
  const fix = editing(file, proper ? rewritten(file, path, proper) : [], isLetterCase ? "same-meaning" : undefined);
  return [{ ...place, mistake: { kind: "dead-condition", ...found }, fix }];
}
