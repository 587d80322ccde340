// Finds references to files and tasks in the commands that agents run by themselves, such as hooks.

import { once } from "../../collections.ts";
import { hooksOf } from "../../loading/hooks/hooks.ts";
import type { ConfiguredCommand } from "../../model/config-file.ts";
import type { Project } from "../../model/project.ts";
import type { Snippet } from "./code.ts";
import type { Referrer } from "./places.ts";
import { type Reference, referencesInCode } from "./references.ts";

/** A variable for the project's folder, with its quotes. */
const PROJECT_FOLDER = String.raw`"?(?:\$\{?\w*(?:PROJECT_DIR|workspaceFolder)(?::-\.)?\}?|\$\(git rev-parse --show-toplevel\))(?: ?")?`;
const FROM_PROJECT_FOLDER = new RegExp(`${PROJECT_FOLDER}/|\\bcd +${PROJECT_FOLDER}(?![\\w/"}:]| ")`, "g");

export function commandReferrersOf(project: Project): Referrer[] {
  const hooks = hooksOf(project).flatMap(({ block, handler, command }): ConfiguredCommand[] => {
    if (!command?.context) return [];
    const args = (command.args ?? []).map((_, index) => [...handler.at, "args", index]);
    const plugin = block.isPlugin ? block.home : undefined;
    return [{ file: block.file, parts: [command.at, ...args], directory: command.context.directory, plugin }];
  });
  const others = project.agents.flatMap(({ loader }) => loader.commands?.(project) ?? []);
  return [...hooks, ...others].map((command) => ({
    path: command.file.path,
    content: command.file.content,
    kind: "hook",
    agents: [],
    now: project.snapshot,
    governed: [],
    plugins: command.plugin === undefined ? [] : [command.plugin],
    isShipped: command.plugin !== undefined,
    runsIn: command.directory,
    references: once(() => referencesOf(command)),
  }));
}

function referencesOf(command: ConfiguredCommand): Reference[] {
  const line = commandLineOf(command);
  const references = line ? referencesInCode({ kind: "span", lines: [line] }) : [];
  // What a plugin names without a variable is in its user's project.
  return references.filter((each) => command.plugin === undefined || (each.kind !== "command" && each.anchor));
}

/** The strings as one line of shell. All else becomes spaces, so that each word keeps its offset in the file. */
function commandLineOf({ file, parts }: ConfiguredCommand): Snippet | undefined {
  const spans = parts.flatMap((at) => file.locate(at)?.value ?? []);
  const start = spans[0]?.start;
  if (start === undefined) return undefined;
  let text = "";
  for (const span of spans) {
    if (span.start < start + text.length) break;
    const raw = file.content.text.slice(span.start, span.end);
    text = text.padEnd(span.start - start) + raw.replace(/^(["'])(.*)\1$/s, " $2 ");
  }
  const blank = (part: string): string => " ".repeat(part.length);
  text = text
    .replace(/\\[n"]/g, (escaped) => (escaped === "\\n" ? "; " : ' "'))
    .replace(/\r?\n/g, (end) => ";".padEnd(end.length));
  return { start, end: start + text.length, text: text.replace(FROM_PROJECT_FOLDER, blank) };
}
