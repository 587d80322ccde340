// Whether two agents' items are one thing, given to each in its own form.

import { oncePer } from "../../collections.ts";
import { defersTo } from "../../loading/guides/missed.ts";
import { type Hook, hooksOf } from "../../loading/hooks/hooks.ts";
import { isProse } from "../../loading/names.ts";
import type { AgentId } from "../../model/descriptor.ts";
import type { Item } from "../../model/item.ts";
import type { Project } from "../../model/project.ts";
import { childOf, homeOfFile, nameOf } from "../../snapshot/paths.ts";
import { fencedBlock } from "../../text/frontmatter.ts";
import { withoutComments } from "../../text/markdown.ts";
import { keyOf } from "../../text/validator.ts";

export interface Identity {
  readonly name: string;
  /** Items that share any of these are one thing. */
  readonly keys: readonly string[];
}

export function identityOf(project: Project, id: AgentId, item: Item): Identity {
  const { kind, name, path } = item;
  if (kind === "instructions") return { name, keys: instructionKeys(item) };
  if (kind === "hook") return hookIdentity(hooksByPlace(project).get([id, path, name].join("\0")), item);
  // What is a command to one agent is a skill to another.
  const family = kind === "command" ? "skill" : kind;
  const byName = `${family} ${name.toLowerCase()}`;
  // A config file may define several.
  return { name, keys: isProse(item) ? [`${family} at ${path}`, byName] : [byName] };
}

/** A file in an agent's folder of rules, such as pkg/.claude/rules/api/security.md. */
const RULE = /^(?<home>(?:[^/]+\/)*?)\.[^/]+\/[^/]+\/(?<folders>(?:[^/]+\/)*)[^/]+$/;

function instructionKeys(item: Item): string[] {
  const { path } = item;
  const rule = RULE.exec(path)?.groups;
  const lines = ownLinesOf(item);
  return [
    `file ${path}`,
    ...(lines.length ? [`text ${rule ? rule.home : childOf(homeOfFile(path), "")}\n${lines.join("\n")}`] : []),
    ...(rule ? [`rule ${rule.home}\n${rule.folders}${stemOf(path)}`] : []),
  ];
}

/** "security" for security.md, security.mdc and security.instructions.md. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?:\.(?:instructions|prompt|agent))?\.\w+$/, "");
}

const HEADING_OR_IMPORT = /^(?:#+ |(?:[-*] )?@\S+$)/;

/** What a file says itself: no frontmatter, comment, heading or import. */
export const ownLinesOf = oncePer(({ text }: Item): string[] =>
  withoutComments(text.slice(fencedBlock(text)?.end ?? 0))
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !HEADING_OR_IMPORT.test(line)),
);

/** A file that only leads to another. */
export function isBridge({ snapshot, knownAgents }: Project, item: Item): boolean {
  const file = item.kind === "instructions" ? snapshot.read(item.path) : undefined;
  if (!file || file.content.isTooLarge) return false;
  const others = knownAgents.flatMap(({ guides }) => guides.map(nameOf)).filter((name) => name !== nameOf(file.path));
  return !ownLinesOf(item).length || [...new Set(others)].some((name) => defersTo(file, name));
}

const hooksByPlace = oncePer((project: Project) => {
  const placeOf = ({ agent, block, handler }: Hook): string =>
    [agent.id, block.file.path, keyOf(handler.at.slice(block.at.length))].join("\0");
  return new Map(hooksOf(project).map((hook) => [placeOf(hook), hook]));
});

/** A hook is called after its script, or else its event. Its command may hold a key, so that is never shown. */
function hookIdentity(hook: Hook | undefined, { path, name }: Item): Identity {
  const place = `hook at ${path} ${name}`;
  if (!hook) return { name, keys: [place] };
  const { event, moment, matcher, command, scripts } = hook;
  const script = scripts[0]?.path;
  // Each agent may have a copy of the script in its own folder.
  if (script) return { name: script, keys: [place, `script ${script}`, `hook ${moment} ${nameOf(script)}`] };
  return {
    name: matcher ? `${event}(${matcher})` : event,
    keys: command ? [place, `hook ${moment} ${command.text} ${command.args ?? ""}`] : [place],
  };
}
