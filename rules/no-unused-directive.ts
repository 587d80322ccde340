import { defineRule, excerpt } from "../src/kit.ts";

type Words = { readonly verb: string; readonly rule: string; readonly nearest: string };

export default defineRule({
  name: "no-unused-directive",
  severity: "warn",
  runsLast: true,
  docs: {
    summary: "Each `lint-instructions-disable` comment names a real rule, and silences something.",
    bad: { "CLAUDE.md": "<!-- lint-instructions-disable-next-line import-resolves -->\nUse pnpm.\n" },
    good: { "CLAUDE.md": "<!-- lint-instructions-disable-next-line import-resolves -->\n@docs/built-later.md\n" },
  },
  messages: {
    unused: ({ rule }: Words) => ({
      message: `This directive silences nothing${rule ? `: ${rule} has no finding here` : ""}`,
      help: "Remove it.",
    }),
    "unknown-rule": ({ rule, nearest }: Words) => ({
      message: `This directive does nothing: there is no rule called ${excerpt(rule)}`,
      help: `Correct the name: the nearest is ${nearest}.`,
    }),
    "unknown-verb": ({ verb }: Words) => ({
      message: `This comment does nothing: lint-instructions-${excerpt(verb)} is not a directive`,
      help: "Write lint-instructions-disable or lint-instructions-disable-next-line.",
    }),
    "past-limit": (_: Words) => ({
      message: "This directive and those after it do nothing: the file has too many",
      help: "Turn the rule off for the whole file, with one lint-instructions-disable.",
    }),
  },
  *check({ directives }) {
    for (const { path, span, state, verb, rule = "", nearest = "" } of directives) {
      if (state === "used" || state === "not-run") continue;
      yield { path, span, subject: `${verb} ${rule}`, say: [state, { verb, rule, nearest }] };
    }
  },
});
