import { countOf, defineRule, groupBy, type Loss, listOf, numberOf } from "../src/kit.ts";
import { alsoHit } from "./support/agents.ts";
import { BRIDGED } from "./support/examples.ts";
import { sayOf } from "./support/say.ts";

const CUTS = [
  "too-large",
  "past-budget",
  "past-character-budget",
  "middle-cut",
  "cut-when-later",
  "preview-only",
] as const;

type Cut = Loss<(typeof CUTS)[number]>;

/** `also` are the other agents that cut the file, further down. */
type Of<Cause extends Cut["cause"]> = Loss<Cause>["data"] & { agent: string; also: readonly string[] };

const alsoCut = (agents: readonly string[]): string =>
  agents.length ? ` It is too long for ${listOf(agents)} too.` : "";

const WHY_UNCHECKED = {
  imports: "its Markdown is too complex",
  blocks: "its Markdown is too complex",
  fields: "its YAML is too long, too deeply nested or has too many aliases",
  settings: "it is too long or too deeply nested",
  entries: "a list in it is too long",
  patterns: "one is too long, or its braces make too many",
};

export default defineRule({
  name: "size-limit",
  severity: "warn",
  docs: {
    summary: "No agent cuts or drops text for its size.",
    bad: { ...BRIDGED, ".codex/config.toml": "project_doc_max_bytes = 32\n" },
    good: BRIDGED,
    evidence: [
      "codex-size-crossing-file-is-cut",
      "droid-large-files",
      "size-claude-md-4-mib-plus-1",
      "listing-skill-size-1000001",
      "listing-budget-77-skills-of-300",
      "copilot-skills-many",
      "size-package-claude-md-41000-bytes-lazy-200k-model",
    ],
  },
  messages: {
    "too-large": ({ agent, limit, also }: Of<"too-large">) => ({
      message: `${agent} skips this file: it is over ${limit % 2 ** 20 ? countOf(limit, "byte") : `${limit / 2 ** 20} MiB`}`,
      help: `Split it, or move what is not instructions elsewhere.${alsoCut(also)}`,
    }),
    "past-budget": ({ agent, start, limit, keptBytes, line, above, also, ...budget }: Of<"past-budget">) => {
      const place = line ? `at line ${line}` : `after ${numberOf(keptBytes)} bytes`;
      const loss = keptBytes ? `stops reading this file ${place}` : "drops this file";
      return {
        message: above.length
          ? `${agent}, started in ${start}, ${loss}: with ${listOf(above)} it passes ${numberOf(limit)} bytes`
          : `${agent} ${loss}: it takes only ${numberOf(limit)} bytes`,
        help: `Remove ${countOf(budget.excessBytes, "byte")}, or raise ${budget.setting} in ${budget.config}.${alsoCut(also)}`,
      };
    },
    "past-character-budget": ({ agent, limit, isDropped, others, also }: Of<"past-character-budget">) => ({
      message: `${agent} ${isDropped ? "drops this file" : "stops reading this file here"}: ${others.length ? `with ${listOf(others)} it passes` : "it is over"} ${numberOf(limit)} characters`,
      help: `Shorten ${others.length ? "these files" : "it"}.${alsoCut(also)}`,
    }),
    "middle-cut": ({ agent, limit, firstLine, lastLine, others, setting, also }: Of<"middle-cut">) => {
      const part = firstLine < lastLine ? `lines ${firstLine} to ${lastLine}` : "the middle";
      const cause = others.length ? `with ${listOf(others)} it passes` : "it is over";
      return {
        message: `${agent} ${setting ? "may drop" : "drops"} ${part} of this file: ${cause} ${numberOf(limit)} characters`,
        help: `Shorten it${setting ? `; only a model with a large window, or ${setting}, allows more` : ""}.${alsoCut(also)}`,
      };
    },
    "cut-when-later": ({ agent, limit, limitOnAll, also }: Of<"cut-when-later">) => ({
      message: limitOnAll
        ? `${agent} cuts this file near ${numberOf(limitOnAll)} characters; on models with a 200K context, as early as here`
        : `${agent} cuts this file about here, at ${numberOf(limit)} characters, on models with a 200K context`,
      help: `Shorten it: only files that load at start-up are sent whole.${alsoCut(also)}`,
    }),
    "preview-only": ({ agent, limit, also }: Of<"preview-only">) => ({
      message: `${agent} gets only a 2 KB preview of this file: it arrives later, and is over ${numberOf(limit)} characters`,
      help: `Shorten it: only files that load at start-up are sent whole.${alsoCut(also)}`,
    }),
    "listing-full": ({ agent, names, setting }: Loss<"listing-full">["data"] & { agent: string }) => ({
      message: `${agent} tells the model only the ${names.length > 1 ? "names" : "name"} of ${listOf(names)}: the list of skills is over its budget`,
      help: `Shorten the longest descriptions${setting ? `, or raise ${setting}` : ""}.`,
    }),
    "held-back": ({ limit }: Loss<"held-back">["data"]) => ({
      message: `This file may have more mistakes: only the first ${limit} in each list are reported`,
      help: "Fix those, and run the linter again.",
    }),
    unchecked: ({ part }: Loss<"unchecked">["data"]) => ({
      message: `The ${part} of this file were not checked: ${WHY_UNCHECKED[part]}`,
      help: "It is past the limits of lint-instructions. Simplify it, or add it to ignore in the config.",
    }),
  },
  *check({ project }) {
    // A file that is too long for several agents gets one finding, at the earliest cut.
    const cuts = project.losses(...CUTS).toSorted((a, b) => (a.at.span?.start ?? 0) - (b.at.span?.start ?? 0));
    for (const [cut, ...later] of groupBy(cuts, ({ at }) => at.path)) {
      const also = alsoHit(cut, later);
      yield { ...cut.at, subject: cut.agent.id, related: relatedTo(cut), say: sayOf(cut, { also }) };
    }
    for (const loss of project.losses("listing-full")) {
      const related = loss.data.listed.filter((path) => path !== loss.at.path).map((path) => ({ path }));
      yield { ...loss.at, subject: `${loss.agent.id}:listing`, related, say: sayOf(loss) };
    }
    for (const { at, data } of project.losses("held-back")) {
      yield { ...at, subject: "held-back", say: ["held-back", data] };
    }
    for (const { at, data } of project.losses("unchecked")) {
      yield { ...at, subject: `unchecked:${data.part}`, say: ["unchecked", data] };
    }
  },
});

function relatedTo({ cause, data }: Cut): { path: string }[] {
  if (cause === "past-budget") return [...data.above, ...data.configsRead].map((path) => ({ path }));
  return "others" in data ? data.others.map((path) => ({ path })) : [];
}
