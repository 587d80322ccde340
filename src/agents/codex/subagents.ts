// A subagent of Codex is a layer of config, with a name and a description.

import { replace } from "../../edits/fixes.ts";
import { doubledBackslashes } from "../../edits/toml.ts";
import { fieldTable } from "../../loading/field-table.ts";
import {
  descriptionFlaws,
  type NameRule,
  nameFlaws,
  namingOf,
  type Sheet,
  shapeFlaws,
  spanOf,
  textProblem,
  unknownKeyFlaws,
} from "../../loading/subagents/fields.ts";
import { type FoundSubagent, subagentPart } from "../../loading/subagents/folders.ts";
import { oncePerFile } from "../../loading/subagents/markdown.ts";
import {
  obstacleAmong,
  type SubagentFile,
  type SubagentFlaw,
  type SubagentReading,
  stemOf,
} from "../../loading/subagents/subagent.ts";
import type { TextProblem } from "../../model/losses/subagents.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { childOf, joinPath, parentOf, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Field } from "../../text/fields.ts";
import { lineAt, type Span } from "../../text/text.ts";
import { outlineToml } from "../../text/toml.ts";
import { isRecord } from "../../text/values.ts";
import { CONFIG_FILE, tomlOf } from "./config.ts";
import { CONFIG_KEYS } from "./config-keys.ts";
import { validateCodexSubagent } from "./subagents.validators.ts";

const KEYS = ["name", "description", "nickname_candidates", ...CONFIG_KEYS];
const PROMPT = "developer_instructions";
const OTHER_PROMPT = /^(?:(?:developer|system)[-_]?)?(?:instructions?|prompt)$/i;

const LOOK_ALIKE = /[\r\u00A0\u3000＝“”]/;

const trimmed = (value: unknown): unknown => (typeof value === "string" ? value.trim() : value);
const problemOf = (value: unknown): TextProblem | undefined => textProblem(trimmed(value));

const NAME: NameRule = { consequence: "skipped", problemOf };

/** What `[agents.<name>]` in config.toml says of a subagent. Its file need then hold nothing. */
interface Role {
  readonly name: string;
  readonly description?: unknown;
  readonly config_file?: unknown;
}

function read({ content, seenAs }: SubagentFile, role?: Role): SubagentReading {
  const { text } = content;
  if (!content.isText) return { flaws: [], obstacle: { cause: "not-text" } };
  const toml = tomlOf(content);
  if (toml.kind === "unchecked" || content.isTooLarge)
    return { flaws: [], isUnchecked: true, obstacle: { cause: "unknown" } };
  if (toml.kind === "invalid") {
    const { span } = toml;
    const line = lineAt(text, span.start).text;
    const character = LOOK_ALIKE.exec(line.replace(/"[^"]*"|'[^']*'/g, ""))?.[0];
    const data = { isBackslash: line.includes("\\"), character, edits: doubledBackslashes(text) };
    const flaws: SubagentFlaw[] = [{ cause: "subagent-toml", span, data }];
    return { flaws, obstacle: obstacleAmong(flaws) };
  }
  const sheet: Sheet = { text, fields: topFieldsOf(text), values: toml.value, isToml: true };
  const { name = role?.name, description = role?.description } = sheet.values;
  const otherPrompt =
    role || PROMPT in sheet.values ? undefined : sheet.fields.find(({ key }) => OTHER_PROMPT.test(key));
  // With neither, it is a layer that no config names: that is one fault, and not one for each key that it lacks.
  const isLayer = name === undefined && description === undefined;
  const flaws = [
    ...(role ? [] : nameFlaws(sheet, stemOf(seenAs), NAME)),
    ...(problemOf(description) && !isLayer ? descriptionFlaws(sheet, "skipped", problemOf(description)) : []),
    ...(role || isLayer ? [] : promptFlaws(sheet, otherPrompt)),
    ...shapeFlaws(sheet, validateCodexSubagent, "skipped"),
    ...unknownKeyFlaws(sheet, KEYS, otherPrompt ? [otherPrompt.key] : []),
  ];
  return {
    name: typeof name === "string" ? name.trim() : undefined,
    description: typeof description === "string" ? description.trim() : undefined,
    flaws,
    obstacle: obstacleAmong(flaws),
    nameSpan: spanOf(sheet, "name"),
    namingByFile: () => namingOf(sheet, stemOf(seenAs)),
  };
}

function promptFlaws(sheet: Sheet, other: Field | undefined): SubagentFlaw[] {
  const problem = problemOf(sheet.values[PROMPT]);
  if (!problem) return [];
  const misspelt = other && { key: other.key, edit: replace(other.keySpan, PROMPT) };
  const span = other?.keySpan ?? spanOf(sheet, PROMPT);
  return [{ cause: "subagent-prompt", span, data: { key: PROMPT, problem, misspelt } }];
}

function topFieldsOf(text: string): Field[] {
  const top = outlineToml(text).assignments.filter(({ table }) => !table);
  return top.map(({ key, keySpan, start, end }) => {
    const rest = text.slice(text.indexOf("=", keySpan.end) + 1, end).trimStart();
    const raw = rest.trimEnd();
    return {
      key,
      keySpan,
      start,
      end,
      raw,
      valueSpan: { start: end - rest.length, end: end - rest.length + raw.length },
    };
  });
}

function declared(snapshot: Snapshot, home: string): FoundSubagent[] {
  const configPath = childOf(home, CONFIG_FILE);
  const config = snapshot.read(configPath);
  const toml = config?.content.text.includes("agents") ? tomlOf(config.content) : undefined;
  const roles = toml?.kind === "value" && isRecord(toml.value.agents) ? toml.value.agents : {};
  return Object.entries(roles).flatMap(([name, role]) =>
    config && isRecord(role) ? roleFiles(snapshot, { ...config, seenAs: configPath, home }, { ...role, name }) : [],
  );
}

function roleFiles(snapshot: Snapshot, config: SubagentFile, role: Role): FoundSubagent[] {
  const { name, description, config_file: written } = role;
  const inConfig = typeof description === "string" ? [{ ...config, name, description, flaws: [] }] : [];
  if (typeof written !== "string" || /^(?:[~/\\]|\w:)/.test(written)) return inConfig;
  const { home } = config;
  const seenAs = joinPath(parentOf(config.seenAs), written);
  const layer = snapshot.read(seenAs);
  if (layer) return [{ ...layer, seenAs, home, ...read({ ...layer, seenAs, home }, role) }];
  if (snapshot.resolve(seenAs).kind !== "missing" || snapshot.isIgnored(seenAs)) return inConfig;

  const meant = snapshot.read(joinPath(home, written));
  const proper = meant && relativePath(parentOf(config.seenAs), joinPath(home, written));
  const span = pathSpansIn(config.content).get(written);
  const edit = span && proper ? replace(span, proper) : undefined;
  const flaws: SubagentFlaw[] = [{ cause: "subagent-layer", span, data: { name, written, proper, edit } }];
  const unreached = { cause: "not-named", setting: "config_file", config: config.seenAs } as const;
  return [
    { ...config, name, flaws, obstacle: { cause: "bad-field", key: "config_file" } },
    ...(meant ? [{ ...meant, seenAs: meant.path, home, name, flaws: [], obstacle: unreached }] : []),
  ];
}

/** Where each `config_file` stands, without its quotes. */
const pathSpansIn = oncePer(({ text }: Content): ReadonlyMap<string, Span> => {
  const spans = new Map<string, Span>();
  for (const { key, keySpan, end } of outlineToml(text).assignments) {
    const [, lead = "", path] = /^(["']?\s*=\s*["'])([^"']*)/.exec(text.slice(keySpan.end, end)) ?? [];
    const start = keySpan.end + lead.length;
    if (key === "config_file" && path) spans.set(path, { start, end: start + path.length });
  }
  return spans;
});

export const subagents = subagentPart({
  own: [".codex/agents"],
  extension: ".toml",
  fields: fieldTable(KEYS),
  read: oncePerFile(read),
  declared,
});
