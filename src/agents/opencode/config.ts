import { type PlacedFlaw, syntaxFlaws } from "../../loading/settings-files.ts";
import { directoriesHolding, filesIn } from "../../loading/walk.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { locateJson, parseJson } from "../../text/json.ts";
import { mustBe, stringListViolation, type Violation } from "../../text/validator.ts";
import { isRecord, stringsOf } from "../../text/values.ts";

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
  return isRecord(value) ? stringListViolation("instructions", value.instructions ?? []) : mustBe("object");
}

export function* stoppingSettings({ snapshot, isPayload }: Project): Generator<Fact<"stopping-settings">> {
  for (const directory of directoriesHolding(snapshot, [...CONFIGS, ".opencode/"])) {
    for (const path of filesIn(snapshot, directory, [...CONFIGS, ...FOLDER_CONFIGS])) {
      const stop = isPayload(path) ? undefined : configIn(snapshot, path).stop;
      if (stop) yield { at: { path: snapshot.resolve(path).path, span: stop.span }, data: { flaw: stop.flaw } };
    }
  }
}
