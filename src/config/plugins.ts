import { createRequire } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { moduleResolve } from "import-meta-resolve";
import { AGENT_IDS } from "../agents/names.built.ts";
import { optionsSchemaOf, type Rule } from "../engine/rule.ts";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { excerpt } from "../messages/wording.ts";
import { oncePer } from "../snapshot/memo.ts";
import { compile } from "../text/schema.ts";
import type { Validator } from "../text/validator.ts";
import type { FoundConfig } from "./config.ts";
import { importCurrent } from "./modules.ts";
import { SEVERITIES } from "./schema.ts";

export interface PluginRule {
  readonly rule: Rule;
  readonly plugin: string;
  readonly validateOptions: Validator;
}

const validatorOf = oncePer((rule: Rule) => compile(optionsSchemaOf(rule)));

export async function loadPlugins(
  config: FoundConfig,
  specifiers: readonly string[],
  builtIn: readonly Rule[],
  added: readonly Rule[],
): Promise<PluginRule[]> {
  const names = new Set(builtIn.map(({ name }) => name));
  const accept = (rule: Rule, plugin: string): PluginRule => {
    checkRule(rule, names);
    return { rule, plugin, validateOptions: validatorOf(rule) };
  };
  const loaded = added.map((rule) => accept(rule, "under test"));
  for (const plugin of new Set(specifiers)) {
    try {
      const { default: rules } = await importCurrent(fileOf(plugin, config.file));
      if (!Array.isArray(rules)) throw new Error("its default export must be an array of rules");
      loaded.push(...rules.map((rule) => accept(rule, plugin)));
    } catch (thrown) {
      const cause = messageOf(thrown).replace(/ imported from .*|\nRequire stack:[\s\S]*/, "");
      throw new LintInstructionsError(`${config.name}: the plugin ${plugin} could not be loaded: ${cause}`, {
        cause: thrown,
      });
    }
  }
  return loaded;
}

/** A package is found as the config would import it, or else as it would require it. */
function fileOf(plugin: string, configFile: string): string {
  if (plugin.startsWith(".") || isAbsolute(plugin)) return resolve(dirname(configFile), plugin);
  try {
    return fileURLToPath(moduleResolve(plugin, pathToFileURL(configFile), new Set(["node", "import"])));
  } catch {
    return createRequire(configFile).resolve(plugin);
  }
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
