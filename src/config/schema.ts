import { AGENT_IDS } from "../agents/names.built.ts";
import { optionsSchemaOf, type Rule } from "../engine/rule.ts";
import { LANGUAGE_IDS } from "../messages/language.ts";
import { GLOB, type Schema } from "../text/validator.ts";
import { DEFAULT_PAYLOAD_DIRS } from "./config.ts";

export const SEVERITIES = ["error", "warn", "off"];

const severity = { enum: SEVERITIES };
const strings = (description: string, item: Schema = {}): Schema => ({
  description,
  type: "array",
  items: { ...GLOB, ...item },
});

/** Not absolute, and with no ".." segment. */
export const INSIDE = "^(?![/\\\\]|[A-Za-z]:)(?!(?:.*/)?\\.\\.(?:/|$))";

function settingSchema(options: Schema): Schema {
  return {
    if: { type: "array" },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: { type: "array", items: [severity, options], minItems: 1, maxItems: 2 },
    else: severity,
  };
}

/**
 * With `rules`, this is the full schema for editors. A run checks rule names and options separately, as plugins add more.
 */
export function configSchema(rules: readonly Rule[] = []): Schema {
  const described = rules.map((rule) => [
    rule.name,
    { description: rule.docs.summary, ...settingSchema(optionsSchemaOf(rule)) },
  ]);
  const settings = { $ref: "#/definitions/rules" };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "lint-instructions config",
    type: "object",
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      extends: {
        description: "Configs that this one builds on: paths from this file, or package names. Later ones win.",
        if: { type: "array" },
        // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
        then: { type: "array", items: GLOB },
        else: GLOB,
      },
      preset: { description: "strict also turns on the rules that are off.", enum: ["recommended", "strict"] },
      agents: {
        description:
          "The agents to check for. By default Claude Code, Codex, and any agent whose own files are present.",
        type: "array",
        minItems: 1,
        items: { enum: AGENT_IDS },
      },
      startDirs: {
        ...strings("Where people and CI start agents: directories or globs.", { allOf: [{ pattern: INSIDE }] }),
        default: ["."],
      },
      ignore: strings("Globs of paths that get no findings and no fixes."),
      payloadDirs: {
        ...strings("Names of folders whose files are data, not instructions."),
        default: DEFAULT_PAYLOAD_DIRS,
      },
      rules: settings,
      overrides: {
        description: "Other settings for some files. A later entry wins.",
        type: "array",
        items: {
          type: "object",
          additionalProperties: false,
          required: ["files", "rules"],
          properties: { files: strings("Globs of the paths that findings sit on."), rules: settings },
        },
      },
      noInlineConfig: { description: "Directives in files silence nothing.", type: "boolean" },
      lang: { description: "The language of messages.", enum: LANGUAGE_IDS },
      plugins: strings("Modules whose default export is an array of rules."),
    },
    definitions: {
      rules: {
        type: "object",
        properties: Object.fromEntries(described),
        additionalProperties: settingSchema({ type: "object" }),
      },
    },
  };
}
