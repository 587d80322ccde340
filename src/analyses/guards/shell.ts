// Reads every branch of a shell script into a trace. The value of a command is its status.

import type { Assignment, Command, Redirection, SyntaxNode, TestExpression, Word, WordPart } from "unbash";
import type { Location } from "../../model/report.ts";
import { library } from "../../text/libraries.ts";
import type { Launcher } from "./launcher.ts";
import { type Process, type Sink, type Streams, startsWith, type Trace, type Variable } from "./trace.ts";
import { answer, SUCCESS, traceUtility } from "./utilities.ts";
import {
  compared,
  constant,
  derived,
  either,
  GAP,
  joined,
  NOTHING,
  searched,
  textOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** What a subshell gets a copy of. */
interface Shell {
  readonly variables: Map<string, Variable>;
  readonly exits: Value[];
  /** The working directory. Undefined once it is unknown. */
  directory?: string;
  stopsOnError?: boolean;
}

/** What a function or a sourced file has of its own. */
interface Frame {
  readonly process: Process;
  readonly returns: Value[];
  args: readonly Value[];
}

/** Returns the statuses with which the script may exit. */
export function traceShell(trace: Trace, process: Process, launcher: Launcher, directory?: string): Value {
  const reader = new ShellReader(trace, process, launcher, directory);
  return reader.subshell(() => reader.script(process.text));
}

function failures(status: Value): Value {
  return { ...status, options: status.options.filter(({ text }) => text !== "0") };
}

class ShellReader {
  readonly #trace: Trace;
  readonly #launcher: Launcher;
  readonly #functions = new Map<string, { readonly body: SyntaxNode; readonly process: Process }>();
  #shell: Shell;
  #frame: Frame;
  #streams: Streams;
  #status = SUCCESS;

  constructor(trace: Trace, process: Process, launcher: Launcher, directory?: string) {
    this.#trace = trace;
    this.#launcher = launcher;
    this.#shell = { variables: new Map(), exits: [], directory, stopsOnError: /^#!.* -\w*e/.test(process.text) };
    this.#frame = { process, returns: [], args: process.args };
    this.#streams = process.streams;
  }

  script(text: string): Value {
    const script = library("unbash").parse(text);
    return script.errors?.length ? this.#trace.unread() : this.#run(script);
  }

  subshell(read: () => Value): Value {
    const outer = this.#shell;
    const exits: Value[] = [];
    this.#shell = { ...outer, variables: new Map(outer.variables), exits };
    const last = this.#trace.apart(read);
    this.#shell = outer;
    return either(...exits, last);
  }

  #at({ pos: start, end }: { pos: number; end: number }): Location {
    return this.#frame.process.locate({ start, end });
  }

  #run(node: SyntaxNode | undefined): Value {
    if (this.#trace.hasLeft) return NOTHING;
    const status = node ? this.#trace.step(() => this.#statusOf(node)) : SUCCESS;
    this.#status = status;
    return this.#trace.hasLeft ? NOTHING : status;
  }

  /** Reads a command whose failure does not end the script. */
  #tried(node: SyntaxNode | undefined): Value {
    const { stopsOnError } = this.#shell;
    this.#shell.stopsOnError = false;
    const status = this.#run(node);
    this.#shell.stopsOnError ||= stopsOnError;
    return status;
  }

  #statusOf(node: SyntaxNode): Value {
    const trace = this.#trace;
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.map((each) => this.#run(each)).at(-1) ?? SUCCESS;
      case "Statement": {
        const status = node.background ? this.subshell(() => this.#run(node.command)) : this.#run(node.command);
        if (node.background && /\bwait\b/.test(this.#frame.process.text)) trace.unread();
        if (this.#shell.stopsOnError) this.#shell.exits.push(failures(status));
        return status;
      }
      case "AndOr": {
        let status = this.#tried(node.commands[0]);
        for (const [index, operator] of node.operators.entries()) {
          if (trace.hasLeft) break;
          const kept = operator === "&&" ? failures(status) : SUCCESS;
          const test = trace.asTest(status);
          this.#status = status;
          const next = trace.branch(test, [() => this.#run(node.commands[index + 1]), () => NOTHING]);
          status = either(kept, next, { ...test, options: [] });
        }
        return status;
      }
      case "Pipeline": {
        const status = this.#pipeline(node.commands);
        return node.prefixes.some(({ type }) => type === "Negation") ? answer(trace.asTest(status)) : status;
      }
      case "If": {
        const from = ([first, ...others]: readonly { clause: SyntaxNode; then: SyntaxNode }[]): Value => {
          if (!first) return this.#run(node.else);
          const status = this.#tried(first.clause);
          const rest = (): Value => {
            this.#status = status;
            return trace.step(() => from(others));
          };
          return trace.hasLeft ? NOTHING : trace.branch(status, [() => this.#run(first.then), rest]);
        };
        return from([node, ...node.elif]);
      }
      case "Case": {
        const subject = this.#word(node.word);
        const patterns = node.items.flatMap(({ pattern }) => pattern).filter(({ text }) => text !== "*");
        const test = derived(...patterns.map((pattern) => this.#fits(subject, pattern)));
        const hasDefault = node.items.some(({ pattern }) => pattern[0]?.text === "*");
        const bodies = [...node.items.map(({ body }) => body), ...(hasDefault ? [] : [undefined])];
        const before = this.#status;
        const arm = (body?: SyntaxNode) => (): Value => {
          this.#status = before;
          return this.#run(body);
        };
        return trace.branch(test, bodies.map(arm));
      }
      case "For":
        this.#set(node.name.value, either(...(node.wordlist?.map((word) => this.#word(word)) ?? [UNKNOWN])));
        return either(
          SUCCESS,
          trace.loop(() => this.#run(node.body)),
        );
      case "While":
        this.#tried(node.clause);
        return either(
          SUCCESS,
          trace.loop(() => this.#run(node.body)),
        );
      case "Function":
        this.#functions.set(node.name.value, { body: node.body, process: this.#frame.process });
        return SUCCESS;
      case "Subshell":
        return this.subshell(() => this.#run(node.body));
      case "BraceGroup":
        return this.#run(node.body);
      case "Redirected":
        return this.#with(this.#redirected(node.redirects), () => this.#run(node.command));
      case "TestCommand":
        return answer(this.#test(node.expression));
      case "ArithmeticCommand":
        return answer(this.#arithmetic(node.body));
      case "Command":
        return this.#command(node);
      default:
        return trace.unread();
    }
  }

  #pipeline(commands: readonly SyntaxNode[]): Value {
    if (commands.length === 1) return this.#run(commands[0]);
    let { stdin } = this.#streams;
    const statuses = commands.map((command, index) => {
      const caught: Value[] = [];
      const stdout = index === commands.length - 1 ? this.#streams.stdout : caught;
      const status = this.#with({ ...this.#streams, stdin, stdout }, () => this.subshell(() => this.#run(command)));
      stdin = caught.length ? either(...caught) : UNKNOWN;
      return status;
    });
    const { text } = this.#frame.process;
    if (text.includes("PIPESTATUS")) this.#trace.unread();
    return either(...(text.includes("pipefail") ? statuses : statuses.slice(-1)));
  }

  #with(streams: Streams, read: () => Value): Value {
    const outer = this.#streams;
    this.#streams = streams;
    const status = read();
    this.#streams = outer;
    return status;
  }

  #redirected(redirects: readonly Redirection[]): Streams {
    let { stdin, stdout, stderr } = this.#streams;
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        const { parts, text } = redirect.body;
        stdin = parts ? joined(parts.map((part) => this.#part(part))) : constant(text);
        continue;
      }
      const value = this.#word(redirect.target);
      const target = textOf(value) ?? "";
      if (redirect.type === "HereString") stdin = value;
      else if (redirect.operator.startsWith("<")) stdin = /^(?:0|\/dev\/stdin)$/.test(target) ? stdin : derived(value);
      else {
        const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : 1;
        if (descriptor > 2 || /^[3-9]$/.test(target)) this.#trace.unread();
        let sink: Sink = [];
        if (/^(?:1|\/dev\/stdout)$/.test(target)) sink = stdout;
        if (/^(?:2|\/dev\/stderr)$/.test(target)) sink = stderr;
        if (descriptor === 1) stdout = sink;
        if (descriptor === 2 || redirect.operator.startsWith("&")) stderr = sink;
      }
    }
    return { stdin, stdout, stderr };
  }

  #fits(subject: Value, pattern: Word): Value {
    const value = this.#word(pattern);
    const isGlob = /^\*|\*$/.test(pattern.text) && !pattern.text.startsWith("-");
    return isGlob ? searched(subject, value) : derived(compared(subject, value), this.#trace.asTest(subject));
  }

  #test(test: TestExpression): Value {
    if (test.type === "TestGroup") return this.#test(test.expression);
    if (test.type === "TestNot") return this.#test(test.operand);
    if (test.type === "TestLogical") return derived(...test.operands.map((each) => this.#test(each)));
    const subject = this.#word(test.type === "TestUnary" ? test.operand : test.left);
    if (test.type === "TestUnary") return /^-[zn]$/.test(test.operator) ? this.#trace.asTest(subject) : UNKNOWN;
    if (test.operator === "=~") return searched(subject, this.#word(test.right));
    return /^(?:==?|!=)$/.test(test.operator) ? this.#fits(subject, test.right) : this.#trace.asTest(subject);
  }

  #arithmetic(text: string): Value {
    const isChange = /\+\+|--|[^=!<>]=(?!=)/.test(text);
    for (const name of isChange ? (text.match(/[A-Za-z_]\w*/g) ?? []) : []) this.#set(name, UNKNOWN);
    return /\$\((?!\()/.test(text) ? this.#trace.unread() : UNKNOWN;
  }

  #word(word: Word | undefined): Value {
    if (!word) return UNKNOWN;
    if (!word.parts) return constant(word.value, { at: this.#at(word) });
    return joined(word.parts.map((part) => this.#part(part)));
  }

  #part(part: WordPart): Value {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
      case "Glob":
        return constant(part.value);
      case "DoubleQuoted":
        return joined(part.parts.map((inner) => this.#part(inner)));
      case "SimpleExpansion":
        return this.#variable(part.text.slice(1), this.#at(part));
      case "ParameterExpansion": {
        const { operation, prefix, parameter } = part;
        const value = this.#variable(parameter, this.#at(part));
        if (prefix === "!") return this.#trace.unread();
        if (prefix) return this.#trace.asTest(value);
        if (operation?.type !== "Default") return operation ? derived(value) : value;
        const other = this.#word(operation.operand);
        if (operation.operator.endsWith("=")) this.#set(parameter, either(value, other));
        const isSet = startsWith(this.#trace.conditions, this.#shell.variables.get(parameter)?.conditions ?? []);
        return isSet && textOf(value) && !operation.operator.endsWith("+") ? value : either(value, other);
      }
      case "CommandExpansion":
      case "ProcessSubstitution": {
        if (/^\$\(< *\/dev\/stdin\)$/.test(part.text)) return this.#streams.stdin;
        if (!part.script || part.script.errors?.length || part.text.startsWith(">")) return this.#trace.unread();
        const stdout: Value[] = [];
        this.#status = this.#with({ ...this.#streams, stdout }, () => this.subshell(() => this.#run(part.script)));
        return stdout.length ? either(...stdout) : UNKNOWN;
      }
      case "ArithmeticExpansion":
        return this.#arithmetic(part.text);
      default:
        return UNKNOWN;
    }
  }

  #variable(name: string, at: Location): Value {
    const { args, process } = this.#frame;
    if (name === "?") return this.#status;
    if (name === "BASH_SOURCE") return process.args[0] ?? UNKNOWN;
    if (name === "@" || name === "*") return args.length === 2 ? either(...args.slice(1)) : derived(...args.slice(1));
    if (!/^\d+$/.test(name)) return this.#shell.variables.get(name)?.value ?? process.variable(name, at);
    const unset = constant(GAP, { input: { source: "unset", path: [`$${name}`], at } });
    return args[Number(name)] ?? (args === process.args ? unset : derived(...args.slice(1)));
  }

  #set(name: string, value: Value): void {
    const { variables } = this.#shell;
    variables.set(name, this.#trace.assigned(variables.get(name), value));
  }

  /** Locals share one map with the script's variables, so assigning to one adds a possible value and replaces none. */
  #assign({ name, value, append, index }: Assignment, isLocal = false): void {
    const given = value.type === "Word" ? this.#word(value) : either(...value.elements.map((each) => this.#word(each)));
    const old = this.#shell.variables.get(name)?.value ?? NOTHING;
    const added = append && value.type === "Word" ? joined([old, given]) : given;
    const all = append || index || isLocal ? either(old, added) : added;
    this.#set(name, all.options.length ? all : constant(""));
  }

  #command(command: Command): Value {
    const trace = this.#trace;
    const assignments = command.prefix.filter((each) => each.type === "Assignment");
    if (!command.name) {
      const before = this.#status;
      for (const assignment of assignments) this.#assign(assignment);
      return this.#status === before ? SUCCESS : { options: this.#status.options };
    }
    for (const assignment of assignments) this.#assign(assignment);
    const name = this.#word(command.name);
    const args = command.args.flatMap((arg) => {
      if (arg.type === "Word")
        return /^"?\$(?:@|\{@\})"?$/.test(arg.text) ? this.#frame.args.slice(1) : this.#word(arg);
      this.#assign(arg, command.name?.value === "local");
      return [];
    });
    const streams = this.#redirected(command.redirects);
    const ends = command.redirects.map((each) => (each.type === "HereDoc" ? each.body.end : each.end));
    const at = this.#at({ pos: command.pos, end: Math.max(command.end, ...ends) });
    return trace.hasLeft ? NOTHING : this.#with(streams, () => this.#start([name, ...args], at));
  }

  #inFrame(process: Process, args: readonly Value[], read: () => Value): Value {
    const trace = this.#trace;
    const outer = this.#frame;
    const { conditions } = trace;
    const returns: Value[] = [];
    this.#frame = { process, args, returns };
    const last = read();
    if (!trace.hasLeft) returns.push(trace.chosen(last));
    trace.hasLeft = returns.length === 0;
    trace.conditions = conditions;
    this.#frame = outer;
    return either(...returns);
  }

  #start(words: readonly Value[], at: Location): Value {
    const trace = this.#trace;
    const shell = this.#shell;
    const [program, ...args] = words;
    const [first] = args;
    const name = textOf(program)?.replace(/^(?:\/usr)?\/bin\//, "");
    // An unknown command name may be `exit`, or one of the script's functions.
    if (name === undefined && !program?.options.every(({ text }) => text.includes("/"))) return trace.unread();
    const defined = this.#functions.get(name ?? "");
    if (defined)
      return this.#inFrame(defined.process, [this.#frame.args[0] ?? UNKNOWN, ...args], () => this.#run(defined.body));
    const print = (text: string | undefined): Value => {
      trace.print(this.#streams.stdout, text === undefined ? UNKNOWN : constant(text), at);
      return SUCCESS;
    };
    switch (name) {
      case "exit":
        shell.exits.push(trace.exit(first ?? this.#status));
        return NOTHING;
      case "return":
        this.#frame.returns.push(trace.chosen(first ?? this.#status));
        trace.hasLeft = true;
        return NOTHING;
      case "break":
      case "continue":
        trace.hasLeft = true;
        return NOTHING;
      case "exec":
        if (!first) return trace.unread();
        shell.exits.push(this.#start(args, at));
        trace.hasLeft = true;
        return NOTHING;
      case "command":
        return /^-[vV]$/.test(textOf(first) ?? "")
          ? this.#start([constant("which"), ...args], at)
          : this.#start(args, at);
      case "set":
        shell.stopsOnError ||= args.some((arg) => /^-\w*e|^errexit/.test(textOf(arg) ?? "-e"));
        return args.some((arg) => textOf(arg) === "--") ? trace.unread() : SUCCESS;
      case "shift":
        this.#frame.args = this.#frame.args.map(() => derived(...this.#frame.args));
        return SUCCESS;
      case "local":
      case "export":
      case "declare":
      case "readonly":
        return SUCCESS;
      case "read":
      case "mapfile":
      case "readarray": {
        const names = args.flatMap((arg) => textOf(arg)?.match(/^[A-Za-z_]\w*$/) ?? []);
        const { stdin } = this.#streams;
        for (const each of [...names, "REPLY"]) this.#set(each, names.length > 1 ? derived(stdin) : stdin);
        return answer(UNKNOWN);
      }
      case "cd":
        shell.directory = this.#launcher.absolute(textOf(args.at(-1)), shell.directory);
        return answer(UNKNOWN);
      case "pwd":
        return print(shell.directory);
      case "dirname":
        if (textOf(args.at(-1))?.includes("/")) return print(textOf(args.at(-1))?.replace(/\/[^/]*$/, ""));
        trace.print(this.#streams.stdout, derived(...args), at);
        return SUCCESS;
      case ".":
      case "source": {
        const file = this.#launcher.open(textOf(first), shell.directory);
        if (!file) return trace.unread();
        const process = { ...this.#frame.process, ...file, args: [constant(file.name)] };
        return this.#inFrame(process, this.#frame.args, () => this.script(file.text));
      }
      case "eval":
      case "trap":
      case "alias":
      case "builtin":
      case "let":
      case "kill":
        return trace.unread();
    }
    if (words.map(textOf).join(" ") === "git rev-parse --show-toplevel") return print(this.#launcher.root);
    const known = traceUtility(trace, name ?? "", args, this.#streams, at);
    const variable = (each: string, place: Location): Value => this.#variable(each, place);
    return known ?? this.#launcher.start(words, { streams: this.#streams, variable, directory: shell.directory, at });
  }
}
