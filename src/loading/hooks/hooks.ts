// Loads every agent's hooks: as items, as losses, and as one list for the checks of what they run.

import { oncePer } from "../../collections.ts";
import type { ConfigObject } from "../../model/config-file.ts";
import type { HookBlock, HookDialect } from "../../model/hooks.ts";
import type { Item } from "../../model/item.ts";
import type { FoundLoss, Loss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { nearMiss } from "../../text/fuzzy.ts";
import { keyOf } from "../../text/validator.ts";
import { MAX_REPORTED, placeOf } from "../config-file.ts";
import { defineAgent } from "../define-agent.ts";
import { lossesOfMisplaced } from "../misplaced.ts";
import type { Script } from "../scripts.ts";
import {
  eventKeysOf,
  eventMeantBy,
  eventSpeltAs,
  groupsIn,
  type HookAgent,
  type HookContext,
  handlersIn,
  hasEvent,
  momentOf,
} from "./blocks.ts";
import { commandOf, type HookCommand } from "./commands.ts";
import { mistakesIn } from "./mistakes.ts";
import { strayHookFiles } from "./strays.ts";

/**
 * Adds the items and losses of an agent's `hookDialect`. `all` is used to recognise hooks written in another agent's format.
 */
export function withHooks(agent: AgentModel, all: readonly AgentModel[]): AgentModel {
  const dialect = agent.loader.hookDialect;
  if (!dialect) return agent;
  const self = { id: agent.id, name: agent.name, dialect };
  return defineAgent(agent, agent.loader, {
    hooks: (snapshot, launch) =>
      dialect.blocksAt(snapshot, launch).flatMap((block) => itemsIn(contextOf(snapshot, block, self, all))),
    losses: {
      "hook-fault": (project) => contextsOf(project, self).flatMap((context) => hookLosses(project, context)),
      "ignored-setting": (project) => contextsOf(project, self).flatMap(unknownEvents),
      unchecked: (project) =>
        (dialect.uncheckedIn?.(project) ?? []).map((path) => ({ at: { path }, data: { part: "settings" } })),
      misplaced: (project) => lossesOfMisplaced(project, strayHookFiles(project, dialect)),
    },
  });
}

function withDialects(agents: readonly AgentModel[]): HookAgent[] {
  return agents.flatMap(({ id, name, loader }) =>
    loader.hookDialect ? { id, name, dialect: loader.hookDialect } : [],
  );
}

function contextOf(snapshot: Snapshot, block: HookBlock, agent: HookAgent, all: readonly AgentModel[]): HookContext {
  const others = withDialects(all).filter(({ id }) => id !== agent.id);
  const otherReaders = others.filter(({ dialect }) => dialect.alsoReads(snapshot, block));
  return { snapshot, block, dialect: agent.dialect, others, otherReaders };
}

/** A plugin is checked for each agent that it has a manifest for, unless the team names its agents. */
function checkedAgents({ agents, knownAgents, isNamed }: Project): HookAgent[] {
  return withDialects(agents.some(({ id }) => isNamed(id)) ? agents : knownAgents);
}

function isInUse(project: Project, agent: HookAgent): boolean {
  return project.agents.some(({ id }) => id === agent.id);
}

/** The losses in plugins for agents that the team does not use itself, and so are not among `project.losses`. */
export function shippedHookLosses(project: Project): Loss<"hook-fault">[] {
  return checkedAgents(project)
    .filter((agent) => !isInUse(project, agent))
    .flatMap((agent) =>
      contextsOf(project, agent)
        .flatMap((context) => hookLosses(project, context))
        .map((loss) => ({ ...loss, cause: "hook-fault", agent: { id: agent.id, name: agent.name } }) as const),
    );
}

/** If several agents read a plugin's file, each event is checked only for the first agent that knows it. */
function contextsOf(project: Project, agent: HookAgent): HookContext[] {
  const ids = checkedAgents(project).map(({ id }) => id);
  const earlierIds = ids.slice(0, ids.indexOf(agent.id));
  const blocks = agent.dialect.blocksIn(project).filter(({ isPlugin }) => isPlugin || isInUse(project, agent));
  return blocks.map((block) => {
    const context = contextOf(project.snapshot, block, agent, project.knownAgents);
    const earlier = context.otherReaders.filter(({ id }) => earlierIds.includes(id));
    if (!block.isPlugin || !earlier.length) return context;
    const own = Object.entries(block.events).filter(
      ([key]) => hasEvent(agent.dialect, key) && !earlier.some(({ dialect }) => hasEvent(dialect, key)),
    );
    return { ...context, block: { ...block, events: Object.fromEntries(own) }, isSpokenFor: true };
  });
}

interface Handler {
  /** The event's name, as it is written in the file. */
  readonly key: string;
  readonly group: ConfigObject;
  readonly handler: ConfigObject;
  readonly skipped?: Reason;
}

function handlersOf(context: HookContext): Handler[] {
  const { block, dialect } = context;
  const mistakes = mistakesIn(context);
  const whySkipped = (key: string, { at }: ConfigObject): Reason | undefined => {
    if (block.skipped) return block.skipped;
    if (block.file.syntaxMistakes.length) return { cause: "invalid-json" };
    if (block.file.isDropped) return { cause: "invalid-setting" };
    if (mistakes.some(({ stops }) => stops?.every((step, index) => step === at[index]))) return { cause: "never-runs" };
    return eventSpeltAs(dialect, key) ? undefined : { cause: "unknown-event" };
  };
  return eventKeysOf(context).flatMap((key) =>
    groupsIn(block, key).flatMap((group) =>
      handlersIn(dialect, group).map((handler) => ({ key, group, handler, skipped: whySkipped(key, handler) })),
    ),
  );
}

/** A hook is named after its place, which a repair does not change. */
function itemsIn(context: HookContext): Item[] {
  const { file, at } = context.block;
  return handlersOf(context).map(({ handler, skipped }) => ({
    kind: "hook",
    path: file.path,
    name: keyOf(handler.at.slice(at.length)),
    status: skipped ? "skipped" : "loaded",
    reason: skipped,
    text: "",
  }));
}

function hookLosses(project: Project, context: HookContext): FoundLoss<"hook-fault">[] {
  return mistakesIn(context, project).map(({ at, event, mistake, subject, fix }) => ({
    at,
    data: { event, isGuard: momentOf(context.dialect, event) === "PreToolUse", mistake, subject },
    fix,
  }));
}

function unknownEvents(context: HookContext): FoundLoss<"ignored-setting">[] {
  const { block, dialect } = context;
  return eventKeysOf(context)
    .filter((key) => !eventMeantBy(context, key) && groupsIn(block, key).length)
    .slice(0, MAX_REPORTED)
    .map((key) => {
      const events = Object.keys(dialect.events);
      const owners = context.others.filter((other) => hasEvent(other.dialect, key)).map(({ name }) => name);
      const nearest = owners.length ? undefined : nearMiss(key, events);
      const why = { kind: "unknown-event", nearest, owners, examples: events.slice(0, 2) } as const;
      return { at: placeOf(block.file, [...block.at, key], "key"), data: { key, why } };
    });
}

/** One handler of one event. `placeOf(block.file, path)` gives the span of any part of it. */
export interface Hook {
  readonly agent: { readonly id: string; readonly name: string };
  readonly dialect: HookDialect;
  readonly block: HookBlock;
  /** The event's name in this agent, which is its key in `dialect.events`. */
  readonly event: string;
  /** Claude Code's name for that event, where it has one. Only a "PreToolUse" hook can stop a call. */
  readonly moment: string;
  readonly matcher?: string;
  readonly group: ConfigObject;
  readonly handler: ConfigObject;
  /** Undefined for another type of handler, and for PowerShell. */
  readonly command?: HookCommand;
  /** The files of the repository that the command is sure to start, whether or not they exist. */
  readonly scripts: readonly Script[];
  /** Why the hook never runs: it is turned off on purpose, or has a mistake that is reported separately. */
  readonly skipped?: Reason;
}

/** Every hook that is written for an agent, in projects, plugins and frontmatter. */
export const hooksOf = oncePer((project: Project): readonly Hook[] =>
  checkedAgents(project).flatMap((agent) => contextsOf(project, agent).flatMap((context) => hooksAs(agent, context))),
);

/** The hooks of some blocks as one agent reads them, whether or not it is in use. */
export function hooksIn({ snapshot, knownAgents }: Project, agent: HookAgent, blocks: readonly HookBlock[]): Hook[] {
  return blocks.flatMap((block) => hooksAs(agent, contextOf(snapshot, block, agent, knownAgents)));
}

function hooksAs({ id, name, dialect }: HookAgent, context: HookContext): Hook[] {
  return handlersOf(context).map(({ key, ...parts }): Hook => {
    const event = eventMeantBy(context, key) ?? key;
    const { matcher } = parts.group.fields;
    const command = commandOf(context, parts.handler);
    return {
      ...parts,
      agent: { id, name },
      dialect,
      block: context.block,
      event,
      moment: momentOf(dialect, event),
      matcher: typeof matcher === "string" ? matcher : undefined,
      command,
      scripts: command?.scripts ?? [],
    };
  });
}
