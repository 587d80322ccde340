import { BRIDGED, ruleCases } from "../support/rule-cases.ts";

const MENTION = { ...BRIDGED, "AGENTS.md": "Install @types/node first.\n" };

ruleCases("gemini-at-word", {
  silent: {
    "without Gemini CLI": MENTION,
    "imported code, which no fix may touch": {
      "GEMINI.md": "@./models.py\n",
      "models.py": "@dataclass\nclass A: ...\n# @./gone.md\n",
    },
    "a gitignored file": { "GEMINI.md": "@notes.txt\n", ".gitignore": "notes.txt\n" },
  },
  reports: {
    "in an imported AGENTS.md": {
      files: { ...MENTION, "GEMINI.md": "@./AGENTS.md\n" },
      at: "AGENTS.md:1:9",
      says: /@types\/node/,
      fixed: { "AGENTS.md": "Install `@types/node` first.\n" },
    },
  },
});
