// Makefiles and justfiles, read as far as can be done without running them.
import { indexBy, oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";

/** What each task does, by name. */
export type Tasks = ReadonlyMap<string, string>;

export interface RecipeGrammar {
  /** The names that the runner looks for, in its order. */
  readonly names: readonly string[];
  tasksIn(content: Content): Tasks;
  includesIn(content: Content): string[];
}

/** The rest of the line, and the indented ones below it. */
const RECIPE = String.raw`(.*(?:\n+[ \t].*)*)`;

export const MAKE = grammarOf(
  ["GNUmakefile", "makefile", "Makefile"],
  new RegExp(String.raw`^([^\s:=#][^:=#\n]*)::?(?![:=])${RECIPE}`, "gm"),
  /^[-s]?include[ \t]+([^#\n]+)/gm,
);

export const JUST = grammarOf(
  ["justfile", "Justfile", ".justfile"],
  new RegExp(String.raw`^(?:alias |mod\?? |@?(?=.*:(?!=)))([\w-]+)${RECIPE}`, "gm"),
  /^import\??[ \t]+["']([^"'\n]+)/gm,
);

/** `rule` captures the names and then the recipe. `include` captures the files. */
function grammarOf(names: readonly string[], rule: RegExp, include: RegExp): RecipeGrammar {
  const plain = ({ text }: Content): string => text.replace(/^\uFEFF|\r/g, "").replaceAll("\\\n", " ");
  const split = (text = ""): string[] => text.match(/\S+/g) ?? [];
  const tasksIn = oncePer((content: Content): Tasks => {
    const tasks = new Map<string, string>();
    for (const [, targets, recipe = ""] of plain(content).matchAll(rule)) {
      const work = split(recipe.replace(/(?:^|\s)#.*/g, "")).join(" ");
      for (const name of split(targets)) tasks.set(name, tasks.has(name) ? `${tasks.get(name)} ${work}` : work);
    }
    return tasks;
  });
  const includesIn = (content: Content): string[] =>
    [...plain(content).matchAll(include)].flatMap(([, files]) => split(files));
  return { names, tasksIn, includesIn };
}

const OWN_NAME = /(?<!\$)\$[({]?[@*]|MAKECMDGOALS/;
const VARIABLE = /^(?:(?:export|override) +)?([\w.-]+)[ \t]*[+?]?=(.*)|^define +([\w.-]+)([\s\S]{0,20000}?)^endef/gm;

/** Whether a make recipe reads its target's name, itself or through the file's variables. */
export function usesOwnName(makefile: Content, recipe: string): boolean {
  const definitions = [...makefile.text.replace(/\\\r?\n/g, " ").matchAll(VARIABLE)];
  const values = indexBy(definitions, (match) => match[1] ?? match[3] ?? "");
  const texts = new Set([recipe]);
  for (const text of texts) {
    if (OWN_NAME.test(text)) return true;
    for (const [, name = ""] of text.matchAll(/\$[({](?:call +)?([\w.-]+)/g))
      for (const match of values.get(name) ?? []) texts.add(match[2] ?? match[4] ?? "");
  }
  return false;
}

/** What stands before and after the "%" or the variables in each target that has any. */
const patternsOf = oncePer((tasks: Tasks) =>
  [...tasks.keys()].flatMap((target) => {
    const start = target.search(/[%$]/);
    const end = target.search(/[%)}][^%)}]*$/);
    return start < 0 ? [] : { head: target.slice(0, start), tail: end < 0 ? "" : target.slice(end + 1), target };
  }),
);

/** Whether a target with "%" or a variable may match `name`. One that is only a variable counts if .PHONY lists the name. */
export function hasPatternFor(tasks: Tasks, name: string): boolean {
  return patternsOf(tasks).some(({ head, tail, target }) =>
    head || tail || target === "%"
      ? name.startsWith(head) && name.endsWith(tail)
      : ` ${tasks.get(".PHONY")} `.includes(` ${name} `),
  );
}
