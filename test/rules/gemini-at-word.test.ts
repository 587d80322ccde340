import { BRIDGED, ruleCases } from "../support/rule-cases.ts";

const MENTION = { ...BRIDGED, "AGENTS.md": "Install @types/node first.\n" };

const words = Array.from({ length: 4000 }, (_, index) => `@user${index}`);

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
    "a flood of words, as one finding with one fix": {
      files: { "GEMINI.md": words.join("\n") },
      at: "GEMINI.md:1:1",
      says: /@user0 and 3,999 other words/,
      fixed: { "GEMINI.md": words.map((word) => `\`${word}\``).join("\n") },
    },
    "in frontmatter and in a tag, where backticks would change a value": {
      files: { "GEMINI.md": '---\nowner: the @web/team\n---\n<img alt="by @ana">\n' },
      at: ["GEMINI.md:2:12", "GEMINI.md:4:14"],
      unsafely: { "GEMINI.md": '---\nowner: the `@web/team`\n---\n<img alt="by `@ana`">\n' },
    },
    "in an imported AGENTS.md": {
      files: { ...MENTION, "GEMINI.md": "@./AGENTS.md\n" },
      at: "AGENTS.md:1:9",
      says: /@types\/node/,
      fixed: { "AGENTS.md": "Install `@types/node` first.\n" },
    },
  },
});
