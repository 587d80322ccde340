// What a hook's command counts on, and does not get: a script that can start, or a variable.

import { childOf, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { variablesNeededBy } from "../../../text/shell.ts";
import { isRecord } from "../../../text/values.ts";
import { cureOf, placeOf } from "../settings/json-file.ts";
import { settingsIn } from "../settings/settings.ts";
import { HOOK_VARIABLES, UNSET_HOOK_VARIABLES } from "../vocabulary.ts";
import { anchored, type Script, scriptsOf, textOf } from "./scripts.ts";
import type { FoundFault, HookPart, HookTable } from "./tables.ts";

type CommandFault = Omit<FoundFault, "event"> & { readonly script?: Script };

export function commandFaults(snapshot: Snapshot, table: HookTable, handler: HookPart): CommandFault[] {
  if (handler.fields.type !== "command") return [];
  return [
    ...variableFault(snapshot, table, handler),
    ...scriptsOf(table, handler).flatMap((script) => {
      const found = script.isFromProject
        ? relativeScript(snapshot, table, handler, script)
        : isInTemplate(snapshot, table, script)
          ? undefined
          : lostScript(snapshot, script);
      if (!found) return [];
      const stops = script.mayBeAbsent ? undefined : handler.at;
      return { ...found, at: placeOf(table.file, script.word.at), stops, subject: script.path, script };
    }),
  ];
}

function variableFault(snapshot: Snapshot, table: HookTable, handler: HookPart): CommandFault[] {
  const { file, home, isPlugin, pluginRoot } = table;
  const { command, args, shell } = handler.fields;
  if (typeof command !== "string" || args !== undefined || shell === "powershell") return [];
  const isInSettings = (name: string): boolean =>
    !isPlugin && settingsIn(snapshot, home).some(({ meant: { env } }) => isRecord(env) && name in env);
  // A skill's text can use the one variable for its folder, and its hooks only the other.
  const unset = pluginRoot === undefined ? HOOK_VARIABLES.plugin : isPlugin ? undefined : "CLAUDE_SKILL_DIR";
  const isEmpty = (name: string): boolean => (UNSET_HOOK_VARIABLES.test(name) || name === unset) && !isInSettings(name);
  const name = command.match(/\w+/g)?.some(isEmpty) ? variablesNeededBy(command).find(isEmpty) : undefined;
  if (name === undefined) return [];

  const path = [...handler.at, "command"];
  const directory = HOOK_VARIABLES[pluginRoot !== undefined && /PLUGIN|SKILL/.test(name) ? "plugin" : "project"];
  const proper = /_(?:ROOT|DIR)$/.test(name) ? directory : undefined;
  const corrected = proper && command.replace(new RegExp(`\\b${name}\\b`, "g"), proper);
  const cure = corrected ? cureOf(file, path, corrected, { isNarrow: false }) : undefined;
  return [{ at: placeOf(file, path), subject: name, fault: { kind: "empty-variable", name, proper }, cure }];
}

type ScriptFault = Pick<FoundFault, "fault" | "cure">;

/** One that the plugin does not hold, or holds below .claude, is meant to be in the user's project. */
function relativeScript(
  snapshot: Snapshot,
  table: HookTable,
  handler: HookPart,
  script: Script,
): ScriptFault | undefined {
  const { kind, path } = snapshot.resolve(script.path);
  if (kind !== "file" || script.path.startsWith(childOf(table.home, ".claude/"))) return undefined;
  const cure = cureOf(table.file, script.word.at, anchored(handler, script), { isNarrow: false });
  return { fault: { kind: "relative-script", script: path, written: textOf(script.word) }, cure };
}

/** Settings below the root that find their script once their folder is a repository of its own. */
function isInTemplate(snapshot: Snapshot, { home }: HookTable, { base, path }: Script): boolean {
  return base === ROOT && !snapshot.entry(path) && snapshot.entry(childOf(home, path)) !== undefined;
}

/** A batch file that is a shell script too, so that one command serves every system. */
const POLYGLOT = /^(?:#!|: *<<)/m;

/** The carriage return becomes part of the interpreter's name. After an option, it may be passed over. */
const CRLF_INTERPRETER = /^#! *(?:\S*\/env +)?\S+\r\n/;

function lostScript(snapshot: Snapshot, { path: named, isDirect, outcome }: Script): ScriptFault | undefined {
  const { kind, path } = snapshot.resolve(named);
  if (kind === "missing") {
    const isMadeLater = /(?:^|\/)(?:node_modules|\.venv|\.git)\//.test(path) || snapshot.isIgnored(path);
    const isUntracked = snapshot.absence(path) === "untracked";
    return isMadeLater ? undefined : { fault: { kind: "missing-script", script: named, outcome, isUntracked } };
  }
  if (kind !== "file" || !isDirect || /\.(?:exe|ps1)$/i.test(path)) return undefined;
  const text = snapshot.read(path)?.content.text ?? "";
  if (/\.(?:bat|cmd)$/i.test(path) && !POLYGLOT.test(text)) return undefined;
  if (snapshot.entry(path)?.executable !== false) {
    // On Windows, git may have written these line ends, and they do no harm there.
    const isBroken = CRLF_INTERPRETER.test(text) && process.platform !== "win32";
    return isBroken ? { fault: { kind: "script-crlf", script: path, outcome } } : undefined;
  }
  // Without a first line that names its interpreter, any other script would be run as a shell's.
  const runsOnceExecutable = /\.(?:(?:ba)?sh|bat|cmd)$/i.test(path) || text.startsWith("#!");
  const cure = { changes: [{ kind: "mode", path, executable: true }], isNarrow: true } as const;
  return { fault: { kind: "script-mode", script: path, outcome }, cure: runsOnceExecutable ? cure : undefined };
}
