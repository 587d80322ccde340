import { oncePer } from "../../collections.ts";
import { configFilesAt, configReader } from "../../loading/config-file.ts";
import type { ConfigFile } from "../../model/config-file.ts";
import type { Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { childOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { parseJson } from "../../text/json.ts";
import { mustBe, stringListMistake, type ValueMistake } from "../../text/validator.ts";
import { isRecord, stringsOf } from "../../text/values.ts";

export const CONFIGS = ["opencode.json", "opencode.jsonc"];
export const FOLDER_CONFIGS = CONFIGS.map((name) => `.opencode/${name}`);

interface OpenCodeConfig {
  readonly instructions: readonly string[];
  /** Whether a mistake in this config keeps OpenCode from starting. */
  readonly stop?: boolean;
}

export const CONFIG_READER = configReader({
  syntax: "JSON",
  allows: ["comment", "trailing-comma", "bom", "blank"],
  check: (value) => [valueMistakeIn(value)].filter((found) => found !== undefined),
});

/** The configs of one directory, with those in its `.opencode`. */
export function configsOf(snapshot: Snapshot, home: string): ConfigFile[] {
  return [...CONFIGS, ...FOLDER_CONFIGS].flatMap((name) => CONFIG_READER.read(snapshot, childOf(home, name)) ?? []);
}

export function configIn(snapshot: Snapshot, path: string): OpenCodeConfig {
  const content = snapshot.read(path)?.content;
  return content ? configOf(content) : { instructions: [] };
}

export const configOf = oncePer((content: Content): OpenCodeConfig => {
  const { meant, syntaxMistakes, isDropped } = CONFIG_READER.parse(content);
  const stop = syntaxMistakes.length ? !parsesOnceFilled(content.text) : isDropped;
  return { instructions: stringsOf(meant.instructions), stop };
});

/** OpenCode fills in `{env:NAME}` and `{file:path}` before it parses, so one may stand for a whole value. */
function parsesOnceFilled(text: string): boolean {
  return parseJson(text.replace(/\{(?:env|file):[^{}"]+\}/g, "0")).value !== undefined;
}

function valueMistakeIn(value: unknown): ValueMistake | undefined {
  return isRecord(value) ? stringListMistake("instructions", value.instructions ?? []) : mustBe("object");
}

/** The configs of these names, at any depth, that do not parse or have a wrong value. Templates and fixtures are skipped. */
export function refusedConfigs(project: Project, names: readonly string[]): ConfigFile[] {
  return configFilesAt(project, names, CONFIG_READER).filter(({ content }) => configOf(content).stop);
}
