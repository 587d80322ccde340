// Checks that a guard (a hook that is meant to block a tool call) can really block it.

import type { HookProtocol } from "../../model/hook-protocol.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { lineAt } from "../../text/text.ts";
import { exampleOf, isPlainText, isRefusal, mayStopCall } from "./decisions.ts";
import { dependsOnMode, isOfCall } from "./inputs.ts";
import type { PlacedGuardMistake } from "./mistakes.ts";
import { correctedDecisions, correctedExits } from "./repairs.ts";
import { type Print, startsWith, type Trace } from "./trace.ts";
import { GAP, type Option, type Value } from "./values.ts";

export interface Guard {
  readonly trace: Trace;
  /** The statuses with which the hook's whole command may exit. */
  readonly status: Value;
  readonly protocol: HookProtocol;
  blocksOn(exitCode: number): boolean;
}

/**
 * The failing exits that are meant as refusals: the script matched the tool call against a pattern, and its last test was a
 * text match too. An exit after a missing tool, an empty input or a caught error is just a failure.
 */
function refusingExits({ exits }: Trace): Option[] {
  return exits.filter(({ text, at, conditions = [] }) => {
    const testsCall = conditions.some(({ test }) => test.matched?.some(isOfCall));
    // Scripts fail with 1 for any reason, but a hook that says 2 has chosen it.
    const endsInTest = text === "2" || conditions.at(-1)?.test.matched !== undefined;
    return at && Number(text) > 0 && testsCall && endsInTest && !dependsOnMode(conditions);
  });
}

function refusingPrints({ prints }: Trace): Print[] {
  return prints.filter(({ text, conditions }) => isRefusal(text) && !dependsOnMode(conditions));
}

/** Whether it tries to stop a call in a way that its agent takes. */
export function triesToBlock({ trace, blocksOn, protocol }: Guard): boolean {
  return (
    refusingExits(trace).some(({ text }) => blocksOn(Number(text))) ||
    refusingPrints(trace).some(({ text }) => mayStopCall(text, protocol))
  );
}

function whyIgnored(print: Print, { trace, protocol }: Guard): "form" | "stderr" | "after-text" | undefined {
  if (!mayStopCall(print.text, protocol)) return "form";
  // Text of any other kind on stderr is a message.
  if (print.stream === "stderr")
    return protocol.readsStderr && print.text.trim().startsWith("{") ? undefined : "stderr";
  if (!isRefusal(print.text)) return undefined;
  const earlier = trace.prints.slice(0, trace.prints.indexOf(print)).filter(({ stream }) => stream === "stdout");
  const isAlwaysText = ({ at, conditions }: Print): boolean =>
    startsWith(print.conditions, conditions) && trace.prints.every((each) => each.at !== at || isPlainText(each.text));
  return earlier.some(isAlwaysText) ? "after-text" : undefined;
}

/**
 * Exit 1 may be meant to warn without blocking. A comment beside it may say so, so an exit with any comment is left alone.
 */
function hasComment(snapshot: Snapshot, { at }: Option): boolean {
  const text = at && snapshot.read(at.path)?.content.text;
  if (!at?.span || !text) return false;
  const { start, end } = at.span;
  const lineStart = lineAt(text, start).start;
  const hasOwnLine = lineStart > 0 && /^[\s\w.(=]*$/.test(text.slice(lineStart, start));
  const above = hasOwnLine ? text.slice(lineAt(text, lineStart - 1).start, lineStart) : "";
  return [above, text.slice(end, lineAt(text, end).end)].some((each) => /^[\s);]*(?:#|\/\/)/.test(each));
}

export function blockingMistake(snapshot: Snapshot, guard: Guard): PlacedGuardMistake | undefined {
  const { trace, status, protocol, blocksOn } = guard;
  const { needsMessageOn, decisions } = protocol;
  const hasMessage = !needsMessageOn || trace.prints.some(({ stream }) => needsMessageOn.includes(stream));
  const mayBlock = ({ text }: Option): boolean => text.includes(GAP) || (hasMessage && blocksOn(Number(text)));
  if (trace.hasUnreadCode || status.options.some(mayBlock)) return undefined;
  if (trace.prints.some((print) => !whyIgnored(print, guard))) return undefined;

  const exits = refusingExits(trace);
  const [print] = refusingPrints(trace);
  const blocking = exits.find(({ text }) => blocksOn(Number(text)));
  if (blocking?.at) {
    const isDelivered = status.options.some(({ at }) => at === blocking.at);
    return {
      at: blocking.at,
      mistake: isDelivered ? { kind: "no-message" } : { kind: "lost-status", code: Number(blocking.text) },
    };
  }
  const why = print && whyIgnored(print, guard);
  if (print?.at && why) {
    const fix = why === "form" ? correctedDecisions(snapshot, refusingPrints(trace), protocol) : undefined;
    return { at: print.at, fix, mistake: { kind: "ignored-decision", why, form: exampleOf(decisions[0] ?? {}) } };
  }

  // An exit that prints no reason may only mean that the script does not handle this call.
  const isExplained = ({ conditions = [] }: Option): boolean =>
    trace.prints.some((each) => startsWith(each.conditions, conditions));
  const delivered = exits.filter((exit) => isExplained(exit) && status.options.some(({ at }) => at === exit.at));
  const [first] = delivered;
  if (!first?.at || delivered.some((exit) => hasComment(snapshot, exit))) return undefined;
  const fix = hasMessage ? correctedExits(snapshot, trace, delivered) : undefined;
  return { at: first.at, fix, mistake: { kind: "exit-code", code: Number(first.text) } };
}
