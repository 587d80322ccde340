import { defineRule, excerpt, groupBy, type Loss, listOf, wordHits } from "../src/kit.ts";
import { keyAt } from "../src/loading/definitions/definition.ts";
import { CODER, subagentFile } from "./support/examples.ts";

type Dead = Loss<"subagent-dead-tool">["data"] & { agent: string };

export default defineRule({
  name: "subagent-unknown-tool",
  severity: "warn",
  fixable: "safe",
  supersedes: ["subagent-fields"],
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
      help: `Use the names of ${data.agent}'s tools, such as ${listOf(data.examples)}.`,
    }),
    dead: (data: Dead) => ({
      message: `${lossOf(data, [data.text])}: ${REASONS[data.kind] ?? "it names no tool"}`,
      help: helpFor(data),
      repair: `changed the tool "${data.text}" to "${data.proper}"`,
    }),
  },
  *check({ project, options: { allow } }) {
    for (const { at, data } of project.losses("subagent-no-tools")) {
      const refusals = project
        .losses("subagent-second-reader")
        .filter((loss) => loss.at.path === at.path && keyAt(loss) === "tools");
      yield { ...at, subject: "tools", say: ["none", { ...data, skippers: refusals.map(({ agent }) => agent.name) }] };
    }
    const dead = project.losses("subagent-dead-tool").filter(({ data }) => !allow.includes(data.tool));
    // A list that was written for another agent is one mistake, not one for each name.
    const foreign = dead.filter(({ data }) => data.kind === "foreign");
    for (const list of groupBy(foreign, ({ at }) => at.path)) {
      const [{ at, data, agent }] = list;
      const names = list.map((loss) => loss.data.text);
      yield { ...at, subject: "foreign", say: ["foreign", { ...data, agent: agent.name, names }] };
    }
    for (const { at, data, agent, fix } of dead.filter((loss) => loss.data.kind !== "foreign"))
      yield { ...at, subject: `${data.key}:${data.text}`, say: ["dead", { ...data, agent: agent.name }], fix };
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

function helpFor({ kind, proper }: Dead): string {
  if (proper) return kind === "removed" ? `Change it to ${proper}, which replaces it.` : `Change it to ${proper}.`;
  return kind === "malformed" ? "List each tool by its exact name, with commas between." : "Remove it.";
}
