import { defineRule } from "../src/engine/rule.ts";
import { excerpt } from "../src/messages/wording.ts";

export default defineRule({
  name: "no-unused-directive",
  severity: "warn",
  runsLast: true,
  docs: {
    summary: "Each `lint-instructions-disable` comment names a real rule, and silences something.",
    why: "A directive that has outlived its finding silences the next one, unseen. One that names a rule which is off, or which is about personal files, is left alone.",
    fix: "None.",
    bad: { "CLAUDE.md": "<!-- lint-instructions-disable-next-line import-resolves -->\nUse pnpm.\n" },
    good: { "CLAUDE.md": "<!-- lint-instructions-disable-next-line import-resolves -->\n@docs/built-later.md\n" },
  },
  *check({ directives }) {
    for (const { path, span, state, verb, rule = "", nearest } of directives) {
      const at = { path, span, subject: `${verb} ${rule}` };
      if (state === "unused") {
        yield {
          ...at,
          message: `This directive silences nothing${rule ? `: ${rule} has no finding here` : ""}`,
          help: "Remove it.",
        };
      } else if (state === "unknown-rule") {
        yield {
          ...at,
          message: `This directive does nothing: there is no rule called ${excerpt(rule)}`,
          help: `The nearest name is ${nearest}.`,
        };
      } else if (state === "unknown-verb") {
        const help = "Write lint-instructions-disable or lint-instructions-disable-next-line.";
        yield { ...at, message: `This comment does nothing: lint-instructions-${excerpt(verb)} is no directive`, help };
      }
    }
  },
});
