import {
  compareItems,
  defineRule,
  groupBy,
  type Item,
  importOf,
  type Location,
  lineAt,
  listOf,
  numberOf,
  type Project,
  startupTokensOf,
} from "../src/kit.ts";
import { arrivesTwice } from "../src/model/tokens.ts";
import { folderOf, type Heaviest, heaviestOf } from "./support/heaviest.ts";

interface Options {
  maxGrowth: number;
  max?: number;
}

/** One agent's start-up context, where it exceeds a limit. */
interface Excess {
  readonly limit: keyof Options;
  readonly agent: string;
  readonly tokens: number;
  readonly parts: readonly Part[];
  readonly heaviest: Heaviest<Part>;
}

interface Part {
  readonly item: Item;
  readonly tokens: number;
  /** The import or the edited line that adds these tokens. */
  readonly at: Location;
}

interface Total {
  agents: readonly string[];
  tokens: number;
}

interface Data {
  /** The agents that are past the limit for the same part. Those with about as many tokens share an entry. */
  totals: readonly [Total, ...Total[]];
  limit: number;
  heaviest: Omit<Heaviest<Part>, "part"> & { kind: Item["kind"]; path: string; isImport: boolean };
  /** The agents that get that part twice. */
  twice: readonly string[];
}

const SENT = ["instructions", "skill", "command", "subagent"] as const;

const rounded = (tokens: number): number => Number(tokens.toPrecision(2));
const about = (tokens: number): string => `about ${numberOf(rounded(tokens))}`;
const getting = (agents: readonly string[]): string =>
  `${listOf(agents, Infinity)} ${agents.length > 1 ? "get" : "gets"}`;
const others = ({ totals }: Data): string =>
  totals
    .slice(1)
    .map(({ agents, tokens }) => `${about(tokens)} for ${listOf(agents, Infinity)}`)
    .join("; ")
    .replace(/.+/, " ($&)");

const helpFor = ({ heaviest: { shape, kind, path, count, tokens, isImport }, twice }: Data): string => {
  const isOffer = kind !== "instructions";
  const part = {
    file: isOffer ? `the description in ${path}` : path,
    "with-imports": `${path} and its imports`,
    folder: `the ${numberOf(count)} files in ${path}`,
    list: `the list of ${numberOf(count)} ${kind}s`,
  }[shape];
  let advice = "Move what is seldom needed to a file that is read on demand";
  if (isImport) advice = "Drop the @, so that it is read only when needed";
  if (shape === "folder") advice = "Scope each to the files that it is about";
  if (isOffer)
    advice = shape === "list" ? "Shorten their descriptions, or remove those that nobody uses" : "Shorten it";
  return `The heaviest part is ${part}, with ${about(tokens)}. ${advice}.${twice.length ? ` ${getting(twice)} it twice.` : ""}`;
};

const CHANGELOG = "Release 2 adds plums. Release 1 has apples and pears, and no more.\n";

export default defineRule({
  name: "context-size",
  severity: "warn",
  docs: {
    summary: "No change swells what an agent gets at start-up.",
    isAboutChange: true,
    config: { rules: { "context-size": ["warn", { maxGrowth: 10 }] } },
    bad: { "CLAUDE.md": "Use pnpm.\n@CHANGELOG.md\n", "CHANGELOG.md": CHANGELOG },
    good: { "CLAUDE.md": "Use pnpm.\n", "CHANGELOG.md": CHANGELOG },
    evidence: ["https://code.claude.com/docs/en/memory"],
  },
  options: {
    schema: {
      maxGrowth: { description: "The most tokens that one change may add.", type: "integer", minimum: 0 },
      max: { description: "The most tokens in all.", type: "integer", minimum: 1 },
    },
    defaults: { maxGrowth: 10_000 } as Options,
  },
  messages: {
    maxGrowth: (data: Data) => ({
      message: `This change adds ${about(data.totals[0].tokens)} tokens to what ${getting(data.totals[0].agents)} at start-up${others(data)}: maxGrowth is ${numberOf(data.limit)}`,
      help: helpFor(data),
    }),
    max: (data: Data) => ({
      message: `${getting(data.totals[0].agents)} ${about(data.totals[0].tokens)} tokens at start-up${others(data)}: max is ${numberOf(data.limit)}`,
      help: helpFor(data),
    }),
  },
  *check({ project, options }) {
    if (!project.diff && options.max === undefined) return;
    const excesses = project.agents
      .flatMap((agent) => project.startDirs.flatMap((start) => excessOf(project, agent, start, options) ?? []))
      .sort((a, b) => b.tokens - a.tokens);
    for (const alike of groupBy(excesses, subjectOf)) {
      const [{ limit, parts }] = alike;
      const isRepeated = ({ heaviest }: Excess): boolean => arrivesTwice(heaviest.part.item);
      const { shape, part, count, tokens } = (alike.find((each) => !isRepeated(each)) ?? alike[0]).heaviest;
      const { kind, path } = part.item;
      // To drop the import does not help if another agent reads the file without one.
      const { at } = alike.find((each) => each.heaviest.part.at.path === path)?.heaviest.part ?? part;
      const heaviest = { shape, kind, count, tokens, path: nameOf(alike[0]), isImport: at.path !== path };
      // Keep each agent's worst start directory, which the sort has put first.
      const worst = groupBy(alike, ({ agent }) => agent).map(([first]) => first);
      const [most, ...less] = groupBy(worst, (each) => rounded(each.tokens)).map((same) => ({
        agents: same.map(({ agent }) => agent),
        tokens: same[0].tokens,
      }));
      const twice = worst.filter(isRepeated).map(({ agent }) => agent);
      const changed = parts.map(({ item }) => item.path).filter((other) => project.diff?.paths.has(other));
      const data: Data = { totals: [most as Total, ...less], limit: options[limit] ?? 0, heaviest, twice };
      yield {
        ...at,
        subject: subjectOf(alike[0]),
        related: [path, ...changed].map((other) => ({ path: other })),
        say: [limit, data],
      };
    }
  },
});

function nameOf({ heaviest: { shape, part } }: Excess): string {
  const { kind, path } = part.item;
  if (shape === "list") return kind;
  return (shape === "folder" && folderOf(path)) || path;
}

function subjectOf(excess: Excess): string {
  return `${excess.limit}:${nameOf(excess)}`;
}

function excessOf(
  project: Project,
  { id, name }: { id: string; name: string },
  start: string,
  { maxGrowth, max = Infinity }: Options,
): Excess | undefined {
  const items = project.inventory(id, start).arrivals(...SENT);
  const total = startupTokensOf(items);
  // The earlier version is read only if the total is large enough for the growth to pass the limit.
  const before = total > maxGrowth ? project.diff?.base.inventory(id, start).arrivals(...SENT) : undefined;
  const growth = before ? total - startupTokensOf(before) : 0;
  if (growth <= maxGrowth && total <= max) return undefined;
  const isGrowth = before !== undefined && growth > maxGrowth;
  const parts = partsOf(project, isGrowth ? before : [], items);
  if (!parts.length) return undefined;
  const limit = isGrowth ? "maxGrowth" : "max";
  return { limit, agent: name, tokens: isGrowth ? growth : total, parts, heaviest: heaviestOf(parts) };
}

function partsOf(project: Project, before: readonly Item[], after: readonly Item[]): Part[] {
  const changes = compareItems(before, after);
  // Text that has only moved to another file was sent before too.
  const left = new Map(changes.flatMap(({ before: old }) => (old?.text ? [[old.text, old]] : [])));
  return changes.flatMap(({ before: old, after: item }) => {
    if (!item) return [];
    const earlier = old ?? left.get(item.text);
    const tokens = startupTokensOf([item]) - startupTokensOf(earlier ? [earlier] : []);
    return tokens > 0 ? [{ item, tokens, at: lineThatBrings(project, item, old?.status === "loaded") }] : [];
  });
}

/** The line that imports the item or, in a file that has grown, the first line that differs. */
function lineThatBrings(project: Project, item: Item, cameBefore: boolean): Location {
  const { path } = item;
  const found = cameBefore ? undefined : importOf(project, item);
  if (found) return { path: found.file.path, span: found.span };
  const [text, old] = [project, project.diff?.base].map((version) => version?.snapshot.read(path)?.content.text);
  if (!cameBefore || text === undefined || old === undefined) return { path };
  let same = 0;
  while (same < old.length && text[same] === old[same]) same++;
  const { start, end } = lineAt(text, same);
  return { path, span: { start, end } };
}
