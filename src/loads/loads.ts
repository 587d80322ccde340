// The result of `loads`, as the API gives it and as JSON.

import { type ComparedItem, isLack, isReceived } from "../analyses/sharing/comparison.ts";
import { fileLoadOf, isListedAsFile } from "../loading/define-agent.ts";
import type { Language } from "../messages/language.ts";
import { wordChange } from "../messages/loads.ts";
import { wordReason } from "../messages/reasons.ts";
import type { AgentId, EvidenceLevel } from "../model/descriptor.ts";
import type { FileLoad, Item, ItemKind } from "../model/item.ts";
import type { PowerKind } from "../model/powers.ts";
import { tokensOf } from "../model/tokens.ts";
import { type ListedPower, listedPowerChange, listedPowers } from "./powers.ts";
import type { AgentView, LoadsView } from "./view.ts";

export interface ListedSubagent {
  readonly name: string;
  readonly path: string;
  readonly description: string;
  /** False if it is listed, but refuses to start because none of its tools resolves. */
  readonly starts: boolean;
  /** "all" is every tool that a foreground subagent can have. */
  readonly tools: "all" | readonly string[];
}

export interface ListedSkill {
  readonly name: string;
  readonly path: string;
}

/** What the model is told of a skill or a command. */
export interface ListingEntry extends ListedSkill {
  readonly status: "loaded" | "later";
  /** As it is sent: null for a bare name. */
  readonly description: string | null;
}

export interface ListedServer {
  readonly name: string;
  readonly path: string;
  /** As far as the files show, in a project that the user trusts. Nothing is run. */
  readonly starts: boolean;
  /** Why the server does not start. */
  readonly reason?: string;
}

export interface LoadChange {
  readonly change: "gained" | "lost" | "edited" | "rescoped";
  readonly kind: ItemKind | "power";
  /** For a power, its kind. */
  readonly power?: PowerKind;
  /** For a power, its line. */
  readonly line?: number;
  /** For a power, whether the agent ignores it. */
  readonly isIgnored?: boolean;
  /** What the agent calls it. For instructions, the path. */
  readonly name: string;
  readonly path: string;
  /** The change in the item's token cost. Negative if it costs less. */
  readonly tokens: number;
  readonly reason: string;
}

/** Something that another agent in use gets, and this one does not. */
export interface Lack {
  readonly kind: ItemKind;
  readonly name: string;
  readonly path: string;
  /** The agents that get it, each in whatever form. */
  readonly has: readonly AgentId[];
}

export interface AgentLoads {
  readonly agent: AgentId;
  readonly name: string;
  readonly evidence: EvidenceLevel;
  /** The package that was run, or the docs that were read, to model the agent. */
  readonly source: string;
  /** The agent's version, if it was run. */
  readonly agentVersion?: string;
  /** When the evidence was gathered. */
  readonly date: string;
  /** In load order, then those that are skipped. */
  readonly files: readonly (FileLoad & { readonly tokens: number })[];
  readonly listing: readonly ListingEntry[];
  readonly subagents: readonly ListedSubagent[];
  /** Claude Code's slash menu. Empty for other agents. */
  readonly skills: readonly ListedSkill[];
  readonly servers: readonly ListedServer[];
  readonly powers: readonly ListedPower[];
  /** Powers that the files set, but the agent ignores. */
  readonly ignoredPowers: readonly ListedPower[];
  readonly lacks: readonly Lack[];
  /** An estimate of all that it gets from the repository at start-up. */
  readonly tokens: number;
  /** With `staged` or `since`. */
  readonly tokensBefore?: number;
  readonly changes?: readonly LoadChange[];
}

export interface LoadsResult {
  /** Where the agents start, relative to the repository's root. */
  readonly start: string;
  readonly agents: readonly AgentLoads[];
}

/** @internal */
export function loadsResultOf({ start, agents, compared, language }: LoadsView): LoadsResult {
  return { start, agents: agents.map((agent) => agentLoadsOf(agent, compared, language)) };
}

function agentLoadsOf(
  { model, items, powers, tokens, since }: AgentView,
  compared: readonly ComparedItem[],
  language: Language,
): AgentLoads {
  const { level, source, version, date } = model.evidence;
  return {
    agent: model.id,
    name: model.name,
    evidence: level,
    source,
    agentVersion: version,
    date,
    files: items.filter(isListedAsFile).map((item) => ({ ...fileLoadOf(item, language), tokens: tokensOf(item) })),
    listing: items.flatMap(({ kind, name, path, status, description }) =>
      (kind === "skill" || kind === "command") && status !== "skipped" && description !== undefined
        ? [{ name, path, status, description }]
        : [],
    ),
    subagents: items.filter(({ kind, status }) => kind === "subagent" && status === "loaded").map(listedSubagentOf),
    skills: items.flatMap(({ name, path, isInMenu }) => (isInMenu ? [{ name, path }] : [])),
    servers: items.filter(({ kind }) => kind === "server").map((item) => listedServerOf(item, language)),
    lacks: compared.filter(({ access }) => isLack(access.get(model))).map(lackOf),
    ...listedPowers(powers, language),
    tokens,
    ...(since && {
      tokensBefore: since.tokens,
      changes: [
        ...powers.changes.map((change) => listedPowerChange(change, language)),
        ...since.changes.map(({ isLater: _isLater, reason, ...change }) => ({
          ...change,
          reason: wordChange(reason, language),
        })),
      ],
    }),
  };
}

function listedServerOf({ name, path, status, reason }: Item, language: Language): ListedServer {
  return { name, path, starts: status === "loaded", reason: reason && wordReason(reason, language) };
}

function listedSubagentOf({ name, path, description, grant }: Item): ListedSubagent {
  return { name, path, description: description ?? "", starts: grant?.starts ?? true, tools: grant?.tools ?? "all" };
}

function lackOf({ kind, name, path, access }: ComparedItem): Lack {
  return { kind, name, path, has: [...access].flatMap(([{ id }, own]) => (isReceived(own) ? id : [])) };
}
