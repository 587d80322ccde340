// `loads` as one section for each agent.

import { LOADS } from "../../messages/loads.ts";
import { POWERS } from "../../messages/powers.ts";
import { numberOf } from "../../messages/wording.ts";
import { ITEM_KINDS, type ItemKind } from "../../model/item.ts";
import { isPower } from "../powers.ts";
import type { AgentView, LoadsView } from "../view.ts";
import { changeRows } from "./change-rows.ts";
import { headingOf, markOf, rowsOfKind } from "./item-rows.ts";
import type { Row } from "./rows.ts";

export interface Section {
  readonly agent: AgentView;
  readonly title: string;
  /** To stand beside the title. */
  readonly summary: string;
  readonly source?: string;
  readonly rows: readonly Row[];
}

export function sectionsOf(view: LoadsView): Section[] {
  const { start, agents, language, showsAll } = view;
  const say = LOADS.in(language);
  const firstToGet = new Map<string, string>();
  return agents.map((agent) => {
    const { model, since, tokens, uninstalledPlugins } = agent;
    if (since) {
      // Hooks and servers stand among the powers.
      const changes = since.changes.filter((change) => !isPower(change));
      const unchanged = agent.powers.changes.length ? POWERS.in(language).onlyPowers() : say.noChange();
      const summary = changes.length ? say.tokensChanged({ before: since.tokens, after: tokens }) : unchanged;
      return { agent, title: model.name, summary, rows: changeRows(changes, language, showsAll) };
    }
    const rows = ITEM_KINDS.flatMap((kind): Row[] => {
      const own = rowsOfKind(agent, kind, view);
      if (kind === "instructions") return own.length ? own : [{ label: say.noInstructions(), isPhrase: true }];
      if (!agent.items.some((item) => item.kind === kind)) return [];
      const heading = headingOf(agent, kind, language);
      const key = fingerprintOf(agent, kind);
      const earlier = own.length > 1 && !showsAll ? firstToGet.get(key) : undefined;
      if (earlier) return [{ ...heading, note: say.sameAs({ agent: earlier }) }];
      firstToGet.set(key, model.name);
      return [heading, ...own];
    });
    if (uninstalledPlugins.length) {
      const label = say.plugins({ count: uninstalledPlugins.length });
      rows.push({ mark: "passed", label, isPhrase: true, note: say.whenInstalled() });
    }
    if (tokens) rows.push({ label: say.total(), isPhrase: true, tokens: numberOf(tokens) });
    return {
      agent,
      title: say.title({ agent: model.name, start }),
      summary: say.basis(model.evidence),
      source: model.evidence.level === "observed" ? undefined : model.evidence.source,
      rows,
    };
  });
}

/** The same for two agents that get the same items of a kind, in the same way. */
function fingerprintOf(agent: AgentView, kind: ItemKind): string {
  const items = agent.items.filter((item) => item.kind === kind);
  return items
    .map((item) => JSON.stringify([item.path, item.name, markOf(item, agent), item.reason, item.grant?.tools]))
    .sort()
    .join();
}
