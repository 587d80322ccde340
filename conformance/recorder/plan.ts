// Which cases to run, and on which release of which agent.
import { type AgentId, type Case, readCases } from "../case.ts";
import { toAgentId } from "./agents/index.ts";
import type { Options } from "./options.ts";

/** A case as its author writes it: the recorder adds the rest. */
export type Draft = Omit<Case, "version" | "observed"> & Partial<Pick<Case, "version" | "observed">>;
export type Entry = { file: string; draft: Draft };
export type Installed = { agent: AgentId; version: string; executable: string };
export type Batch = Installed & { entries: Entry[] };
export type Plan = { batches: Batch[]; workDir: string; jobs: number; write: boolean; keep: boolean };

type Selection = { agent: AgentId; release: string; entries: Entry[] };

export function selectCases({ files, agents, only, release: requested }: Options): Selection[] {
  const selections = new Map<string, Selection>();
  for (const entry of files.flatMap(entriesOf)) {
    const agent = toAgentId(entry.draft.agent);
    if (!agents.includes(agent) || !only.test(entry.draft.id)) continue;
    const release = requested ?? entry.draft.version ?? recordedVersion(agent) ?? "latest";
    const key = `${agent}@${release}`;
    const selection = selections.get(key) ?? { agent, release, entries: [] };
    selection.entries.push(entry);
    selections.set(key, selection);
  }
  if (selections.size === 0) throw new Error("no case matches");
  return [...selections.values()];
}

function entriesOf(file: string): Entry[] {
  const drafts: Draft[] = readCases([file]);
  const repeated = drafts.find(({ id }, index) => drafts.findIndex((other) => other.id === id) !== index);
  if (repeated) throw new Error(`${file} has two cases named ${repeated.id}`);
  return drafts.map((draft) => ({ file, draft }));
}

let storedCases: Case[] | undefined;

/** A new case joins the others on their version, so that the model has one behaviour to match. */
function recordedVersion(agent: AgentId): string | undefined {
  storedCases ??= readCases();
  return storedCases.find((stored) => stored.agent === agent && stored.version)?.version;
}
