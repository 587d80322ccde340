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

interface Options {
  maxGrowth: number;
  max?: number;
}

/** What one agent gets at start-up, past a limit. */
interface Excess {
  readonly limit: keyof Options;
  readonly agent: string;
  readonly tokens: number;
  /** The parts of those tokens, the heaviest first. */
  readonly parts: readonly [Part, ...Part[]];
}

interface Part {
  readonly item: Item;
  readonly tokens: number;
  /** The line that brings it. */
  readonly at: Location;
}

interface Data {
  agent: string;
  /** The other agents that are past the limit for the same file. */
  also: readonly string[];
  tokens: number;
  limit: number;
  heaviest: { path: string; tokens: number; isImport: boolean };
}

const SENT = ["instructions", "skill", "command", "subagent"] as const;

const about = (tokens: number): string => `about ${numberOf(Number(tokens.toPrecision(2)))}`;

const helpFor = ({ heaviest: { path, tokens, isImport }, also }: Data): string => {
  const cure = isImport
    ? "Drop the @, so that it is read only when needed"
    : "Move what is seldom needed to a file that is read on demand";
  const others = also.length ? ` It takes ${listOf(also)} past the limit too.` : "";
  return `The heaviest part is ${path}, with ${about(tokens)}. ${cure}.${others}`;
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
      message: `This change adds ${about(data.tokens)} tokens to what ${data.agent} gets at start-up: maxGrowth is ${numberOf(data.limit)}`,
      help: helpFor(data),
    }),
    max: (data: Data) => ({
      message: `${data.agent} gets ${about(data.tokens)} tokens at start-up: max is ${numberOf(data.limit)}`,
      help: helpFor(data),
    }),
  },
  *check({ project, options }) {
    if (!project.diff && options.max === undefined) return;
    const excesses = project.agents
      .flatMap((agent) => project.startDirs.flatMap((start) => excessOf(project, agent, start, options) ?? []))
      .sort((a, b) => b.tokens - a.tokens);
    for (const alike of groupBy(excesses, ({ parts }) => parts[0].item.path)) {
      const [{ limit, agent, tokens, parts }] = alike;
      const { path } = parts[0].item;
      // To drop the import is no cure if another agent reads the file without one.
      const [{ at }] = alike.find((each) => each.parts[0].at.path === path)?.parts ?? parts;
      const heaviest = { path, tokens: parts[0].tokens, isImport: at.path !== path };
      const also = [...new Set(alike.map((each) => each.agent))].filter((name) => name !== agent);
      const changed = parts.map(({ item }) => item.path).filter((other) => project.diff?.paths.has(other));
      yield {
        ...at,
        subject: `${limit}:${path}`,
        related: [path, ...changed].map((other) => ({ path: other })),
        say: [limit, { agent, also, tokens, limit: options[limit] ?? 0, heaviest }],
      };
    }
  },
});

function excessOf(
  project: Project,
  { id, name }: { id: string; name: string },
  start: string,
  { maxGrowth, max = Infinity }: Options,
): Excess | undefined {
  const items = project.inventory(id, start).arrivals(...SENT);
  const total = startupTokensOf(items);
  // The base is read only if there is enough here for it to matter.
  const before = total > maxGrowth ? project.diff?.base.inventory(id, start).arrivals(...SENT) : undefined;
  const growth = before ? total - startupTokensOf(before) : 0;
  if (growth <= maxGrowth && total <= max) return undefined;
  const isGrowth = before !== undefined && growth > maxGrowth;
  const [heaviest, ...others] = partsOf(project, isGrowth ? before : [], items);
  return (
    heaviest && {
      limit: isGrowth ? "maxGrowth" : "max",
      agent: name,
      tokens: isGrowth ? growth : total,
      parts: [heaviest, ...others],
    }
  );
}

function partsOf(project: Project, before: readonly Item[], after: readonly Item[]): Part[] {
  const parts = compareItems(before, after).flatMap(({ before: old, after: item }) => {
    if (!item) return [];
    const tokens = startupTokensOf([item]) - startupTokensOf(old ? [old] : []);
    return tokens > 0 ? [{ item, tokens, at: lineThatBrings(project, item, old?.status === "loaded") }] : [];
  });
  return parts.sort((a, b) => b.tokens - a.tokens);
}

/** Its import or, in a file that has grown, the first line that differs. */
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
