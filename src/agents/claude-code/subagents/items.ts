import type { Item } from "../../../model/item.ts";
import type { Launch } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { chainTo } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { homesOf } from "../homes.ts";
import { listedSubagents, type Subagent, subagentsIn, toolsOf } from "./subagents.ts";
import { unaskedTools } from "./tool-faults.ts";
import { hasEveryTool } from "./tools.ts";

export function subagentItems(snapshot: Snapshot, { start, arrivalsOnly }: Launch): Item[] {
  const winners = listedSubagents(snapshot, start);
  const items = winners.map((subagent) => listedItem(snapshot, subagent, start));
  return arrivalsOnly ? items : [...items, ...skippedItems(snapshot, start, winners)];
}

function listedItem(snapshot: Snapshot, subagent: Subagent, start: string): Item {
  const { path, seenAs, content, listed: { name = "", description = "" } = {} } = subagent;
  const tools = toolsOf(snapshot, subagent, start);
  return {
    kind: "subagent",
    path,
    name,
    status: "loaded",
    via: seenAs === path ? undefined : seenAs,
    text: `- ${name}: ${description}`,
    bytes: content.size,
    description,
    grant: {
      starts: tools.starts,
      tools: hasEveryTool(tools) ? "all" : tools.granted,
      get unasked(): string[] {
        return unaskedTools(snapshot, subagent);
      },
    },
  };
}

function* skippedItems(snapshot: Snapshot, start: string, listed: readonly Subagent[]): Generator<Item> {
  const winners = new Map(listed.map((subagent) => [subagent.listed?.name, subagent]));
  const whySkipped = ({ path, home, listed, faults }: Subagent): Reason | undefined => {
    const winner = winners.get(listed?.name);
    if (!chainTo(start).includes(home)) return { cause: "other-start", directory: home };
    if (!listed) return { cause: "unworded", text: faults[0]?.reason ?? "it is not valid" };
    if (!winner || winner.path === path) return undefined;
    const text = `${winner.seenAs} has the same name${winner.home === home ? ", and either may win" : ""}`;
    return { cause: "unworded", text };
  };
  for (const subagent of homesOf(snapshot).flatMap((home) => subagentsIn(snapshot, home))) {
    const [reason, path] = [whySkipped(subagent), subagent.seenAs];
    if (reason)
      yield { kind: "subagent", path, name: subagent.listed?.name ?? path, status: "skipped", reason, text: "" };
  }
}
