// Finds what a hook's command needs but does not get: a script that can start, or a variable that is set.

import { rewritten } from "../../edits/config.ts";
import type { ConfigObject } from "../../model/config-file.ts";
import type { HookBlock, HookDialect, PlacedHookMistake } from "../../model/hooks.ts";
import type { Outcome, ScriptMistake } from "../../model/losses/guards.ts";
import type { Project } from "../../model/project.ts";
import { childOf, joinPath, leavesRepository, ROOT } from "../../snapshot/paths.ts";
import type { JsonPath } from "../../text/json.ts";
import { stepsOf, variablesNeededBy } from "../../text/shell.ts";
import { isRecord } from "../../text/values.ts";
import { editing, placeOf } from "../config-file.ts";
import { scriptMistake } from "../script-mistakes.ts";
import { type CommandContext, programScripts, REPOSITORY_ROOT, type Script, shellScripts } from "../scripts.ts";
import type { HookContext } from "./blocks.ts";

export interface HookCommand {
  readonly text: string;
  /** The place of `text` in the config file. */
  readonly at: JsonPath;
  /** Set if no shell runs it: `text` is then the program alone. */
  readonly args?: readonly unknown[];
  /** Where it starts, and what the agent's variables name. Undefined if that cannot be told. */
  readonly context?: CommandContext;
  readonly scripts: readonly Script[];
}

export function commandOf({ block, dialect }: HookContext, handler: ConfigObject): HookCommand | undefined {
  const { fields } = handler;
  const { programKey, commandKeys } = dialect;
  const type = fields.type ?? (dialect.nesting === "groups" ? undefined : "command");
  if (type !== "command" || fields.shell === "powershell") return undefined;
  const args = programKey && programKey in fields && Array.isArray(fields.args) ? fields.args : undefined;
  const key = args ? programKey : commandKeys.find((each) => each in fields);
  const text = key && fields[key];
  if (!key || typeof text !== "string") return undefined;

  const at = [...handler.at, key];
  const context = commandContextOf(block, dialect, handler);
  const isForPowerShell = dialect.running?.usesPowerShellOnWindows && /\$env:|\.ps1\b/.test(text);
  if (!context || isForPowerShell) return { text, at, args, scripts: [] };
  const argPaths = args?.map((_, index) => [...handler.at, "args", index]);
  const scripts = argPaths
    ? programScripts(block.file, [at, ...argPaths], context)
    : shellScripts(block.file, at, context);
  return { text, at, args, context, scripts };
}

function commandContextOf(
  block: HookBlock,
  dialect: HookDialect,
  { fields }: ConfigObject,
): CommandContext | undefined {
  const { home, isPlugin, pluginRoot } = block;
  const { running, directoryKey } = dialect;
  const written = (directoryKey && fields[directoryKey]) ?? ROOT;
  if (!running || typeof written !== "string" || /^[/~]|[$%:\\]/.test(written)) return undefined;
  const directory = joinPath(home, written);
  if (leavesRepository(directory)) return undefined;
  const variables = new Map<string, string>();
  if (pluginRoot !== undefined) for (const name of running.pluginVariables) variables.set(name, pluginRoot);
  if (!isPlugin) for (const name of running.projectVariables) variables.set(name, home);
  if (!isPlugin) variables.set(REPOSITORY_ROOT, ROOT);
  const plugin = { root: home, variable: running.pluginVariables[0], startsInside: running.startsInPlugin };
  return { directory, variables, plugin: isPlugin ? plugin : undefined, makesExecutable: running.makesExecutable };
}

export function* commandMistakes(
  context: HookContext,
  handler: ConfigObject,
  project?: Project,
): Generator<PlacedHookMistake> {
  const { snapshot, block, dialect } = context;
  const command = commandOf(context, handler);
  if (!command) return;
  yield* command.args ? wordsInProgram(context, handler, command) : emptyVariable(context, handler, command);
  for (const script of command.scripts) {
    // Settings below the root may belong to a starter project, whose script is found once that folder is its own repository.
    const isStarter =
      script.base === ROOT && !snapshot.entry(script.path) && snapshot.entry(childOf(block.home, script.path));
    const found = isStarter ? undefined : scriptMistake(snapshot, script, project);
    if (!found) continue;
    const mistake = { ...found.mistake, outcome: outcomeOf(dialect, script, found.mistake) };
    yield { ...found, mistake, stops: script.mayBeAbsent ? undefined : handler.at, subject: script.path };
  }
}

/** How an interpreter exits when its script is missing. That of `sh` depends on which shell it is. */
const MISSING_SCRIPT_CODES: Readonly<Record<string, number>> = { bash: 127, node: 1, python: 2, python3: 2 };

function outcomeOf({ running }: HookDialect, script: Script, { kind }: ScriptMistake): Outcome | undefined {
  const exitCode = script.interpreter === undefined ? 127 : MISSING_SCRIPT_CODES[script.interpreter];
  if (!running || !script.decidesStatus || exitCode === undefined || kind === "relative-script") return undefined;
  return running.blocksOn(exitCode) ? "closed" : "open";
}

/** Without a shell, `node guard.js` is taken for the name of one program. A path may hold a space, though. */
function wordsInProgram({ block }: HookContext, handler: ConfigObject, { text, at }: HookCommand): PlacedHookMistake[] {
  const [, program] = /^([\w.-]+) +\S/.exec(text) ?? [];
  if (program === undefined) return [];
  const mistake = { kind: "words-in-program", written: text, program } as const;
  return [{ at: placeOf(block.file, at), stops: handler.at, subject: text, mistake }];
}

function emptyVariable(context: HookContext, handler: ConfigObject, { text, at }: HookCommand): PlacedHookMistake[] {
  const { snapshot, block, dialect } = context;
  const { running } = dialect;
  if (!running || !text.includes("$")) return [];
  const { env } = handler.fields;
  const isUnset = (name: string): boolean => running.isUnset?.(name, block, snapshot) ?? false;
  const foreign = foreignVariable(context, text);
  // Check the bare words first, so that most runs need no shell parser.
  const name = foreign ?? (text.match(/\w+/g)?.some(isUnset) ? variablesNeededBy(text).find(isUnset) : undefined);
  if (name === undefined || (isRecord(env) && name in env)) return [];

  const isAboutPlugin = block.pluginRoot !== undefined && /PLUGIN|SKILL|extension/.test(name);
  const [own] = isAboutPlugin ? running.pluginVariables : running.projectVariables;
  const namesDirectory = foreign !== undefined || /_(?:ROOT|DIR)$/.test(name);
  const inPlace = (written: string): string => (own ? written.replace(name, own) : REPOSITORY_ROOT);
  const corrected = text.replace(new RegExp(`\\$${name}\\b|\\$\\{${name}\\}`, "g"), inPlace);
  const fix =
    namesDirectory && corrected !== text ? editing(block.file, rewritten(block.file, at, corrected)) : undefined;
  const mistake = { kind: "empty-variable", name, proper: namesDirectory ? inPlace(`$${name}`) : undefined } as const;
  return [{ at: placeOf(block.file, at), stops: foreign ? handler.at : undefined, subject: name, mistake, fix }];
}

/**
 * Another agent's variable, at the start of the path that the command runs first. Anywhere else, the command may be
 * testing which agent runs it.
 */
function foreignVariable({ dialect, others, otherReaders, block }: HookContext, text: string): string | undefined {
  const variablesOf = ({ running }: HookDialect): string[] =>
    running ? [...running.projectVariables, ...running.pluginVariables] : [];
  const served = [dialect, ...(block.isPlugin ? otherReaders.map((reader) => reader.dialect) : [])].flatMap(
    variablesOf,
  );
  const foreign = others
    .flatMap((other) => variablesOf(other.dialect))
    .filter((name) => !served.includes(name) && new RegExp(`\\b${name}\\b`).test(text));
  if (!foreign.length) return undefined;
  const [first] = stepsOf(text);
  const [words = []] = first && !first.hasAlternative ? first.commands : [];
  if (["[", "test", "cd"].includes(words[0]?.rest ?? "")) return undefined;
  const name = words.slice(0, 3).find((word) => word?.rest.startsWith("/") && foreign.includes(word.lead ?? ""))?.lead;
  return name && variablesNeededBy(text).includes(name) ? name : undefined;
}
