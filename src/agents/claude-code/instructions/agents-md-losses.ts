// Each shadow as a loss, with the changes that would cure it.

import { generatorIn } from "../../../loading/generated.ts";
import { copyLoss } from "../../../loading/guides/bridges.ts";
import { repeatsMuchOf } from "../../../loading/guides/copy.ts";
import { groupBy } from "../../../model/group-by.ts";
import type { Location } from "../../../model/location.ts";
import type { Hiding } from "../../../model/losses/agents-md.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { Loader, Project } from "../../../model/project.ts";
import { reachedPaths } from "../../../model/views.ts";
import { parentOf, ROOT } from "../../../snapshot/paths.ts";
import { CLAUDE_MD } from "../homes.ts";
import { addImport, bridge, bridgesForFallbacks, importLine, linkTo } from "./bridges.ts";
import { nearMissOf } from "./near-miss.ts";
import { type Hidden, shadowsOf } from "./shadowing.ts";

export const agentsMdLosses: Loader["losses"] = {
  "agents-md-hidden": (project) => shadowsOf(project, "claude-md").map((hidden) => hiddenLoss(project, hidden)),
  "agents-md-hidden-from-folder": (project) =>
    shadowsOf(project, "dot-claude").map((hidden) => hiddenLoss(project, hidden)),
  "agents-md-lost-at-start": startLosses,
  "agents-md-hidden-locally": localLosses,
  "agents-md-nested": nestedLosses,
  "agents-md-fallback": fallbackLosses,
  "agents-md-copy": (project) =>
    shadowsOf(project, "copy").flatMap(({ agents, by }) => copyLoss(project, by, agents, importLine(by.path, agents))),
};

function hiddenLoss(project: Project, hidden: Hidden): { at: Location; data: Hiding } {
  const { agents, by } = hidden;
  const [guide, line] = [agents.seenAs, importLine(by.seenAs, agents)];
  if (by.path !== by.seenAs) return { at: { path: by.seenAs }, data: { guide, line, leadsTo: by.path } };
  const { span, cure, ...why } = nearMissOf(hidden, line);
  return {
    at: { path: by.path, span },
    data: {
      guide,
      line,
      ...why,
      cure: cure ?? addImport(by, line),
      isCorrection: cure !== undefined,
      wouldRepeat: wouldRepeat(project, by.path),
      overlaps: repeatsMuchOf(by.content, agents.content),
    },
  };
}

/** An agent that reads every name takes a linked file once, but once from each folder if it has imports. */
function wouldRepeat(project: Project, path: string): boolean {
  return project.agents.some(({ id, mayRepeat }) => {
    const item = mayRepeat && reachedPaths(project, id, ROOT).get(path);
    return item && !item.isRepeated && parentOf(item.via ?? path) !== parentOf(path);
  });
}

function* startLosses(project: Project): Generator<Fact<"agents-md-lost-at-start">> {
  for (const { agents, by, starts, isImportDropped } of shadowsOf(project, "start")) {
    const endsFallback = agents.home === ROOT && !isImportDropped;
    const bridges = endsFallback ? bridgesForFallbacks(project).filter(({ path }) => path !== CLAUDE_MD) : [];
    const link = linkTo(project, agents);
    yield { at: { path: by.seenAs }, data: { guide: agents.seenAs, starts, isImportDropped, link, bridges } };
  }
}

function* localLosses(project: Project): Generator<Fact<"agents-md-hidden-locally">> {
  for (const shadows of groupBy(shadowsOf(project, "local"), ({ by }) => by)) {
    const [{ by }] = shadows;
    const hidden = shadows.map(({ agents }) => agents);
    const guides = hidden.map(({ seenAs }) => seenAs).sort((a, b) => a.length - b.length);
    if (typeof by === "string") {
      yield { at: { path: guides[0] as string }, data: { guides, above: by } };
      continue;
    }
    const line = importLine(by.path, ...hidden.filter(({ home }) => home === by.home)) || undefined;
    const cure = line && by.path === by.seenAs ? addImport(by, line) : undefined;
    yield { at: { path: by.seenAs }, data: { guides, line, cure } };
  }
}

function* nestedLosses(project: Project): Generator<Fact<"agents-md-nested">> {
  for (const { agents, by } of shadowsOf(project, "nested")) {
    const cure = bridge(project, agents.home, [agents]);
    yield { at: { path: agents.seenAs }, data: { by: by.seenAs, line: importLine(cure.path, agents), cure } };
  }
}

function* fallbackLosses(project: Project): Generator<Fact<"agents-md-fallback">> {
  for (const { agents } of shadowsOf(project, "fallback")) {
    const link = project.startDirs.some((start) => start !== ROOT) ? linkTo(project, agents) : undefined;
    const [bridges, isGenerated] = [bridgesForFallbacks(project), generatorIn(project.snapshot) !== undefined];
    yield { at: { path: agents.seenAs }, data: { bridge: CLAUDE_MD, bridges, link, isGenerated } };
  }
}
