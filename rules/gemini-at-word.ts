import { defineRule, excerpt, groupBy, insert, type Loss, numberOf, safe } from "../src/kit.ts";
import { placeOf } from "./support/agents.ts";

/** A file with more words than this gets one finding for them all. */
const MAX_SEPARATE_WORDS = 20;

type Words = { word: string; others: number };

const taken = ({ word, others }: Words): string =>
  others
    ? `Gemini CLI takes ${excerpt(word)} and ${numberOf(others)} other words for imports, and puts errors in their place`
    : `Gemini CLI takes ${excerpt(word)} for an import, and puts an error in its place`;

export default defineRule({
  name: "gemini-at-word",
  severity: "warn",
  fixable: "safe",
  agents: ["gemini"],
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
    code: ({ word }: Words) => ({
      message: taken({ word, others: 0 }),
      help: "Fence the code with backticks, and see that those above it are paired.",
    }),
    "stray-backtick": (data: Words) => ({
      message: taken(data),
      help: "Pair the backtick that stands alone in this file, and then put the word in backticks.",
    }),
  },
  *check({ project }) {
    // What is a broken import to another agent is that fault.
    const broken = new Set(project.losses("broken-import").map(placeOf));
    const words = project.losses("at-word").filter((loss) => !broken.has(placeOf(loss)));
    for (const inFile of groupBy(words, ({ at }) => at.path)) {
      for (const [subject, losses] of groupsOf(inFile)) {
        if (!losses[0]) continue;
        const { at, data } = losses[0];
        const obstacle = losses.find((loss) => loss.data.obstacle)?.data.obstacle;
        const others = new Set(losses.map((loss) => loss.data.word)).size - 1;
        const spans = new Map(losses.flatMap(({ at: { span } }) => (span ? [[span.start, span.end]] : [])));
        const edits = [...spans].flat().map((offset) => insert(offset, "`"));
        yield {
          ...at,
          subject: `gemini:${subject}`,
          group: String(others > 0),
          say: [obstacle ?? "plain", { word: data.word, others }],
          fix: obstacle ? undefined : safe({ kind: "edit", path: at.path, edits }),
        };
      }
    }
  },
});

/** A word is one fault however often it stands in a file, and all of the code samples have one cause and one cure. */
function groupsOf(losses: readonly Loss<"at-word">[]): [string, Loss<"at-word">[]][] {
  const isFlood =
    new Set(losses.flatMap(({ data }) => (data.obstacle === "code" ? [] : data.word))).size > MAX_SEPARATE_WORDS;
  const subjectOf = ({ data }: Loss<"at-word">): string =>
    data.obstacle === "code" ? "code" : isFlood ? "words" : data.word;
  return groupBy(losses, subjectOf).map((group) => [subjectOf(group[0]), group]);
}
