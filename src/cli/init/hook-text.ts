// Our lines in a shell script, and where they go.
import { Buffer } from "node:buffer";
import type { Command, SyntaxNode } from "unbash";
import { shellWord } from "../../messages/command.ts";
import { library } from "../../text/libraries.ts";
import { lineAt, lineEndOf } from "../../text/text.ts";

export const HOOK_OPTIONS = "--staged --fix --restage";

/** How a hook, which starts at the root, calls the repository's copy of lint-instructions. */
export interface Program {
  readonly call: string;
  /** The command or file that `call` needs, as a shell would name it. */
  readonly needs: string;
  /** What the hook prints if `needs` is missing. */
  readonly advice: string;
}

/** What an earlier release wrote, which ends in exit 127 where nothing is installed. */
const UNGUARDED_LINE = /^(?:\S*node_modules\/\.bin\/)?lint-instructions --staged --fix --restage(?: \|\| exit)?$/m;

/** Commands that we may depend on: husky 8's header, shell options, variables and a version manager for Node. */
const PREPARING = new Set([".", "source", "export", "set", "unset", "eval", "nvm", "fnm"]);

/** Commands that only ask or tell. A hook may use them to decide that it has nothing to do. */
const ASKING = new Set("[ test command type which hash true : echo printf grep cat dirname pwd uname exit".split(" "));
const ASKING_GIT = new Set(["rev-parse", "symbolic-ref", "branch", "config"]);

export function guardFor({ needs, advice }: Program): string {
  return `command -v ${needs} >/dev/null || { echo ${shellWord(advice)} >&2; exit 1; }`;
}

export function hookLines(program: Program): string[] {
  // `|| exit` is needed because only husky 9 stops a hook at its first failure.
  return [guardFor(program), `${program.call} ${HOOK_OPTIONS} || exit`];
}

/**
 * Whether the text runs lint-instructions. A comment does not count, nor does the name of our config or folder, which
 * another tool may be told to skip.
 */
export function mentionsUs(text: string): boolean {
  return /^[^#\n]*(?:(?<!\.)lint-instructions|\.lint-instructions\/run\.cjs)/m.test(text);
}

export function isShellScript(text: string): boolean {
  return !text.includes("\0") && (!text.startsWith("#!") || /^#!.*\b(?:ba|da|k|z)?sh\b/.test(text));
}

/** The hook with our lines, or undefined if it runs us already. */
export function hookWith(hook: Uint8Array, lines: readonly string[]): Buffer | undefined {
  // Latin-1 gives back every byte, whatever the hook's encoding.
  const text = Buffer.from(hook).toString("latin1");
  const ours = lines.map((line) => Buffer.from(line).toString("latin1"));
  if (!mentionsUs(text)) return Buffer.from(withLines(text, ours), "latin1");
  const isOutdated = UNGUARDED_LINE.test(text) && !mentionsUs(text.replace(UNGUARDED_LINE, ""));
  if (!isOutdated) return undefined;
  return Buffer.from(
    text.replace(UNGUARDED_LINE, () => ours.join("\n")),
    "latin1",
  );
}

/**
 * The lines go before the hook's first real work, but after what prepares it or lets it off. At the end they could
 * come after an `exit`, an `exec` or a `cd`, and their success would hide the failure of a last line such as `a && b`.
 */
export function withLines(text: string, lines: readonly string[]): string {
  const offset = endOfPreamble(text);
  const before = text.slice(0, offset);
  const gap = before && !before.endsWith("\n") ? lineEndOf(text) : "";
  // In a CRLF hook, " #" puts the carriage return in a comment. A POSIX shell would otherwise add it to the last word.
  const lineEnd = lineEndOf(text) === "\r\n" ? " #\r\n" : "\n";
  return before + gap + lines.map((line) => line + lineEnd).join("") + text.slice(offset);
}

function endOfPreamble(text: string): number {
  let end = text.startsWith("#!") ? lineAt(text, 0).next : 0;
  const { commands: statements, errors } = library("unbash").parse(text.replaceAll("\r", " "));
  if (errors?.length) return end;
  for (const [index, statement] of statements.entries()) {
    const nodes = nodesIn(statement);
    const commands = nodes.filter((node) => node.type === "Command");
    const exits = commands.some(({ name }) => name?.value === "exit");
    const alwaysExits = exits && nodes[1]?.type === "Command";
    if (alwaysExits || nodes.some(({ type }) => type === "HereDoc")) break;
    const prepares = commands.some(isPreparing);
    // What `eval "$(fnm env)"` runs is part of preparing. A look at the staged files is the start of the hook's work.
    const isOnePreparation = nodes[1]?.type === "Command" && nodes[1].name && isPreparing(nodes[1]);
    if (!isOnePreparation && !commands.every((command) => isPreparing(command) || isAsking(command))) break;
    const { next } = lineAt(text, statement.end - 1);
    const endsLine = (statements[index + 1]?.pos ?? next) >= next;
    if (endsLine && (exits || prepares)) end = next;
  }
  return end;
}

/** A command without a name only sets a variable. */
function isPreparing({ name }: Command): boolean {
  return !name || PREPARING.has(name.value);
}

function isAsking({ name, suffix: [first] }: Command): boolean {
  const operand = first?.type === "Word" ? first.value : "";
  if (name?.value === "git") return ASKING_GIT.has(operand);
  // A hook starts at the root, so this goes nowhere.
  if (name?.value === "cd") return operand === "$(git rev-parse --show-toplevel)";
  return ASKING.has(name?.value ?? "");
}

/** The node first, and then all that it holds. */
function nodesIn(node: SyntaxNode): SyntaxNode[] {
  const nodes = [node];
  library("unbash").forEachChild(node, (child) => {
    nodes.push(...nodesIn(child));
  });
  return nodes;
}
