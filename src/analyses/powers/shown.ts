// Converts powers for reports: adds line numbers, and drops the internal fields.

import { oncePer } from "../../collections.ts";
import type { Power, PowerChange, ShownPower } from "../../model/powers.ts";
import type { Content } from "../../snapshot/content.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { locator } from "../../text/text.ts";

const locatorOf = oncePer((content: Content) => locator(content.text));

/** The result has a line number only if `snapshot` is given. */
export function shownPower(
  { span, parts: _parts, command: _command, file: _file, ...power }: Power,
  snapshot?: Snapshot,
): ShownPower {
  const content = snapshot?.read(power.path)?.content;
  const start = content && span?.()?.start;
  return content && start !== undefined ? { ...power, line: locatorOf(content)(start).line } : power;
}

export function shownChange(change: PowerChange, snapshot?: Snapshot): PowerChange<ShownPower> {
  if (change.change === "script")
    return { ...change, power: shownPower(change.power), others: change.others.map((other) => shownPower(other)) };
  return { ...change, power: shownPower(change.power, change.change === "lost" ? undefined : snapshot) };
}
