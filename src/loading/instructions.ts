// Loads an agent's instructions from a table that says where it looks.

import type { AgentId, Descriptor } from "../model/descriptor.ts";
import type { FoundLoss } from "../model/losses/index.ts";
import type { Launch, Loader, Project } from "../model/project.ts";
import type { Reason } from "../model/reason.ts";
import { inspectedStarts } from "../model/views.ts";
import { childOf, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { withPart } from "./define-agent.ts";
import { type GuideFromStart, isMissed, missedOnTheWay } from "./guides/missed.ts";
import type { Grammar } from "./imports/grammar.ts";
import { type ImportSurvey, importLoader, surveyImports } from "./imports/survey.ts";
import { unexpandedImports } from "./imports/unexpanded.ts";
import { ImportWalker } from "./imports/walker.ts";
import { type Arrival, LoadList } from "./load-list.ts";
import { miscasedGuide } from "./misplaced.ts";
import { AGENTS_MD } from "./names.ts";
import { emptiedGlobs } from "./scopes/emptied.ts";
import { addRule, type RuleFolder, rulePaths, uncheckedRules } from "./scopes/folders.ts";
import { wrongSuffixes } from "./scopes/losses.ts";
import { directoriesFrom, filesIn, laterDirectories, type SearchRange } from "./walk.ts";

/** One place in which an agent looks. */
export interface Search {
  /** Files, and folders of rules, in each directory. */
  readonly names?: readonly string[];
  readonly rules?: readonly RuleFolder[];
  readonly from: SearchRange;
  /** By default, from the top down. */
  readonly order?: "upward" | "by-path" | "by-name";
  /**
   * By default, all. "first" is the first of `names` that is found anywhere on the way, wherever it stands.
   * "one-per-name" is the first of the files that are called the same.
   */
  readonly takes?: "first" | "one-per-name";
  /** It also looks below the start, when a file there is opened. */
  readonly later?: boolean;
  /** What `loads` says of these files. */
  readonly reason?: Reason;
}

export interface InstructionTable {
  /** In load order. A function is for an agent whose settings change them. */
  readonly searches: readonly Search[] | ((snapshot: Snapshot, start: string) => readonly Search[]);
  /** With "none", an import that it misses is reported. Leave it out if nobody knows. */
  readonly imports?: Grammar | "none";
  /** By default, a file is sent once, however many symlinks lead to it. */
  readonly links?: "repeated" | "ignored";
  /** The names that `loads` lists even where they do not arrive. By default, the descriptor's `guides`. */
  readonly listed?: readonly string[];
  /** Why such a file does not arrive, if there is more to say than that it is out of reach. */
  whySkipped?(path: string, snapshot: Snapshot, start: string): Reason | undefined;
}

/** A file that a search turns up. */
export interface Found {
  readonly path: string;
  readonly status: Arrival;
  readonly reason?: Reason;
  /** Set for a rule. */
  readonly rule?: { readonly folder: RuleFolder; readonly directory: string };
  /** Why it is not taken after all. */
  readonly skipped?: Reason;
}

/** The loader, with the losses that follow from the table alone. */
export function instructionLoader(descriptor: Descriptor, table: InstructionTable): Loader {
  const { id, guides, signs, evidence } = descriptor;
  const { imports, searches, listed = guides } = table;
  const grammar = imports === "none" ? undefined : imports;
  const searchesAt = (snapshot: Snapshot, start: string): readonly Search[] =>
    typeof searches === "function" ? searches(snapshot, start) : searches;
  const find = (snapshot: Snapshot, launch: Launch): Found[] =>
    findInstructions(snapshot, launch, searchesAt(snapshot, launch.start), table.links);
  // The mistakes in another agent's folder are reported for that agent.
  const isOwn = ({ path }: RuleFolder): boolean => signs.some((sign) => `${path}/`.startsWith(sign));
  const foldersOf = ({ snapshot }: Project): RuleFolder[] =>
    searchesAt(snapshot, ROOT).flatMap(({ rules = [] }) => rules.filter(isOwn));
  const loader: Loader = {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      const walker = grammar && new ImportWalker(snapshot, grammar);
      for (const found of find(snapshot, launch)) addFound(list, snapshot, launch, found, walker);
      return list.finish(listed, (path) => table.whySkipped?.(path, snapshot, launch.start));
    },

    losses: {
      "agents-md-unread": (project) => [
        ...(table.links === "ignored" ? linkedGuides(project, id) : []),
        ...project.startDirs.flatMap((start) =>
          searchesAt(project.snapshot, start).flatMap((search) => outrankedGuides(project, id, search, start)),
        ),
      ],

      "unexpanded-import": (project) => (imports === "none" ? unexpandedImports(project, id) : []),
      "wrong-rule-suffix": (project) => foldersOf(project).flatMap((folder) => [...wrongSuffixes(project, id, folder)]),
      "emptied-pattern": (project) => foldersOf(project).flatMap((folder) => [...emptiedGlobs(project, folder)]),
      // Only a recording shows that another letter case is not read.
      misplaced: (project) =>
        evidence.level === "observed" && !listed.includes("agents.md") ? miscasedGuide(project, AGENTS_MD) : [],
      unchecked: (project) => uncheckedRules(project, ...foldersOf(project)),
    },
  };
  if (!grammar) return loader;
  const survey = (project: Project): ImportSurvey => {
    const found = inspectedStarts(project).flatMap((start) => find(project.snapshot, { start }));
    const entries = found.filter(({ rule, skipped }) => !rule && !skipped).map(({ path }) => path);
    return surveyImports(project, id, grammar, entries);
  };
  return withPart(loader, importLoader(survey));
}

function linkedGuides(project: Project, id: AgentId): FoundLoss<"agents-md-unread">[] {
  const isLost = (expected: GuideFromStart): boolean =>
    project.snapshot.entry(expected.guide)?.kind === "symlink" && isMissed(project, id, expected);
  return missedOnTheWay(project, isLost).map((expected) => ({
    at: { path: expected.guide },
    data: { ...expected, why: "symlink", target: project.snapshot.resolve(expected.guide).path },
  }));
}

function outrankedGuides(
  project: Project,
  id: AgentId,
  search: Search,
  start: string,
): FoundLoss<"agents-md-unread">[] {
  const { snapshot } = project;
  const { takes, names = [] } = search;
  if (takes !== "first" || names.indexOf(AGENTS_MD) < 1) return [];
  const [winner, ...others] = findIn(snapshot, search, startDirectories(snapshot, start, search), "loaded");
  const guide = others.find(({ path, skipped }) => skipped && nameOf(path) === AGENTS_MD)?.path;
  if (!winner || !guide || !snapshot.read(winner.path) || !isMissed(project, id, { guide, start })) return [];
  // The other names belong to other agents, which still need their files.
  const first = childOf(parentOf(guide), names[0] as string);
  const freeName = snapshot.entry(first) ? undefined : first;
  return [{ at: { path: winner.path }, data: { why: "outranked", guide, start, freeName } }];
}

function addFound(list: LoadList, snapshot: Snapshot, launch: Launch, found: Found, walker?: ImportWalker): void {
  const { path, status, reason, rule, skipped } = found;
  if (skipped) list.skip([path], skipped);
  else if (rule)
    addRule(list, snapshot, launch, rule.folder, path, { status, base: rule.folder.baseOf(rule.directory) });
  else if (reason) list.add(path, status, { reason });
  else {
    list.addAgain(path, status);
    walker?.addTo(list, path, status);
  }
}

/** In load order: what arrives at the start, then what arrives later. */
export function findInstructions(
  snapshot: Snapshot,
  launch: Launch,
  searches: readonly Search[],
  links?: InstructionTable["links"],
): Found[] {
  const atStart = searches.flatMap((search) =>
    findIn(snapshot, search, startDirectories(snapshot, launch.start, search), "loaded"),
  );
  const later = searches
    .filter((search) => search.later)
    .flatMap((search) => {
      const { names = [], rules = [], order } = search;
      const directories = laterDirectories(snapshot, launch, [...names, ...rules.map(({ path }) => `${path}/`)]);
      if (order === "by-path") directories.sort();
      return directories.flatMap((directory) =>
        findIn(snapshot, { ...search, order: undefined }, [directory], "later"),
      );
    });
  const isIgnored = ({ path }: Found): boolean => links === "ignored" && snapshot.entry(path)?.kind !== "file";
  const found = [...atStart, ...later].map(
    (file): Found => (isIgnored(file) ? { ...file, skipped: { cause: "linked-guide" } } : file),
  );
  const seen = new Set<string>();
  return found.filter(({ path, status, rule, skipped }) => {
    if (rule || skipped) return true;
    const real = snapshot.resolve(path).path;
    const isNew = !seen.has(real);
    seen.add(real);
    return isNew || (links === "repeated" && status === "loaded");
  });
}

function startDirectories(snapshot: Snapshot, start: string, { from, order }: Search): string[] {
  const chain = directoriesFrom(snapshot, from, start);
  return order === "upward" ? chain.toReversed() : chain;
}

function findIn(snapshot: Snapshot, search: Search, directories: readonly string[], status: Arrival): Found[] {
  const { names = [], rules = [], takes, order, reason } = search;
  const named = (directory: string, wanted: readonly string[]): Found[] =>
    filesIn(snapshot, directory, wanted).map((path) => ({ path, status, reason }));
  if (takes === "first") {
    const byName = names.map((name) => directories.flatMap((directory) => named(directory, [name])));
    const [winners = [], ...others] = byName.filter((files) => files.length > 0);
    return [...winners, ...others.flat().map((file) => hiddenBy(winners[0]?.path, file))];
  }

  const found = directories.flatMap((directory) => [
    ...named(directory, names),
    ...rules.flatMap((folder) =>
      rulePaths(snapshot, directory, folder).map((path): Found => ({ path, status, rule: { folder, directory } })),
    ),
  ]);
  if (order === "by-path") found.sort((a, b) => (a.path < b.path ? -1 : 1));
  if (order === "by-name") found.sort((a, b) => nameOf(a.path).localeCompare(nameOf(b.path), "en"));
  if (takes !== "one-per-name") return found;
  const firsts = new Map(found.toReversed().map(({ path }) => [nameOf(path), path]));
  return found.map((file) => hiddenBy(firsts.get(nameOf(file.path)), file));
}

function hiddenBy(winner: string | undefined, file: Found): Found {
  return winner === undefined || winner === file.path ? file : { ...file, skipped: { cause: "hidden", by: winner } };
}
