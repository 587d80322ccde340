// The part of a loader for an agent that keeps its subagents in folders of the repository.

import type { Item } from "../../model/item.ts";
import type { FieldTable, Launch, Loader, Project } from "../../model/project.ts";
import { cached, oncePer } from "../../snapshot/memo.ts";
import { childOf, firstOfEachPath, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isReadme } from "../audience.ts";
import { isLink, type Layout, straysOf } from "../definitions/misplaced-subagents.ts";
import { misplacedFacts, misplacedItem } from "../misplaced.ts";
import { directoriesHolding, startChain } from "../walk.ts";
import { skippedSubagent, subagentItems } from "./items.ts";
import { subagentLosses } from "./losses.ts";
import { IDENTIFYING_KEYS, lacksFrontmatter } from "./markdown.ts";
import type { Subagent, SubagentFile, SubagentFlaw, SubagentReading } from "./subagent.ts";

export interface FolderReading extends SubagentReading, Pick<Subagent, "id"> {
  readonly tools?: readonly string[];
}

export interface SubagentFolders extends Layout {
  readonly fields: FieldTable;
  /** Another agent's folder, which it reads too. Its own files win over these. */
  readonly borrowed?: string;
  /** It looks only in the directory where it starts, and not from the root down. */
  readonly isStartOnly?: boolean;
  /** `within` is the file's path in its folder. Undefined for a file that is no subagent. */
  read(file: SubagentFile, within: string, snapshot: Snapshot): FolderReading | undefined;
  /** Those that its settings bring. */
  declared?(snapshot: Snapshot, home: string): FoundSubagent[];
}

export type FoundSubagent = SubagentFile & FolderReading;

export function subagentPart(folders: SubagentFolders): Partial<Loader> {
  const subagentsOf = oncePer(({ snapshot, isPayload }: Project): FoundSubagent[] =>
    homesOf(snapshot, folders)
      .flatMap((home) => subagentsIn(snapshot, folders, home))
      .filter(({ seenAs }) => !isPayload(seenAs)),
  );
  return {
    subagents: (snapshot, launch) => itemsOf(snapshot, folders, launch),
    definitions: (project) => subagentsOf(project).map(({ path, content }) => ({ kind: "subagent", path, content })),
    homes: ({ snapshot }) => homesOf(snapshot, folders),
    subagentFields: folders.fields,
    losses: {
      ...subagentLosses(subagentsOf),
      misplaced: (project) =>
        misplacedFacts(project, straysOf(project.snapshot, folders, homesOf(project.snapshot, folders))),
      unchecked: (project) =>
        subagentsOf(project).flatMap(({ path, isUnchecked }) =>
          isUnchecked ? { at: { path }, data: { part: "fields" } } : [],
        ),
    },
  };
}

/** The first subagent on the way to `start` that keeps the agent itself from starting. */
export function stopperAt(snapshot: Snapshot, folders: SubagentFolders, start: string): FoundSubagent | undefined {
  const stops = ({ data }: SubagentFlaw): boolean => "consequence" in data && data.consequence === "stops-agent";
  return seenFrom(snapshot, folders, start).find(({ flaws }) => flaws.some(stops));
}

function seenFrom(snapshot: Snapshot, folders: SubagentFolders, start: string): FoundSubagent[] {
  const homes = homesOf(snapshot, folders);
  const looked = folders.isStartOnly || !homes.length ? [start] : startChain(snapshot, start);
  return looked.flatMap((home) => (homes.includes(home) ? subagentsIn(snapshot, folders, home) : []));
}

function itemsOf(snapshot: Snapshot, folders: SubagentFolders, { start, arrivalsOnly }: Launch): Item[] {
  const stopper = stopperAt(snapshot, folders, start);
  const seen = seenFrom(snapshot, folders, start);
  const stopped = stopper && ({ cause: "stops-agent", config: stopper.seenAs } as const);
  const items = subagentItems(
    stopped ? seen.map((found) => ({ ...found, obstacle: found.obstacle ?? stopped })) : seen,
    ({ tools }) => ({ starts: true, tools: tools ?? "all", unasked: [] }),
  );
  if (arrivalsOnly) return items;
  const seenHomes = new Set(seen.map(({ home }) => home));
  const elsewhere = homesOf(snapshot, folders)
    .flatMap((home) => (seenHomes.has(home) ? [] : subagentsIn(snapshot, folders, home)))
    .map((found) => skippedSubagent(found, { cause: "other-start", directory: found.home }));
  const strays = straysOf(snapshot, folders, homesOf(snapshot, folders));
  return [...items, ...elsewhere, ...strays.map((stray) => misplacedItem(stray, "subagent"))];
}

const memoOf = <Value>(snapshot: Snapshot, folders: SubagentFolders, key: string, compute: () => Value): Value =>
  cached(
    snapshot.memo(folders, () => new Map<string, unknown>()),
    key,
    compute,
  ) as Value;

function homesOf(snapshot: Snapshot, folders: SubagentFolders): string[] {
  const { own, borrowed } = folders;
  const names = [...own, ...(borrowed ? [borrowed] : [])].map((folder) => `${parentOf(folder)}/`);
  return memoOf(snapshot, folders, "homes", () => directoriesHolding(snapshot, [...new Set(names)]));
}

function subagentsIn(snapshot: Snapshot, folders: SubagentFolders, home: string): FoundSubagent[] {
  return memoOf(snapshot, folders, `in:${home}`, () => {
    const declared = folders.declared?.(snapshot, home) ?? [];
    const own = folders.own.flatMap((folder) => filesIn(snapshot, folders, home, folder));
    const ids = new Set(own.flatMap(({ id, obstacle }) => (obstacle ? [] : [id])));
    const borrowed = (folders.borrowed ? filesIn(snapshot, folders, home, folders.borrowed) : [])
      .filter(({ id }) => !ids.has(id))
      .map((found) => ({ ...found, flaws: found.flaws.map(asBorrowed) }));
    const paths = new Set(declared.map(({ path }) => path));
    return [...declared, ...firstOfEachPath([...own, ...borrowed]).filter(({ path }) => !paths.has(path))];
  });
}

function asBorrowed(flaw: SubagentFlaw): SubagentFlaw {
  return "consequence" in flaw.data ? ({ ...flaw, data: { ...flaw.data, isBorrowed: true } } as SubagentFlaw) : flaw;
}

function filesIn(snapshot: Snapshot, folders: SubagentFolders, home: string, folder: string): FoundSubagent[] {
  const top = childOf(home, folder);
  return snapshot.walk(top).flatMap((seenAs) => {
    const within = seenAs.slice(top.length + 1);
    const isPassedOver = folders.isShallow && (within.includes("/") || isLink(snapshot, seenAs));
    const file = seenAs.endsWith(folders.extension) && !isPassedOver ? snapshot.read(seenAs) : undefined;
    const reading = file && folders.read({ ...file, seenAs, home }, within, snapshot);
    if (!reading) return [];
    // In a subfolder, a page with no frontmatter is more likely for a subagent to read than to be one.
    const isPage = within.includes("/") && !within.endsWith(".agent.md") && reading.flaws.some(lacksFrontmatter);
    const isProse = folders.extension === ".md" && (isPage || isReadme(seenAs, file.content, IDENTIFYING_KEYS));
    return isProse && reading.obstacle
      ? []
      : [{ ...file, ...reading, seenAs, home, flaws: isProse ? [] : reading.flaws }];
  });
}
