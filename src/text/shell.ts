// What is certain about a shell command, without running it.
import type { Command, ParsedScript, PipelineNode, SyntaxNode, Word, WordPart } from "unbash";
import { library } from "./libraries.ts";
import type { Span } from "./text.ts";

const MAX_COMMAND_LENGTH = 20_000;

/** A word that is plain text, but for one expansion at its start. */
export interface ShellWord extends Span {
  /** The name of a variable, or the text of a `$(command)`. */
  readonly lead?: string;
  readonly rest: string;
}

/** A program and its arguments. A word whose value is not known before it runs is undefined. */
export type ShellWords = readonly (ShellWord | undefined)[];

/** One pipeline of a list such as `a && b | c; d`. */
export interface ShellStep {
  /** The words of each command. A compound command is one unknown word, and an assignment has no words. */
  readonly commands: readonly ShellWords[];
  /** It stands in a list with `||`, where it may be meant to fail or may never run. */
  readonly hasAlternative?: boolean;
  /** If the last of them fails, the whole command exits with its status. */
  readonly decidesStatus?: boolean;
}

export function stepsOf(source: string): ShellStep[] {
  const statements = parse(source)?.commands ?? [];
  return statements.flatMap((statement) => {
    const { command, background } = statement;
    const [nodes, operators] = command.type === "AndOr" ? [command.commands, command.operators] : [[command], []];
    const pipelines = nodes.map(commandsOf);
    const givesUp = ([words]: readonly ShellWords[] = []): boolean => /^(?:true|:|exit)$/.test(words?.[0]?.rest ?? "");
    const hasAlternative = operators.some((operator, index) => operator === "||" && !givesUp(pipelines[index + 1]));
    const decidesStatus = statement === statements.at(-1) && !background && !operators.includes("||");
    return pipelines
      .filter((commands, index) => !(operators[index - 1] === "||" && givesUp(commands)))
      .map((commands) => ({ commands, hasAlternative, decidesStatus }));
  });
}

function commandsOf(node: PipelineNode): ShellWords[] {
  return (node.type === "Pipeline" ? node.commands : [node]).map((command) => {
    if (command.type !== "Command") return [undefined];
    return command.name ? wordsOf(command) : [];
  });
}

function wordsOf({ name, args }: Command): ShellWords {
  return [name, ...args].map((word) => (word?.type === "Word" ? plainWord(word) : undefined));
}

function plainWord({ pos: start, end, parts, value }: Word): ShellWord | undefined {
  if (!parts) return { start, end, rest: value };
  const pieces = parts.flatMap((part): readonly WordPart[] => (part.type === "DoubleQuoted" ? part.parts : [part]));
  const lead = pieces[0]?.type === "CommandExpansion" ? pieces[0].text : pieces[0] && variableOf(pieces[0]);
  const texts = pieces
    .slice(lead ? 1 : 0)
    .map((part) => (part.type === "Literal" || part.type === "SingleQuoted" ? part.value : undefined));
  return texts.includes(undefined) ? undefined : { start, end, lead, rest: texts.join("") };
}

/** The variable whose value a part is, whenever that is set. */
function variableOf(part: SyntaxNode): string | undefined {
  if (part.type === "SimpleExpansion") return part.text.slice(1);
  if (part.type !== "ParameterExpansion" || part.prefix || part.index) return undefined;
  const { operation } = part;
  return !operation || (operation.type === "Default" && !operation.operator.endsWith("+")) ? part.parameter : undefined;
}

/** The variables that a command takes from its environment, with no default. None if it may set any of them itself. */
export function variablesNeededBy(source: string): string[] {
  const needed = new Set<string>();
  const optional = new Set<string>();
  let runsUnseenCode = false;
  const visit = (node: SyntaxNode): void => {
    if (node.type === "SimpleExpansion") needed.add(node.text.slice(1));
    if (node.type === "ParameterExpansion")
      (node.operation?.type === "Default" ? optional : needed).add(node.parameter);
    if (node.type === "Command") {
      const [program, option, script] = wordsOf(node).map((word) => (word?.lead ? undefined : word?.rest));
      runsUnseenCode ||= /^(?:eval|source|\.)$/.test(program ?? "");
      if (/^(?:ba|z)?sh$/.test(program ?? "") && option === "-c" && script)
        for (const name of variablesNeededBy(script)) needed.add(name);
    }
    library("unbash").forEachChild(node, visit);
  };
  const script = parse(source);
  if (script) visit(script);
  // A name that also stands without a `$` is assigned, read into or looped over.
  const bareNames = new Set(source.match(/(?<![\w$]|\$\{#?)\w+/g));
  return runsUnseenCode ? [] : [...needed].filter((name) => !optional.has(name) && !bareNames.has(name));
}

function parse(source: string): ParsedScript | undefined {
  const script = source.length > MAX_COMMAND_LENGTH ? undefined : library("unbash").parse(source);
  return script?.errors?.length ? undefined : script;
}
