// On an import, or on a file's first line: which agents get that file, when, and at what cost.

import { type Hover, MarkupKind } from "vscode-languageserver";
import { type Mask, masked, maskFor } from "../analyses/secrets/mask.ts";
import { groupBy } from "../collections.ts";
import { notesOn } from "../loads/report/item-rows.ts";
import { code, prose } from "../messages/display/markdown-text.ts";
import { JOINS } from "../messages/joins.ts";
import type { Item } from "../model/item.ts";
import type { AgentModel, Project } from "../model/project.ts";
import { tokensOf } from "../model/tokens.ts";
import { ROOT } from "../snapshot/paths.ts";
import { lineAt } from "../text/text.ts";
import { importAt } from "./definition.ts";
import type { EditorState, FileView } from "./state.ts";

export function hoverAt(state: EditorState, view: FileView, offset: number): Promise<Hover | undefined> {
  return state.session.inspect((project) => {
    const imported = importAt(project, view.path, offset);
    const top = lineAt(view.text, 0);
    if (!imported && offset > top.end) return undefined;
    const path = imported ? project.snapshot.resolve(imported.target).path : view.path;
    const fates = project.agents.map((agent) => ({ agent, item: itemAt(project, agent, path) }));
    if (!fates.some(({ item }) => item)) return undefined;

    const mask = maskFor(project.snapshot);
    // List the agents that miss an instruction file, but not those that have no use for another agent's subagent.
    const isForAll = fates.some(({ item }) => item?.kind === "instructions");
    const rows = fates.flatMap(({ agent, item }) =>
      item || isForAll ? { agent, fate: fateOf(state, item, mask) } : [],
    );
    const lines = groupBy(rows, ({ fate }) => fate).map(
      (alike) => `- **${alike.map(({ agent }) => agent.name).join(", ")}**: ${alike[0].fate}`,
    );
    const value = [code(mask(path)), "", ...lines].join("\n");
    return { contents: { kind: MarkupKind.Markdown, value }, range: view.rangeOf(imported?.span ?? top) };
  });
}

/** As `loads` shows it at the root, with the repository's plugins. */
function itemAt(project: Project, { id, loader }: AgentModel, path: string): Item | undefined {
  const { items } = project.inventory(id, ROOT, loader.plugins?.(project));
  return items.find((item) => item.path === path && item.kind !== "hook" && item.kind !== "server");
}

function fateOf({ say, plan }: EditorState, item: Item | undefined, mask: Mask): string {
  if (!item) return say.arrival({ status: "skipped", tokens: 0 });
  const tokens = tokensOf(item);
  const notes = notesOn(masked(item, mask), 0, plan.language);
  const isListed = item.kind !== "instructions" && item.status === "loaded";
  const arrival = isListed ? say.listed({ tokens }) : say.arrival({ status: item.status, tokens });
  return notes.length ? `${arrival} (${prose(JOINS.in(plan.language).notes(notes))})` : arrival;
}
