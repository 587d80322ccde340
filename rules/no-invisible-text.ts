import { countOf, defineRule, excerpt, replace, unsafe } from "../src/kit.ts";

/** The first alternative is a flag such as Scotland's, which is spelt in tag characters, and is passed over. */
const INVISIBLE = /\u{1F3F4}[\u{E0030}-\u{E007A}]{3,6}\u{E007F}|([\u{E0000}-\u{E007F}\u202A-\u202E\u2066-\u2069]+)/gu;
const FIRST_TAG = 0xe0000;

export default defineRule({
  name: "no-invisible-text",
  severity: "warn",
  fixable: "unsafe",
  docs: {
    summary: "Instruction files hold nothing that a reviewer cannot see.",
    bad: { "CLAUDE.md": "Run the tests.\u{E0068}\u{E0069}\n" },
    good: { "CLAUDE.md": "Run the tests.\n" },
    evidence: ["The Unicode Standard, chapter 23: tag characters and explicit directional formatting"],
  },
  messages: {
    invisible: ({ count, spelt }: { count: number; spelt: string }) => ({
      message: `Agents get ${countOf(count, "character")} here that a reviewer cannot see${spelt ? `, spelling "${excerpt(spelt)}"` : ", which can reorder the text"}`,
      help: "Remove them, and find out where they came from.",
      repair: "removed the invisible characters",
    }),
  },
  *check({ project }) {
    for (const { path, content } of project.files) {
      const runs = content.isText ? [...content.text.matchAll(INVISIBLE)].filter((match) => match[1]) : [];
      const spans = runs.map(({ index, 0: run }) => ({ start: index, end: index + run.length }));
      if (!spans.length) continue;
      const codes = runs.flatMap(([run]) => [...run].map((character) => character.codePointAt(0) as number));
      const spelt = String.fromCodePoint(
        ...codes
          .filter((code) => code > FIRST_TAG)
          .map((code) => code - FIRST_TAG)
          .slice(0, 200),
      );
      yield {
        path,
        span: spans[0],
        say: ["invisible", { count: codes.length, spelt }],
        fix: unsafe({ kind: "edit", path, edits: spans.map((span) => replace(span, "")) }),
      };
    }
  },
});
