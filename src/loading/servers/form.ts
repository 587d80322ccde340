// Whether a server is written in the form that its agent takes.

import type { ServerMistake } from "../../model/losses/servers.ts";
import type { ServerDialect, ServerReader, ServerRefusal } from "../../model/servers.ts";
import type { JsonPath } from "../../text/json.ts";
import { mustBe, stringListMistake, type ValueMistake } from "../../text/validator.ts";
import { isRecord, stringsOf, textOf } from "../../text/values.ts";
import { URL_KEYS } from "./files.ts";

export type Fields = Readonly<Record<string, unknown>>;

export interface FormMistake {
  readonly mistake: ServerMistake;
  /** The place of the mistake, relative to the server's entry. */
  readonly at: JsonPath;
  readonly refusal: ServerRefusal;
}

export function urlKeyOf(fields: Fields): string | undefined {
  return URL_KEYS.find((key) => fields[key] !== undefined);
}

export function isRemote(fields: Fields): boolean {
  return fields.command === undefined && urlKeyOf(fields) !== undefined;
}

/** The first mistake for which the agent refuses a server. `others` are used to recognise another agent's format. */
export function formMistake(
  fields: Fields,
  dialect: ServerDialect,
  others: readonly ServerReader[] = [],
): FormMistake | undefined {
  const found = firstMistake(fields, dialect, (test) =>
    others.filter((other) => test(other.dialect)).map(({ name }) => name),
  );
  const isSwitch = dialect.acceptsBareSwitch && typeof fields[dialect.keys.off?.[0] ?? ""] === "boolean";
  if (!found || !isSwitch) return found;
  return found.mistake.kind === "no-command" ? undefined : { ...found, refusal: "lost" };
}

type OwnerFinder = (test: (dialect: ServerDialect) => boolean) => string[];

function firstMistake(fields: Fields, dialect: ServerDialect, ownersWhere: OwnerFinder): FormMistake | undefined {
  const { wrongShape: refusal, keys } = dialect;
  if (!refusal) return undefined;
  const urlKey = urlKeyOf(fields);
  if (fields.command === undefined && urlKey === undefined)
    return dialect.mergesWithUser ? undefined : { mistake: { kind: "no-command" }, at: [], refusal };

  if (isRemote(fields) && urlKey !== undefined && !keys.urls.some((key) => key in fields)) {
    const owners = ownersWhere((other) => other.keys.urls.includes(urlKey));
    return { mistake: { kind: "url-key", written: urlKey, proper: "url", owners }, at: [urlKey], refusal };
  }
  const badValue = valueMistakeIn(fields, dialect);
  if (badValue) {
    const isOtherShape = String(badValue.path) === "command" && stringsOf(fields.command).length > 0;
    const owners = isOtherShape ? ownersWhere((other) => other.hasCommandList !== dialect.hasCommandList) : [];
    return { mistake: { kind: "value", badValue, owners }, at: badValue.path, refusal };
  }
  return typeMistake(fields, dialect, ownersWhere);
}

function valueMistakeIn(fields: Fields, { hasCommandList, keys }: ServerDialect): ValueMistake | undefined {
  const urlKey = isRemote(fields) ? urlKeyOf(fields) : undefined;
  if (urlKey !== undefined) return typeof fields[urlKey] === "string" ? undefined : mustBe("string", urlKey);
  const { command, args = [], [keys.env]: env = {} } = fields;
  if (!hasCommandList && typeof command !== "string") return mustBe("string", "command");
  const inList = hasCommandList ? stringListMistake("command", command) : stringListMistake("args", args);
  if (inList) return inList;
  if (!isRecord(env)) return mustBe("object", keys.env);
  const name = Object.keys(env).find((key) => typeof env[key] !== "string");
  return name === undefined ? undefined : mustBe("string", keys.env, name);
}

function typeMistake(fields: Fields, dialect: ServerDialect, ownersWhere: OwnerFinder): FormMistake | undefined {
  const { types } = dialect;
  const { type } = fields;
  const side = isRemote(fields) ? "remote" : "local";
  const written = type === undefined ? undefined : (textOf(type) ?? "…");
  const accepts = ({ types: known }: ServerDialect): boolean =>
    written === undefined ? !known.neededFor?.includes(side) : known[side].includes(written);
  // With both a command and a URL, the type says which one counts.
  const choosesUrl = written !== undefined && urlKeyOf(fields) !== undefined && types.remote.includes(written);
  if (!types.other || accepts(dialect) || choosesUrl) return undefined;
  const mistake = {
    kind: "type",
    written,
    proper: typeFor(fields, dialect).type,
    owners: ownersWhere(accepts),
  } as const;
  return { mistake, at: written === undefined ? [urlKeyOf(fields) ?? "command"] : ["type"], refusal: types.other };
}

/** The type that the agent has for this server. A URL alone may not show which transport it serves. */
export function typeFor(fields: Fields, { types }: ServerDialect): { type: string; isGuess: boolean } {
  if (!isRemote(fields)) return { type: types.local[0] ?? "", isGuess: false };
  const [usual = ""] = types.remote;
  if (!types.remote.includes("sse")) return { type: usual, isGuess: false };
  if ("httpUrl" in fields || /http/i.test(textOf(fields.type) ?? "")) return { type: usual, isGuess: false };
  const path = (textOf(fields[urlKeyOf(fields) ?? ""]) ?? "").replace(/\/?(?:[?#].*)?$/s, "");
  if (path.endsWith("/sse") || /^sse$/i.test(textOf(fields.type) ?? "")) return { type: "sse", isGuess: false };
  return { type: usual, isGuess: !path.endsWith("/mcp") };
}

/** Whether a program's name has arguments in it. An absolute path may have spaces of its own. */
export function holdsArguments(program: string): boolean {
  const [first = "", ...rest] = program
    .replace(/\$?\{[^{}]*\}/g, "$")
    .trim()
    .split(/\s+/);
  return rest.length > 0 && (!/[/\\]/.test(first) || /\/bin\/[^/]+$|^\.\/.*\.\w+$/.test(first));
}
