// Follows `extends`, and merges the configs that it leads to.
import { existsSync, realpathSync } from "node:fs";
import { TranslatableError, wordError } from "../messages/errors.ts";
import type { Config, ConfigLayer, RuleSetting } from "./config.ts";
import { assertValid } from "./errors.ts";

/** Each config may extend several, so a few files could otherwise stand for millions. */
const MAX_CONFIGS = 100;

type Rules = NonNullable<Config["rules"]>;

/** Reads the config that `from` names. */
export type ReadExtended = (specifier: string, from: ConfigLayer) => Promise<ConfigLayer>;

/** The configs that `top` extends, followed by `top`. Each wins over those before it. */
export async function layersOf(top: ConfigLayer, read: ReadExtended): Promise<ConfigLayer[]> {
  const layers: ConfigLayer[] = [];
  const identityOf = ({ file }: ConfigLayer): string => (existsSync(file) ? realpathSync.native(file) : file);
  const visit = async (config: ConfigLayer, above: readonly ConfigLayer[]): Promise<void> => {
    const chain = [...above, config];
    if (above.some((other) => identityOf(other) === identityOf(config)))
      throw new TranslatableError((say) =>
        say.extendsItself({ name: config.name, chain: chain.map(({ name }) => name) }),
      );
    if (layers.length + chain.length > MAX_CONFIGS)
      throw new TranslatableError((say) => say.extendsTooMany({ name: top.name, max: MAX_CONFIGS }));
    assertValid(config);
    for (const specifier of [(config.value as Config).extends ?? []].flat()) {
      const extended = await read(specifier, config).catch((cause) => {
        throw new TranslatableError(
          (say, language) => say.cannotExtend({ name: config.name, other: specifier, why: wordError(cause, language) }),
          { cause },
        );
      });
      await visit(extended, chain);
    }
    layers.push(config);
  };
  await visit(top, []);
  return layers;
}

export function mergeConfigs(earlier: Config, later: Config): Config {
  const merged = { ...earlier, ...later, rules: mergeRules(earlier.rules, later.rules) };
  // A later config wins over an earlier one's overrides too.
  const overridden = (earlier.overrides ?? []).map(({ files, rules }) => {
    const laterRules = Object.entries(later.rules ?? {}).filter(([name]) => Object.hasOwn(rules, name));
    return { files, rules: mergeRules(rules, Object.fromEntries(laterRules)) };
  });
  const plugins = [...(earlier.plugins ?? []), ...(later.plugins ?? [])];
  return {
    ...merged,
    ignore: [...(earlier.ignore ?? []), ...(later.ignore ?? [])],
    overrides: [...overridden, ...(later.overrides ?? [])],
    plugins: plugins.length ? plugins : undefined,
  };
}

function mergeRules(earlier: Rules = {}, later: Rules = {}): Rules {
  const merged = Object.entries(later).map(([name, setting]): [string, RuleSetting] => {
    const [, earlierOptions] = partsOf(earlier[name] ?? "off");
    const [severity, options] = partsOf(setting);
    return [name, earlierOptions ? [severity, { ...earlierOptions, ...options }] : setting];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}

function partsOf(setting: RuleSetting): Exclude<RuleSetting, string> {
  return typeof setting === "string" ? [setting] : setting;
}
