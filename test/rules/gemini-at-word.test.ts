import { BRIDGED, ruleCases } from "../support/rule-cases.ts";

const MENTION = { ...BRIDGED, "AGENTS.md": "Install @types/node first.\n" };

ruleCases("gemini-at-word", {
  silent: { "without Gemini CLI": MENTION },
  reports: {
    "in an imported AGENTS.md": {
      files: { ...MENTION, "GEMINI.md": "@./AGENTS.md\n" },
      at: "AGENTS.md:1:9",
      says: /@types\/node/,
      fixed: { "AGENTS.md": "Install `@types/node` first.\n" },
    },
  },
});
