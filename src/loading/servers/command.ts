// What a server runs, and why that cannot start.

import type { ServerMistake } from "../../model/losses/servers.ts";
import type { Project } from "../../model/project.ts";
import type { Fix, Location } from "../../model/report.ts";
import type { ServerDialect, ServerFile } from "../../model/servers.ts";
import { childOf, joinPath, leavesRepository, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { JsonPath } from "../../text/json.ts";
import { valueAt } from "../../text/values.ts";
import { placeOf } from "../config-file.ts";
import { scriptMistake } from "../script-mistakes.ts";
import {
  type CommandContext,
  programScripts,
  REPOSITORY_ROOT,
  type Script,
  scriptIn,
  shellScripts,
} from "../scripts.ts";
import { exists } from "../walk.ts";
import type { ServerEntry } from "./files.ts";
import { holdsArguments } from "./form.ts";
import { textVariablesIn } from "./variables.ts";

/** A string in a config file. `placeOf(file, at)` gives its span. */
export interface PlacedText {
  readonly text: string;
  readonly at: JsonPath;
}

export interface ServerCommand {
  /** The program, and then its arguments. Empty for a remote server. */
  readonly words: readonly PlacedText[];
  /** Where it starts. Undefined if that cannot be told. */
  readonly directory?: string;
  /** The files of the repository that it is sure to start, whether or not they exist. */
  readonly scripts: readonly Script[];
}

export interface PlacedMistake {
  readonly mistake: ServerMistake;
  readonly at: Location;
  readonly fix?: Fix;
}

export function commandOf(
  source: ServerFile,
  entry: ServerEntry,
  dialect: ServerDialect,
  start: string,
): ServerCommand {
  const { file } = source;
  const words = ["command", "args"].flatMap((key) => {
    const value = entry.fields[key];
    const paths = Array.isArray(value) ? value.map((_, index) => [...entry.at, key, index]) : [[...entry.at, key]];
    return paths.flatMap((at) => {
      const text = valueAt(file.meant, at);
      return typeof text === "string" ? { text, at } : [];
    });
  });
  const directory = directoryOf(source, entry, dialect, start);
  if (!dialect.running || directory === undefined) return { words, scripts: [] };

  const [program, option, line] = words;
  const hasShell = /^(?:.*\/)?(?:ba|z)?sh$/.test(program?.text ?? "") && /^-l?c$/.test(option?.text ?? "");
  const context = contextOf(source, dialect, directory, hasShell);
  const paths = words.map(({ at }) => at);
  const scripts = hasShell && line ? shellScripts(file, line.at, context) : programScripts(file, paths, context);
  const isUnsure = (script: Script): boolean => source.isPlugin && !dialect.plugin?.isLikeProject && !script.word.lead;
  return { words, directory, scripts: scripts.filter((script) => !isUnsure(script)) };
}

/** A server runs where the agent was started, and not beside its config. */
function directoryOf(
  source: ServerFile,
  entry: ServerEntry,
  dialect: ServerDialect,
  start: string,
): string | undefined {
  if (source.isPlugin) return "cwd" in entry.fields && dialect.plugin?.isLikeProject ? undefined : source.home;
  const { cwd } = entry.fields;
  if (cwd === undefined || dialect.ignoredKeys?.includes("cwd")) return start;
  if (!dialect.keys.cwd || typeof cwd !== "string" || /^[/~]|[${:\\]/.test(cwd)) return undefined;
  const path = joinPath(start, cwd);
  return leavesRepository(path) ? undefined : path;
}

function contextOf(source: ServerFile, dialect: ServerDialect, directory: string, hasShell: boolean): CommandContext {
  const { home, isPlugin } = source;
  if (isPlugin) {
    const names = dialect.plugin?.variables ?? [];
    // The file of a plugin at the root is the project's own too.
    const plugin = { root: home, variable: names[0], startsInside: home === ROOT };
    return { directory, variables: new Map(names.map((name) => [name, home])), plugin };
  }
  const names = (dialect.running?.startVariables ?? []).map((name) => (hasShell ? name : `${name}:-.`));
  return {
    directory,
    variables: new Map([[REPOSITORY_ROOT, ROOT], ...names.map((name) => [name, directory] as const)]),
  };
}

/** Account names that containers and CI machines use, and that are therefore no one person's. */
const SHARED_ACCOUNTS =
  "node|vscode|codespace|coder|gitpod|runner|ubuntu|linuxbrew|app|user|dev|developer|agent|Shared|Public";
const HOME_FOLDER = new RegExp(
  String.raw`^(?:/Users|/home|[A-Za-z]:[\\/]+Users)[\\/]+(?!(?:${SHARED_ACCOUNTS})[\\/])[^\\/$%{]+[\\/]`,
);

/** If `project` is given, a fix can follow a script that the change has moved. */
export function commandMistake(
  snapshot: Snapshot,
  source: ServerFile,
  dialect: ServerDialect,
  { words, directory, scripts }: ServerCommand,
  project?: Project,
): PlacedMistake | undefined {
  const { file, isPlugin } = source;
  const [program] = words;
  if (!program || !dialect.running) return undefined;
  const isKnown = !isPlugin || dialect.plugin?.isLikeProject;
  if (isKnown && holdsArguments(program.text) && !exists(snapshot, childOf(directory ?? source.home, program.text)))
    return { mistake: { kind: "words-in-command", isList: !!dialect.hasCommandList }, at: placeOf(file, program.at) };

  const script = scriptIn(words.map((word) => ({ ...word, start: 0, end: 0, rest: word.text })))?.word;
  const afterDirectoryOption = words.filter(
    (_, index) => program.text === "uv" && words[index - 1]?.text === "--directory",
  );
  for (const { text, at } of [program, ...(script ? [script] : []), ...afterDirectoryOption]) {
    const variable = textVariablesIn(text, source, dialect).find(({ start }) => start === 0);
    const lead = text.startsWith("~/") ? "~" : variable?.shown;
    if (lead && isKnown) return { mistake: { kind: "unexpanded-path", lead }, at: placeOf(file, at) };
    // A file that git ignores is that person's own.
    const isShared = HOME_FOLDER.test(text) && !snapshot.entry(file.path)?.ignored;
    const startsHere = !project && text.startsWith(`${snapshot.place.root}/`);
    if (isShared && !startsHere) return { mistake: { kind: "home-folder" }, at: placeOf(file, at) };
  }
  return scripts.map((each) => scriptMistake(snapshot, each, project)).find(Boolean);
}
