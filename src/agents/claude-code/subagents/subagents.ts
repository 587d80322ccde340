// The subagents under each `.claude/agents`, and why Claude Code skips some.
import { type Field, fieldNamed } from "../../../formats/fields.ts";
import { type Violation, violationsOf } from "../../../formats/validator.ts";
import { isRecord } from "../../../formats/yaml.ts";
import { isNote } from "../../../loading/frontmatter.ts";
import { frontmatterFault } from "../../../loading/frontmatter-faults.ts";
import { wordFrontmatter } from "../../../messages/frontmatter.ts";
import type { FrontmatterFault } from "../../../model/losses/frontmatter.ts";
import type { Project } from "../../../model/project.ts";
import type { Content } from "../../../snapshot/content.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { chainTo, childOf, nameOf } from "../../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../../snapshot/snapshot.ts";
import { CLAUDE_YAML, type Frontmatter, frontmatterOf, parses } from "../frontmatter.ts";
import { homesOf } from "../homes.ts";
import { misplacedHooks } from "../settings/hooks.ts";
import { mcpServersFor } from "../settings/settings.ts";
import { validateSubagentHooks } from "../shapes.validators.ts";
import { FIELD_VALUES, LIMITS, OPAQUE_KEYS } from "../vocabulary.ts";
import { grantTools, type ToolGrant, toolEntries } from "./tools.ts";
import { type Wildcard, wildcardOf } from "./wildcard.ts";

/** Why a subagent is not as its author wrote it. All but "ends-early" and some wildcards get it skipped. */
export type SubagentFault =
  | { readonly cause: "too-large" | "encoding" | "unchecked"; readonly reason: string }
  | { readonly cause: "frontmatter"; readonly reason: string; readonly detail: FrontmatterFault }
  | { readonly cause: "hooks"; readonly reason: string; readonly violation: Violation }
  | { readonly cause: "wildcard"; readonly reason: string }
  | { readonly cause: "name" | "description"; readonly reason: string };

export interface Definition {
  readonly frontmatter: Frontmatter;
  readonly faults: readonly SubagentFault[];
  readonly wildcard?: Wildcard;
  /** Whether its fields are all there and parse, so that they can be judged one by one. */
  readonly isReadable: boolean;
  /** Set if Claude Code lists it. */
  readonly listed?: { readonly name: string; readonly description: string };
}

export interface Subagent extends TextFile, Definition {
  readonly seenAs: string;
  /** The directory that holds the `.claude`. */
  readonly home: string;
}

const definitionOf = oncePer((content: Content): Definition => {
  if (content.size > LIMITS.subagentBytes) return unreadable({ cause: "too-large", reason: "it is over 1 MiB" });
  const frontmatter = frontmatterOf(content);
  if (frontmatter.state === "unchecked")
    return unreadable({ cause: "unchecked", reason: "its frontmatter is past our limits" });
  if (!content.isText && !parses(frontmatter)) return unreadable({ cause: "encoding", reason: "it is not UTF-8 text" });

  const wildcard = wildcardOf(content);
  const detail = frontmatterFault(content, CLAUDE_YAML, ["name", "description"]);
  const fieldFaults = parses(frontmatter) ? faultsInFields(frontmatter.values) : [];
  const blockFault: SubagentFault | undefined =
    detail?.kind === "yaml" && wildcard?.isOnlyYamlFault
      ? { cause: "wildcard", reason: "the * in tools is not valid YAML" }
      : detail && { cause: "frontmatter", reason: wordFrontmatter(detail).reason, detail };
  const { name, description } = frontmatter.values as { name: string; description: string };
  return {
    frontmatter,
    wildcard,
    // A field that is lost with the block is no fault of its own.
    faults: blockFault ? [blockFault] : fieldFaults,
    isReadable: !blockFault,
    listed:
      parses(frontmatter) && !fieldFaults.length
        ? { name, description: description.replaceAll("\\n", "\n") }
        : undefined,
  };
});

function unreadable(fault: SubagentFault): Definition {
  return { frontmatter: { state: "absent", fields: [], values: {} }, faults: [fault], isReadable: false };
}

function faultsInFields(values: Frontmatter["values"]): SubagentFault[] {
  const name = nameProblem(values.name);
  const description = textProblem("description", values.description);
  const malformed = "hooks" in values ? violationsOf(validateSubagentHooks, values) : [];
  const [violation] = [...malformed, ...misplacedHooks(values, OPAQUE_KEYS.subagent)];
  return [
    ...(name ? [{ cause: "name", reason: name } as const] : []),
    ...(description ? [{ cause: "description", reason: description } as const] : []),
    ...(violation ? [{ cause: "hooks", reason: "its hooks are malformed", violation } as const] : []),
  ];
}

function textProblem(key: string, value: unknown): string | undefined {
  if (value === undefined) return `it has no ${key}`;
  if (value === null || value === "") return `its ${key} is empty`;
  if (typeof value === "string") return undefined;
  const type = Array.isArray(value) ? "list" : isRecord(value) ? "map" : typeof value;
  return `YAML reads its ${key} as a ${type}, not as text`;
}

export function nameProblem(name: unknown): string | undefined {
  if (typeof name !== "string" || name === "") return textProblem("name", name);
  if (name.startsWith("-")) return "its name starts with a dash";
  if (name.normalize("NFKC").includes(":")) return "its name holds a colon";
  return name.length > LIMITS.subagentNameLength
    ? `its name is over ${LIMITS.subagentNameLength} characters`
    : undefined;
}

/** Every `.md` file below one `.claude/agents`, notes aside. */
export function subagentsIn(snapshot: Snapshot, home: string): Subagent[] {
  return snapshot.memo(`claude:subagents:${home}`, () => {
    const found = new Map<string, Subagent>();
    for (const seenAs of snapshot.walk(childOf(home, ".claude/agents"))) {
      const file = seenAs.endsWith(".md") ? snapshot.read(seenAs) : undefined;
      if (!file || found.has(file.path) || isNote(seenAs, file.content, ["name", "description"])) continue;
      found.set(file.path, { ...file, ...definitionOf(file.content), seenAs, home });
    }
    return [...found.values()];
  });
}

/** Those that Claude Code lists when started in `start`. Of two with one name, the nearer wins. */
export function listedSubagents(snapshot: Snapshot, start: string): Subagent[] {
  const byName = new Map<string, Subagent>();
  for (const subagent of chainTo(start).flatMap((home) => subagentsIn(snapshot, home))) {
    if (subagent.listed) byName.set(subagent.listed.name, subagent);
  }
  return [...byName.values()];
}

/** The subagents at any depth of the repository, payload aside. */
export const subagentsOf = oncePer((project: Project): Subagent[] =>
  homesOf(project.snapshot)
    .flatMap((home) => (project.isPayload(childOf(home, ".claude/agents")) ? [] : subagentsIn(project.snapshot, home)))
    .filter(({ seenAs }) => !project.isPayload(seenAs)),
);

export function toolsOf(snapshot: Snapshot, { frontmatter: { values }, home }: Subagent, start = home): ToolGrant {
  const inline = [values.mcpServers].flat().flatMap((server) => (isRecord(server) ? Object.keys(server) : []));
  return grantTools({
    listed: values.tools === undefined ? undefined : toolEntries(values.tools),
    denied: toolEntries(values.disallowedTools),
    hasMemory: FIELD_VALUES.memory.includes(values.memory as string),
    inBackground: values.background === true || values.background === "true",
    mcpServers: [...snapshot.memo(`claude:mcp:${start}`, () => mcpServersFor(snapshot, start)), ...inline],
  });
}

export function fieldOf({ frontmatter }: Definition, key: string): Field | undefined {
  return fieldNamed(frontmatter.fields, key);
}

/** The name that the file's own name suggests, if Claude Code accepts it and no neighbour has it. */
export function freeNameFor(snapshot: Snapshot, subagent: Subagent): string | undefined {
  const name = nameOf(subagent.seenAs).replace(/(?:\.agent)?\.md$/, "");
  const taken = snapshot.memo(
    `claude:names:${subagent.home}`,
    () => new Set(subagentsIn(snapshot, subagent.home).map(({ frontmatter }) => frontmatter.values.name)),
  );
  return nameProblem(name) || taken.has(name) ? undefined : name;
}
