import { configReader } from "../../loading/config-file.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { MAX_LISTED, uncheckedPartOf, uncheckedSettings } from "../../loading/unchecked.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { childOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { mustBe, stringListMistake, type ValueMistake, valueMistakesOf } from "../../text/validator.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import { validateHookFile } from "./hooks.validators.ts";

export const CONFIG_FILE = ".codex/config.toml";
export const OVERRIDE = "AGENTS.override.md";
export const BUDGET_KEY = "project_doc_max_bytes";
export const FALLBACK_KEY = "project_doc_fallback_filenames";

export interface CodexConfig {
  /** Bytes, summed over every file. */
  readonly budget: number;
  /** Each directory gives the first of these that it has. */
  readonly names: readonly string[];
  /** The config files that apply. */
  readonly paths: readonly string[];
  /** A config file that keeps Codex from starting. */
  readonly broken?: string;
  /** One of the config files cannot be read, or is past our limits. */
  readonly isUncertain?: boolean;
}

export const DEFAULT_BUDGET = 32_768;

const DEFAULTS: CodexConfig = { budget: DEFAULT_BUDGET, names: [OVERRIDE, AGENTS_MD], paths: [] };

export const CONFIG_READER = configReader({
  syntax: "TOML",
  check: (values) => {
    const badValue = isRecord(values) ? valueMistakeIn(values) : undefined;
    return [...(badValue ? [badValue] : []), ...valueMistakesOf(validateHookFile, values)];
  },
});

/** What holds for a start in `directory`: each config on the way down overrides those above it. */
export function configAt(snapshot: Snapshot, directory: string): CodexConfig {
  const holders = snapshot.memo("codex:configs", () => new Set(directoriesHolding(snapshot, [".codex/"])));
  if (holders.size === 0) return DEFAULTS;
  return snapshot.memo(`codex:config:${directory}`, () => {
    const isTop = directory === ROOT || !snapshot.place.isGit;
    const inherited = isTop ? DEFAULTS : configAt(snapshot, parentOf(directory));
    return holders.has(directory) ? withFile(snapshot, inherited, childOf(directory, CONFIG_FILE)) : inherited;
  });
}

function withFile(snapshot: Snapshot, inherited: CodexConfig, path: string): CodexConfig {
  if (snapshot.resolve(path).kind === "missing") return inherited;
  const config = { ...inherited, paths: [...inherited.paths, path] };
  const file = CONFIG_READER.read(snapshot, path);
  if (!file || file.isUnchecked) return { ...config, isUncertain: true };

  const { [BUDGET_KEY]: budget = inherited.budget, [FALLBACK_KEY]: fallbacks, features } = file.meant;
  // That table takes only true and false.
  const isMisplaced = isRecord(features) && (BUDGET_KEY in features || FALLBACK_KEY in features);
  if (isMisplaced || file.isDropped) return { ...config, broken: path };
  return { ...config, budget: Number(budget), names: fallbacks ? namesWith(stringsOf(fallbacks)) : inherited.names };
}

/** A value of the budget or of the fallback names that keeps Codex from starting. */
function valueMistakeIn(values: Record<string, unknown>): ValueMistake | undefined {
  const { [BUDGET_KEY]: budget = 0, [FALLBACK_KEY]: fallbacks = [] } = values;
  if (typeof budget !== "bigint" && !Number.isInteger(budget)) return mustBe("integer", BUDGET_KEY);
  if (Number(budget) < 0) return { path: [BUDGET_KEY], requirement: { kind: "bound", comparison: ">=", limit: 0 } };
  return stringListMistake(FALLBACK_KEY, fallbacks);
}

function namesWith(fallbacks: readonly string[]): string[] {
  const names = fallbacks.slice(0, MAX_LISTED).map((name) => name.trim());
  return [...new Set([...DEFAULTS.names, ...names.filter((name) => name && !name.includes("/"))])];
}

export function uncheckedConfigs(project: Project): Iterable<FoundLoss<"unchecked">> {
  return uncheckedSettings(project, [CONFIG_FILE], (content) => {
    const { meant, isUnchecked } = CONFIG_READER.parse(content);
    return isUnchecked ? "settings" : uncheckedPartOf(stringsOf(meant[FALLBACK_KEY]));
  });
}
