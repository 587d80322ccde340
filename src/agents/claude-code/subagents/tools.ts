// Which tools a subagent gets.
import { stringsOf } from "../../../text/values.ts";
import { REMOVED_TOOLS, TOOL_ALIASES, TOOLS } from "../vocabulary.ts";

export interface ToolGrant {
  /** It refuses to start if it lists tools and none of them resolves. */
  readonly starts: boolean;
  readonly granted: readonly string[];
}

/** Every name that means something to Claude Code today. */
export const KNOWN_TOOLS: readonly string[] = [
  ...TOOLS.foreground,
  ...TOOLS.insteadOfBash,
  ...TOOLS.conditional,
  ...TOOLS.withheld,
  ...TOOL_ALIASES.keys(),
];

export const ALLOW_KEY = /^(?:allow(?:ed)?[-_]?)?tools?$/i;

export const DENY_KEY = /^dis[-_]?allow(?:ed)?[-_]?tools?$/i;

/** A string, or the strings of a list, split at commas and spaces outside parentheses. */
export function toolEntries(value: unknown): string[] {
  return stringsOf(value)
    .flatMap((text) => text.match(/(?:\([^)]*\)?|[^, (])+/g) ?? [])
    .flatMap((entry) => entry.trim() || []);
}

/** `Bash(git:*)` gives Bash, and Task is another name for Agent. */
export function toolNameOf(entry: string): string {
  const name = entry.endsWith(")") ? entry.slice(0, entry.indexOf("(")) || entry : entry;
  return TOOL_ALIASES.get(name) ?? name;
}

/** The real tool that a name differs from only by its letter case, a removed one included. */
export function properCase(name: string): string | undefined {
  return [...KNOWN_TOOLS, ...REMOVED_TOOLS.keys()].find((tool) => tool.toLowerCase() === name.toLowerCase());
}

/** The tool that an entry names, whatever its letter case. */
export function meantTool(entry: string): string {
  const name = toolNameOf(entry);
  return toolNameOf(properCase(name) ?? name);
}

/** A word that people write for "every tool". Claude Code knows none of them. */
export function meansAllTools(entry: string): boolean {
  return /^(?:all|tools|inherit|any|default)$/i.test(entry);
}

interface ToolRequest {
  /** Undefined if there is no `tools` field. */
  readonly listed?: readonly string[];
  readonly denied: readonly string[];
  readonly hasMemory: boolean;
  readonly inBackground: boolean;
  readonly mcpServers: readonly string[];
}

export function grantTools({ listed, denied, hasMemory, inBackground, mcpServers }: ToolRequest): ToolGrant {
  const deniedNames = new Set(denied.includes("*") ? [] : denied.map(toolNameOf));
  // Monitor runs commands, so it goes with Bash.
  if (deniedNames.has("Bash")) deniedNames.add("Monitor");
  const pool = TOOLS.foreground.filter((tool) => !inBackground || !TOOLS.notInBackground.includes(tool));
  if (!listed || listed.includes("*")) return { starts: true, granted: pool.filter((tool) => !deniedNames.has(tool)) };
  const wanted = [...new Set([...listed.map(toolNameOf), ...(hasMemory ? TOOLS.forMemory : [])])];
  const names = wanted.filter((name) => !deniedNames.has(name));
  const resolves = (name: string): boolean =>
    pool.includes(name) ||
    (TOOLS.insteadOfBash.includes(name) && !names.includes("Bash")) ||
    mcpServers.some((server) => isToolOf(server, name));
  const granted = names.filter(resolves).sort();
  // Having no tools is no mistake if each was denied by its plain name. `Bash(rm *)` takes Bash away, but is no excuse.
  const plainlyDenied = new Set(denied);
  const isGivenUp = (name: string): boolean => plainlyDenied.has(name) || (name === "Monitor" && deniedNames.has(name));
  return { starts: granted.length > 0 || wanted.every(isGivenUp), granted };
}

function isToolOf(server: string, name: string): boolean {
  const prefix = `mcp__${spellingOf(server)}`;
  return name === prefix || name === `${prefix}__*` || (name.startsWith(`${prefix}__`) && !name.includes("*"));
}

export function hasEveryTool({ granted }: ToolGrant): boolean {
  return TOOLS.foreground.every((tool) => granted.includes(tool));
}

/** A server's name, as it stands in the names of its tools. */
export function spellingOf(server: string): string {
  return server.replace(/[^\w-]/g, "_");
}
