// The tasks that a package.json, a makefile or a justfile defines.

import { oncePer } from "../../collections.ts";
import { workspacePackages } from "../../loading/workspace.ts";
import type { Content } from "../../snapshot/content.ts";
import { namePattern } from "../../snapshot/names.ts";
import { childOf, joinPath, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { parseJson } from "../../text/json.ts";
import { isRecord } from "../../text/values.ts";
import type { CommandReference, Runner } from "./commands.ts";
import { hasPatternFor, JUST, MAKE, type RecipeGrammar, type Tasks, usesOwnName } from "./recipes.ts";

const GRAMMARS: Partial<Record<Runner, RecipeGrammar>> = { make: MAKE, just: JUST };

/** The usual names of the files that may define a task. */
export const MANIFESTS: readonly string[] = ["package.json", ...MAKE.names, "*.mk", ...JUST.names, "*.just"];

export const MANIFEST_PATH = namePattern(MANIFESTS);

/** What a runner finds in one folder. */
interface TaskSource {
  /** The file that it starts from, and all that this includes. */
  readonly paths: ReadonlySet<string>;
  /** The file that defines a task. */
  definerOf(name: string): string | undefined;
  /** Whether a name that none defines may work all the same. */
  mayRun(name: string): boolean;
}

/** The manifests that may define the command's task, the nearest first. `bases` are the folders in which it may be run. */
export function manifestsFor(snapshot: Snapshot, command: CommandReference, bases: readonly string[]): TaskSource[] {
  const { runner, directory = "", workspace } = command;
  const folders = workspace ? packagesCalled(snapshot, workspace) : bases.map((base) => joinPath(base, directory));
  return folders.flatMap((folder) => manifestIn(snapshot, folder, runner) ?? []);
}

export function mayWork(sources: readonly TaskSource[], name: string): boolean {
  return sources.some(({ definerOf, mayRun }) => definerOf(name) !== undefined || mayRun(name));
}

/**
 * The only task that is new in `after` and has the command that `name` had. `isSure` if the new name cannot change what it
 * does.
 */
export function successorOf(
  name: string,
  before: Content,
  after: Content,
  runner: Runner,
): { readonly name: string; readonly isSure: boolean } | undefined {
  const oldTasks = tasksIn(before, runner);
  const newTasks = tasksIn(after, runner);
  const work = oldTasks.get(name);
  const [successor, ...rivals] = [...newTasks.keys()].filter(
    (other) => newTasks.get(other) === work && !oldTasks.has(other),
  );
  if (!work || successor === undefined || rivals.length) return undefined;
  if (runner === "make") return { name: successor, isSure: !usesOwnName(before, work) };
  const keepsCompanions = ["pre", "post"].every((when) => oldTasks.get(when + name) === newTasks.get(when + successor));
  return { name: successor, isSure: keepsCompanions && !/npm_lifecycle_event|recipe_name\(/.test(work) };
}

function packagesCalled(snapshot: Snapshot, name: string): string[] {
  const folders = snapshot.memo(workspacePackages, () => workspacePackages(snapshot));
  return folders.filter((folder) => {
    const content = snapshot.read(childOf(folder, "package.json"))?.content;
    const own = String(content && packageOf(content)?.name);
    return own === name || own.endsWith(`/${name}`) || folder === joinPath(".", name);
  });
}

function manifestIn(snapshot: Snapshot, folder: string, runner: Runner): TaskSource | undefined {
  const grammar = GRAMMARS[runner];
  const paths = (grammar?.names ?? ["package.json"]).map((name) => childOf(folder, name));
  const path = paths.find((each) => snapshot.resolve(each).kind !== "missing");
  if (path === undefined) return undefined;
  const file = snapshot.read(path);
  if (!file) return { paths: new Set([path]), definerOf: () => undefined, mayRun: () => true };
  return grammar
    ? snapshot.memo(`tasks ${path}`, () => withIncludes(snapshot, file, grammar))
    : packageAt(file, runner);
}

/** The tasks that one file defines itself, without its includes. */
export function tasksIn(content: Content | undefined, runner: Runner): Tasks {
  return content ? (GRAMMARS[runner]?.tasksIn ?? scriptsIn)(content) : new Map();
}

const packageOf = oncePer(({ text }: Content): Record<string, unknown> | undefined => {
  const { value } = parseJson(text);
  return isRecord(value) ? value : undefined;
});

function tableOf(content: Content, key: string): Record<string, unknown> {
  const table = packageOf(content)?.[key];
  return isRecord(table) ? table : {};
}

const scriptsIn = oncePer(
  (content: Content): Tasks =>
    new Map(Object.entries(tableOf(content, "scripts")).map(([name, command]) => [name, String(command)])),
);

function packageAt({ path, content }: TextFile, runner: Runner): TaskSource {
  // All but npm fall back on a dependency's program of that name.
  const dependencies = (): string[] =>
    runner === "npm"
      ? []
      : Object.keys({ ...tableOf(content, "dependencies"), ...tableOf(content, "devDependencies") });
  const provides = (dependency: string, name: string): boolean =>
    dependency.split(/[@/]/).includes(name) || (dependency === "typescript" && name === "tsc");
  return {
    paths: new Set([path]),
    definerOf: (name) => (scriptsIn(content).has(name) ? path : undefined),
    mayRun: (name) => !packageOf(content) || dependencies().some((dependency) => provides(dependency, name)),
  };
}

/** Only a "*" in the last name is expanded, as in `include mk/*.mk`. */
function expanded(snapshot: Snapshot, path: string): string[] {
  const folder = parentOf(path);
  if (!nameOf(path).includes("*") || /[*$]/.test(folder)) return [path];
  const pattern = namePattern([nameOf(path)]);
  return snapshot.namesIn(folder).flatMap((name) => (pattern.test(name) ? childOf(folder, name) : []));
}

function withIncludes(snapshot: Snapshot, main: TextFile, grammar: RecipeGrammar): TaskSource {
  const paths = new Set([main.path]);
  const files: { readonly path: string; readonly tasks: Tasks }[] = [];
  let isPartlyUnknown = false;
  for (const path of paths) {
    const content = snapshot.read(path)?.content;
    // A file of settings, such as .env, is often included and never committed.
    isPartlyUnknown ||= !content && !snapshot.isIgnored(path);
    if (!content) continue;
    files.push({ path, tasks: grammar.tasksIn(content) });
    // make reads an include from where it runs, and just from the file that imports it.
    const folder = parentOf(grammar === MAKE ? main.path : path);
    for (const name of grammar.includesIn(content))
      for (const included of expanded(snapshot, joinPath(folder, name))) paths.add(included);
  }
  return {
    paths,
    definerOf: (name) => files.find(({ tasks }) => tasks.has(name))?.path,
    mayRun: (name) => isPartlyUnknown || files.some(({ tasks }) => hasPatternFor(tasks, name)),
  };
}
