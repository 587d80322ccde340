// Why a run cannot start: bad usage, or a bad config.
import { LintInstructionsError, messageOf } from "../errors.ts";
import { ENGLISH, type Language, phrasebook } from "./language.ts";

type Named = { name: string };
type Option = { option: string };
type Options = { option: string; other: string };

export const ERRORS = phrasebook("errors", {
  bug: () => "This is a bug. To see where, run it again with LINT_INSTRUCTIONS_DEBUG=1.",
  didYouMean: ({ meant }: { meant: string }) => `Did you mean "${meant}"?`,
  more: ({ count }: { count: number }) => `and ${count} more`,

  seeHelp: () => "See lint-instructions --help.",
  unknownOption: ({ option, meant }: Option & { meant?: string }) =>
    `There is no option ${option}${meant ? ` (did you mean --${meant}?)` : ""}.`,
  needsValue: ({ option }: Option) => `${option} needs a value.`,
  takesNoValue: ({ option }: Option) => `${option} takes no value.`,
  notOfCommand: ({ command, option }: Option & { command: string }) => `${command} takes no ${option}.`,
  ofOtherCommand: ({ command, option }: Option & { command: string }) =>
    `${option} is an option of "lint-instructions ${command}".`,
  extraOperand: ({ command, value }: { command: string; value: string }) => `${command} does not expect "${value}".`,
  notOneOf: ({ option, choices, value }: Option & { choices: readonly string[]; value: string }) =>
    `${option} must be one of ${choices.join(", ")}, not "${value}".`,
  notWholeNumber: ({ option, value }: Option & { value: string }) =>
    `${option} must be a whole number, not "${value}".`,
  notRuleSetting: ({ value }: { value: string }) => `--rule takes name=severity, not "${value}".`,
  cannotCombine: ({ option, other }: Options) => `${option} cannot be used with ${other}.`,
  unsafeAlone: () => "--unsafe needs --fix or --diff.",
  restageAlone: () => "--restage needs --staged and --fix.",
  agentAlone: () => "init takes --agent only with --agent-hook.",
  needsGit: ({ option, path }: Option & { path: string }) =>
    `${option} needs a git repository, and ${path} is not in one.`,
  noDirectory: ({ path }: { path: string }) => `There is no directory ${path}.`,
  noPath: ({ path }: { path: string }) => `There is no file or directory ${path}.`,
  outsideRepository: ({ path, root }: { path: string; root: string }) =>
    `${path} is outside ${root}. Lint one repository at a time.`,
  unknownRule: ({ name, meant }: Named & { meant: string }) =>
    `There is no rule called "${name}". Did you mean "${meant}"?`,
  unknownAgent: ({ name, meant, choices }: Named & { meant: string; choices: readonly string[] }) =>
    `There is no agent called "${name}". Did you mean "${meant}"? The agents are ${choices.join(", ")}.`,

  noCommit: ({ name }: Named) => `--since: there is no commit called ${name} here.`,
  noMergeBase: ({ name }: Named) => `--since: ${name} and HEAD have no commit in common here.`,
  checkName: () => "Check the name.",
  checkNameAndFetch: ({ isShallow }: { isShallow: boolean }) =>
    `Check the name, and fetch it${isShallow ? " with --unshallow" : ""}.`,
  checkNameOrRun: ({ command }: { command: string }) => `Check the name, or fetch it: ${command}`,
  fetchBase: ({ command }: { command: string }) => `This clone is shallow. Fetch the base with: ${command}`,
  useRemoteBranch: ({ name }: Named) => `For the remote's branch, use --since ${name}`,
  thenUseRemoteBranch: ({ name }: Named) => `If it is a branch, then use --since ${name}`,
  fetchDepth: () => 'In GitHub Actions, give actions/checkout "fetch-depth: 0".',
  historyIsShallow: () =>
    "--history needs every commit, and this clone is shallow. Fetch them with: git fetch --unshallow",
  historyIsPartial: () =>
    "--history needs the old versions of files, and this partial clone lacks some. Fetch them with: git fetch --refetch --no-filter",

  noConfig: ({ name, commit }: Named & { commit?: string }) =>
    `There is no config file ${name}${commit ? ` in ${commit}` : ""}.`,
  configLeavesRepository: ({ name }: Named) => `${name} is a symlink out of the repository. To use it, pass --config.`,
  configTooLarge: ({ name }: Named) => `${name} is over 1 MiB, the limit for a config.`,
  committedConfigTooLarge: ({ name }: Named) => `${name} is too large for a config.`,
  configNotInCommit: ({ name, commit }: Named & { commit: string }) =>
    `${name} cannot be read in ${commit}. If it is a symlink, pass --config.`,
  noDefaultExport: () => "it has no default export",
  notJson: ({ line }: { line: number }) => `line ${line} is not valid JSON`,
  notYaml: ({ line, detail }: { line: number; detail: string }) => `line ${line} is not valid YAML: ${detail}`,
  yamlTooComplex: () => "it is too long, too deeply nested or has too many aliases",
  notUtf8: () => "it is not UTF-8. Save it as UTF-8",
  unknownKey: ({ key }: { key: string }) => `${key} is not a known key.`,
  notInside: ({ key }: { key: string }) => `${key} must be a path inside the repository.`,
  /** `key` is empty for the whole config. `requirement` ends a sentence about it, and `detail` is the validator's own. */
  badValue: ({
    key,
    requirement,
    detail,
    value,
  }: {
    key: string;
    requirement: string;
    detail?: string;
    value?: string;
  }) => `${key || "the config"} ${detail ?? requirement}${value === undefined ? "" : `, not ${value}`}.`,
  noSuchRule: ({ name }: Named) => `there is no rule called "${name}".`,

  extendsItself: ({ name, chain }: Named & { chain: readonly string[] }) =>
    `${name} extends itself: ${chain.join(" -> ")}`,
  extendsTooMany: ({ name, max }: Named & { max: number }) =>
    `${name} extends more than ${max} configs, which is the limit.`,
  cannotExtend: ({ name, other, why }: Named & { other: string; why: string }) => `${name} extends ${other}: ${why}`,
  noFile: ({ path }: { path: string }) => `there is no file ${path}`,
  notInPackage: ({ name }: Named) => `the package ${name} has no such file`,
  notInstalled: ({ name }: Named) => `the package ${name} is not installed. If this is a path, start it with ./`,
  packageTouched: ({ name, path }: Named & { path: string }) =>
    `The change touches the package ${name}, in ${path}. Review that, and run without --untrusted.`,
  /** `why` is in English if it is about the plugin's own code. */
  pluginFailed: ({ name, plugin, why }: Named & { plugin: string; why: string }) =>
    `${name}: the plugin ${plugin} could not be loaded: ${why}`,
});

/** The words of an error. The language is not known where most are thrown, least of all while the config is read. */
export type Wording = (say: typeof ERRORS.english, language: Language) => string;

/** Its `message` is English. The command line says it again in the user's language. */
export class TranslatableError extends LintInstructionsError {
  readonly #wording: Wording;

  constructor(wording: Wording, options?: ErrorOptions) {
    super(wording(ERRORS.english, ENGLISH), options);
    this.#wording = wording;
  }

  in(language: Language): string {
    return this.#wording(ERRORS.in(language), language);
  }
}

export function wordError(thrown: unknown, language: Language): string {
  return thrown instanceof TranslatableError ? thrown.in(language) : messageOf(thrown);
}
