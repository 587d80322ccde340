import { createRequire } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { optionsSchemaOf, type Rule } from "../engine/rule.ts";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { compile } from "../formats/schema.ts";
import type { Validator } from "../formats/validator.ts";
import type { FoundConfig } from "./config.ts";
import { SEVERITIES } from "./schema.ts";

export interface PluginRule {
  readonly rule: Rule;
  readonly plugin: string;
  readonly validateOptions: Validator;
}

export async function loadPlugins(
  config: FoundConfig,
  specifiers: readonly string[],
  builtIn: readonly Rule[],
): Promise<PluginRule[]> {
  const names = new Set(builtIn.map(({ name }) => name));
  const loaded: PluginRule[] = [];
  for (const plugin of new Set(specifiers)) {
    try {
      const isPath = plugin.startsWith(".") || isAbsolute(plugin);
      const file = isPath ? resolve(dirname(config.file), plugin) : createRequire(config.file).resolve(plugin);
      const { default: rules } = await import(pathToFileURL(file).href);
      if (!Array.isArray(rules)) throw new Error("its default export must be an array of rules");
      for (const rule of rules as Rule[]) {
        checkRule(rule, names);
        loaded.push({ rule, plugin, validateOptions: compile(optionsSchemaOf(rule)) });
      }
    } catch (thrown) {
      const cause = messageOf(thrown).replace(/ imported from .*|\nRequire stack:[\s\S]*/, "");
      throw new LintInstructionsError(`${config.name}: the plugin ${plugin} could not be loaded: ${cause}`, {
        cause: thrown,
      });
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
  names.add(rule.name);
}
