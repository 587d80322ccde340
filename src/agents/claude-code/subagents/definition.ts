// What Claude Code makes of one subagent's file. In a plugin it skips none, and makes up for what it cannot read.

import { type Frontmatter, parses } from "../../../loading/frontmatter.ts";
import {
  descriptionFlaws,
  type NameRule,
  nameFlaws,
  type Sheet,
  textProblem,
} from "../../../loading/subagents/fields.ts";
import { type MarkdownFormat, oncePerFile, readMarkdown } from "../../../loading/subagents/markdown.ts";
import type { SubagentFile, SubagentFlaw, SubagentReading } from "../../../loading/subagents/subagent.ts";
import type { TextProblem } from "../../../model/losses/subagents.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { violationsOf } from "../../../text/validator.ts";
import { CLAUDE_YAML, frontmatterOf } from "../frontmatter.ts";
import { misplacedHooks } from "../hooks/misplaced-guards.ts";
import { validateSubagentHooks } from "../shapes.validators.ts";
import { LIMITS, OPAQUE_KEYS } from "../vocabulary.ts";
import { type Wildcard, wildcardOf } from "./wildcard.ts";

export interface Definition extends SubagentReading {
  readonly sheet: Sheet & Frontmatter;
  readonly wildcard?: Wildcard;
  /** Whether its fields are all there and parse, so that they can be judged one by one. */
  readonly isReadable: boolean;
}

function nameProblem(name: unknown): TextProblem | undefined {
  if (typeof name !== "string" || name === "") return textProblem(name);
  if (name.startsWith("-")) return { kind: "dash" };
  if (name.normalize("NFKC").includes(":")) return { kind: "colon" };
  return name.length > LIMITS.subagentNameLength ? { kind: "too-long", limit: LIMITS.subagentNameLength } : undefined;
}

const NAME: NameRule = {
  consequence: "skipped",
  problemOf: nameProblem,
  cleaned: (name) => name.replace(/\s*[:：﹕︓]+\s*/g, "-").replace(/^-+/, ""),
};

function hookFlaws({ fields, values }: Sheet): SubagentFlaw[] {
  const malformed = "hooks" in values ? violationsOf(validateSubagentHooks, values) : [];
  const [violation] = [...malformed, ...misplacedHooks(values, OPAQUE_KEYS.subagent)];
  if (!violation) return [];
  const span = fieldNamed(fields, String(violation.path[0]))?.keySpan;
  return [{ cause: "subagent-shape", span, data: { consequence: "skipped", violation } }];
}

const IN_PROJECT: MarkdownFormat = {
  reader: CLAUDE_YAML,
  unreadable: "skipped",
  flawsOf: (sheet, stem) => [
    ...nameFlaws(sheet, stem, NAME),
    ...descriptionFlaws(sheet, "skipped"),
    ...hookFlaws(sheet),
  ],
};

/** In a plugin, two more keys stand in for the description, and a number will do. */
export function pluginDescription({ values }: Sheet): string | undefined {
  const texts = [values.description, values.when_to_use, values["when-to-use"]];
  return texts.find((text) => text && typeof text !== "object")?.toString();
}

const IN_PLUGIN: MarkdownFormat = {
  reader: CLAUDE_YAML,
  unreadable: "every-tool",
  flawsOf: (sheet) => (pluginDescription(sheet) ? [] : descriptionFlaws(sheet, "undescribed")),
};

export const projectDefinition = oncePerFile((file) => definitionOf(file, IN_PROJECT));
export const pluginDefinition = oncePerFile((file) => definitionOf(file, IN_PLUGIN));

function definitionOf(file: SubagentFile, format: MarkdownFormat): Definition {
  const { content } = file;
  const limit = LIMITS.subagentBytes;
  if (content.size > limit) {
    const sheet = { state: "absent", text: "", fields: [], values: {} } as const;
    const flaws = [{ cause: "subagent-too-large", data: { limit } } as const];
    return { sheet, flaws, isReadable: false, obstacle: { cause: "too-large", limit } };
  }
  const sheet = { ...frontmatterOf(content), text: content.text };
  const reading = readMarkdown(file, format);
  const wildcard = wildcardOf(content);
  const fault = reading.flaws.find((flaw) => flaw.cause === "subagent-block")?.data.fault;
  const definition = { ...reading, sheet, wildcard, isReadable: parses(sheet) && !fault };
  // The wildcard speaks for the YAML that it breaks.
  if (fault?.kind !== "yaml" || parses(sheet) || !wildcard?.isOnlyYamlFault) return definition;
  return { ...definition, flaws: [], obstacle: reading.obstacle && { cause: "bare-star" } };
}
