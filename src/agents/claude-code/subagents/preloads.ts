// Entries of `skills` that name a skill of this repository, which the subagent starts without.

import { replace } from "../../../edits/fixes.ts";
import type { SubagentFlaw } from "../../../loading/subagents/subagent.ts";
import { writtenEntries } from "../../../loading/subagents/written-entries.ts";
import type { SubagentLosses } from "../../../model/losses/subagents.ts";
import { childOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { fieldNamed, pointAt } from "../../../text/fields.ts";
import { isRecord } from "../../../text/values.ts";
import { preloadsFor } from "../skills/preload.ts";
import type { ClaudeSubagent } from "./subagents.ts";
import { toolEntries } from "./tools.ts";

type Miss = Omit<SubagentLosses["subagent-preload"], "entry" | "edit">;

export function* preloadFlaws(snapshot: Snapshot, subagent: ClaudeSubagent): Generator<SubagentFlaw> {
  const { text, fields, values } = subagent.sheet;
  const field = fieldNamed(fields, "skills");
  if (!field) return;
  const whole = pointAt(text, field);
  if ([values.skills].flat().some(isRecord))
    yield { cause: "subagent-preload", span: whole, data: { entry: "", why: "map" } };
  const written = new Map(writtenEntries(field).map(({ text: entry, start, end }) => [entry, { start, end }]));
  for (const entry of new Set(toolEntries(values.skills))) {
    const [miss, span] = [missOf(snapshot, subagent, entry), written.get(entry)];
    const edit = span && miss?.proper ? replace(span, miss.proper) : undefined;
    if (miss) yield { cause: "subagent-preload", span: span ?? whole, data: { ...miss, entry, edit } };
  }
}

/** A name that is nowhere here may be that of a person's own skill, or of a plugin's. */
function missOf(snapshot: Snapshot, { home, plugin }: ClaudeSubagent, entry: string): Miss | undefined {
  if (entry === "*") return { why: "star" };
  const preloads = preloadsFor(snapshot, home, plugin);
  const prefix = plugin ? `${plugin.name}:` : "";
  const found = preloads.get(entry) ?? preloads.get(prefix + entry);
  if (found) return found.obstacle && { why: found.obstacle, skill: found.path };

  const bare = entry.replace(/(?:\/SKILL)?\.md$|\/$/, "").replace(/^\/(?!.*\/)|^(?:.*\/)?(?:skills|commands)\//, "");
  const meant = [bare, prefix + bare].map((name) => name.toLowerCase());
  const proper = [...preloads.keys()].find((name) => meant.includes(name.toLowerCase()));
  if (proper) return { why: "miswritten", proper, skill: preloads.get(proper)?.path };
  const shared = childOf(home, `.agents/skills/${entry}/SKILL.md`);
  return !plugin && /^[\w-]+$/.test(entry) && snapshot.read(shared) ? { why: "elsewhere", skill: shared } : undefined;
}
