import { AGENTS_MDS, CLAUDE_MD, DOT_CLAUDE_MD } from "../agents/claude-code/homes.ts";
import { subagentsOf, toolsOf } from "../agents/claude-code/subagents/subagents.ts";
import { byPlace, findingOf } from "../engine/finding.ts";
import type { Issue } from "../engine/lint.ts";
import type { Plan } from "../engine/plan.ts";
import type { LintResult, Tally } from "../engine/result.ts";
import type { Disk } from "../git/disk.ts";
import type { Project } from "../model/project.ts";
import { instructionFiles } from "../model/views.ts";

const ROOT_FILES = [CLAUDE_MD, DOT_CLAUDE_MD, ...AGENTS_MDS];

export function resultOf(plan: Plan, remaining: readonly Issue[], fixed: readonly Issue[], disk: Disk): LintResult {
  return {
    vantage: plan.vantage,
    language: plan.language,
    rules: plan.rules.map(({ rule }) => rule),
    findings: remaining.map(findingOf).sort(byPlace),
    fixed: fixed.map(findingOf).sort(byPlace),
    unchecked: disk.unreadableFiles,
  };
}

export function tallyOf(project: Project, disk: Disk): Tally {
  const [first] = project.agents;
  const loaded = first
    ? project
        .inventory(first.id)
        .arrivals("instructions")
        .filter(({ status }) => status === "loaded")
    : [];
  const subagents = first?.id === "claude-code" ? subagentsOf(project) : [];
  const starting = subagents.filter((subagent) => !subagent.obstacle && toolsOf(project.snapshot, subagent).starts);
  return {
    mainFile: (loaded.find(({ path, via }) => path === "AGENTS.md" || via === "AGENTS.md") ?? loaded[0])?.path,
    unseenFile: ROOT_FILES.find((path) => !project.snapshot.entry(path) && disk.statExactly(path)),
    fileCount: instructionFiles(project).length,
    subagentCount: subagents.length,
    loadingSubagentCount: new Set(starting.map(({ home, name }) => `${home}\0${name}`)).size,
  };
}
