// Judges each hook around a tool call as a whole: can it start, read its input and block?

import { removed, rewritten } from "../../edits/config.ts";
import { editing, placeOf } from "../../loading/config-file.ts";
import { eventsAt } from "../../loading/hooks/blocks.ts";
import type { HookCommand } from "../../loading/hooks/commands.ts";
import { type Hook, hooksOf } from "../../loading/hooks/hooks.ts";
import type { CommandContext } from "../../loading/scripts.ts";
import type { Project } from "../../model/project.ts";
import type { Location } from "../../model/report.ts";
import { relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { blockingMistake, type Guard, triesToBlock } from "./blocking.ts";
import { inputMistake } from "./inputs.ts";
import { Launcher } from "./launcher.ts";
import type { PlacedGuardMistake } from "./mistakes.ts";
import { traceShell } from "./shell.ts";
import { Trace } from "./trace.ts";
import { constant, GAP, UNKNOWN, type Value } from "./values.ts";

/** Just starting an interpreter can take this many milliseconds, so a timeout up to this value was meant as seconds. */
const MAX_SECONDS_MEANT = 120;

export interface BrokenHook extends PlacedGuardMistake {
  readonly hook: Hook;
  /** The scripts that were read to judge it. */
  readonly scripts: readonly string[];
}

export function* brokenHooks(project: Project): Generator<BrokenHook> {
  const { snapshot } = project;
  for (const hook of hooksOf(project)) {
    // An agent may read another agent's hooks. They are checked only for the agent that they were written for.
    if (hook.skipped || hook.block.isBorrowed) continue;
    const timeout = timeoutMistake(hook);
    if (timeout) yield { ...timeout, hook, scripts: [] };

    const { command, moment, dialect, event } = hook;
    if (!command?.context || !dialect.running || !/^P(?:re|ost)ToolUse$/.test(moment)) continue;
    const trace = new Trace();
    const launcher = new Launcher(trace, snapshot);
    const status = traceHook(snapshot, hook, command, command.context, { trace, launcher });
    const tooLong = launcher.tooLong ?? (trace.isTooLong ? [...launcher.paths][0] : undefined);
    if (tooLong !== undefined && moment === "PreToolUse")
      yield { at: { path: tooLong }, mistake: { kind: "past-limit" }, hook, scripts: [] };
    if (trace.isPastLimit) continue;
    const { blocksOn, protocolOf } = dialect.running;
    const mistakesUnder = (spelling: string): PlacedGuardMistake[] => {
      const guard = { trace, status, blocksOn, protocol: protocolOf(spelling) };
      const found = [inputMistake(snapshot, hook, guard.protocol, trace)];
      if (moment === "PreToolUse") {
        found.push(asyncMistake(hook, guard) ?? withCommandFix(hook, command, blockingMistake(snapshot, guard)));
        found.push(relativePathMistake(hook, guard));
      }
      return found.filter((each) => each !== undefined);
    };
    for (const found of mistakesUnder(event)) {
      const worksUnder = eventsAt(dialect, moment).find((spelling) => !mistakesUnder(spelling).length);
      yield { ...found, worksUnder, hook, scripts: [...launcher.paths] };
    }
  }
}

function traceHook(
  snapshot: Snapshot,
  { block, dialect, handler }: Hook,
  { text, args, at: path }: HookCommand,
  { variables, directory: start, plugin }: CommandContext,
  { trace, launcher }: { trace: Trace; launcher: Launcher },
): Value {
  const at = placeOf(block.file, path);
  const variable = (name: string, place: Location): Value => {
    const directory = variables.get(name);
    if (directory !== undefined) return constant(`${launcher.root}/${directory}`);
    // In the command itself, hook-runs reports a variable that is never set.
    const isUnset =
      place !== at &&
      !handler.fields.env &&
      /TOOL|FILE/.test(name) &&
      dialect.running?.isUnset?.(name, block, snapshot);
    return isUnset ? constant(GAP, { input: { source: "unset", path: [`$${name}`], at: place } }) : UNKNOWN;
  };
  const stdin = constant(GAP, { input: { source: "event", path: [] } });
  const streams = { stdin, stdout: "stdout", stderr: "stderr" } as const;
  const directory = plugin && !plugin.startsInside ? undefined : `${launcher.root}/${start}`;
  if (!args)
    return traceShell(trace, { text, locate: () => at, args: [UNKNOWN], streams, variable }, launcher, directory);
  const words = [text, ...args].map((word) =>
    constant(String(word).replace(/\$\{(\w+)\}/g, (_, name) => variable(name, at).options[0]?.text ?? GAP)),
  );
  return launcher.start(words, { streams, variable, directory, at });
}

function timeoutMistake({ dialect: { timeout }, handler, block: { file } }: Hook): PlacedGuardMistake | undefined {
  const [key = ""] = timeout.keys;
  const written = handler.fields[key];
  if (timeout.unit !== "milliseconds" || typeof written !== "number") return undefined;
  if (written <= 0 || written > MAX_SECONDS_MEANT) return undefined;
  const path = [...handler.at, key];
  const fix = editing(file, rewritten(file, path, written * 1000));
  return { at: placeOf(file, path), fix, mistake: { kind: "timeout-unit", written } };
}

function asyncMistake({ handler, block: { file } }: Hook, guard: Guard): PlacedGuardMistake | undefined {
  // With `asyncRewake`, exit 2 is meant to wake the model later.
  const isAsync = guard.protocol.hasAsync && handler.fields.async === true && !handler.fields.asyncRewake;
  if (!isAsync || !triesToBlock(guard)) return undefined;
  const path = [...handler.at, "async"];
  const fix = file.path.endsWith(".json") ? editing(file, removed(file, path)) : undefined;
  return { at: placeOf(file, path, "key"), fix, mistake: { kind: "async" } };
}

/** If the hook's command discards the exit status with `|| true`, reports that command instead of the script. */
function withCommandFix(
  { block: { file } }: Hook,
  { text, at }: HookCommand,
  found?: PlacedGuardMistake,
): PlacedGuardMistake | undefined {
  const [, rest] = /^(.*\S)\s*\|\|\s*(?:true|:|exit 0)\s*$/.exec(text) ?? [];
  if (found?.mistake.kind !== "lost-status" || rest === undefined) return found;
  // After a test, `|| true` is also what lets a harmless call pass.
  const fix = /[;|]|&&/.test(rest) ? undefined : editing(file, rewritten(file, at, rest));
  return { ...found, at: placeOf(file, at), fix };
}

function relativePathMistake({ block, scripts, dialect }: Hook, guard: Guard): PlacedGuardMistake | undefined {
  const { file, home, isPlugin } = block;
  const { followsCdUnless } = guard.protocol;
  const [variable] = dialect.running?.projectVariables ?? [];
  const [script] = scripts;
  // Only a command that a shell runs is recorded after a `cd`.
  if (!script?.hasShell || !followsCdUnless || isPlugin || file.content.text.includes(followsCdUnless))
    return undefined;
  const { source, start, end, lead, at } = script.word;
  if (lead || /\bcd\b/.test(source) || !triesToBlock(guard)) return undefined;
  const path = relativePath(home, script.path);
  const proper = `"$${variable}/${path}"`;
  const fix = editing(file, rewritten(file, at, source.slice(0, start) + proper + source.slice(end)));
  const blocksAll = script.decidesStatus && /^python/.test(script.interpreter ?? "");
  return {
    at: placeOf(file, at),
    fix,
    mistake: { kind: "relative-path", written: source.slice(start, end), proper, blocksAll },
  };
}
