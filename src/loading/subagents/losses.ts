// From what a model says of each subagent's file to its losses, with those that lie between files.

import { groupBy } from "../../model/group-by.ts";
import type { Location } from "../../model/location.ts";
import type { Naming, SubagentLosses } from "../../model/losses/subagents.ts";
import type { Loader, Project } from "../../model/project.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { words } from "../../text/text.ts";
import { locationIn } from "../opened.ts";
import { type Subagent, type SubagentFlaw, stemOf } from "./subagent.ts";

const NAMES = words(`
  block toml layer too-large shape prompt lax-yaml name description twin wildcard tools-key not-denied star-denied all-denied
  cannot-start no-tools dead-tool cut-description ignored-value model key preload`);
const CAUSES = NAMES.map((name) => `subagent-${name}` as keyof SubagentLosses);

/** Each finding names the others, so a great many namesakes would make a report of quadratic size. */
const MAX_NAMESAKES = 100;

type Placed = SubagentFlaw & { readonly at: Location };

/** `furtherFlaws` are those that keep no subagent from loading, and so are looked for only in a lint. */
export function subagentLosses<Own extends Subagent>(
  subagentsOf: (project: Project) => readonly Own[],
  furtherFlaws?: (subagent: Own, project: Project) => Iterable<SubagentFlaw>,
): NonNullable<Loader["losses"]> {
  const flawsOf = oncePer((project: Project) => {
    const homes = groupBy(subagentsOf(project), ({ home }) => home);
    return homes.flatMap((neighbours) => flawsAmong(neighbours, (own) => furtherFlaws?.(own, project) ?? []));
  });
  const finderOf = (cause: keyof SubagentLosses) => (project: Project) =>
    flawsOf(project).flatMap((flaw) => (flaw.cause === cause ? [{ at: flaw.at, data: flaw.data }] : []));
  return Object.fromEntries(CAUSES.map((cause) => [cause, finderOf(cause)]));
}

function flawsAmong<Own extends Subagent>(
  neighbours: readonly Own[],
  further: (own: Own) => Iterable<SubagentFlaw>,
): Placed[] {
  const names = new Set(neighbours.map(({ name }) => name));
  const ifFree = ({ prefix = "" }: Subagent, naming: Naming | undefined): Naming | undefined =>
    naming && !names.has(prefix + naming.name) ? naming : undefined;
  const own = neighbours.flatMap((subagent) =>
    [...subagent.flaws, ...further(subagent)].map((flaw): Placed => {
      const at = locationIn(subagent, flaw.span);
      if (flaw.cause !== "subagent-name") return { ...flaw, at };
      return { ...flaw, at, data: { ...flaw.data, naming: ifFree(subagent, flaw.data.naming) } };
    }),
  );
  const twins = [...twinsAmong(neighbours)].map(({ copy, original, others }): Placed => {
    const data = {
      name: copy.name ?? "",
      others,
      original: locationIn(original, original.nameSpan),
      naming: ifFree(copy, copy.namingByFile?.()),
    };
    return { cause: "subagent-twin", at: locationIn(copy, copy.nameSpan), data };
  });
  return [...own, ...twins];
}

function* twinsAmong(
  neighbours: readonly Subagent[],
): Generator<{ copy: Subagent; original: Subagent; others: string[] }> {
  const loading = neighbours.filter(({ obstacle }) => !obstacle);
  for (const group of groupBy(loading, ({ id, name }) => `${id}\0${name}`)) {
    // The one that is named after its file has the better claim.
    const original = group.find(({ seenAs, name, prefix = "" }) => prefix + stemOf(seenAs) === name) ?? group[0];
    const named = [...new Set([original, ...group.slice(0, MAX_NAMESAKES)])];
    for (const copy of group.filter((subagent) => subagent !== original)) {
      yield { copy, original, others: named.filter((subagent) => subagent !== copy).map(({ seenAs }) => seenAs) };
    }
  }
}
