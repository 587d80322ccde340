import { Writable } from "node:stream";
import { plain } from "../messages/display/plain-text.ts";
import type { Terminal } from "../messages/display/terminal.ts";
import type { Arguments } from "./arguments.ts";
import { writeReport } from "./report-file.ts";

/** Where the report goes. */
export function terminalFor({ values }: Arguments): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isTerminal = values["output-file"] === undefined && process.stdout.isTTY;
  const isForced =
    values["output-file"] === undefined && FORCE_COLOR !== undefined && !["0", "false"].includes(FORCE_COLOR);
  const byDefault = !NO_COLOR && (isForced || (isTerminal && FORCE_COLOR === undefined && TERM !== "dumb"));
  return {
    hasColor: !values["no-color"] && (values.color ?? Boolean(byDefault)),
    columns: isTerminal ? process.stdout.columns || undefined : undefined,
  };
}

export function print(text: string, file?: string): void {
  if (file !== undefined) writeReport(text, file);
  else if (text) process.stdout.on("error", reportFailedPrint).write(text);
}

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) process.stderr.write(`lint-instructions: ${plain(note)}\n`);
}

function reportFailedPrint({ code, message }: NodeJS.ErrnoException): void {
  // A reader such as `head` may close the pipe, which is no failure of ours.
  if (code === "EPIPE") return;
  process.stderr.write(`lint-instructions: Could not write the report: ${message}\n`);
  process.exit(2);
}

/** For output that a program reads. From here on, whatever a config or a plugin prints goes to stderr. */
export function takeStdout(): Writable {
  const write = process.stdout.on("error", reportFailedPrint).write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _encoding, done) => write(chunk, () => done()) });
}
