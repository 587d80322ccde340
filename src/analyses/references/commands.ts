// Commands that run a package's script, a make target or a just recipe.
import type { Span } from "../../text/text.ts";
import { type Snippet, wordsOf } from "./code.ts";

export type Runner = "npm" | "pnpm" | "yarn" | "bun" | "make" | "just";

export interface CommandReference {
  readonly kind: "command";
  readonly runner: Runner;
  /** The span of the task's name. */
  readonly span: Span;
  readonly written: string;
  /** The script is called without `run`, as in `pnpm lint`. */
  readonly isShorthand?: boolean;
  /** The folder that `cd` or an option names. */
  readonly directory?: string;
  /** It stands in a shell's comment or output, and so is not part of a command. */
  readonly isInRemark?: boolean;
  /** The workspace package that an option names. */
  readonly workspace?: string;
}

/** `make` and `just` are English too, so they count only where a command starts. */
const COMMAND =
  /(?:(?<![\w./@-])(?:npm|pnpm|yarn|bun)|(?<=(?:^|[$>;&|(]|\brun:|\b[A-Z_]{1,40}=\S{0,80})[^\S\r\n]{0,40})(?<![\w-])(?:make|just))[^\S\r\n][^;&|#)`\n]{1,300}/g;
const TASK_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_:./@+-]*$/u;

const DIRECTORY_OPTION = /^(?:-C|--dir|--directory|--prefix|--cwd)$/;
const WORKSPACE_OPTION = /^(?:-F|--filter|--workspace)$/;
/** With these, the task is not looked for in the nearest manifest, or need not be there. */
const ELSEWHERE_OPTION = /^(?:-[rfdgw]|-ws|--(?:recursive|workspaces?(?:-root)?|file|justfile|global|if-present))$/;

/** What pnpm or Yarn does itself, even where a script has that name. */
const BUILT_IN = new Set(
  `add audit bin cache config create dedupe deploy dlx env exec fetch global help i import info init install licenses
  link list login ls outdated pack patch prune publish rebuild remove root run setup store unlink up update upgrade
  version why workspace workspaces`.split(/\s+/),
);

export function commandsIn(line: Snippet): CommandReference[] {
  return wordsOf(line, COMMAND).flatMap((command) => {
    const [first, ...words] = wordsOf(command, /[^\s"']+/g);
    const runner = first?.text as Runner;
    const parsed = parse(runner, words);
    if (!parsed) return [];
    const { operands, ...place } = parsed;
    const isRun = /^run(?:-script)?$/.test(operands[0]?.text ?? "");
    const isShorthand = runner !== "make" && runner !== "just" && !isRun;
    const tasks = runner === "make" ? operands : operands.slice(isRun && runner !== "just" ? 1 : 0).slice(0, 1);
    return tasks
      .filter(({ text }) => TASK_NAME.test(text) && (!isShorthand || hasShorthand(runner, text)))
      .map(({ text, ...span }) => ({ kind: "command", runner, span, written: text, isShorthand, ...place }));
  });
}

type Arguments = { readonly operands: Snippet[]; directory?: string; workspace?: string };

/** Undefined if the options leave open where the task is looked for. */
function parse(runner: Runner, words: Snippet[]): Arguments | undefined {
  const parsed: Arguments = { operands: [] };
  // npm and make also take options after the task's name. Other runners pass those on to the task.
  const hasOptionsLast = runner === "npm" || runner === "make";
  for (let word = words.shift(); word && word.text !== "--"; word = words.shift()) {
    const [option = "", inline] = word.text.split("=");
    const value = (): string | undefined => inline ?? words.shift()?.text;
    const namesWorkspace = option === { npm: "-w", yarn: "workspace" }[runner as string];
    if (DIRECTORY_OPTION.test(option)) parsed.directory = value();
    else if (WORKSPACE_OPTION.test(option) || namesWorkspace) parsed.workspace = value();
    else if (ELSEWHERE_OPTION.test(option)) return undefined;
    else if (!option.startsWith("-") && inline === undefined) {
      parsed.operands.push(word);
      if (!hasOptionsLast && option !== "run") break;
    }
  }
  return parsed;
}

function hasShorthand(runner: Runner, script: string): boolean {
  if (runner === "npm") return /^(?:test|start|stop|restart)$/.test(script);
  return runner === "bun" ? !/^(?:test|build|x)$/.test(script) && !BUILT_IN.has(script) : !BUILT_IN.has(script);
}

/** The text that replaces the old name when a task is renamed. Undefined if the new name would need quotes. */
export function rename({ runner, isShorthand }: CommandReference, task: string): string | undefined {
  if (!TASK_NAME.test(task)) return undefined;
  return isShorthand && !hasShorthand(runner, task) ? `run ${task}` : task;
}
