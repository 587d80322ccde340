// The powers in `loads`: what the view holds of them, and their entries in the result.

import { powerChangesOf } from "../analyses/powers/changes.ts";
import { powersOf } from "../analyses/powers/powers.ts";
import { shownChange, shownPower } from "../analyses/powers/shown.ts";
import { JOINS } from "../messages/joins.ts";
import type { Language } from "../messages/language.ts";
import { POWERS, type WordedPower, wordPower, wordWhyIgnored } from "../messages/powers.ts";
import { POWER_KINDS, type PowerChange, type PowerKind, type ShownPower } from "../model/powers.ts";
import type { AgentModel, Launch, Project } from "../model/project.ts";
import type { ExplainedChange } from "./changes.ts";

export interface ListedPower {
  readonly kind: PowerKind;
  /** A command, a rule, a setting or a host. Never the value of a variable or a header. */
  readonly name: string;
  readonly path: string;
  readonly line?: number;
  /** What it is, and when it holds. For one that is ignored, why. */
  readonly reason: string;
}

/** @internal */
export interface PowersView {
  /** The powers that apply in the start directory, including those that the agent ignores. */
  readonly all: readonly ShownPower[];
  /** The powers that the change alters, anywhere in the repository. */
  readonly changes: readonly PowerChange<ShownPower>[];
}

/** @internal */
export function viewPowers(project: Project, agent: AgentModel, launch: Launch): PowersView {
  const { snapshot, diff } = project;
  const rank = ({ kind, ignored }: ShownPower): number => (ignored ? POWER_KINDS.length : POWER_KINDS.indexOf(kind));
  const all = powersOf(project, agent, launch)
    .filter(({ elsewhere, path }) => !elsewhere && !(diff && snapshot.entry(path)?.ignored))
    .map((power) => shownPower(power, snapshot));
  const changes = diff ? powerChangesOf(project, diff, agent, launch).map((each) => shownChange(each, snapshot)) : [];
  return { all: all.sort((a, b) => rank(a) - rank(b)), changes: changes.sort((a, b) => rank(a.power) - rank(b.power)) };
}

/** @internal The agents to show as well, because their powers change in a file that none of `shown` covers. */
export function othersWithNewPowers(project: Project, shown: readonly AgentModel[], launch: Launch): AgentModel[] {
  const { diff, knownAgents } = project;
  if (!diff) return [];
  const pathsOf = (agent: AgentModel): string[] =>
    powerChangesOf(project, diff, agent, launch).flatMap(({ power }) => (power.ignored ? [] : power.path));
  const covered = new Set(shown.flatMap(pathsOf));
  return knownAgents.filter((agent) => {
    const paths = shown.includes(agent) ? [] : pathsOf(agent).filter((path) => !covered.has(path));
    for (const path of paths) covered.add(path);
    return paths.length > 0;
  });
}

/** @internal Drops changes to hooks and servers that alter no power, such as those from reordering a file. */
export function withoutReordering(changes: readonly ExplainedChange[], powers: PowersView): ExplainedChange[] {
  return changes.filter(
    (item) =>
      !isPower(item) ||
      powers.changes.some(({ power }) => {
        const isSame = item.kind === "server" ? power.source === item.name : ["hook", "guard"].includes(power.role);
        return isSame && power.path === item.path;
      }),
  );
}

/** @internal */
export function isPower({ kind }: ExplainedChange): boolean {
  return kind === "hook" || kind === "server";
}

function worded(change: PowerChange<ShownPower>, language: Language): WordedPower {
  return wordPower(change, POWERS.in(language), { quote: String, why: (why) => wordWhyIgnored(why, language) });
}

/** @internal */
export function listedPowers(
  { all }: PowersView,
  language: Language,
): { powers: ListedPower[]; ignoredPowers: ListedPower[] } {
  const listed = (power: ShownPower): ListedPower => {
    const { kind, name, path, line } = power;
    return {
      kind,
      name,
      path,
      line,
      reason: JOINS.in(language).notes(worded({ change: "gained", power }, language).notes),
    };
  };
  return {
    powers: all.filter(({ ignored }) => !ignored).map(listed),
    ignoredPowers: all.filter(({ ignored }) => ignored).map(listed),
  };
}

/** @internal */
export function listedPowerChange(change: PowerChange<ShownPower>, language: Language) {
  const { kind: power, name, path, line, ignored } = change.power;
  const { label, notes } = worded(change, language);
  const reason = JOINS.in(language).notes([`${POWERS.in(language).kind({ kind: power })} ${label}`, ...notes]);
  const common = { kind: "power", power, tokens: 0, reason } as const;
  if (change.change === "script")
    return { change: "edited", ...common, name: change.script, path: change.script } as const;
  const isIgnored = ignored && true;
  return { change: change.change, ...common, name, path, line, isIgnored };
}
