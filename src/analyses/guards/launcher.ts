// Follows a hook's command into the scripts that it starts. Nothing is ever run.

import type { Location } from "../../model/report.ts";
import { joinPath, leavesRepository, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Span } from "../../text/text.ts";
import { traceScript } from "./script.ts";
import { traceShell } from "./shell.ts";
import { JAVASCRIPT, PYTHON } from "./standard-library.ts";
import type { Process, Streams, Trace } from "./trace.ts";
import { constant, GAP, textOf, UNKNOWN, type Value } from "./values.ts";

/** A longer script is not read. */
const MAX_SCRIPT_LENGTH = 100_000;

const INTERPRETER = /^(?:(?:\/usr)?\/bin\/)?(?:(?<shell>(?:ba|da)?sh)|(?<python>python[\d.]*)|node)$/;

interface ScriptFile extends Pick<Process, "text" | "locate"> {
  /** Its absolute path, as a script sees it. */
  readonly name: string;
}

interface Start {
  readonly streams: Streams;
  readonly variable: Process["variable"];
  readonly directory?: string;
  readonly at: Location;
}

export class Launcher {
  /** What scripts take for the absolute path of the repository. */
  readonly root = "/\uE001";
  /** The scripts that were read. */
  readonly paths = new Set<string>();
  /** The first script that was too long to be read. */
  tooLong: string | undefined;
  readonly #trace: Trace;
  readonly #snapshot: Snapshot;

  constructor(trace: Trace, snapshot: Snapshot) {
    this.#trace = trace;
    this.#snapshot = snapshot;
  }

  absolute(path: string | undefined, directory: string | undefined): string | undefined {
    if (path === undefined || path.startsWith("/")) return path;
    return directory && `${directory}/${path}`;
  }

  open(written: string | undefined, directory: string | undefined): ScriptFile | undefined {
    const name = this.absolute(written, directory);
    if (!name?.startsWith(`${this.root}/`)) return undefined;
    const wanted = joinPath(ROOT, `.${name.slice(this.root.length)}`);
    const file = leavesRepository(wanted) ? undefined : this.#snapshot.read(wanted);
    if (!file?.content.isText) return undefined;
    const { path, content } = file;
    if (content.text.length > MAX_SCRIPT_LENGTH) {
      this.tooLong ??= path;
      return undefined;
    }
    this.paths.add(path);
    // Replace a BOM and CRs with spaces, which every parser accepts, and which keep the offsets.
    const text = content.text.replace(/^\uFEFF/, " ").replace(/(\\?)\r\n/g, " $1\n");
    return {
      name,
      text: text.replace(/^ (.*\n)/, (_, line) => line.replace("\n", " \n")),
      locate: (span: Span) => ({ path, span }),
    };
  }

  /** Gives the statuses with which a program may exit. */
  start(words: readonly Value[], start: Start): Value {
    const status = this.#follow(words, start);
    if (status) return status;
    const { streams, at } = start;
    this.#trace.handOver(streams.stdin, ...words);
    this.#trace.print(streams.stdout, UNKNOWN, at);
    this.#trace.print(streams.stderr, UNKNOWN, at);
    return UNKNOWN;
  }

  #follow(words: readonly Value[], start: Start): Value | undefined {
    const texts = words.map(textOf);
    const [program = "", operand] = texts;
    if (program === "uv" && operand === "run") {
      const rest = words.slice(2).filter((word) => !/^--(?:script|quiet|frozen|locked)$/.test(textOf(word) ?? ""));
      return this.#follow(textOf(rest[0])?.endsWith(".py") ? [constant("python"), ...rest] : rest, start);
    }
    if (!INTERPRETER.test(program)) {
      const file = program.includes("/") ? this.open(program, start.directory) : undefined;
      const [, interpreter = "sh"] = /^#! *(?:\S*\/env +(?:-S +)?)?(?:\S*\/)?(\S+)/.exec(file?.text ?? "") ?? [];
      return file && this.#read(interpreter === "uv" ? "python" : interpreter, file, words.slice(1), start);
    }
    const inline = (code: Value | undefined): ScriptFile | undefined => {
      const text = textOf(code);
      return text === undefined ? undefined : { name: GAP, text, locate: () => start.at };
    };
    if (operand === (program.endsWith("node") ? "-e" : "-c")) {
      const file = inline(words[2]);
      // Each interpreter numbers the words after inline code in its own way.
      return file && words.length === 3 ? this.#read(program, file, [], start) : undefined;
    }
    const file = this.open(operand, start.directory);
    return file && this.#read(program, file, words.slice(2), start);
  }

  #read(interpreter: string, file: ScriptFile, given: readonly Value[], start: Start): Value | undefined {
    const match = INTERPRETER.exec(interpreter);
    if (!match) return undefined;
    const passed = given.map((value, index): Value => {
      const input = { source: "argument", path: [String(index + 1)] } as const;
      return textOf(value) === undefined ? value : { ...value, inputs: [input] };
    });
    const process = {
      ...file,
      args: [constant(file.name), ...passed],
      streams: start.streams,
      variable: start.variable,
    };
    if (match.groups?.shell) return traceShell(this.#trace, process, this, start.directory);
    return traceScript(this.#trace, process, match.groups?.python ? PYTHON : JAVASCRIPT);
  }
}
