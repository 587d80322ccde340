// What the usual programs of a shell script print and exit with.

import type { Location } from "../../model/report.ts";
import { words } from "../../text/text.ts";
import type { Streams, Trace } from "./trace.ts";
import { compared, constant, derived, either, GAP, joined, searched, textOf, UNKNOWN, type Value } from "./values.ts";

export const SUCCESS = constant("0");

/** The status of a command such as `test` or `grep`. Its 1 only means "no", so it has no location to be reported at. */
export function answer(test: Value): Value {
  return { ...test, options: [{ text: "0" }, { text: "1" }] };
}

const SILENT = words("true : false cd mkdir touch rm mv cp chmod sleep shopt umask unset wait logger");

/** Programs that print text of their own, and never a decision for the agent. */
const REPORTERS = words("basename date git id ls mktemp readlink realpath stat type uname wc which whoami hash");

/** Programs that print their input, changed. */
const FILTERS = words("awk cut head sed sort tail tee tr uniq");

/** Returns the program's exit status, or undefined for one that we do not know. */
export function traceUtility(
  trace: Trace,
  name: string,
  args: readonly Value[],
  streams: Streams,
  at: Location,
): Value | undefined {
  const { stdin, stdout } = streams;
  const flags = args.flatMap((arg) => textOf(arg)?.match(/^--?[a-zA-Z][\w-]*$/) ?? []);
  const operands = args.filter((arg) => !flags.includes(textOf(arg) ?? ""));
  const print = (value: Value, status = SUCCESS): Value => {
    trace.print(stdout, value, at);
    return status;
  };
  // To the agent, such output is no decision, and may be empty.
  const report = (value: Value): Value => (Array.isArray(stdout) ? value : constant(""));
  if (name === "echo") return print(joined(operands.flatMap((arg, index) => (index ? [constant(" "), arg] : arg))));
  if (name === "printf") return flags.length ? trace.unread() : print(formatted(operands));
  if (name === "cat")
    return print(
      operands.every((arg) => /^(?:-|\/dev\/stdin)$/.test(textOf(arg) ?? "")) ? stdin : derived(...operands),
    );
  if (name === "[" || name === "test") return answer(tested(trace, args));
  if (name === "jq") return print(jq(trace, args, stdin, at), answer(UNKNOWN));
  if (/^(?:[ef]?grep|rg)$/.test(name)) {
    const patterns = flags.filter((flag) => flag === "-e").length || 1;
    const text = operands.length > patterns ? derived(...operands) : either(stdin, ...operands);
    trace.handOver(text);
    // With -o, it takes a part out of a text, and that tests nothing.
    const found = flags.some((flag) => /^-[a-zA-Z]*o/.test(flag)) ? derived(text) : searched(text);
    return flags.some((flag) => /^-[a-zA-Z]*q|^--quiet/.test(flag))
      ? answer(found)
      : print(report(found), answer(found));
  }
  if (name === "true" || name === ":") return SUCCESS;
  if (SILENT.includes(name)) return answer(UNKNOWN);
  // `git diff --check` exits with 2.
  if (REPORTERS.includes(name) && !flags.includes("--check")) return print(report(derived(...args)), answer(UNKNOWN));
  if (!FILTERS.includes(name) || (name === "awk" && args.some((arg) => /exit/.test(textOf(arg) ?? "exit"))))
    return undefined;
  trace.handOver(stdin);
  return print(derived(stdin, ...args), answer(UNKNOWN));
}

function formatted([format = UNKNOWN, ...args]: readonly Value[]): Value {
  const pieces = textOf(format)
    ?.replace(/(?:\\n)+$/, "")
    .replaceAll("\\n", "\n")
    .split(/%[-\d.]*[a-z]/);
  if (!pieces || args.length >= pieces.length) return args.length ? derived(format, ...args) : format;
  const parts = pieces.flatMap((piece, index) => [
    ...(piece ? [constant(piece)] : []),
    ...args.slice(index, index + 1),
  ]);
  return joined(parts);
}

function tested(trace: Trace, args: readonly Value[]): Value {
  const index = args.findIndex((arg) => /^(?:==?|!=)$/.test(textOf(arg) ?? ""));
  const left = args[index - 1];
  const right = args[index + 1];
  if (left && right) return derived(compared(left, right), trace.asTest(left));
  const isAboutFile = args.some((arg) => /^-[^zn]$/.test(textOf(arg) ?? ""));
  return isAboutFile ? UNKNOWN : derived(...args.map((arg) => trace.asTest(arg)));
}

const JQ_STRING = /"(?:[^"\\]|\\.)*"/g;
const JQ_PATH = /(?:\.[A-Za-z_]\w*\??)+/g;

function jq(trace: Trace, args: readonly Value[], stdin: Value, at: Location): Value {
  const variables = new Map<string, Value>();
  const operands: Value[] = [];
  let isPlain = true;
  for (let index = 0; index < args.length; index += 1) {
    const word = textOf(args[index]) ?? "";
    if (/^--arg(?:json)?$/.test(word)) {
      variables.set(`$${textOf(args[index + 1])}`, word === "--arg" ? (args[index + 2] ?? UNKNOWN) : UNKNOWN);
      index += 2;
    } else if (word.startsWith("-")) isPlain &&= /^-[rcenjM]+$|^--(?:raw|compact)-output$|^--null-input$/.test(word);
    else operands.push(args[index] ?? UNKNOWN);
  }
  const [program, ...files] = operands;
  const filter = textOf(program)?.trim();
  if (filter?.includes("halt_error")) return trace.unread();
  if (files.length) return derived(...files);
  const object = isPlain && filter?.startsWith("{") ? jqObject(filter, variables) : undefined;
  if (object && !filter?.replace(JQ_STRING, "").includes(".")) return object;
  if (filter === "." || filter === "empty") return filter === "." ? stdin : constant("");

  // The first stage says what is read, if it holds nothing but paths and defaults.
  const [stage = "", ...later] = filter?.replace(JQ_STRING, '""').split("|") ?? [];
  const paths = (stage.match(JQ_PATH) ?? []).map((path) => path.replaceAll("?", "").split(".").slice(1));
  const isPaths = /^(?:[\s()]|\/\/|""|\{\}|empty|null)*$/.test(stage.replace(JQ_PATH, "")) && !/\)\./.test(stage);
  if (!isPlain || !isPaths || !paths.length || /\\\(/.test(filter ?? "")) {
    trace.handOver(stdin);
    return { ...derived(stdin, ...args), options: object?.options ?? UNKNOWN.options };
  }
  const fields = either(
    ...stdin.options.flatMap(({ input }) =>
      paths.map((path) => (input?.source === "event" ? trace.field(input, path, at) : derived(stdin))),
    ),
  );
  if (/^\s*fromjson\s*$/.test(later[0] ?? "")) trace.parsed.push(...fields.options.flatMap(({ input }) => input ?? []));
  return later.length ? derived(fields) : fields;
}

/** The JSON that a filter such as `{decision: "block", reason: $reason}` prints. */
function jqObject(filter: string, variables: ReadonlyMap<string, Value>): Value | undefined {
  const parts: Value[] = [];
  const tokens = filter.match(/"(?:[^"\\]|\\.)*"|\$?\w+|\S/g) ?? [];
  for (const [index, token] of tokens.entries()) {
    const variable = variables.get(token);
    if (variable) parts.push(either(...variable.options.map(({ text }) => constant(JSON.stringify(text)))));
    else if (token.startsWith('"')) parts.push(constant(token.includes("\\(") ? `"${GAP}"` : token));
    else if (/^\w+$/.test(token) && tokens[index + 1] === ":") parts.push(constant(`"${token}"`));
    else if (/^(?:[{}:,]|true|false|null|\d+)$/.test(token)) parts.push(constant(token));
    else return undefined;
  }
  return joined(parts);
}
