// What each agent is given, and what a change does to that. The reporters of `loads` and its result are made from it.

import { masked, maskFor } from "../analyses/secrets/mask.ts";
import { type ComparedItem, compareAgents } from "../analyses/sharing/comparison.ts";
import { once } from "../collections.ts";
import { lintSnapshot } from "../engine/lint.ts";
import type { Plan } from "../engine/plan.ts";
import { agentCalled, projectOf } from "../engine/project.ts";
import { isOrdinaryPage } from "../loading/audience.ts";
import type { Language } from "../messages/language.ts";
import { itemsOf } from "../model/agent.ts";
import type { AgentId } from "../model/descriptor.ts";
import type { Item } from "../model/item.ts";
import type { AgentModel, Launch, Project } from "../model/project.ts";
import { startupTokensOf } from "../model/tokens.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { changesBetween, type ExplainedChange } from "./changes.ts";
import { IS_LOSS } from "./loss-reasons.ts";
import { othersWithNewPowers, type PowersView, viewPowers, withoutReordering } from "./powers.ts";

export interface LoadsView {
  readonly start: string;
  readonly language: Language;
  readonly agents: readonly AgentView[];
  /** What these agents, and the others in use, get. */
  readonly compared: readonly ComparedItem[];
  /** No list is to be shortened. */
  readonly showsAll?: boolean;
}

export interface AgentView {
  readonly model: AgentModel;
  readonly items: readonly Item[];
  readonly tokens: number;
  /** The items that do not arrive as their authors meant. Empty unless they were asked for. */
  readonly losses: ReadonlySet<Item>;
  /** The folders of the repository's plugins, if it is started with none of them. */
  readonly uninstalledPlugins: readonly string[];
  readonly powers: PowersView;
  /** Set if the plan is about a change. */
  readonly since?: { readonly tokens: number; readonly changes: readonly ExplainedChange[] };
}

interface LoadsQuery extends Launch {
  /** By default those in use. */
  readonly agents?: readonly AgentId[];
  /** Whether to fill in `losses`, which may take a lint. */
  readonly findsLosses?: boolean;
}

export function viewLoads(snapshot: Snapshot, plan: Plan, query: LoadsQuery): LoadsView {
  const { agents: ids = [], findsLosses, ...launch } = query;
  const project = projectOf(snapshot, plan);
  const { diff } = project;
  // Include the agents in use before the change, in case it removes an agent's last file.
  const models = new Set(ids.length ? ids.map(agentCalled) : [...project.agents, ...(diff?.base.agents ?? [])]);
  if (!ids.length) for (const model of othersWithNewPowers(project, [...models], launch)) models.add(model);
  const agents = [...models].map((model): AgentView => {
    const items = shownItems(project, model, launch);
    const before = diff && shownItems(diff.base, model, launch);
    const powers = viewPowers(project, model, launch);
    return {
      model,
      powers,
      items,
      tokens: startupTokensOf(items),
      losses: new Set(findsLosses && !diff ? lossesAmong(items, snapshot, plan, model.id, launch.start) : []),
      uninstalledPlugins: launch.plugins?.length ? [] : (model.loader.plugins?.(project) ?? []),
      since: before && {
        tokens: startupTokensOf(before),
        changes: withoutReordering(changesBetween(before, items, project, diff), powers),
      },
    };
  });
  const others = project.agents
    .filter((model) => !models.has(model))
    .map((model) => ({ model, items: shownItems(project, model, launch) }));
  const all = [...agents, ...others];
  const withAll = projectOf(snapshot, { ...plan, agents: all.map(({ model }) => model.id) });
  const view = { start: launch.start, language: plan.language, agents, compared: compareAgents(withAll, all) };
  return masked(view, maskFor(snapshot, plan.revision?.base()), isNeverPrinted);
}

/** The fields that need no masking. An item's text is only counted, never printed. */
function isNeverPrinted(key: string, owner: object): boolean {
  return ["model", "language", "access"].includes(key) || (key === "text" && "status" in owner);
}

function shownItems({ snapshot, isPayload, diff }: Project, { loader }: AgentModel, launch: Launch): Item[] {
  // docs/agents.md is a page about agents, unless it is imported or stands in a tool's own folder.
  const isPage = ({ path, via }: Item): boolean =>
    via === undefined && isOrdinaryPage(path) && !/(?:^|\/)\./.test(path);
  const isMeant = (item: Item): boolean => !isPayload(item.via ?? item.path) && !isPage(item);
  // A file that git ignores is no part of a change.
  const isInGit = ({ path }: Item): boolean => !diff || !snapshot.entry(path)?.ignored;
  return unlessStopped(itemsOf(loader, snapshot, launch).filter(isInGit)).filter(
    (item) => item.status !== "skipped" || isMeant(item),
  );
}

/** An agent that one bad server or setting keeps from starting gets nothing else either. */
function unlessStopped(items: Item[]): Item[] {
  const reason = items.find((item) => item.reason?.cause === "stops-agent")?.reason;
  if (!reason) return items;
  return items.map((item) => (item.status === "skipped" ? item : { ...item, status: "skipped", reason }));
}

function lossesAmong(items: readonly Item[], snapshot: Snapshot, plan: Plan, id: AgentId, start: string): Item[] {
  const reported = once(() => {
    const rules = plan.rules.filter(({ plugin }) => plugin === undefined);
    const { drafts } = lintSnapshot(snapshot, { ...plan, rules, agents: [id], startDirs: [start] });
    return {
      at: new Set(drafts.flatMap(({ path, link = path }) => [path, link])),
      related: new Set(drafts.flatMap(({ related = [] }) => related.map(({ path }) => path))),
    };
  });
  const isReported = ({ path, via = path }: Item): boolean =>
    reported().at.has(path) || reported().related.has(path) || reported().at.has(via);
  return items.filter((item) => {
    // A subagent whose tools we do not know may find them on another machine.
    const isLoss = item.grant?.starts === false ? "if-reported" : item.reason && IS_LOSS[item.reason.cause];
    return isLoss === "yes" || (isLoss === "if-reported" && isReported(item));
  });
}
