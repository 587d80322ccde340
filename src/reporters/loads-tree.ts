// `loads` for people: a table of files by agents, then a tree for each agent.
import type { AgentLoads, LoadsResult } from "../engine/loads.ts";
import { countOf, listOf } from "../messages/wording.ts";
import { plain, plainPath } from "./plain-text.ts";
import { clipped, padded, paint, type Style, type Terminal, widthOf, wrapped } from "./terminal.ts";

type FileLoad = AgentLoads["files"][number];

const MARKS: Record<FileLoad["status"], { mark: string; style: Style }> = {
  loaded: { mark: "✓", style: "green" },
  later: { mark: "…", style: "cyan" },
  skipped: { mark: "✗", style: "red" },
};

const EVIDENCE = {
  observed: "observed",
  source: "from its source",
  documented: "from its docs",
  reported: "as others report",
};

/** Longer names push their reason to the next line instead of pushing every line wider. */
const WIDEST_NAME = 38;
const SIZE_WIDTH = 8;

export function loadsTree({ start, agents }: LoadsResult, terminal: Terminal): string {
  const table = agents.length > 1 ? tableOf(agents, terminal) : "";
  return `${[table, ...agents.map((agent) => treeOf(agent, start, terminal))].filter(Boolean).join("\n\n")}\n`;
}

function tableOf(agents: readonly AgentLoads[], terminal: Terminal): string {
  const own = ({ files, subagentFiles = [] }: AgentLoads): FileLoad[] =>
    files.filter(({ path }) => !subagentFiles.includes(path));
  const statuses = agents.map(
    (agent) =>
      new Map(
        own(agent)
          .toReversed()
          .map(({ path, status }) => [path, status]),
      ),
  );
  const paths = [...new Set(agents.flatMap(own).map(({ path }) => path))];
  if (!paths.length) return "";
  // Where the columns do not fit side by side, the table is printed in parts.
  const room = terminal.columns ?? Infinity;
  const nameWidth = Math.min(
    room >> 1 || Infinity,
    paths.reduce((widest, path) => Math.max(widest, widthOf(plainPath(path))), 0),
  );
  const parts: number[][] = [];
  let used = room;
  for (const [index, { agent }] of agents.entries()) {
    used += agent.length + 2;
    if (used > room || !parts.length) [parts[parts.length], used] = [[], nameWidth + agent.length + 2];
    parts.at(-1)?.push(index);
  }
  const tables = parts.map((columns) => {
    const ids = columns.map((index) => agents[index]?.agent ?? "");
    const rows = paths.map((path) => {
      const cells = columns.map((index, at) => {
        const status = statuses[index]?.get(path);
        return (
          (status ? markOf(status, terminal) : paint(terminal, "dim", "·")) + " ".repeat((ids[at]?.length ?? 1) - 1)
        );
      });
      return [padded(clipped(plainPath(path), nameWidth, "end"), nameWidth), ...cells].join("  ").trimEnd();
    });
    return [paint(terminal, "bold", [" ".repeat(nameWidth), ...ids].join("  ")), ...rows].join("\n");
  });
  return `${tables.join("\n\n")}\n${paint(terminal, "dim", "✓ at start-up   … later   ✗ skipped   · not its file")}`;
}

function markOf(status: FileLoad["status"], terminal: Terminal): string {
  return paint(terminal, MARKS[status].style, MARKS[status].mark);
}

interface Row {
  readonly status?: FileLoad["status"];
  readonly depth?: number;
  readonly name: string;
  readonly size?: string;
  readonly note?: string;
}

function treeOf(agent: AgentLoads, start: string, terminal: Terminal): string {
  const { name, evidence, agentVersion, date, source, files, subagentFiles = [] } = agent;
  const meant = new Set(subagentFiles);
  const instructions = fileRows(files.filter(({ path }) => !meant.has(path)));
  const rows = [
    ...(instructions.length ? instructions : [{ name: "no instruction files" }]),
    ...subagentRows(
      agent,
      files.filter(({ path }) => meant.has(path)),
    ),
    ...(agent.skills.length
      ? [
          {
            name: `skills and commands: ${listOf(
              agent.skills.map((skill) => skill.name),
              12,
            )}`,
          },
        ]
      : []),
  ];
  const labelOf = ({ depth = 0, name: text }: Row): string =>
    `${depth ? `${"  ".repeat(depth - 1)}└ ` : ""}${plainPath(text)}`;
  const width = rows.reduce(
    (widest, row) => (row.status ? Math.max(widest, Math.min(WIDEST_NAME, widthOf(labelOf(row)))) : widest),
    0,
  );
  const lines = rows.map((row) => {
    if (!row.status) return `  ${wrapped(terminal, plain(row.name), 2, 4)}`;
    const label = `${padded(labelOf(row), width)} ${(row.size ?? "").padStart(SIZE_WIDTH)}`;
    const mark = row.depth && row.status !== "skipped" ? " " : markOf(row.status, terminal);
    const column = widthOf(label) + 6;
    const note = plain(row.note ?? "");
    const fits = column + widthOf(note) <= (terminal.columns ?? Infinity) || !note;
    const tail = fits
      ? `  ${paint(terminal, "dim", note)}`
      : `\n      ${paint(terminal, "dim", wrapped(terminal, note, 6, 6))}`;
    return `  ${mark} ${fits && note ? label : label.trimEnd()}${note ? tail : ""}`;
  });
  const title = `${name}, started in ${plain(start)}`;
  const basis = `${EVIDENCE[evidence]}${agentVersion ? ` on ${agentVersion}` : ""}, ${date}`;
  const gap = " ".repeat(Math.max(2, 44 - widthOf(title)));
  const cited = evidence === "observed" ? [] : [`  ${paint(terminal, "dim", wrapped(terminal, source, 2, 2))}`];
  return [paint(terminal, "bold", title) + gap + paint(terminal, "dim", basis), ...cited, ...lines].join("\n");
}

/** An import is drawn under its importer, if that is what stands above it. */
function fileRows(files: readonly FileLoad[]): Row[] {
  let ancestors: FileLoad[] = [];
  return files.map((file) => {
    const { path, status, reason, via, bytes, keptBytes } = file;
    ancestors = ancestors.slice(
      0,
      ancestors.findLastIndex((above) => above.path === via && above.status === status) + 1,
    );
    const depth = ancestors.push(file) - 1;
    const origin = via !== undefined && !depth && !reason?.includes(via) ? [`via ${via}`] : [];
    const cut = keptBytes === undefined ? [] : [`cut to ${sizeOf(keptBytes)}`];
    const size = bytes === undefined || status === "skipped" ? undefined : sizeOf(bytes);
    return { status, depth, name: path, size, note: [...(reason ? [reason] : []), ...origin, ...cut].join("; ") };
  });
}

function subagentRows({ subagents, subagentFiles = [] }: AgentLoads, skipped: readonly FileLoad[]): Row[] {
  if (!subagentFiles.length) return [];
  const starting = subagents.filter(({ starts }) => starts).length;
  return [
    {
      name: `${starting} of ${countOf(subagentFiles.length, "subagent")} ${subagentFiles.length === 1 ? "loads" : "load"}`,
    },
    ...subagents.map(({ name, path, starts, tools }): Row => {
      if (!starts)
        return { status: "skipped", name: path, note: "listed, but refuses to start: none of its tools resolves" };
      return {
        status: "loaded",
        name,
        note: tools === "all" ? "all tools" : tools.length ? listOf(tools, 6) : "no tools",
      };
    }),
    ...skipped.map(({ path, status, reason }) => ({ status, name: path, note: reason })),
  ];
}

function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.max(0.1, bytes / 1000).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
