// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
// What an agent passes over in a server that it starts.

import { replace } from "../../edits/fixes.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { ServerPart, ServerReader } from "../../model/servers.ts";
import type { Edit } from "../../snapshot/change.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import { editing, placeOf } from "../config-file.ts";
import type { PlacedText } from "./command.ts";
import { keyRenamed } from "./repair.ts";
import type { Server } from "./server.ts";
import { textVariablesIn, wayToPass } from "./variables.ts";

type Ignored = FoundLoss<"ignored-setting">;

export function ignoredKeys(
  server: Server,
  all: readonly ServerReader[],
  otherReaders: readonly ServerReader[],
): Ignored[] {
  const { dialect, file, entry, name, isPlugin } = server;
  const { fields } = entry;
  return (dialect.ignoredKeys ?? []).flatMap((key): Ignored[] => {
    const value = fields[key];
    const isSwitch = key === "enabled" || key === "disabled";
    const asksForNothing = isSwitch
      ? value !== (key === "disabled")
      : isEmpty(value) || value === "." || value === "./";
    const part = (["env", "headers"] as const).find((each) => all.some((other) => other.dialect.keys[each] === key));
    const proper = part && dialect.keys[part];
    // A plugin's file may serve another product too, and a server may be given both spellings on purpose.
    if (asksForNothing || (isPlugin && !part) || (proper && proper in fields)) return [];
    const uses = ({ dialect: { keys } }: ServerReader): boolean =>
      [keys.env, keys.headers, keys.cwd, keys.off?.[0]].includes(key);
    const { off } = dialect.keys;
    const switchOff = isSwitch ? (dialect.offList?.setting ?? (off && `${off[0]}: ${off[1]}`)) : undefined;
    const owners = all.filter(uses).map((other) => other.name);
    const holdsText = isRecord(value) && Object.values(value).every((each) => typeof each === "string");
    const edits = proper && holdsText && !otherReaders.some(uses) ? keyRenamed(file, [...entry.at, key], proper) : [];
    const why = { kind: "server-key", server: name, owners, proper, switchOff } as const;
    const at = placeOf(file, [...entry.at, key], "key");
    return [{ at, data: { key, subject: `${name}.${key}`, why }, fix: editing(file, edits, "same-meaning") }];
  });
}

function isEmpty(value: unknown): boolean {
  return value === undefined || (typeof value === "object" && !Object.keys(value ?? {}).length);
}

/** These expand the variables in their own arguments. */
const EXPANDING_PROGRAM =
  /(?:^|[/\\])(?:(?:ba|z|da|fi)?sh|cmd|pwsh|powershell|wsl|ssh|mcp-remote|envmcp|mcpipe|dotenvx?|dotenv-cli|cross-env)(?:\.exe|@.*)?$/;

export function textVariables(server: Server, otherReaders: readonly ServerReader[]): Ignored[] {
  const { words, env, url, headers, file, dialect, entry } = server;
  const expandsArguments = words.some(({ text }) => EXPANDING_PROGRAM.test(text));
  const given = [...env.map(({ key }) => key), ...stringsOf(entry.fields.env_vars)];
  const isToken = ({ text }: PlacedText): boolean => text.startsWith("Bearer ");
  const parts: [ServerPart, readonly PlacedText[]][] = [
    ["args", words],
    ["env", env],
    ["url", url ? [url] : []],
    ["headers", headers.filter((header) => !isToken(header))],
    ["token", headers.filter(isToken)],
  ];
  return parts.flatMap(([part, texts]) =>
    texts.flatMap(({ text, at }): Ignored[] => {
      const variables = textVariablesIn(text, server, dialect).filter(({ name, form, shown }) => {
        if (part !== "args") return true;
        // If the variable is also in the server's environment, the program is probably meant to expand it itself.
        const isShellForm = form ? !form.includes("env:") : /^\$\{[A-Z_]+\}$/.test(shown);
        return !(isShellForm && (expandsArguments || given.includes(name ?? "")));
      });
      const [first] = variables;
      if (!first) return [];
      const key = at.slice(entry.at.length).join(".");
      // What an editor would ask the user for can come from the environment too.
      const isOfEnvironment = first.form !== undefined || first.shown.startsWith("${input:");
      const proper = isOfEnvironment
        ? wayToPass(dialect, part, first.form === "$NAME" ? undefined : first.name)
        : undefined;
      const why = {
        kind: "text-variable",
        server: server.name,
        variable: first.shown,
        proper,
        isOfEnvironment,
      } as const;

      const [own] = dialect.running?.expands ?? [];
      const place = placeOf(file, at);
      const isForAll = own && otherReaders.every((other) => other.dialect.running?.expands.includes(own));
      // Without an escape, each character of the string stands where it does in the file.
      const isLiteral = place.span && place.span.end - place.span.start === text.length + 2;
      const isPlain = variables.every(({ form }) => form !== undefined && form !== "${NAME:-default}");
      const offset = (place.span?.start ?? 0) + 1;
      const edits: Edit[] =
        isForAll && isLiteral && isPlain
          ? variables.map(({ start, end, name = "" }) =>
              replace({ start: offset + start, end: offset + end }, own.replace("NAME", name)),
            )
          : [];
      // A bare dollar sign may be meant as it is.
      const proof = variables.some(({ form }) => form === "$NAME") ? undefined : "same-meaning";
      return [{ at: place, data: { key, subject: `${server.name}.${key}`, why }, fix: editing(file, edits, proof) }];
    }),
  );
}
