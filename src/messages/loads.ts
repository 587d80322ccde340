// The words of `loads`. Those that stand beside an item are in reasons.ts.
import type { EvidenceLevel } from "../model/descriptor.ts";
import type { ItemKind } from "../model/item.ts";
import type { ChangeReason, ChangeReasons } from "../model/reason.ts";
import { type Language, phrasebook } from "./language.ts";
import { wordReason } from "./reasons.ts";
import { countOf, listOf, numberOf } from "./wording.ts";

const EVIDENCE = {
  observed: "observed",
  source: "from its source",
  documented: "from its docs",
  reported: "as others report",
};

export const NOUNS = {
  instructions: "file",
  skill: "skill",
  command: "command",
  subagent: "subagent",
  hook: "hook",
  server: "server",
};

function toolsOf(tools: "all" | readonly string[], showsAll = false): string {
  if (tools === "all") return "all tools";
  return tools.length ? listOf(tools, showsAll ? Infinity : 6) : "no tools";
}

export const LOADS = phrasebook("loads", {
  title: ({ agent, start }: { agent: string; start: string }) => `${agent}, started in ${start}`,
  basis: ({ level, version, date }: { level: EvidenceLevel; version?: string; date: string }) =>
    `${EVIDENCE[level]}${version ? ` on ${version}` : ""}, ${date}`,
  total: () => "tokens at start-up (estimate)",
  noInstructions: () => "no instruction files",
  loading: ({ kind, count, of }: { kind: ItemKind; count: number; of: number }) =>
    `${count === of ? "" : `${numberOf(count)} of `}${countOf(of, NOUNS[kind])} ${of === 1 ? "loads" : "load"}`,
  plugins: ({ count }: { count: number }) => countOf(count, "plugin"),
  whenInstalled: () => "only where installed: see loads --plugin <dir>",
  sameAs: ({ agent }: { agent: string }) => `as for ${agent}`,
  more: ({ count }: { count: number }) => `${numberOf(count)} more`,
  via: ({ path }: { path: string }) => `via ${path}`,
  whenStartedThere: () => "only when started there",
  cutTo: ({ bytes }: { bytes: number }) => `cut to ${numberOf(bytes)} bytes`,
  sentTwice: () => "sent twice",
  sentAgain: () => "may be sent again later",
  sameText: ({ path }: { path: string }) => `the same text as ${path}, so it is sent twice`,
  offeredTwice: ({ paths }: { paths: readonly string[] }) => `offered twice, from ${listOf(paths)}`,
  withImports: ({ own }: { own: number }) => `with its imports, ${numberOf(own)} without`,
  patterns: ({ patterns }: { patterns: readonly string[] }) => `also ${listOf(patterns, Infinity)}`,
  tokensColumn: () => "tokens",
  tools: ({ tools, showsAll }: { tools: "all" | readonly string[]; showsAll?: boolean }) => toolsOf(tools, showsAll),
  refusesToStart: () => "listed, but refuses to start: none of its tools resolves",
  mark: ({ mark }: { mark: "loaded" | "later" | "passed" | "damaged" | "lost" }) =>
    ({ loaded: "at start-up", later: "later", passed: "not sent", damaged: "damaged", lost: "lost" })[mark],

  noChange: () => "no change",
  tokensChanged: ({ before, after }: { before: number; after: number }) =>
    `${before === after ? "still " : `${numberOf(before)} → `}${numberOf(after)} tokens at start-up (estimate)`,
  several: ({ kind, count }: { kind: ItemKind; count: number }) => countOf(count, NOUNS[kind]),
  notAtStart: () => "not at start-up:",

  columns: () => ({ item: "Item", tokens: "Tokens", note: "Note" }),
});

/** A reason inside another comes already worded, as `because`. */
type ChangeData<Cause extends keyof ChangeReasons> = Cause extends "was" | "now"
  ? { because?: string }
  : ChangeReasons[Cause];

export const CHANGES = phrasebook<{ [Cause in keyof ChangeReasons]: (data: ChangeData<Cause>) => string }>("changes", {
  "new-file": () => "new",
  "new-link": ({ link }) => `${link} is new`,
  "imported-by": ({ importer, line }) => `imported by ${importer}:${line}`,
  was: ({ because }) => `before: ${because}`,
  now: ({ because }) => (because ? `now: ${because}` : "it now loads"),
  "now-at-start": () => "now at start-up",
  "added-to-file": ({ name }) => `${name} is new in it`,
  "removed-from-file": ({ name }) => `${name} is no longer in it`,
  deleted: () => "deleted",
  moved: ({ to }) => (to ? `moved to ${to}` : "moved"),
  "link-gone": ({ link }) => `${link} is gone`,
  "no-longer-imported": ({ importer }) => `no longer comes through ${importer}`,
  "not-found": () => "no longer looked for",
  edited: () => "edited",
  renamed: ({ name }) => `now called ${name}`,
  "description-lost": () => "the model now gets only its name",
  "sent-twice": () => "now sent twice",
  "other-tools": ({ tools }) => `now has ${toolsOf(tools)}`,
});

export function wordChange(change: ChangeReason, language: Language): string {
  const because = "reason" in change && change.reason ? wordReason(change.reason, language) : undefined;
  return (CHANGES.in(language)[change.cause] as (data: object) => string)({ ...change, because });
}
