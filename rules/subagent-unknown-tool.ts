import { proved } from "../src/edits/fixes.ts";
import { defineRule, edit, excerpt, type Fix, groupBy, type Loss, listOf, wordHits } from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { isAboutTools, onceEach, WITH_SUBAGENTS } from "./support/subagent.ts";

type Dead = Loss<"subagent-dead-tool">["data"] & { agent: string };

export default defineRule({
  name: "subagent-unknown-tool",
  severity: "warn",
  fixable: "safe",
  agents: WITH_SUBAGENTS,
  docs: {
    summary: "Each entry of a subagent's tools names a tool.",
    bad: { [CODER]: subagentFile("tools: Read, bash\n") },
    good: { [CODER]: subagentFile("tools: Read, Bash\n") },
    evidence: ["subagent-tools-lowercase-among-valid", "subagent-tools-legacy-mix", "subagent-tools-empty"],
  },
  options: {
    schema: {
      allow: { description: "Names to accept as they are written.", type: "array", items: { type: "string" } },
    },
    defaults: { allow: [] as readonly string[] },
  },
  messages: {
    none: ({ isBlank, skippers }: { isBlank: boolean; skippers: readonly string[] }) => ({
      message: `This subagent starts with no tools: its tools field ${isBlank ? "is blank" : "is not a list of names"}${skippers.length ? `. ${wordHits([{ agents: skippers, consequence: "skipped" }])}` : ""}`,
      help: "List the tools. For all, leave the field out; for none, write [].",
    }),
    foreign: (data: Dead & { names: readonly string[] }) => ({
      message: `${lossOf(data, data.names)}: we know of no such tool`,
      help: `Its tools have names such as ${listOf(data.examples)}.`,
    }),
    dead: (data: Dead) => {
      const { kind, text, proper } = data;
      const otherwise =
        kind === "malformed" ? "List each tool by its exact name, with commas between." : "Take it out.";
      return {
        message: `${lossOf(data, [text])}: ${REASONS[kind] ?? "it names no tool"}`,
        help: !proper ? otherwise : kind === "removed" ? `${proper} does its job now.` : `Change it to ${proper}.`,
        repair: proper ? `wrote ${proper} for ${text}` : `took ${text} out`,
      };
    },
  },
  *check({ project, options: { allow } }) {
    const shapes = project.losses("subagent-shape").filter(isAboutTools);
    for (const { at, data } of onceEach(project.losses("subagent-no-tools"))) {
      const skippers = shapes.flatMap((shape) => (shape.at.path === at.path ? [shape.agent.name] : []));
      yield { ...at, say: ["none", { ...data, skippers }] };
    }
    const dead = onceEach(project.losses("subagent-dead-tool")).filter(({ data }) => !allow.includes(data.tool));
    // A list that was written for another agent is one fault, not one for each name.
    const foreign = dead.filter(({ data }) => data.kind === "foreign");
    for (const list of groupBy(foreign, ({ at }) => at.path)) {
      const [{ at, data, agent }] = list;
      const names = list.map((loss) => loss.data.text);
      yield { ...at, subject: "foreign", say: ["foreign", { ...data, agent: agent.name, names }] };
    }
    for (const loss of dead.filter(({ data }) => data.kind !== "foreign")) {
      const { at, data, agent } = loss;
      yield {
        ...at,
        subject: `${data.key}:${data.text}`,
        say: ["dead", { ...data, agent: agent.name }],
        fix: fixFor(loss),
      };
    }
  },
});

const REASONS: Partial<Record<Dead["kind"], string>> = {
  "letter-case": "the letter case is wrong",
  removed: "that tool was removed",
  "near-miss": "it looks misspelt",
};

function lossOf({ agent, key, outcome }: Dead, entries: readonly string[]): string {
  const names = listOf(entries.map((entry) => excerpt(entry)));
  if (outcome === "skipped") return `${agent} skips this subagent for ${names} in ${key}`;
  return `${agent} drops ${names} from ${key}${outcome === "dropped" ? "" : ", which may leave this subagent unable to start"}`;
}

function fixFor({ at, data }: Loss<"subagent-dead-tool">): Fix | undefined {
  const change = data.edit ?? data.removal;
  return change && proved(data.kind === "letter-case" ? "same-meaning" : undefined, edit(at.path, change));
}
