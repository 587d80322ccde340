// The command that lints the same files again, for advice such as "Run … --fix".
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { LintResult } from "../engine/result.ts";
import { shellDirectory } from "../git/git-directory.ts";
import { shellPath, shellWord } from "../messages/command.ts";
import type { Arguments } from "./arguments.ts";
import { LAUNCHER } from "./init/launcher.ts";

const INSTALLED = join("node_modules", ".bin", "lint-instructions");
const MAX_REPEATED_PATHS = 3;

/** Repeats the arguments that choose what is reported, since only what is reported gets fixed. */
export function rerunCommand({ values, operands }: Arguments, result: LintResult): string {
  const paths = (operands.length > MAX_REPEATED_PATHS ? thoseReported(operands, result) : operands).map(fromHere);
  return [
    programFor(values),
    ...(values.staged ? ["--staged"] : []),
    ...(values.untrusted ? ["--untrusted"] : []),
    ...(values.history ? ["--history"] : []),
    ...(values.quiet ? ["--quiet"] : []),
    ...given("--since", values.since),
    ...given("--config", values.config && fromHere(values.config)),
    ...given("--agent", ...(values.agent ?? [])),
    ...given("--rule", ...(values.rule ?? [])),
    ...given("--lang", values.lang),
    ...paths.map((path) => shellPath(["loads", "explain", "init"].includes(path) ? `./${path}` : path)),
  ].join(" ");
}

/** The `loads --compare` command for the same agents. */
export function compareCommand({ values }: Arguments): string {
  return [
    programFor(values),
    "loads --compare",
    ...given("--config", values.config && fromHere(values.config)),
    ...given("--agent", ...(values.agent ?? [])),
    ...given("--lang", values.lang),
  ].join(" ");
}

function fromHere(path: string): string {
  return relative(shellDirectory(process.cwd()), path).replaceAll(sep, "/") || ".";
}

function given(option: string, ...words: (string | undefined)[]): string[] {
  return words.flatMap((word) => (word === undefined ? [] : [option, shellWord(word)]));
}

/** Never through npx, which fetches whoever has our name on the registry if it finds no copy. */
function programFor({ untrusted }: Arguments["values"]): string {
  const running = process.argv[1] as string;
  if (running.endsWith(LAUNCHER.replace("/", sep))) return `node ${shellPath(fromHere(running))}`;
  // The copy that the repository brings is not trusted either.
  if (untrusted) return shellPath(fromHere(running));
  if ("pnp" in process.versions) return "yarn lint-instructions";
  const installed = running.endsWith(sep + INSTALLED) ? running : installedAbove(shellDirectory(process.cwd()));
  return installed ? shellPath(fromHere(installed)) : "lint-instructions";
}

function installedAbove(directory: string): string | undefined {
  const file = join(directory, INSTALLED);
  if (existsSync(file)) return file;
  return dirname(directory) === directory ? undefined : installedAbove(dirname(directory));
}

/** Shortens a long list of paths to those that hold a finding's file. Keeps them all if some finding lies in none. */
function thoseReported(operands: readonly string[], { findings, workingDirectory }: LintResult): readonly string[] {
  const holders = findings.map(({ path, related }) => {
    const files = [path, ...related.map((other) => other.path)].map(
      (file) => join(workingDirectory?.root ?? "", file) + sep,
    );
    return operands.find((operand) => files.some((file) => file.startsWith(resolve(operand) + sep)));
  });
  return holders.length && !holders.includes(undefined) ? operands.filter((one) => holders.includes(one)) : operands;
}
