// What a case with `detail` adds: the skill listing, plugins, and what became of each call.
import type { Listing, Observed } from "../../../observed.ts";
import type { Draft } from "../../plan.ts";
import { distinctMarkersIn, type Sandbox } from "../../sandbox.ts";
import { ifAny, recordOf, without } from "../collections.ts";
import type { Baseline } from "./baseline.ts";
import { labelledCallId, skillCallId } from "./calls.ts";
import type { Conversation } from "./conversation.ts";
import { type SkillEntry, skillEntries, textOf, textSince, toolResult } from "./request.ts";

const MAX_ERROR_LENGTH = 120;
/** The API marks a refusal and a failure alike, so only the wording tells them apart. */
export const REFUSAL = /denied|permission|approval|block|No such tool|hook error/i;

export function observeDetail(
  draft: Draft,
  sandbox: Sandbox,
  conversation: Conversation,
  baseline: Baseline,
): Observed {
  const { first, last } = conversation;
  const { touch, slash, probes = [] } = draft;
  return {
    ...observeListing(conversation, baseline),
    ...observeCalls(draft, sandbox, conversation),
    ...observePlugins(draft, conversation, baseline),
    listingLater: touch ? listingOf(skillEntries(textSince(first, last))) : undefined,
    slashMarkers: slash ? distinctMarkersIn(textOf(first.messages)) : undefined,
    probes: ifAny(recordOf(probes, (probe) => JSON.stringify(last).includes(probe))),
  };
}

function observeListing({ first }: Conversation, baseline: Baseline): Observed {
  const builtIns = listingOf(skillEntries(textOf(baseline.first.messages)));
  // Past the listing's budget, a built-in's text is cut or left out too.
  const isBuiltIn = ({ name, text }: SkillEntry): boolean =>
    Object.hasOwn(builtIns, name) && (builtIns[name] ?? "").startsWith(text?.replace(/…$/, "") ?? "");
  const entries = skillEntries(textOf(first.messages));
  const own = entries.filter((entry) => !isBuiltIn(entry));
  const names = own.map(({ name }) => name);
  return {
    listing: listingOf(own),
    aliases: ifAny(Object.fromEntries(own.flatMap(({ name, alias }) => (alias ? [[name, alias]] : [])))),
    listedTwice: ifAny(names.filter((name, index) => names.indexOf(name) !== index)),
    builtInsChanged: ifAny(changesOf(builtIns, listingOf(entries.filter(isBuiltIn)))),
  };
}

function changesOf(usual: Listing, sent: Listing): NonNullable<Observed["builtInsChanged"]> {
  const changed = Object.keys(usual).filter((name) => sent[name] !== usual[name]);
  return recordOf(changed, (name) => {
    if (sent[name] === undefined) return "gone";
    return sent[name] === null ? "name-only" : "cut";
  });
}

function listingOf(entries: SkillEntry[]): Listing {
  return Object.fromEntries(entries.map(({ name, text }) => [name, text]));
}

function observeCalls({ invoke = [], calls = {} }: Draft, { repo }: Sandbox, { first, last }: Conversation): Observed {
  const errorOf = (id: string): string | undefined => {
    const result = toolResult(last, id);
    if (!result) throw new Error(`the agent never answered ${id}`);
    return result.is_error ? textOf(result.content).replaceAll(repo, "{{REPO}}") : undefined;
  };
  const invoked = recordOf(invoke, (_, index) => {
    const error = errorOf(skillCallId(index));
    return error === undefined ? { ok: true } : { ok: false, error: firstClauseOf(error) };
  });
  const outcomes = recordOf(Object.keys(calls), (_, index) => {
    const error = errorOf(labelledCallId(index));
    if (error === undefined) return "ok";
    return REFUSAL.test(error) ? "denied" : "error";
  });
  return {
    invoked: ifAny(invoked),
    invokedMarkers: invoke.length > 0 ? distinctMarkersIn(textSince(first, last)) : undefined,
    calls: ifAny(outcomes),
  };
}

function firstClauseOf(error: string): string {
  const [clause = ""] = error.replace(/<\/?tool_use_error>/g, "").split(/\. |: \[|": /);
  return clause.slice(0, MAX_ERROR_LENGTH);
}

function observePlugins({ topic, pluginDirs = [] }: Draft, { init }: Conversation, baseline: Baseline): Observed {
  const namesOf = (plugins: { name: string }[]): string[] => plugins.map(({ name }) => name);
  // A plugin whose name could not be read is known by its place among the --plugin-dir flags.
  const labelOf = (plugin: string): string =>
    plugin.replace(/^inline\[(\d+)\]$/, (whole, index) => pluginDirs[index] ?? whole);
  return {
    plugins: topic === "plugins" ? without(namesOf(init.plugins), namesOf(baseline.init.plugins)) : undefined,
    pluginErrors: ifAny((init.plugin_errors ?? []).map(({ plugin, type }) => `${labelOf(plugin)} ${type}`).sort()),
  };
}
