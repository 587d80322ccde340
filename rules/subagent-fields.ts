import { defineRule, excerpt } from "../src/kit.ts";
import { sayMistake } from "../src/messages/definitions.ts";
import { mistakeReports } from "./support/definitions.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";

export default defineRule({
  name: "subagent-fields",
  severity: "warn",
  fixable: "safe",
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
    mistake: sayMistake,
    "subagent-model": ({ agent, model, meant }: Data<"subagent-model">) => ({
      message: `"${excerpt(model)}" is not a model alias, so ${agent} sends it to the API as it is`,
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
            repair: `changed the skill "${entry}" to "${proper}"`,
          };
        case "elsewhere":
          return { message: `${lacks}: ${agent} does not read ${skill}`, help: "Link its folder into .claude/skills." };
        case "star":
          return { message: `${agent} preloads no skill for a *`, help: list };
        case "map":
          return { message: `${agent} preloads no skill for an entry that has a key`, help: list };
      }
    },
  },
  *check({ project }) {
    yield* mistakeReports(
      project.losses("subagent-cut-description", "subagent-ignored-value", "subagent-key", "subagent-second-reader"),
    );
    for (const loss of project.losses("subagent-model")) yield { ...loss.at, subject: "model", say: sayOf(loss) };
    for (const loss of project.losses("subagent-preload")) {
      const { at, data, fix } = loss;
      const related = data.skill === undefined ? undefined : [{ path: data.skill }];
      yield { ...at, subject: `skills:${data.entry}`, related, say: sayOf(loss), fix };
    }
  },
});
