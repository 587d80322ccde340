import { locateJson, parseJson } from "../../formats/json.ts";
import type { Violation } from "../../formats/validator.ts";
import { isRecord } from "../../formats/yaml.ts";
import { type PlacedFlaw, syntaxFlaws } from "../../loading/settings-files.ts";
import { directoriesHolding, filesIn, stringsOf } from "../../loading/walk.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

export const CONFIGS = ["opencode.json", "opencode.jsonc"];
export const FOLDER_CONFIGS = CONFIGS.map((name) => `.opencode/${name}`);

interface OpenCodeConfig {
  readonly instructions: readonly string[];
  /** What keeps OpenCode from starting. */
  readonly stop?: PlacedFlaw;
}

export function configIn(snapshot: Snapshot, path: string): OpenCodeConfig {
  const content = snapshot.read(path)?.content;
  return content ? configOf(content) : { instructions: [] };
}

export const configOf = oncePer(({ text }: Content): OpenCodeConfig => {
  const { value, faults } = parseJson(text || "{}");
  if (value === undefined)
    return { instructions: [], stop: parsesOnceFilled(text) ? undefined : syntaxFlaws(faults)[0] };
  const violation = violationIn(value);
  const span = violation && locateJson(text, violation.path)?.value;
  return {
    instructions: stringsOf(isRecord(value) && value.instructions),
    stop: violation && { flaw: { kind: "value", violation }, span },
  };
});

/** OpenCode fills in `{env:NAME}` and `{file:path}` before it parses, so one may stand for a whole value. */
function parsesOnceFilled(text: string): boolean {
  return parseJson(text.replace(/\{(?:env|file):[^{}"]+\}/g, "0")).value !== undefined;
}

function violationIn(value: unknown): Violation | undefined {
  if (!isRecord(value)) return { path: [], requirement: { kind: "type", types: ["object"] } };
  const entries = value.instructions ?? [];
  if (!Array.isArray(entries)) return { path: ["instructions"], requirement: { kind: "type", types: ["array"] } };
  const index = entries.findIndex((entry) => typeof entry !== "string");
  return index < 0 ? undefined : { path: ["instructions", index], requirement: { kind: "type", types: ["string"] } };
}

export function* stoppingSettings({ snapshot, isPayload }: Project): Generator<Fact<"stopping-settings">> {
  for (const directory of directoriesHolding(snapshot, [...CONFIGS, ".opencode/"])) {
    for (const path of filesIn(snapshot, directory, [...CONFIGS, ...FOLDER_CONFIGS])) {
      const stop = isPayload(path) ? undefined : configIn(snapshot, path).stop;
      if (stop) yield { at: { path: snapshot.resolve(path).path, span: stop.span }, data: { flaw: stop.flaw } };
    }
  }
}
