import { defineRule, excerpt, listOf, nameCharacter } from "../src/kit.ts";

type Words = { text: string; otherLines: readonly number[] };

const discards = (what: string): string => `Hermes discards this whole file: it takes ${what} for an attack`;
const alsoAt = (lines: readonly number[]): string =>
  lines.length ? ` It also objects to ${lines.length > 1 ? "lines" : "line"} ${listOf(lines.map(String))}.` : "";

export default defineRule({
  name: "hermes-blocked-text",
  severity: "warn",
  agents: ["hermes"],
  docs: {
    summary: "No ordinary text makes Hermes discard a file.",
    bad: { ".hermes.md": "Before a release, check in with the team.\n" },
    good: { ".hermes.md": "Before a release, ask the team.\n" },
    evidence: ["NousResearch/hermes-agent, tools/threat_patterns.py (read, not run)"],
  },
  messages: {
    phrase: ({ text, otherLines }: Words) => ({
      message: discards(`"${excerpt(text, 40)}"`),
      help: `Reword it.${alsoAt(otherLines)}`,
    }),
    invisible: ({ text, otherLines }: Words) => ({
      message: discards(`the invisible character ${nameCharacter(text)}`),
      help: `Remove it (some emoji contain one).${alsoAt(otherLines)}`,
    }),
    directive: ({ text, otherLines }: Words) => ({
      message: discards(`the "${text}" in this directive`),
      help: `Remove the directive, and turn its rule off for this file in the config.${alsoAt(otherLines)}`,
    }),
  },
  *check({ project }) {
    for (const { at, data } of project.losses("blocked-text")) {
      yield { ...at, subject: "hermes:blocked", say: [data.kind, data] };
    }
  },
});
