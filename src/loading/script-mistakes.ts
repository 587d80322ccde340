// Why a script that a hook or a server names cannot start.

import { rewritten } from "../edits/config.ts";
import { proved } from "../edits/fixes.ts";
import { followRename } from "../edits/renames.ts";
import type { ScriptMistake } from "../model/losses/guards.ts";
import type { Project } from "../model/project.ts";
import type { Fix, Location } from "../model/report.ts";
import { isWithin, relativePath } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { isLeftToEachClone } from "./audience.ts";
import { editing, placeOf } from "./config-file.ts";
import type { Script } from "./scripts.ts";

interface Found {
  readonly mistake: ScriptMistake;
  readonly fix?: Fix;
}

/** If `project` is given, a fix can follow a script that the change has moved. */
export function scriptMistake(
  snapshot: Snapshot,
  script: Script,
  project?: Project,
): (Found & { readonly at: Location }) | undefined {
  let found: Found | undefined;
  if (script.isInUsersProject) found = relativeScript(snapshot, script);
  else if (snapshot.resolve(script.path).kind === "missing") found = missingScript(snapshot, script, project);
  else if (script.interpreter === undefined) found = unstartableScript(snapshot, script);
  return found && { ...found, at: placeOf(script.file, script.word.at) };
}

/** No mistake if the plugin lacks the script, or has it in a folder such as .claude: the user's project is then meant. */
function relativeScript(snapshot: Snapshot, script: Script): Found | undefined {
  const { file, word, context } = script;
  const { kind, path } = snapshot.resolve(script.path);
  const inPlugin = relativePath(script.base, script.path);
  const variable = context.plugin?.variable;
  if (kind !== "file" || inPlugin.startsWith(".") || variable === undefined) return undefined;
  const anchored = `\${${variable}}/${inPlugin}`;
  const fix = editing(file, rewritten(file, word.at, withWord(script, script.hasShell ? `"${anchored}"` : anchored)));
  return { mistake: { kind: "relative-script", script: path, written: textOf(script), variable }, fix };
}

function missingScript(snapshot: Snapshot, script: Script, project?: Project): Found | undefined {
  const { path } = snapshot.resolve(script.path);
  const isMadeLater =
    /(?:^|\/)(?:node_modules|\.venv|\.git)\//.test(path) || isLeftToEachClone(snapshot, path, project);
  const isDeleted = project?.diff?.paths.get(script.path) === "deleted";
  if (isMadeLater || (script.mayBeAbsent && !isDeleted)) return undefined;
  const { file, word } = script;
  const move = project && followRename(project, script.path, placeOf(file, word.at));
  const text = move && naming(script, move.to);
  const isUntracked = snapshot.absence(path) === "untracked";
  return {
    mistake: { kind: "missing-script", script: script.path, isUntracked, movedTo: move?.to },
    fix: text ? editing(file, rewritten(file, word.at, text), move?.proof) : undefined,
  };
}

/** A batch file that is a shell script too, so that one command serves every system. */
const POLYGLOT = /^(?:#!|: *<<)/m;

/** The carriage return becomes part of the interpreter's name. After an option, it may be passed over. */
const CRLF_INTERPRETER = /^#! *(?:\S*\/env +)?\S+\r\n/;

function unstartableScript(snapshot: Snapshot, script: Script): Found | undefined {
  const { kind, path } = snapshot.resolve(script.path);
  if (kind !== "file" || /\.(?:exe|ps1)$/i.test(path)) return undefined;
  const text = snapshot.read(path)?.content.text ?? "";
  if (/\.(?:bat|cmd)$/i.test(path) && !POLYGLOT.test(text)) return undefined;
  if (snapshot.entry(path)?.executable !== false || script.context.makesExecutable) {
    // On Windows, git may have written these line ends, and they do no harm there.
    const isBroken = CRLF_INTERPRETER.test(text) && process.platform !== "win32";
    return isBroken ? { mistake: { kind: "script-crlf", script: path } } : undefined;
  }
  // Without a first line that names its interpreter, a shell would run any other script as its own.
  const runsOnceExecutable = text.startsWith("#!") || (script.hasShell && /\.(?:(?:ba)?sh|bat|cmd)$/i.test(path));
  const fix = runsOnceExecutable ? proved("same-meaning", { kind: "mode", path, executable: true }) : undefined;
  return { mistake: { kind: "script-mode", script: path }, fix };
}

function textOf({ word: { source, start, end } }: Script): string {
  return source.slice(start, end);
}

function withWord({ word: { source, start, end } }: Script, text: string): string {
  return source.slice(0, start) + text + source.slice(end);
}

/** The script's string, naming another file in the same way. Undefined if that would need other quoting. */
function naming(script: Script, path: string): string | undefined {
  const { word, base, context } = script;
  const text = textOf(script);
  const from = word.rest.replace(/^\.?\//, "");
  const to = relativePath(base, path);
  const offset = text.lastIndexOf(from);
  const isPlain = /^(?!-)[\p{L}\p{N}_./@+-]+$/u.test(to);
  // An installed plugin has nothing around it.
  if (offset < 0 || !isPlain || (context.plugin && !isWithin(path, context.plugin.root))) return undefined;
  // A bare name would be looked for on the PATH.
  const prefix = script.interpreter === undefined && from === word.rest && !to.includes("/") ? "./" : "";
  return withWord(script, text.slice(0, offset) + prefix + to + text.slice(offset + from.length));
}
