// Makefiles and justfiles, read as far as can be done without running them.
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";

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

/** What stands before and after the "%" or the variables in each target that has any. */
const patternsOf = oncePer((tasks: Tasks) =>
  [...tasks.keys()].flatMap((target) => {
    const [start, end] = [target.search(/[%$]/), target.search(/[%)}][^%)}]*$/)];
    return start < 0 ? [] : { head: target.slice(0, start), tail: end < 0 ? "" : target.slice(end + 1), target };
  }),
);

/** Whether such a target may stand for `name`. One that is only a variable may if .PHONY lists the name. */
export function hasPatternFor(tasks: Tasks, name: string): boolean {
  return patternsOf(tasks).some(({ head, tail, target }) =>
    head || tail || target === "%"
      ? name.startsWith(head) && name.endsWith(tail)
      : ` ${tasks.get(".PHONY")} `.includes(` ${name} `),
  );
}
