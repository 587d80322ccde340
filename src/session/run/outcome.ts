import { AGENT_FILES } from "../../agents/names.built.ts";
import { byPlace, findingOf } from "../../engine/finding.ts";
import type { Draft } from "../../engine/lint.ts";
import type { Plan } from "../../engine/plan.ts";
import { projectOf } from "../../engine/project.ts";
import type { Closing, LintResult } from "../../engine/result.ts";
import type { Disk } from "../../git/disk.ts";
import { tallyOf } from "../../model/tally.ts";
import { chainTo, childOf } from "../../snapshot/paths.ts";
import type { Node, Snapshot } from "../../snapshot/snapshot.ts";
import type { Request } from "./request.ts";

export function resultOf(plan: Plan, remaining: readonly Draft[], fixed: readonly Draft[], disk: Disk): LintResult {
  return {
    vantage: plan.vantage,
    language: plan.language,
    rules: plan.rules.map(({ rule }) => rule),
    findings: remaining.map(findingOf).sort(byPlace),
    fixed: fixed.map(findingOf).sort(byPlace),
    unchecked: disk.unreadableFiles,
  };
}

export function closingOf({ plan, paths }: Request, snapshot: Snapshot, disk: Disk, start: string): Closing {
  // Where this checkout holds a symlink as a plain file, that is what the agents here read.
  const flattened = snapshot.matchingNames(AGENT_FILES, "i").flatMap((path): [string, Node][] => {
    const node = snapshot.entry(path)?.isFlattened ? snapshot.node(path) : undefined;
    return node ? [[path, { ...node, kind: "file" }]] : [];
  });
  const project = projectOf(flattened.length ? snapshot.withNodes(flattened) : snapshot, plan);
  const guides = chainTo(start).flatMap((directory) =>
    project.agents.flatMap((agent) => agent.guides.map((name) => childOf(directory, name))),
  );
  return {
    ...tallyOf(project, start),
    scope: plan.revision ? "change" : paths.length ? "paths" : "all",
    unseenFile: guides.find((path) => !snapshot.entry(path) && disk.statExactly(path)),
    unchecked: disk.unreadable.size,
  };
}
