// Compares an agent's powers (what committed files let it run, allow, deny or send) before and after a change.

import { groupBy, indexBy, oncePer } from "../../collections.ts";
import type { Power, PowerChange, PowerPart, WhyIgnored } from "../../model/powers.ts";
import type { AgentModel, Diff, Launch, Project } from "../../model/project.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isRecord } from "../../text/values.ts";
import { canonical } from "./names.ts";
import { identityOf, powersOf, whyRefused } from "./powers.ts";
import { scriptsBehind } from "./scripts.ts";

type Pair = readonly [before: Power, after: Power];

/** A power that the agent ignores is listed when it is added, but not when it is removed. */
export function powerChangesOf(project: Project, diff: Diff, agent: AgentModel, launch: Launch): PowerChange[] {
  const sides = [diff.base, project].map(withoutPersonalFiles);
  const [before = [], after = []] = sides.map((side) =>
    powersOf(side, agent, launch).filter(({ path }) => !side.snapshot.entry(path)?.ignored),
  );
  const removed = new Set(before.filter(({ ignored }) => !ignored));
  const added = new Set(after.filter(({ ignored }) => !ignored));
  const pairBy = (keyOf: (power: Power, snapshot: Snapshot) => string | undefined): Pair[] => {
    const earlier = indexBy([...removed], (power) => keyOf(power, diff.base.snapshot) ?? "");
    return [...added].flatMap((power) => {
      const key = keyOf(power, project.snapshot);
      const old = key === undefined ? undefined : earlier.get(key)?.shift();
      if (!old) return [];
      removed.delete(old);
      added.delete(power);
      return [[old, power] as const];
    });
  };
  const same = pairBy(identityOf);
  const edited = [...pairBy((power) => slotOf(power) + power.name), ...pairBy(programOf)];

  const pairs = [...same, ...edited];
  const mended = pairs.flatMap(([old, power]) => (old.fails && !power.fails ? power : []));
  const broken = pairs.flatMap(([old, power]) => (!old.fails && power.fails ? old : []));
  const isKept = ([old, power]: Pair): boolean => !old.fails === !power.fails;

  const written = new Set(before.map(identityOf));
  const ignored = after.filter((power) => power.ignored);
  const ignoredBySlot = new Map(ignored.map((power) => [slotOf(power) + power.name, power]));
  const whyLost = (power: Power): WhyIgnored | undefined =>
    ignoredBySlot.get(slotOf(power) + power.name)?.ignored ?? whyFileIsRefused(project.snapshot, agent, power.path);
  return [
    ...[...added, ...mended].map((power) => ({ change: "gained", power }) as const),
    ...edited.filter(([old, power]) => !old.fails || power.fails).map(editOf),
    ...scriptChanges(project, diff, pairs.filter(isKept)),
    ...broken.map((power) => ({ change: "lost", power, because: { cause: "script-fails" } }) as const),
    ...[...removed].map((power) => ({ change: "lost", power, because: whyLost(power) }) as const),
    ...ignored
      .filter((power) => !written.has(identityOf(power)))
      .map((power) => ({ change: "gained", power }) as const),
  ];
}

/** One person's settings, which git ignores, may switch the team's off. They are no part of a change. */
const withoutPersonalFiles = oncePer((project: Project): Project => {
  const { snapshot, knownAgents } = project;
  const paths = knownAgents.flatMap(({ personal = [] }) => personal).filter((path) => snapshot.entry(path)?.ignored);
  return paths.length ? project.on(snapshot.withNodes(paths.map((path) => [path, undefined]))) : project;
});

/** Identifies a power by its purpose and place, not its command. A hook that can no longer block a call gets another key. */
function slotOf({ kind, role, source, owner, home, elsewhere }: Power): string {
  return canonical([kind, role, source, owner, home, elsewhere]);
}

/** A server or a helper is known by its name, and a hook by the script that it starts, or else by its program. */
function programOf(power: Power, snapshot: Snapshot): string | undefined {
  if (!power.command || power.role === "plugin" || power.role === "skill-command") return undefined;
  if (power.role !== "hook" && power.role !== "guard") return slotOf(power);
  const [script] = scriptsBehind(snapshot, power).files;
  return slotOf(power) + (script ?? `${power.matcher} ${power.name.split(" ", 2).join(" ")}`);
}

function editOf([old, power]: Pair): PowerChange {
  return {
    change: "edited",
    power,
    was: old.name === power.name ? undefined : old.name,
    parts: partsChanged(old, power),
  };
}

function partsChanged(before: Power, after: Power): { part: PowerPart; keys: string[] }[] {
  const parts = Object.keys({ ...before.parts, ...after.parts }) as PowerPart[];
  const changed = parts.flatMap((part) => {
    const [old, now] = [before, after].map((power) => power.parts?.[part] ?? {});
    if (canonical(old) === canonical(now)) return [];
    const names = isRecord(old) && isRecord(now) ? Object.keys({ ...old, ...now }) : [];
    return { part, keys: names.filter((key) => canonical(Object(old)[key]) !== canonical(Object(now)[key])) };
  });
  if (before.name === after.name) return changed;
  const [oldProgram, program] = [before, after].map(({ name }) => name.split(" ", 1)[0]);
  const isSimple = !/[;&|`\n]|\$\(/.test(before.name + after.name);
  return [{ part: isSimple && oldProgram === program ? "arguments" : "command", keys: [] }, ...changed];
}

function whyFileIsRefused(snapshot: Snapshot, { loader }: AgentModel, path: string): WhyIgnored | undefined {
  const { powerTable, serverDialect } = loader;
  const table = [powerTable, serverDialect].find((each) => each?.files.some((name) => `/${path}`.endsWith(`/${name}`)));
  const file = table?.read(snapshot, path);
  return file && whyRefused(file, table === powerTable ? powerTable : undefined);
}

/** A script is listed once, however many powers run it. */
function scriptChanges({ snapshot }: Project, { base, paths }: Diff, pairs: readonly Pair[]): PowerChange[] {
  const found = pairs.flatMap(([before, power]) => {
    const old = scriptsBehind(base.snapshot, before);
    const now = scriptsBehind(snapshot, power);
    const isEdited = (path: string): boolean => {
      const [earlier, later] = [base.snapshot, snapshot].map((side) => side.node(path)?.content);
      return !earlier || !later || later.isTooLarge || !earlier.equals(later);
    };
    // Only deleted scripts are listed. If a script is just no longer called, the edit that removed the call is listed.
    const deleted = [...old.files].filter((path) => paths.get(path) === "deleted" && before.name === power.name);
    const files = [...now.files].filter((path) => paths.has(path) && isEdited(path));
    const manifests = [...now.tasks].flatMap(([path, text]) =>
      paths.has(path) && old.tasks.get(path) !== text ? path : [],
    );
    return [...files, ...manifests, ...deleted].map((script) => ({ script, power }));
  });
  return groupBy(found, ({ script }) => script).map((runners) => {
    const [{ script, power }] = runners;
    const others = runners.slice(1).map((each) => each.power);
    return { change: "script", power, others, script, status: paths.get(script) ?? "modified" };
  });
}
