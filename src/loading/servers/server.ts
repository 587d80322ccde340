// One MCP server, as its agent reads it.

import type { Project } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import type { ServerDialect, ServerFile, ServerReader } from "../../model/servers.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isRecord, textOf } from "../../text/values.ts";
import { placeOf } from "../config-file.ts";
import { commandMistake, commandOf, type PlacedMistake, type PlacedText, type ServerCommand } from "./command.ts";
import { entriesAt, misplacedEntries, placeOfServers, type ServerEntry } from "./files.ts";
import { formMistake, urlKeyOf } from "./form.ts";

/** A variable of the environment, or a header. */
export interface NamedText extends PlacedText {
  readonly key: string;
}

export interface Server extends ServerFile, ServerCommand {
  /** For an editor's own file, the name is the editor's. */
  readonly agent: { readonly id: string; readonly name: string };
  readonly dialect: ServerDialect;
  readonly name: string;
  /** All that is written, including what the agent ignores. */
  readonly entry: ServerEntry;
  readonly url?: PlacedText;
  readonly env: readonly NamedText[];
  readonly headers: readonly NamedText[];
  /** Whether the agent gets its tools, as far as the files show. With the reason "tools-denied" the process still runs. */
  readonly starts: boolean;
  /** Why `starts` is false. */
  readonly reason?: Reason;
  /** The first mistake in the server's own entry. */
  readonly mistake?: PlacedMistake;
  /** Whether `mistake` keeps the agent itself from starting. */
  readonly stops: boolean;
}

export interface ServerContext {
  readonly snapshot: Snapshot;
  readonly reader: ServerReader;
  /** Every agent and editor whose form we know. */
  readonly all: readonly ServerReader[];
  /** Where the agent starts. By default, in the directory whose file it is. */
  readonly start?: string;
  /** If given, a fix can follow a script that the change has moved. */
  readonly project?: Project;
}

export function serversIn(source: ServerFile, context: ServerContext): Server[] {
  const { dialect } = context.reader;
  const misplaced = misplacedEntries(source, dialect, context.all).flatMap(({ entries }) => entries);
  return [
    ...entriesAt(source.file, placeOfServers(source, dialect)).map((entry) => serverOf(source, entry, context)),
    ...misplaced.map((entry) => ({
      ...serverOf(source, entry, context),
      starts: false,
      reason: { cause: "wrong-key", proper: dialect.key } as const,
      mistake: undefined,
      stops: false,
    })),
  ];
}

function serverOf(source: ServerFile, entry: ServerEntry, context: ServerContext): Server {
  const { snapshot, reader, all, start = source.home, project } = context;
  const { dialect, ...agent } = reader;
  const { file, isPlugin } = source;
  const { name, fields, at } = entry;
  const namedTexts = (key: string): NamedText[] =>
    Object.entries(isRecord(fields[key]) ? fields[key] : {}).flatMap(([inner, text]) =>
      typeof text === "string" ? { key: inner, text, at: [...at, key, inner] } : [],
    );
  const urlKey = urlKeyOf(fields);
  const url = urlKey === undefined ? undefined : { text: textOf(fields[urlKey]) ?? "", at: [...at, urlKey] };
  const command = commandOf(source, entry, dialect, start);

  const others = all.filter((other) => other.dialect !== dialect);
  const form = isPlugin && !dialect.plugin?.isLikeProject ? undefined : formMistake(fields, dialect, others);
  const stops = form?.refusal === "stops";
  const off = offSwitchOf(snapshot, source, entry, dialect, start);
  const firstMistake = (): PlacedMistake | undefined => {
    if (form)
      return {
        mistake: form.mistake,
        at: placeOf(file, [...at, ...form.at], typeof form.at.at(-1) === "number" ? "value" : "key"),
      };
    if (dialect.validName?.test(name) === false) return { mistake: { kind: "name" }, at: placeOf(file, at, "key") };
    return commandMistake(snapshot, source, dialect, command, project);
  };
  const mistake = off && !stops ? undefined : firstMistake();
  let reason = whyUnread(source) ?? off ?? whyNot(mistake);
  if (!command.words.length && !url) reason ??= { cause: "no-command" };
  if (!isPlugin && dialect.deniesEveryTool?.(snapshot, start, name)) reason ??= { cause: "tools-denied" };
  return {
    ...source,
    ...command,
    agent,
    dialect,
    name,
    entry,
    url,
    env: namedTexts(isPlugin ? "env" : dialect.keys.env),
    headers: [...new Set(isPlugin ? ["headers", dialect.keys.headers] : [dialect.keys.headers])].flatMap(namedTexts),
    starts: !reason,
    reason,
    mistake,
    stops,
  };
}

function whyUnread({ file, hiddenBy }: ServerFile): Reason | undefined {
  if (hiddenBy !== undefined) return { cause: "hidden", by: hiddenBy };
  return file.isDropped ? { cause: file.syntaxMistakes.length ? "invalid-json" : "invalid-setting" } : undefined;
}

function offSwitchOf(
  snapshot: Snapshot,
  { isPlugin }: ServerFile,
  { name, fields }: ServerEntry,
  { keys: { off }, offList }: ServerDialect,
  start: string,
): Reason | undefined {
  if (off && fields[off[0]] === off[1]) return { cause: "turned-off", setting: off[0] };
  const isListed = !isPlugin && offList?.namesAt(snapshot, start).includes(name);
  return offList && isListed ? { cause: "turned-off", setting: offList.setting } : undefined;
}

function whyNot(found: PlacedMistake | undefined): Reason | undefined {
  if (!found) return undefined;
  const { mistake } = found;
  if (mistake.kind === "home-folder") return { cause: "one-persons-path" };
  if (mistake.kind === "missing-script") return { cause: "missing-script", script: mistake.script };
  const isAboutCommand =
    "script" in mistake || mistake.kind === "unexpanded-path" || mistake.kind === "words-in-command";
  return { cause: isAboutCommand ? "command-fails" : "wrong-form" };
}
