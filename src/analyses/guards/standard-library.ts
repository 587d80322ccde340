// What Python's and Node's own libraries do with a process's streams and status.

import type { Location } from "../../model/report.ts";
import { words } from "../../text/text.ts";
import { parseJavaScript } from "./javascript.ts";
import { parsePython } from "./python.ts";
import type { Expression } from "./syntax.ts";
import type { Process, Stream, Trace } from "./trace.ts";
import {
  asJson,
  constant,
  derived,
  either,
  GAP,
  inputsOf,
  joined,
  NOTHING,
  textOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

export interface ScriptLanguage {
  parse(text: string): Expression;
  /** None of these exits or prints, except as is modelled here. Any other module may. */
  readonly modules: readonly string[];
  /** Syntax by which an error may be caught far from where it is thrown. */
  readonly catchesLater: RegExp;
}

export const PYTHON: ScriptLanguage = {
  parse: parsePython,
  modules: words(`
    __future__ base64 collections datetime fnmatch functools glob hashlib itertools json math os pathlib re shlex shutil
    string subprocess sys tempfile textwrap time typing unicodedata urllib uuid`),
  catchesLater: /excepthook/,
};

export const JAVASCRIPT: ScriptLanguage = {
  parse: parseJavaScript,
  modules: words("child_process crypto fs os path process url util"),
  catchesLater: /\.catch\(|uncaughtException|unhandledRejection/,
};

export interface Runtime {
  readonly trace: Trace;
  readonly process: Process;
  readonly statuses: Value[];
  readonly catchers: number;
  import(module: string): Value;
  /** Ends the process with a message and the status 1. */
  fail(message: Value, at: Location): void;
}

/** The value of a name that the script does not define, such as `process.env.HOME`. */
export function libraryValue({ process, trace }: Runtime, name: string, at?: Location): Value {
  trace.namesStdin ||= name.endsWith(".stdin");
  const [, variable] = /^(?:os\.environ|process\.env)\.([A-Z_\d]+)$/.exec(name) ?? [];
  if (variable && at) return process.variable(variable, at);
  const [, owner, index] = /^(sys|process)\.argv\.(\d+)$/.exec(name) ?? [];
  const position = Number(index) - (owner === "process" ? 1 : 0);
  if (!(position >= 0)) return constant(GAP, { name });
  return process.args[position] ?? constant(GAP, { input: { source: "unset", path: [`${owner}.argv[${index}]`], at } });
}

interface Call {
  readonly args: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly at: Location;
}

function streamOf(value: Value | undefined): string | undefined {
  const [option, ...others] = value?.options ?? [];
  if (!option || others.length) return undefined;
  if (option.isBare) return ["stdin", "stdout", "stderr"][Number(option.text)];
  return /(?:^(?:sys|process)\.|^\/dev\/)(std(?:in|out|err))(?:\.fd|\.buffer)?$/.exec(option.name ?? option.text)?.[1];
}

/** Models a call to a library function. Undefined if its result is only computed from its arguments. */
export function callLibrary(runtime: Runtime, name: string, { args, named, at }: Call): Value | undefined {
  const { trace, process } = runtime;
  const { stdin } = process.streams;
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const print = (stream: Stream, value: Value): Value => {
    trace.print(process.streams[stream], value, at);
    return UNKNOWN;
  };
  const printTo = (file: Value | undefined, value: Value): Value => {
    if (streamOf(file) === "stderr") return print("stderr", value);
    if (!file || streamOf(file) === "stdout") return print("stdout", value);
    return file.options.some(({ name }) => name) ? trace.unread() : UNKNOWN;
  };
  const line = (): Value => joined(args.flatMap((arg, index) => (index ? [constant(" "), arg] : arg)));
  switch (name.replace(".buffer.", ".")) {
    case "exit":
    case "quit":
    case "SystemExit":
    case "sys.exit":
    case "os._exit":
    case "process.exit":
      return exit(runtime, args[0] ?? constant("0", { isBare: true }), at);
    case "print":
      return printTo(named.get("file"), line());
    case "console.log":
    case "console.info":
    case "console.debug":
      return print("stdout", line());
    case "console.error":
    case "console.warn":
      return print("stderr", line());
    case "sys.stdout.write":
    case "process.stdout.write":
    case "sys.stderr.write":
    case "process.stderr.write":
      print(name.includes("stdout") ? "stdout" : "stderr", first);
      for (const { call } of second.options) call?.([], new Map());
      return UNKNOWN;
    case "os.write":
    case "fs.writeSync":
    case "fs.writeFileSync":
      return streamOf(first) ? printTo(first, second) : UNKNOWN;
    case "json.dump":
      return printTo(second, asJson(first));
    case "json.dumps":
    case "JSON.stringify":
      return asJson(first);
    case "input":
    case "sys.stdin.read":
    case "sys.stdin.readline":
    case "process.stdin.read":
      return stdin;
    case "open":
      return streamOf(first) ? trace.unread() : derived(first);
    case "json.load":
    case "fs.readFileSync":
      return streamOf(first) === "stdin" ? stdin : derived(first);
    case "json.loads":
    case "JSON.parse":
      return parse(runtime, first);
    case "process.stdin.on":
    case "process.stdin.once":
      for (const { call } of second.options)
        trace.apart(() => call?.([textOf(first) === "data" ? stdin : UNKNOWN], new Map()));
      return constant(GAP, { name: "process.stdin" });
    case "process.stdin.setEncoding":
    case "process.stdin.resume":
      return constant(GAP, { name: "process.stdin" });
    case "os.getenv":
      return either(libraryValue(runtime, `os.environ.${textOf(first)}`, at), args[1] ?? NOTHING);
    case "Promise": {
      const results: Value[] = [];
      const call = (given: readonly Value[]): Value => {
        results.push(...given);
        return UNKNOWN;
      };
      for (const option of first.options) trace.apart(() => option.call?.([constant(GAP, { call })], new Map()));
      return results.length ? either(...results) : UNKNOWN;
    }
    case "require":
      return runtime.import(textOf(first) ?? "");
    case "len":
    case "bool":
      return trace.asTest(first);
    case "isinstance":
      return UNKNOWN;
    case "eval":
    case "exec":
    case "Function":
    case "__import__":
    case "getattr":
    case "globals":
      return trace.unread();
  }
  if (/^(?:subprocess|child_process)\.|^os\.(?:system|popen)/.test(name)) {
    const setsStreams = args.some(({ options }) => options.some(({ entries }) => entries?.has("stdio")));
    const isCaptured = name.startsWith("child_process")
      ? !setsStreams
      : named.has("capture_output") || /output$/.test(name);
    print("stderr", UNKNOWN);
    if (!isCaptured) print("stdout", UNKNOWN);
    return undefined;
  }
  const isUnmodelled =
    /^os\.(?:exec|spawn|dup|fdopen|kill|read)|^fs\.(?:read|create\w+Stream$)/.test(name) &&
    (name.startsWith("os") || streamOf(first));
  const usesStream = /^(?:sys|process)\.std(?:in|out|err)\.(?!flush|isatty|reconfigure)/.test(name);
  return isUnmodelled || usesStream ? trace.unread() : undefined;
}

/** Python exits with 1 when it is given a text. */
function exit(runtime: Runtime, status: Value, at: Location): Value {
  const options = status.options.map((option) => {
    if (option.text === GAP || /^\d+$/.test(option.text)) return option;
    if (option.isBare) return { ...option, text: option.text === "true" ? "1" : "0" };
    runtime.trace.print(runtime.process.streams.stderr, { options: [option] }, at);
    return { text: "1", at, conditions: option.conditions };
  });
  runtime.statuses.push(runtime.trace.exit({ options }));
  return NOTHING;
}

function parse({ trace, catchers, process }: Runtime, text: Value): Value {
  const inputs = inputsOf(text);
  const [input] = inputs;
  if (!input || inputs.length > 1) return derived(text);
  const isChecked = /\bisinstance\b|\btypeof\b|\btype\(/.test(process.text);
  if (!catchers && !isChecked && text.options.some((option) => option.input)) trace.parsed.push(input);
  // The event may have been put together from chunks. Any other text that comes of an input may hold anything.
  const isWhole = input.path.length === 0;
  return isWhole || text.options.some((option) => option.input) ? constant(GAP, { input }) : derived(text);
}
