// Permission rules, and subagents' tools, that mean a configured MCP server but do not match it.

import { rewritten } from "../../../edits/config.ts";
import { edit, replace, unsafe } from "../../../edits/fixes.ts";
import { editing, firstReported, placeOf } from "../../../loading/config-file.ts";
import { writtenEntries } from "../../../loading/definitions/written-entries.ts";
import type { Server } from "../../../loading/servers/server.ts";
import { serversOf } from "../../../loading/servers/servers.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { isWithin } from "../../../snapshot/paths.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { nearMiss } from "../../../text/fuzzy.ts";
import { valueAt } from "../../../text/values.ts";
import { descriptor } from "../descriptor.ts";
import { subagentsOf, toolsOf } from "../subagents/subagents.ts";
import { spellingOf } from "../subagents/tools.ts";
import { PERMISSION_LISTS } from "../vocabulary.ts";
import { settingsFilesOf } from "./settings-files.ts";

type Unmatched = FoundLoss<"unmatched-server">;

export function unmatchedServers(project: Project): Unmatched[] {
  return [...firstReported(inSettings(project)), ...firstReported(inSubagents(project))];
}

function* inSettings(project: Project): Generator<Unmatched> {
  for (const file of settingsFilesOf(project)) {
    for (const list of PERMISSION_LISTS) {
      const rules = valueAt(file.meant, ["permissions", list]);
      for (const [index, written] of Array.isArray(rules) ? rules.entries() : []) {
        const meant = typeof written === "string" ? meantBy(project, file.home, written) : undefined;
        if (!meant || (rules as unknown[]).includes(meant.proper)) continue;
        const path = ["permissions", list, index];
        yield {
          at: placeOf(file, path),
          data: { list, ...meant },
          fix: editing(file, rewritten(file, path, meant.proper)),
        };
      }
    }
  }
}

function* inSubagents(project: Project): Generator<Unmatched> {
  for (const { path, home, header, plugin } of subagentsOf(project)) {
    // A plugin's subagent, or one with `mcpServers`, has servers of its own.
    if (plugin || header.values.mcpServers !== undefined) continue;
    for (const list of ["tools", "disallowedTools"] as const) {
      const field = fieldNamed(header.fields, list);
      const entries = field?.raw.includes("mcp") ? writtenEntries(field) : [];
      for (const { text, start, end } of entries) {
        const meant = meantBy(project, home, text);
        if (!meant || entries.some((other) => other.text === meant.proper)) continue;
        const span = { start, end };
        yield { at: { path, span }, data: { list, ...meant }, fix: unsafe(edit(path, replace(span, meant.proper))) };
      }
    }
  }
}

/** Servers that come with Claude Code, an account or a plugin. */
const SERVERS_FROM_ELSEWHERE = /^(?:ide$|plugin_|claude[_-])/;

/** A subagent that has no tool does not start. */
export function* unconfiguredServers(project: Project): Generator<FoundLoss<"unconfigured-server">> {
  for (const subagent of subagentsOf(project)) {
    const { path, home, header, plugin, skipped } = subagent;
    const field = fieldNamed(header.fields, "tools");
    if (plugin || skipped || header.values.mcpServers !== undefined || !field?.raw.includes("mcp__")) continue;
    const entries = writtenEntries(field);
    const servers = serversFor(project, home);
    const names = entries.map(({ text }) => /^mcp__([\w-]+?)(?:__|$)/.exec(text)?.[1]);
    const isUnknown = (name: string | undefined): boolean =>
      name !== undefined &&
      !SERVERS_FROM_ELSEWHERE.test(name) &&
      servers.every((each) => spellingOf(each.name) !== name);
    if (!names.every(isUnknown) || entries.some(({ text }) => meantBy(project, home, text))) continue;
    const [first] = entries;
    const config = servers[0]?.file.path;
    if (first && config && !toolsOf(project.snapshot, subagent).starts)
      yield { at: { path, span: { start: first.start, end: first.end } }, data: { server: names[0] ?? "", config } };
  }
}

function serversFor(project: Project, home: string): Server[] {
  return serversOf(project, [descriptor]).filter((server) => !server.isPlugin && isWithin(home, server.home));
}

/** A name that is far from every configured one may be a server in the user's own config. */
function meantBy(project: Project, home: string, written: string): Omit<Unmatched["data"], "list"> | undefined {
  const [, marks, rest = ""] = /^mcp(__?)([^(]+)$/s.exec(written) ?? [];
  if (!marks) return undefined;
  const servers = serversFor(project, home);
  // With single underscores, only a server's name shows where that name ends.
  const single = servers.find(({ name }) => marks === "_" && `${rest}_`.startsWith(`${spellingOf(name)}_`));
  const named = single ? spellingOf(single.name) : rest.replace(/__.*/s, "");
  const tool = rest.slice(named.length).replace(/^__?/, "");
  const isMatched = servers.some(({ name }) => `${rest}__`.startsWith(`${spellingOf(name)}__`));
  if (marks === "__" ? isMatched || named.includes("*") : !single) return undefined;

  const renamed = single ? undefined : renamedFrom(project, home, named, servers);
  const server = single ?? renamed ?? misspeltAs(named, servers);
  if (!server) return undefined;
  const proper = ["mcp", spellingOf(server.name), ...(tool ? [tool] : [])].join("__");
  return { written, proper, server: server.name, config: server.file.path, isRenamed: renamed !== undefined };
}

function misspeltAs(named: string, servers: readonly Server[]): Server | undefined {
  const folded = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  // db1 is no misspelling of db2.
  const candidates = servers.filter(({ name }) => name.replace(/\D/g, "") === named.replace(/\D/g, ""));
  const names = candidates.map(({ name }) => folded(name));
  const meant = names.includes(folded(named)) ? folded(named) : nearMiss(folded(named), names);
  return candidates.find(({ name }) => folded(name) === meant);
}

/** Finds a renamed server: a new one with the same command or URL as the server called `named` had before the change. */
function renamedFrom({ diff }: Project, home: string, named: string, servers: readonly Server[]): Server | undefined {
  const before = diff ? serversFor(diff.base, home) : [];
  const old = before.find(({ name }) => spellingOf(name) === named);
  const targetOf = ({ words, url }: Server): string => JSON.stringify([url?.text, words.map(({ text }) => text)]);
  const added = servers.filter(({ name }) => before.every((other) => other.name !== name));
  return old && added.find((server) => targetOf(server) === targetOf(old));
}
