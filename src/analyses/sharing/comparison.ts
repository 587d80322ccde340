// Each thing that some agent gets, and how every agent fares with it.

import { groupBy, oncePer } from "../../collections.ts";
import { isOrdinaryPage } from "../../loading/audience.ts";
import { FINDERS } from "../../model/inventory.ts";
import { ITEM_KINDS, type Item, type ItemKind } from "../../model/item.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { arrivesTwice, tokensOf } from "../../model/tokens.ts";
import { childOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { identityOf, isBridge, ownLinesOf, stemOf } from "./same-thing.ts";

/** All that one agent finds, skipped items included. */
export interface AgentItems {
  readonly model: AgentModel;
  readonly items: readonly Item[];
}

/**
 * "elsewhere": it lacks it here, and gets it when started in another directory.
 * "unknown": it may get it in a way of which we have no model.
 */
export type Access = "loaded" | "later" | "cut" | "twice" | "lacks" | "elsewhere" | "unknown";

export interface ComparedItem {
  readonly kind: ItemKind;
  /** The name and the path are those that the first agent to get it has. */
  readonly name: string;
  readonly path: string;
  readonly access: ReadonlyMap<AgentModel, Access>;
}

export function isLack(access: Access | undefined): boolean {
  return access === "lacks" || access === "elsewhere";
}

export function isReceived(access: Access | undefined): boolean {
  return access !== undefined && access !== "unknown" && !isLack(access);
}

interface Forms {
  readonly first: Item;
  readonly name: string;
  readonly byAgent: Map<AgentModel, Item[]>;
}

/** The agents must be among those of `project`. */
export function compareAgents(project: Project, agents: readonly AgentItems[]): ComparedItem[] {
  const things = new Set<Forms>();
  const byKey = new Map<string, Forms>();
  for (const { model, items } of agents) {
    for (const item of items.filter((each) => arrives(each) && isMeant(project, each) && !isBridge(project, each))) {
      const { name, keys } = identityOf(project, model.id, item);
      const known = keys.map((key) => byKey.get(key)).find(Boolean);
      const thing = known ?? { first: item, name, byAgent: new Map<AgentModel, Item[]>() };
      things.add(thing);
      thing.byAgent.set(model, [...(thing.byAgent.get(model) ?? []), item]);
      for (const key of keys) if (!byKey.has(key)) byKey.set(key, thing);
    }
  }
  return [...things]
    .map((thing) => ({
      kind: thing.first.kind,
      name: thing.name,
      path: thing.first.path,
      access: new Map(agents.map((agent) => [agent.model, accessOf(project, agent, thing)])),
    }))
    .sort((a, b) => ITEM_KINDS.indexOf(a.kind) - ITEM_KINDS.indexOf(b.kind));
}

function arrives({ status, grant }: Item): boolean {
  return status !== "skipped" && grant?.starts !== false;
}

/** An agent may stumble on a template, or on a page such as docs/agents.md. Nobody misses those. */
function isMeant({ isPayload }: Project, { kind, status, path, via }: Item): boolean {
  if (kind !== "instructions" || status === "loaded" || via !== undefined) return true;
  return !isPayload(path) && !(isOrdinaryPage(path) && !/(?:^|\/)\./.test(path));
}

function accessOf({ snapshot }: Project, agent: AgentItems, { first, name, byAgent }: Forms): Access {
  const own = byAgent.get(agent.model);
  if (own) {
    if (repeatsIn(own).length) return "twice";
    if (own.every(({ keptBytes }) => keptBytes !== undefined)) return "cut";
    return own.some(({ status }) => status === "loaded") ? "loaded" : "later";
  }
  if (first.kind === "instructions") {
    // A generator may join many files into one.
    const lines = ownLinesOf(first);
    if (lines.length && lines.every((line) => startupLinesOf(agent).has(line))) return "loaded";
  }
  const cause = skipCausesOf(agent).get(first.path);
  if (cause === "other-start") return "elsewhere";
  if (isModelled(agent.model, first.kind)) return "lacks";
  return agent.model.evidence.level !== "observed" || hasOwnFileFor(snapshot, agent.model, name) ? "unknown" : "lacks";
}

const startupLinesOf = oncePer(({ items }: AgentItems) => {
  const whole = items.filter(
    ({ kind, status, keptBytes }) => kind === "instructions" && status === "loaded" && !keptBytes,
  );
  return new Set(whole.flatMap(ownLinesOf));
});

const skipCausesOf = oncePer(
  ({ items }: AgentItems) => new Map(items.map(({ path, reason }) => [path, reason?.cause])),
);

function isModelled(model: AgentModel, kind: ItemKind): boolean {
  return kind === "command" ? model.commands !== undefined : model.loader[FINDERS[kind]] !== undefined;
}

/** Whether a file in the agent's own folder is called after it, as .opencode/commands/deploy.md is, or a config names it. */
function hasOwnFileFor(snapshot: Snapshot, { signs }: AgentModel, name: string): boolean {
  const stem = stemOf(name.slice(name.lastIndexOf(":") + 1));
  const isFor = (path: string, depth: number): boolean => {
    if (snapshot.resolve(path).kind === "directory")
      return depth > 0 && snapshot.namesIn(path).some((child) => isFor(childOf(path, child), depth - 1));
    const isConfig = /\.(?:jsonc?|toml|ya?ml)$/.test(path);
    return stemOf(path) === stem || (isConfig && (snapshot.read(path)?.content.text.includes(name) ?? false));
  };
  return signs.some((sign) => isFor(sign.replace(/\/$/, ""), 3));
}

/** Something that one agent is sent more than once. */
export interface Repeat {
  /** All its forms. One alone is sent twice itself. */
  readonly items: readonly [Item, ...Item[]];
  /** What once would save at start-up. */
  readonly tokens: number;
}

/** Of one agent's items: text that comes twice, and skills that are offered twice under one name. */
export function repeatsIn(items: readonly Item[]): Repeat[] {
  const repeated = items
    .filter(arrivesTwice)
    .map((item): Repeat => ({ items: [item], tokens: item.status === "loaded" ? tokensOf(item) / 2 : 0 }));
  const keyOf = (item: Item): unknown => {
    if (item.kind === "skill" && item.description !== undefined) return `skill ${item.name}`;
    return item.kind === "instructions" && !arrivesTwice(item) && ownLinesOf(item).length
      ? ownLinesOf(item).join("\n")
      : item;
  };
  const atStart = items.filter(({ status }) => status === "loaded");
  const copies = groupBy(atStart, keyOf)
    .filter((alike) => alike.length > 1)
    .map((alike) => ({ items: alike, tokens: alike.slice(1).reduce((sum, item) => sum + tokensOf(item), 0) }));
  return [...repeated, ...copies];
}
