import { proved } from "../src/edits/fixes.ts";
import {
  defineRule,
  edit,
  excerpt,
  groupBy,
  type Hit,
  keyOf,
  type Loss,
  listOf,
  type Violation,
  wordHits,
  wordRequirement,
} from "../src/kit.ts";
import { acrossAgents } from "./support/agents.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";
import { isAboutTools, onceEach, WITH_SUBAGENTS, withHits } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-fields",
  severity: "warn",
  fixable: "safe",
  agents: WITH_SUBAGENTS,
  docs: {
    summary: "A subagent's other fields are taken as they were meant.",
    bad: { [CODER]: subagentFile("", "name: coder\ndescription: Fixes bugs such as #12.\n") },
    good: { [CODER]: subagentFile("", 'name: coder\ndescription: "Fixes bugs such as #12."\n') },
    evidence: [
      "subagent-description-hash",
      "subagent-color-invalid",
      "subagent-model-typo",
      "subagent-unknown-keys",
      "preload-disabled",
      "gemini-subagent-files",
    ],
  },
  messages: {
    cut: ({ agents, read, by }: Loss<"subagent-cut-description">["data"] & { agents: readonly string[] }) => ({
      message: `${listOf(agents)} ${agents.length > 1 ? "see" : "sees"} only "${excerpt(read)}" of this description`,
      label: `YAML takes this for a ${by}`,
      help: "Put the description in quotes.",
      repair: "quoted the description",
    }),
    shape: ({ hits, violation }: { hits: readonly Hit[]; violation: Violation }) => ({
      message: `${wordHits(hits)}: its ${violation.path[0]} field is not in the form that it needs`,
      help: `${keyOf(violation.path)} ${wordRequirement(violation.requirement)}.`,
      repair: `corrected the form of ${violation.path[0]}`,
    }),
    "subagent-ignored-value": ({ agent, raw, violation }: Data<"subagent-ignored-value">) => ({
      message: `${agent} ignores ${violation.path[0]}: ${excerpt(raw)}`,
      help: `It ${wordRequirement(violation.requirement)}.`,
    }),
    "subagent-model": ({ agent, model, meant }: Data<"subagent-model">) => ({
      message: `"${excerpt(model)}" is no model alias, so ${agent} sends it to the API as it is`,
      help: `Write ${meant}, or a full model id.`,
    }),
    "subagent-preload": ({ agent, entry, why, skill, proper }: Data<"subagent-preload">) => {
      const lacks = `This subagent starts without the skill ${excerpt(entry)}`;
      const list = "List each skill by its name alone.";
      switch (why) {
        case "manual":
          return {
            message: `${lacks}: ${agent} preloads none that has disable-model-invocation`,
            help: `Have the subagent read ${skill} instead.`,
          };
        case "scoped":
          return {
            message: `${lacks}: ${agent} preloads none that has paths`,
            help: `Have the subagent read ${skill} instead.`,
          };
        case "miswritten":
          return {
            message: `${lacks}: that is not its name`,
            help: `Write ${proper}.`,
            repair: `wrote ${proper} for ${entry}`,
          };
        case "elsewhere":
          return { message: `${lacks}: ${agent} does not read ${skill}`, help: "Link its folder into .claude/skills." };
        case "star":
          return { message: `${agent} preloads no skill for a *`, help: list };
        case "map":
          return { message: `${agent} preloads no skill for an entry that has a key`, help: list };
      }
    },
    "subagent-key": ({ agent, key, meant, isTaken, isSkipped }: Data<"subagent-key">) => ({
      message: isSkipped ? `${agent} skips this subagent for the key ${key}` : `${agent} ignores the key ${key}`,
      help: isTaken ? `Only ${meant} counts.` : `The key is ${meant}.`,
      repair: `renamed ${key} to ${meant}`,
    }),
    "unknown-keys": ({ agent, keys }: { agent: string; keys: readonly string[] }) => ({
      message: `${agent} skips this subagent for ${listOf(keys.map((key) => excerpt(key)))}: we know of no such key, and it accepts only its own`,
      help: keys.length > 1 ? "Take them out." : "Take it out.",
    }),
  },
  *check({ project }) {
    for (const { at, data, agents } of acrossAgents(project.losses("subagent-cut-description"), (loss) => loss.at.path))
      yield {
        ...at,
        subject: "description",
        say: ["cut", { ...data, agents }],
        fix: proved("same-meaning", edit(at.path, data.edit)),
      };
    for (const loss of onceEach(project.losses("subagent-ignored-value")))
      yield { ...loss.at, subject: String(loss.data.violation.path[0]), say: sayOf(loss) };
    for (const loss of onceEach(project.losses("subagent-model")))
      yield { ...loss.at, subject: "model", say: sayOf(loss) };
    const keys = onceEach(project.losses("subagent-key"));
    // A header that was written for another agent is one fault, not one for each key.
    const unknown = keys.filter(({ data }) => !data.meant);
    for (const list of groupBy(unknown, ({ at }) => at.path)) {
      const [{ at, agent }] = list;
      yield {
        ...at,
        subject: "keys",
        say: ["unknown-keys", { agent: agent.name, keys: list.map(({ data }) => data.key) }],
      };
    }
    for (const loss of keys.filter(({ data }) => data.meant)) {
      const { at, data } = loss;
      yield {
        ...at,
        subject: `key:${data.key}`,
        say: sayOf(loss),
        fix: data.edit && proved("same-meaning", edit(at.path, data.edit)),
      };
    }
    for (const loss of onceEach(project.losses("subagent-preload"))) {
      const { at, data } = loss;
      yield {
        ...at,
        subject: `skills:${data.entry}`,
        related: data.skill === undefined ? undefined : [{ path: data.skill }],
        say: sayOf(loss),
        fix: data.edit && proved("same-meaning", edit(at.path, data.edit)),
      };
    }
    // The file works for the agent that it is written for, so this is no error.
    const toolless = new Set(project.losses("subagent-no-tools").map(({ at }) => at.path));
    const borrowed = project
      .losses("subagent-shape")
      .filter((loss) => loss.data.isBorrowed && !(isAboutTools(loss) && toolless.has(loss.at.path)));
    for (const { at, data, hits } of withHits(borrowed, (loss) => String(loss.data.violation.path[0]))) {
      const fix = data.edit && proved("same-meaning", edit(at.path, data.edit));
      yield {
        ...at,
        subject: `form:${data.violation.path[0]}`,
        say: ["shape", { hits, violation: data.violation }],
        fix,
      };
    }
  },
});
