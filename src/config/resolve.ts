// Checks a config, and turns it into the engine's plan.

import { cached } from "../collections.ts";
import type { Plan, PlannedRule, Setting } from "../engine/plan.ts";
import type { Rule, Severity } from "../engine/rule.ts";
import type { Wording } from "../messages/errors.ts";
import { ENGLISH, type Language, type LanguageId } from "../messages/language.ts";
import { excerpt } from "../messages/wording.ts";
import { chainTo } from "../snapshot/paths.ts";
import { globMatcher } from "../text/glob.ts";
import { keyOf, type Validator, type ValueMistakeInDetail, valueMistakesInDetail } from "../text/validator.ts";
import { type Config, type ConfigLayer, DEFAULT_PAYLOAD_DIRS, type FoundConfig, type RuleSetting } from "./config.ts";
import { assertNoErrors, assertValid, describeMistake, withNearest } from "./errors.ts";
import type { PluginRule } from "./plugins.ts";
import { SEVERITIES } from "./schema.ts";

interface BuiltIn {
  readonly rules: readonly Rule[];
  /** Validates an object that maps the names of built-in rules to their options. */
  readonly validateOptions: Validator;
}

/** `forced` are severities from the command line, which win over the config. `added` are rules under test. */
export async function resolvePlan(
  found: (ConfigLayer & Partial<FoundConfig>) | undefined,
  builtIn: BuiltIn,
  forced: Readonly<Record<string, Severity>> = {},
  added: readonly Rule[] = [],
): Promise<Plan> {
  const { layers = found ? [found] : [], skippedCode = [] } = found ?? {};
  for (const layer of layers) assertValid(layer);
  const config = (found?.value ?? {}) as Config;
  const withPlugins = skippedCode.length ? [] : layers.filter(({ value }) => (value as Config).plugins?.length);
  const plugins =
    withPlugins.length || added.length
      ? await (await import("./plugins.ts")).loadPlugins(withPlugins, builtIn.rules, added)
      : [];
  const all: { rule: Rule; plugin?: string }[] = [...builtIn.rules.map((rule) => ({ rule })), ...plugins];
  const names = all.map(({ rule }) => rule.name);

  // A name that we do not know may be that of a rule in a plugin that was left out.
  const allowsUnknown = skippedCode.length > 0;
  for (const { name, value } of layers)
    assertNoErrors(name, [...ruleErrors(value as Config, { names, allowsUnknown }, builtIn, plugins)]);
  assertNoErrors(
    "--rule",
    Object.entries(forced).flatMap(([name, severity]) => {
      if (!names.includes(name)) return unknownRule(name, names);
      if (SEVERITIES.includes(severity)) return [];
      const value = String(severity);
      return withNearest((say) => say.notOneOf({ option: name, choices: SEVERITIES, value }), value, SEVERITIES);
    }),
  );

  const overrides = (config.overrides ?? []).map(({ files, rules }) => ({ applies: globTest(files), rules }));
  return {
    rules: all.map(({ rule, plugin }) => ({ plugin, ...planRule(rule, config, overrides, forced[rule.name]) })),
    language: await loadLanguage(config.lang),
    agents: config.agents,
    startDirs: config.startDirs ?? ["."],
    payloadDirs: config.payloadDirs ?? DEFAULT_PAYLOAD_DIRS,
    directives: config.noInlineConfig ? "none" : "all",
    isIgnored: globTest(config.ignore ?? []),
  };
}

function unknownRule(name: string, names: readonly string[]): Wording {
  return withNearest((say) => say.noSuchRule({ name: excerpt(name) }), name, names);
}

function* ruleErrors(
  config: Config,
  { names, allowsUnknown }: { names: readonly string[]; allowsUnknown: boolean },
  builtIn: BuiltIn,
  plugins: readonly PluginRule[],
): Generator<Wording> {
  const optionMistakes = (name: string, options: unknown): ValueMistakeInDetail[] => {
    const own = plugins.find(({ rule }) => rule.name === name)?.validateOptions;
    return own
      ? valueMistakesInDetail(own, options)
      : valueMistakesInDetail(builtIn.validateOptions, { [name]: options }).map((found) => ({
          ...found,
          path: found.path.slice(1),
        }));
  };
  const sections = [
    { at: ["rules"], rules: config.rules },
    ...(config.overrides ?? []).map(({ rules }, index) => ({ at: ["overrides", index, "rules"], rules })),
  ];
  for (const { at, rules } of sections) {
    for (const [name, setting] of Object.entries(rules ?? {})) {
      if (names.includes(name)) {
        for (const badValue of optionMistakes(name, [setting].flat()[1] ?? {}))
          yield describeMistake(badValue, [...at, name, ...badValue.path]);
      } else if (!allowsUnknown) {
        yield (say, language) => `${keyOf(at)}: ${unknownRule(name, names)(say, language)}`;
      }
    }
  }
}

interface CompiledOverride {
  readonly applies: (path: string) => boolean;
  readonly rules: Readonly<Record<string, RuleSetting>>;
}

function planRule(
  rule: Rule,
  config: Config,
  overrides: readonly CompiledOverride[],
  forced: Severity | undefined,
): PlannedRule {
  const isStrict = config.preset === "strict";
  const preset: Setting = {
    severity: isStrict && rule.severity === "off" ? "warn" : rule.severity,
    options: { ...rule.options?.defaults, ...(isStrict ? rule.options?.strict : {}) },
  };
  const configured = withSetting(preset, config.rules?.[rule.name]);
  const base = { ...configured, severity: forced ?? configured.severity };
  // An override's options are merged with the top-level ones only, so every set of options is known before any path is.
  const own = overrides.flatMap(({ applies, rules }) => {
    const setting = rules[rule.name];
    return setting ? [{ applies, setting, alone: withSetting(base, setting) }] : [];
  });
  const settings = new Map<string, Setting>();
  const settingFor = (path: string): Setting =>
    cached(settings, path, () => {
      const merged = own
        .filter(({ applies }) => applies(path))
        .reduce(
          (below, { alone, setting }) => ({
            ...withSetting(below, setting),
            options: alone.options === base.options ? below.options : alone.options,
          }),
          base,
        );
      return { ...merged, severity: forced ?? merged.severity };
    });
  return {
    rule,
    base,
    settingFor: own.length ? settingFor : () => base,
    isOn: forced
      ? forced !== "off"
      : [base, ...own.map(({ alone }) => alone)].some(({ severity }) => severity !== "off"),
    optionSets: [...new Set([base.options, ...own.map(({ alone }) => alone.options)])],
  };
}

/** Applies a setting on top of `below`. If it has no options, the result shares the options object of `below`. */
function withSetting(below: Setting, setting: RuleSetting | undefined): Setting {
  if (setting === undefined) return below;
  const [severity, { fix = below.fix, ...options } = {}] = typeof setting === "string" ? [setting] : setting;
  return { severity, fix, options: Object.keys(options).length ? { ...below.options, ...options } : below.options };
}

/** Globs from the root. One that matches a folder matches all that is in it, and a later `!glob` takes paths back. */
function globTest(globs: readonly string[]): (path: string) => boolean {
  if (!globs.length) return () => false;
  const tests = globs.map((glob) => ({
    includes: !glob.startsWith("!"),
    matches: globMatcher(glob.replace(/^!?(?:\.?\/)?|\/$/g, "").replace(/^\.?$/, "**")),
  }));
  const answers = new Map<string, boolean>();
  return (path) =>
    cached(answers, path, () => {
      const chain = chainTo(path).slice(1);
      return tests.findLast(({ matches }) => chain.some((step) => matches?.(step)))?.includes ?? false;
    });
}

/** The Japanese catalogue is a chunk of its own, which no other run loads. */
export async function loadLanguage(id: LanguageId | undefined): Promise<Language> {
  return id === "ja" ? (await import("../messages/ja/index.ts")).JAPANESE : ENGLISH;
}
