// The tasks that a package.json, a makefile or a justfile defines.
import { parseJson } from "../formats/json.ts";
import { isRecord } from "../formats/yaml.ts";
import { workspacePackages } from "../loading/workspace.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";
import { childOf, joinPath, parentOf } from "../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import type { CommandReference, Runner } from "./commands.ts";

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const JUSTFILES = ["justfile", "Justfile", ".justfile"];

/** The names of the files that may define a task. */
export const MANIFESTS: readonly string[] = ["package.json", ...MAKEFILES, "*.mk", ...JUSTFILES, "*.just"];

export interface Manifest {
  readonly path: string;
  /** What each task does, by name. */
  readonly tasks: ReadonlyMap<string, string>;
  /** Whether a name that is not among them may work all the same. */
  mayRun(name: string): boolean;
}

/** Those in which the command may find its task, the nearest first. `bases` are where it may be typed. */
export function manifestsFor(snapshot: Snapshot, command: CommandReference, bases: readonly string[]): Manifest[] {
  const { runner, directory = "", workspace } = command;
  const folders = workspace ? packagesCalled(snapshot, workspace) : bases.map((base) => joinPath(base, directory));
  return folders.flatMap((folder) => manifestIn(snapshot, folder, runner) ?? []);
}

function packagesCalled(snapshot: Snapshot, name: string): string[] {
  const folders = snapshot.memo(workspacePackages, () => workspacePackages(snapshot));
  return folders.filter((folder) => {
    const content = snapshot.read(childOf(folder, "package.json"))?.content;
    const own = String(content && packageOf(content)?.name);
    return own === name || own.endsWith(`/${name}`) || folder === joinPath(".", name);
  });
}

function manifestIn(snapshot: Snapshot, folder: string, runner: Runner): Manifest | undefined {
  const names = runner === "make" ? MAKEFILES : runner === "just" ? JUSTFILES : ["package.json"];
  const path = names.map((name) => childOf(folder, name)).find((each) => snapshot.resolve(each).kind !== "missing");
  if (path === undefined) return undefined;
  const file = snapshot.read(path);
  if (!file) return { path, tasks: new Map(), mayRun: () => true };
  if (runner !== "make" && runner !== "just") return scriptsOf(file, runner);
  return snapshot.memo(`tasks ${path}`, () => recipesOf(snapshot, file, runner === "make" ? MAKE : JUST));
}

const packageOf = oncePer(({ text }: Content): Record<string, unknown> | undefined => {
  const { value } = parseJson(text);
  return isRecord(value) ? value : undefined;
});

function scriptsOf({ path, content }: TextFile, runner: Runner): Manifest {
  const manifest = packageOf(content);
  const entriesOf = (key: string): [string, unknown][] =>
    isRecord(manifest?.[key]) ? Object.entries(manifest[key]) : [];
  // All but npm fall back on a dependency's program of that name.
  const programs = runner === "npm" ? [] : [...entriesOf("dependencies"), ...entriesOf("devDependencies")];
  const provides = (dependency: string, name: string): boolean =>
    dependency.split(/[@/]/).includes(name) || (dependency === "typescript" && name === "tsc");
  return {
    path,
    tasks: new Map(entriesOf("scripts").map(([name, command]) => [name, String(command)])),
    mayRun: (name) => !manifest || programs.some(([dependency]) => provides(dependency, name)),
  };
}

interface Grammar {
  /** Captures the names, and all that follows them down to the end of the recipe. */
  readonly rule: RegExp;
  /** Captures the files. */
  readonly include: RegExp;
}

const RECIPE = String.raw`(.*(?:\n+[ \t].*)*)`;
const MAKE: Grammar = {
  rule: new RegExp(String.raw`^([^\s:=#][^:=#\n]*)::?(?![:=])${RECIPE}`, "gm"),
  include: /^[-s]?include[ \t]+([^#\n]+)/gm,
};
const JUST: Grammar = {
  rule: new RegExp(String.raw`^(?:alias |mod\?? |@)?([\w-]+)(?=[^\n]*:(?!=)|(?<=^(?:alias|mod).*))${RECIPE}`, "gm"),
  include: /^import\??[ \t]+["']([^"'\n]+)/gm,
};

function recipesOf(snapshot: Snapshot, main: TextFile, { rule, include }: Grammar): Manifest {
  const tasks = new Map<string, string>();
  const paths = new Set([main.path]);
  let isPartlyUnknown = false;
  for (const path of paths) {
    const text = snapshot
      .read(path)
      ?.content.text.replace(/^\uFEFF|\r/g, "")
      .replaceAll("\\\n", " ");
    // A file of settings, such as .env, is often included and never committed.
    isPartlyUnknown ||= text === undefined && !snapshot.isIgnored(path);
    for (const [, names = "", recipe = ""] of text?.matchAll(rule) ?? []) {
      const steps = recipe.replace(/(?:^|\s)#.*/g, "").replace(/\s+/g, " ");
      for (const name of names.trim().split(/\s+/)) tasks.set(name, ((tasks.get(name) ?? "") + steps).trim());
    }
    for (const [, files = ""] of text?.matchAll(include) ?? []) {
      for (const name of files.trim().split(/\s+/)) paths.add(joinPath(parentOf(main.path), name));
    }
  }
  // A target that is a pattern or a variable stands for others, and .PHONY still lists those that a variable makes.
  const isMadeBy = (target: string, name: string): boolean => {
    const [head = "", tail] = target.split(/%|\$.*[)}]/);
    const isListed = target !== `${head}%${tail}` && !head ? tasks.get(".PHONY")?.split(" ").includes(name) : true;
    return tail !== undefined && name.startsWith(head) && name.endsWith(tail) && Boolean(isListed);
  };
  return {
    path: main.path,
    tasks,
    mayRun: (name) => isPartlyUnknown || [...tasks.keys()].some((target) => isMadeBy(target, name)),
  };
}

/** The one task that is new in `after`, and does just what `name` did. */
export function successorOf(name: string, before: Manifest, after: Manifest): string | undefined {
  const work = before.tasks.get(name);
  const heirs = [...after.tasks].filter(([other, its]) => work && its === work && !before.tasks.has(other));
  return heirs.length === 1 ? heirs[0]?.[0] : undefined;
}
