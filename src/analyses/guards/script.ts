// Reads every branch of a Python or JavaScript program into a trace.

import type { Location } from "../../model/report.ts";
import { holdsArguments } from "./inputs.ts";
import { callLibrary, libraryValue, type Runtime, type ScriptLanguage } from "./standard-library.ts";
import type { Expression } from "./syntax.ts";
import type { Process, Trace, Variable } from "./trace.ts";
import {
  compared,
  constant,
  derived,
  either,
  GAP,
  joined,
  NOTHING,
  type Option,
  searched,
  textOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

interface Scope {
  readonly variables: Map<string, Variable>;
  readonly returns: Value[];
  readonly outer?: Scope;
}

const NULL = constant("null", { isBare: true });

/** Methods that try a text on a pattern. */
const SEARCHES =
  /^(?:test|exec|match(?:All)?|search|fullmatch|findall|finditer|includes|indexOf|find|(?:starts|ends)with|fnmatch)$/i;

/** Returns the statuses with which the script may exit. */
export function traceScript(trace: Trace, process: Process, language: ScriptLanguage): Value {
  const reader = new ScriptReader(trace, process, language);
  trace.apart(() => reader.read(language.parse(process.text)));
  return either(constant("0"), ...reader.statuses);
}

class ScriptReader implements Runtime {
  readonly statuses: Value[] = [];
  readonly trace: Trace;
  readonly process: Process;
  readonly language: ScriptLanguage;
  /** How many handlers may catch an error that is thrown here. */
  catchers: number;
  #scope: Scope = { variables: new Map(), returns: [] };
  readonly #running = new Set<Expression>();

  constructor(trace: Trace, process: Process, language: ScriptLanguage) {
    this.trace = trace;
    this.process = process;
    this.language = language;
    this.catchers = Number(language.catchesLater.test(process.text));
  }

  read(code: Expression): Value {
    return this.trace.hasLeft ? NOTHING : this.trace.step(() => this.#read(code));
  }

  #all(parts: readonly Expression[]): Value[] {
    return parts.map((part) => this.read(part));
  }

  #read(code: Expression): Value {
    const { trace, process } = this;
    switch (code.kind) {
      case "literal":
        return constant(code.text, { isBare: code.isBare, at: code.span && process.locate(code.span) });
      case "name":
        return this.#scopeOf(code.name)?.variables.get(code.name)?.value ?? libraryValue(this, code.name);
      case "import":
        return this.import(code.module);
      case "member":
        return this.#member(this.read(code.object), this.read(code.key), process.locate(code.span));
      case "call":
        return this.#call(code);
      case "object": {
        const entries = code.entries.map(([key, value]) => [textOf(this.read(key)) ?? GAP, this.read(value)] as const);
        const { inputs } = derived(...entries.map(([, value]) => value));
        return { ...constant(GAP, { entries: new Map(entries) }), inputs };
      }
      case "list": {
        const items = this.#all(code.parts);
        const entries = new Map([
          ...items.map((item, index) => [String(index), item] as const),
          [GAP, either(...items)],
        ]);
        return { ...derived(...items), options: [{ text: GAP, entries, isList: true }] };
      }
      case "block":
        return this.#all(code.parts).at(-1) ?? NULL;
      case "join": {
        const parts = this.#all(code.parts);
        const isSum = parts.length > 1 && parts.every(({ options }) => options.some(({ isBare }) => isBare));
        return isSum ? derived(...parts) : joined(parts);
      }
      case "either":
        return code.parts.reduce((left, right) => {
          if (!left.options.length) return either(left, this.read(right));
          return either(left, trace.branch(left, [() => this.read(right), () => NOTHING]));
        }, NOTHING);
      case "equal": {
        const [left = UNKNOWN, right = UNKNOWN] = this.#all(code.parts);
        return derived(compared(left, right), trace.asTest(left));
      }
      case "in":
        return this.#contains(this.#all(code.parts));
      case "test":
        return derived(...this.#all(code.parts).map((part) => trace.asTest(part)));
      case "other": {
        const parts = this.#all(code.parts);
        trace.handOver(...parts);
        return derived(...parts);
      }
      case "function":
        return this.#function(code);
      case "assign": {
        const value = this.read(code.value);
        this.#assign(code.target, value, code.declares);
        return value;
      }
      case "if":
        return trace.branch(
          this.read(code.test),
          code.arms.map((arm) => () => this.read(arm)),
        );
      case "loop": {
        const over = this.read(code.over);
        if (code.target) this.#assign(code.target, this.#itemsOf(over), true);
        trace.loop(() => this.read(code.body));
        return UNKNOWN;
      }
      case "try":
        return this.#try(code);
      case "return": {
        const value = this.read(code.value);
        if (!trace.hasLeft) this.#scope.returns.push(trace.chosen(value));
        trace.hasLeft = true;
        return NOTHING;
      }
      case "throw":
        this.read(code.value);
        if (!trace.hasLeft && !this.catchers) this.fail(UNKNOWN, process.locate(code.span));
        trace.hasLeft = true;
        return NOTHING;
      case "break":
        trace.hasLeft = true;
        return NOTHING;
      case "unreadable":
        return trace.unread();
    }
  }

  import(module: string): Value {
    const name = module.replace(/^node:|\/promises$/g, "");
    const [top = ""] = name.split(".");
    return this.language.modules.includes(top) ? libraryValue(this, name) : this.trace.unread();
  }

  fail(message: Value, at: Location): void {
    this.trace.print(this.process.streams.stderr, joined([constant("Error: "), message]), at);
    this.statuses.push(this.trace.exit(constant("1", { at })));
  }

  #scopeOf(name: string): Scope | undefined {
    let scope: Scope | undefined = this.#scope;
    while (scope && !scope.variables.has(name)) scope = scope.outer;
    return scope;
  }

  /** `"command" in arguments` asks for a key, and `"rm -rf" in command` for a text. */
  #contains([part = UNKNOWN, whole = UNKNOWN]: readonly Value[]): Value {
    const isObject = whole.options.some(({ input }) => input && holdsArguments(input));
    const isKey = part.options.every(({ text }) => /^(?:\w+|\uE000)$/.test(text));
    return isObject && isKey ? derived(part, whole) : searched(part, whole);
  }

  #itemsOf(list: Value): Value {
    const items = list.options.map((option) => {
      if (option.isList) return option.entries?.get(GAP) ?? NOTHING;
      // Chunks or lines of the event are put together again.
      if (option.name?.endsWith(".stdin")) return this.process.streams.stdin;
      this.trace.handOver({ options: [option] });
      return derived(list);
    });
    return either(...items, items.some(({ options }) => options.length) ? NOTHING : UNKNOWN);
  }

  #member(object: Value, keys: Value, at: Location): Value {
    const lookUp = ({ input, entries, name, isList, isBare }: Option, key: string): Value => {
      if (name) return libraryValue(this, `${name}.${key}`, at);
      if (isList && key === "length") return this.trace.asTest(object);
      if (entries && key.includes(GAP)) return either(UNKNOWN, ...entries.values());
      if (entries) return entries.get(key) ?? (entries.size ? derived(object) : NULL);
      if (input?.source === "event" && !key.includes(GAP)) return this.trace.field(input, [key], at);
      this.trace.handOver(object);
      return isBare ? NOTHING : derived(object);
    };
    const found = object.options.flatMap((option) => keys.options.map(({ text }) => lookUp(option, text)));
    return either(...found, found.some(({ options }) => options.length) ? NOTHING : UNKNOWN);
  }

  #assign(target: Expression, value: Value, declares = false): void {
    const { trace, process } = this;
    if (target.kind === "name") {
      const { variables } = (declares ? undefined : this.#scopeOf(target.name)) ?? this.#scope;
      variables.set(target.name, trace.assigned(variables.get(target.name), value));
    } else if (target.kind === "member") {
      const key = textOf(this.read(target.key)) ?? GAP;
      for (const { entries, name } of this.read(target.object).options) {
        entries?.set(key, either(entries.get(key) ?? NOTHING, trace.chosen(value)));
        if (name === "process" && key === "exitCode") {
          this.statuses.push(trace.exit(value));
          trace.hasLeft = false;
        } else if (name && /^(?:sys|process|console)$/.test(name)) trace.unread();
      }
    } else if (target.kind === "object") {
      const at = process.locate(target.span);
      for (const [key, inner] of target.entries) this.#assign(inner, this.#member(value, this.read(key), at), declares);
    } else if (target.kind === "list") {
      const at = process.locate({ start: 0, end: 0 });
      for (const [index, inner] of target.parts.entries())
        this.#assign(inner, this.#member(value, constant(String(index)), at), declares);
    } else if (target.kind === "either" || target.kind === "other") {
      // A target with a default, or one that takes the rest.
      const [inner, fallback] = target.parts;
      if (inner) this.#assign(inner, fallback ? either(value, this.read(fallback)) : derived(value), declares);
    }
  }

  #function(code: ExpressionOf<"function">): Value {
    const { trace } = this;
    const outer = this.#scope;
    const call: Option["call"] = (args, named) => {
      if (this.#running.has(code)) return derived(...args);
      this.#running.add(code);
      const caller = this.#scope;
      const { conditions } = trace;
      const returns: Value[] = [];
      this.#scope = { variables: new Map(), returns, outer };
      for (const [index, { target, fallback }] of code.parameters.entries()) {
        const given = args[index] ?? (target.kind === "name" ? named.get(target.name) : undefined);
        // An unknown argument may be a list that is spread over the remaining parameters.
        const mayBeSpread = args.some(({ options }) => options.some(({ text, input }) => text === GAP && !input));
        const unpassed = fallback ? either(this.read(fallback), mayBeSpread ? UNKNOWN : NOTHING) : UNKNOWN;
        this.#assign(target, given ?? unpassed, true);
      }
      this.read(code.body);
      if (!trace.hasLeft) returns.push(trace.chosen(NULL));
      trace.hasLeft = returns.length === 0;
      trace.conditions = conditions;
      this.#scope = caller;
      this.#running.delete(code);
      return either(...returns);
    };
    return constant(GAP, { call });
  }

  #try({ body, handlers, last }: ExpressionOf<"try">): Value {
    const { trace } = this;
    const attempt = (): Value => {
      this.catchers += handlers.length;
      this.read(body);
      this.catchers -= handlers.length;
      return NOTHING;
    };
    trace.branch(UNKNOWN, [attempt, ...handlers.map((handler) => () => this.read(handler))]);
    const { hasLeft } = trace;
    trace.hasLeft = false;
    this.read(last);
    trace.hasLeft ||= hasLeft;
    return NOTHING;
  }

  #call({ callee, span, ...code }: ExpressionOf<"call">): Value {
    const at = this.process.locate(span);
    const receiver = callee.kind === "member" ? this.read(callee.object) : undefined;
    const method = callee.kind === "member" ? this.read(callee.key) : UNKNOWN;
    const args = this.#all(code.args);
    const named = new Map(code.named?.map(([name, value]) => [name, this.read(value)]));
    if (this.trace.hasLeft) return NOTHING;
    const key = textOf(method) ?? GAP;
    const holdsFunction = receiver?.options.some(({ name, entries }) => name || entries?.has(key) || key === GAP);
    if (receiver && (!holdsFunction || key === "get")) return this.#callMethod(receiver, key, args, at);
    const { options } = receiver ? this.#member(receiver, method, at) : this.read(callee);
    const calls = options.map(({ call, name }) => (): Value => {
      if (call) return call(args, named);
      if (!name) return this.trace.unread();
      const known = callLibrary(this, name, { args, named, at });
      return known ?? this.#callMethod(NOTHING, name.split(".").at(-1) ?? "", [...args, ...named.values()], at);
    });
    return calls.length > 1 ? this.trace.branch(UNKNOWN, calls) : (calls[0]?.() ?? UNKNOWN);
  }

  #callMethod(receiver: Value, method: string, args: readonly Value[], at: Location): Value {
    const { trace } = this;
    const [first = UNKNOWN, second] = args;
    if (method === "get") return either(this.#member(receiver, first, at), second ?? NOTHING);
    if (/^(?:strip|trim|toString|decode)$/.test(method) && receiver.options.length) return receiver;
    if (/^(?:call|apply|bind)$/.test(method) && receiver.options.some(({ call, name }) => call || name)) trace.unread();
    const isListChange = /^(?:append|push|add|extend)$/.test(method);
    const isChange = isListChange || /^(?:update|setdefault|assign|pop)$/.test(method);
    for (const { entries } of isChange ? either(receiver, method === "assign" ? first : NOTHING).options : []) {
      const added = either(first, trace.chosen(constant(`${GAP} `)));
      entries?.set(GAP, either(entries.get(GAP) ?? NOTHING, added));
    }
    const results = args.flatMap(({ options }) =>
      options.flatMap(({ call, name }) => {
        if (name && /exit|log|print|write|stdout/.test(name)) trace.unread();
        if (!call) return [];
        const item = method === "then" ? receiver : this.#itemsOf(receiver);
        return trace.loop(() => call([method === "catch" ? UNKNOWN : item], new Map()));
      }),
    );
    if (!isListChange) trace.handOver(receiver, ...args);
    if (SEARCHES.test(method) && !results.length) return searched(receiver, ...args);
    return derived(receiver, ...args, ...results.map((result) => trace.asTest(result)));
  }
}
