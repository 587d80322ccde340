import { AGENT_IDS } from "../agents/names.built.ts";
import { oncePer } from "../collections.ts";
import { optionsSchemaOf, type Rule } from "../engine/rule.ts";
import { TranslatableError, type Wording, wordError } from "../messages/errors.ts";
import { excerpt } from "../messages/wording.ts";
import { compile } from "../text/schema.ts";
import type { Validator } from "../text/validator.ts";
import type { Config, ConfigLayer } from "./config.ts";
import { importCurrent } from "./modules.ts";
import { fileOf } from "./packages.ts";
import { SEVERITIES } from "./schema.ts";

export interface PluginRule {
  readonly rule: Rule;
  readonly plugin: string;
  readonly validateOptions: Validator;
}

const validatorOf = oncePer((rule: Rule) => compile(optionsSchemaOf(rule)));

export async function loadPlugins(
  configs: readonly ConfigLayer[],
  builtIn: readonly Rule[],
  added: readonly Rule[],
): Promise<PluginRule[]> {
  const names = new Set(builtIn.map(({ name }) => name));
  const accept = (rule: Rule, plugin: string): PluginRule => {
    checkRule(rule, names);
    return { rule, plugin, validateOptions: validatorOf(rule) };
  };
  const loaded = added.map((rule) => accept(rule, "under test"));
  const named = configs.flatMap((config) =>
    ((config.value as Config).plugins ?? []).map((plugin) => ({ config, plugin })),
  );
  const seen = new Set<unknown>();
  for (const { config, plugin } of named) {
    try {
      const module = await importCurrent(fileOf(plugin, config.file));
      // A config may name a plugin that one that it extends names too.
      if (seen.has(module)) continue;
      seen.add(module);
      const rules = module.default;
      if (!Array.isArray(rules)) throw new Error("its default export must be an array of rules");
      loaded.push(...rules.map((rule) => accept(rule, plugin)));
    } catch (thrown) {
      const wording: Wording = (say, language) => {
        const why = wordError(thrown, language).replace(/ imported from .*|\nRequire stack:[\s\S]*/, "");
        return say.pluginFailed({ name: config.name, plugin, why });
      };
      throw new TranslatableError(wording, { cause: thrown });
    }
  }
  return loaded;
}

function checkRule(rule: Rule, names: Set<string>): void {
  if (typeof rule?.name !== "string" || !/^[@\w][\w./-]*$/.test(rule.name))
    throw new Error("each rule needs a name such as team/has-owner");
  if (names.has(rule.name)) throw new Error(`there is a rule called ${rule.name} already`);
  if (!SEVERITIES.includes(rule.severity)) throw new Error(`${rule.name} needs a severity: ${SEVERITIES.join(", ")}`);
  if (typeof rule.docs?.summary !== "string") throw new Error(`${rule.name} needs docs.summary`);
  if (typeof rule.check !== "function") throw new Error(`${rule.name} needs a check function`);
  const { paths = [] } = rule.triggers ?? {};
  if (Array.isArray(rule.triggers) || !Array.isArray(paths) || paths.some((glob) => typeof glob !== "string"))
    throw new Error(`the triggers of ${rule.name} must be { paths: [globs] }`);
  // An id from a later release may stand beside a known one.
  if (rule.agents !== undefined && !AGENT_IDS.some((id) => Array.isArray(rule.agents) && rule.agents.includes(id))) {
    const given = excerpt(JSON.stringify(rule.agents));
    throw new Error(
      `${rule.name} would never run: its agents, ${given}, must be a list with one of ${AGENT_IDS.join(", ")}`,
    );
  }
  names.add(rule.name);
}
