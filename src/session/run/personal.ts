// Untracked files are no part of a commit, but a hook is a good moment to mention a personal one.

import { AGENT_FILES } from "../../agents/names.built.ts";
import { type Draft, lintSnapshot } from "../../engine/lint.ts";
import type { Plan, PlannedRule } from "../../engine/plan.ts";
import { pathsNear, type WorkingSource } from "../../git/working-source.ts";
import { nameFilter } from "../../snapshot/names.ts";
import type { Node, Snapshot } from "../../snapshot/snapshot.ts";
import type { Commit } from "./open.ts";
import type { Request } from "./request.ts";
import { withinPaths } from "./scope.ts";
import { settle } from "./settle.ts";

/** Looks only beside and above the agents' files, which spares git a walk through the whole working tree. */
export function mayHavePersonalFiles(plan: Plan, { snapshot, index, disk }: Commit): boolean {
  const names = personalNames(plan);
  // A plugin's files may be anywhere, and a pattern cannot be looked up by its name.
  const hasPluginFiles = personalRules(plan).some(({ plugin }) => plugin);
  if (hasPluginFiles || names.some((name) => name.includes("*"))) return true;
  return pathsNear(snapshot.matchingNames(AGENT_FILES, "i"), names).some((path) => !index.has(path) && disk.stat(path));
}

function personalRules({ rules }: Plan): PlannedRule[] {
  return rules.filter(({ rule, isOn }) => isOn && rule.personalFiles);
}

function personalNames(plan: Plan): string[] {
  return [...new Set(personalRules(plan).flatMap(({ rule, base }) => rule.personalFiles?.(base.options) ?? []))];
}

/**
 * Adds warnings, with no fix, about personal files on disk. A warning about the index that such a file makes moot
 * gives way to them, as it would in a run on the working tree.
 */
export async function withPersonalWarnings(
  { repository, plan, paths }: Request,
  index: Snapshot,
  working: WorkingSource,
  drafts: readonly Draft[],
): Promise<{ drafts: Draft[]; advisoryCount: number }> {
  const rules = personalRules(plan);
  const nodes = new Map<string, Node>();
  for (const path of nameFilter([...working.untracked, ...working.ignored])(personalNames(plan))) {
    const entry = working.entry(path);
    const content = working.content(path);
    if (entry && content && !index.entry(path)) nodes.set(path, { ...entry, content });
  }
  const isAbout = ({ rule, path }: Draft): boolean =>
    nodes.has(path) && rules.some((planned) => planned.rule.name === rule);
  const snapshot = index.withNodes(nodes);
  const lint = (only: typeof plan.rules): Promise<readonly Draft[]> =>
    settle(repository, () => lintSnapshot(snapshot, { ...plan, rules: only }).drafts);

  const personal = nodes.size ? withinPaths((await lint(rules)).filter(isAbout), paths) : [];
  if (!personal.length) return { drafts: [...drafts], advisoryCount: 0 };
  const stillReported = new Set((await lint(plan.rules)).map(({ id }) => id));
  return {
    drafts: [
      ...drafts.filter(({ id, severity }) => severity === "error" || stillReported.has(id)),
      ...personal.map((draft): Draft => ({ ...draft, severity: "warn", fix: undefined })),
    ],
    advisoryCount: personal.length,
  };
}
