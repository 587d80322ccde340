// All that a hook may do, gathered by reading every branch of its command and of the scripts that it starts.

import type { Location } from "../../model/report.ts";
import type { Span } from "../../text/text.ts";
import {
  type Conditions,
  constant,
  derived,
  either,
  GAP,
  type Input,
  NOTHING,
  type Option,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** A hook that takes more steps than this to read, or nests deeper, is not judged. */
const MAX_STEPS = 50_000;
const MAX_DEPTH = 150;

export type Stream = "stdout" | "stderr";

/** The agent's end of a stream, or a list that catches what is written. */
export type Sink = Stream | Value[];

export interface Streams {
  readonly stdin: Value;
  readonly stdout: Sink;
  readonly stderr: Sink;
}

/** One start of a script. */
export interface Process {
  readonly text: string;
  locate(span: Span): Location;
  /** Its own name comes first. */
  readonly args: readonly Value[];
  readonly streams: Streams;
  variable(name: string, at: Location): Value;
}

export interface Print extends Option {
  readonly stream: Stream;
  readonly conditions: Conditions;
}

export interface Variable {
  readonly value: Value;
  readonly conditions: Conditions;
}

export function startsWith(conditions: Conditions, start: Conditions): boolean {
  return start.every((each, index) => each === conditions[index]);
}

export class Trace {
  readonly prints: Print[] = [];
  /** Each status that the code exits with explicitly, whether or not it reaches the agent. */
  readonly exits: Option[] = [];
  /** The conditions within each branch. */
  readonly branches: Conditions[] = [];
  /** The parts of the event that are looked at. An empty path stands for any. */
  readonly reads: Input[] = [];
  /** The inputs that the script parses as JSON text, with no check or handler in case they are not. */
  readonly parsed: Input[] = [];
  /** Code runs that we cannot read, and it may do anything. */
  hasUnreadCode = false;
  /** All its code could be read until the steps ran out. */
  isTooLong = false;
  /** The script mentions stdin, and may read it in a way that we do not follow. */
  namesStdin = false;
  conditions: Conditions = [];
  /** The path that is being read has exited, returned or left its loop. */
  hasLeft = false;
  #steps = 0;
  #depth = 0;

  /** Reads one node, within the limits. */
  step(read: () => Value): Value {
    this.#steps += 1;
    if (Math.max(this.#depth, this.conditions.length) > MAX_DEPTH) this.#steps = Infinity;
    if (this.isPastLimit) {
      // Depth comes from recursion, which is code that we cannot read.
      this.isTooLong ||= !this.hasUnreadCode && this.#steps !== Infinity;
      return this.unread();
    }
    this.#depth += 1;
    const value = read();
    this.#depth -= 1;
    return value;
  }

  get isPastLimit(): boolean {
    return this.#steps > MAX_STEPS;
  }

  unread(): Value {
    this.hasUnreadCode = true;
    return derived();
  }

  /** Reads every arm. If one of them exits or returns, the code after the branch depends on the test too. */
  branch(value: Value, arms: readonly (() => Value)[]): Value {
    const outer = this.conditions;
    const test = this.asTest(value);
    const results: Value[] = [];
    for (const arm of arms) {
      this.conditions = [...outer, { test }];
      this.branches.push(this.conditions);
      this.hasLeft = false;
      const result = arm();
      if (!this.hasLeft) results.push(this.chosen(result));
    }
    this.hasLeft = results.length === 0;
    this.conditions = results.length < arms.length ? [...outer, { test }] : outer;
    return either(...results);
  }

  /** Reads code that runs any number of times. The second reading sees what the first has set. */
  loop(body: () => Value): Value {
    const results = [1, 2].map(() => this.apart(() => this.branch(UNKNOWN, [body, () => NOTHING])));
    return either(...results);
  }

  /** Reads a loop or a process. However it ends, the code after it runs. */
  apart<Result>(read: () => Result): Result {
    const outer = this.conditions;
    const result = read();
    this.conditions = outer;
    this.hasLeft = false;
    return result;
  }

  /** Testing a flag that an earlier branch set counts as testing that branch's condition. */
  asTest(value: Value): Value {
    const options = value.options.flatMap((option) => option.entries?.get(GAP)?.options ?? option);
    const earlier = options
      .flatMap(({ conditions }) => conditions?.at(-1) ?? [])
      .filter((condition) => !this.conditions.includes(condition));
    return derived(value, ...earlier.map(({ test }) => test));
  }

  /** The value, marked with the conditions that hold here, unless it was chosen in a branch that has ended. */
  chosen(value: Value): Value {
    const { conditions } = this;
    const mark = (option: Option): Option =>
      option.text !== GAP && startsWith(conditions, option.conditions ?? []) ? { ...option, conditions } : option;
    return { ...value, options: value.options.map(mark) };
  }

  /** Within a branch, a variable may also keep what it held. */
  assigned(old: Variable | undefined, value: Value): Variable {
    const { conditions } = this;
    if (!old || startsWith(old.conditions, conditions)) return { value: this.chosen(value), conditions };
    return { value: either(old.value, this.chosen(value)), conditions: old.conditions };
  }

  print(sink: Sink, value: Value, at: Location): void {
    if (Array.isArray(sink)) {
      sink.push(this.chosen(value));
      return;
    }
    for (const { text } of value.options) this.prints.push({ text, stream: sink, at, conditions: this.conditions });
  }

  exit(status: Value): Value {
    const chosen = this.chosen(status);
    this.exits.push(...chosen.options);
    this.hasLeft = true;
    return chosen;
  }

  field(input: Input, keys: readonly string[], at: Location): Value {
    const inner = { ...input, path: [...input.path, ...keys], at: input.path.length ? input.at : at };
    this.reads.push(inner);
    return constant(GAP, { input: inner });
  }

  /** Records that values are passed to code that we cannot follow, which may read any part of them. */
  handOver(...values: readonly Value[]): void {
    this.reads.push(...values.flatMap(({ options }) => options.flatMap(({ input }) => input ?? [])));
  }
}
