import { allOf } from "../src/edits/fixes.ts";
import { defineRule, excerpt, groupBy, type Loss, numberOf } from "../src/kit.ts";
import { placeOf } from "./support/agents.ts";

/** A file with more words than this gets one finding for them all. */
const MAX_SEPARATE_WORDS = 20;

type Words = { agent: string; word: string; others: number };

const taken = ({ agent, word, others }: Words): string =>
  others
    ? `${agent} takes ${excerpt(word)} and ${numberOf(others)} other words for imports, and puts errors in their place`
    : `${agent} takes ${excerpt(word)} for an import, and puts an error in its place`;

export default defineRule({
  name: "gemini-at-word",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "No `@word` in prose is taken for an import by Gemini CLI.",
    bad: { "GEMINI.md": "Install @types/node first.\n" },
    good: { "GEMINI.md": "Install `@types/node` first.\n" },
    evidence: ["gemini-import-lookalike-in-imported-file"],
  },
  messages: {
    plain: (data: Words) => ({
      message: taken(data),
      help: data.others ? "Put them in backticks." : "Put it in backticks.",
      repair: `put ${data.others ? `${numberOf(data.others + 1)} words` : excerpt(data.word)} in backticks`,
    }),
    code: (data: Words) => ({
      message: taken({ ...data, others: 0 }),
      help: "Fence the code with backticks, and check that the backticks above it are paired.",
    }),
    "stray-backtick": (data: Words) => ({
      message: taken(data),
      help: "Close the unpaired backtick in this file, and then put the word in backticks.",
    }),
  },
  *check({ project }) {
    const broken = new Set(project.losses("broken-import").map(placeOf));
    const isImport = (loss: Loss<"at-word">): boolean => broken.has(placeOf(loss));
    for (const inFile of groupBy(project.losses("at-word"), (loss) => `${loss.at.path}\0${isImport(loss)}`)) {
      for (const [subject, losses] of groupsOf(inFile)) {
        if (!losses[0]) continue;
        const { agent, at, data } = losses[0];
        const enclosedBy = losses.find((loss) => loss.data.enclosedBy)?.data.enclosedBy;
        const others = new Set(losses.map((loss) => loss.data.word)).size - 1;
        const fixes = groupBy(losses, placeOf).map(([{ fix }]) => fix);
        yield {
          ...at,
          subject: `${agent.id}:${subject}`,
          group: String(others > 0),
          say: [enclosedBy ?? "plain", { agent: agent.name, word: data.word, others }],
          // Backticks would end an import that another agent is meant to follow.
          fix: isImport(losses[0]) ? undefined : allOf(fixes),
        };
      }
    }
  },
});

/** A word is one finding however often it stands in a file, and so are all the words in code samples. */
function groupsOf(losses: readonly Loss<"at-word">[]): [string, Loss<"at-word">[]][] {
  const isFlood =
    new Set(losses.flatMap(({ data }) => (data.enclosedBy === "code" ? [] : data.word))).size > MAX_SEPARATE_WORDS;
  const subjectOf = ({ data }: Loss<"at-word">): string => {
    if (data.enclosedBy === "code") return "code";
    return isFlood ? "words" : data.word;
  };
  return groupBy(losses, subjectOf).map((group) => [subjectOf(group[0]), group]);
}
