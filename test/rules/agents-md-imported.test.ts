import { BRIDGED, GUIDE, NOTES, ruleCases } from "../support/rule-cases.ts";

const hiding = (text) => ({ "AGENTS.md": GUIDE, "CLAUDE.md": text });
const inPackage = { config: { startDirs: [".", "packages/*"] } };
const API = { "packages/api/index.ts": "" };
const steps = (word, count) => Array.from({ length: count }, (_, index) => `- ${word} row ${index}.\n`).join("");
const FRUITS = ["apple", "pear", "plum", "fig", "lime", "date", "kiwi", "peach", "quince", "olive", "lemon", "melon"];
const chores = (word) => FRUITS.map((fruit) => `- ${word} weigh each ${fruit} before the sale.\n`).join("");

ruleCases("agents-md-imported", {
  silent: {
    "a guide for each agent, by their titles": {
      "AGENTS.md": "# Orchard: Codex CLI\n\nYou are the reviewer.\n",
      "CLAUDE.md": "# Orchard\n\nYou are the coder.\n",
      ".codex/config.toml": "",
    },
    "a copy of the root's CLAUDE.md, which the project installs for its users": {
      "CLAUDE.md": steps("Prune", 9),
      "kit/CLAUDE.md": steps("Prune", 9),
      "kit/AGENTS.md": GUIDE,
    },
    "an import": BRIDGED,
    "an import in a sentence": hiding("See @./AGENTS.md for the rules\n"),
    "an import through another file": { ...hiding("@docs/all.md\n"), "docs/all.md": "@../AGENTS.md\n" },
    "a symlink to AGENTS.md": hiding({ symlink: "AGENTS.md" }),
    "a symlink from AGENTS.md": { "CLAUDE.md": NOTES, "AGENTS.md": { symlink: "CLAUDE.md" } },
    "a symlink out of the repository, which may import it": hiding({ symlink: "../shared.md" }),
    "an empty AGENTS.md": { "AGENTS.md": "\n", "CLAUDE.md": NOTES },
    "an AGENTS.md that only points": {
      "AGENTS.md": "# Agents\n\nThis file is for coding agents. See [CLAUDE.md](CLAUDE.md).\n",
      "CLAUDE.md": NOTES,
    },
    "an AGENTS.md that is excluded": {
      ...hiding(NOTES),
      ".claude/settings.json": '{ "claudeMdExcludes": ["**/AGENTS.md"] }',
    },
    "an AGENTS.md that is generated from CLAUDE.md": {
      "AGENTS.md": `<!-- Auto-generated from CLAUDE.md - do not edit -->\n${GUIDE}`,
      "CLAUDE.md": NOTES,
    },
    payload: { "templates/app/AGENTS.md": GUIDE, "templates/app/CLAUDE.md": NOTES },
    "a team without Claude Code": { files: hiding(NOTES), config: { agents: ["codex"] } },
    "a symlink, from a start directory": { files: { ...hiding({ symlink: "AGENTS.md" }), ...API }, ...inPackage },
  },
  reports: {
    "a project that its README calls after an agent": {
      files: {
        "AGENTS.md": "\uFEFF# Codex themes\r\n\r\nUse grams.\r\n",
        "CLAUDE.md": "Plan.\n",
        "README.md": "# Codex themes\n",
      },
      at: "CLAUDE.md:1:1",
      says: /hides it/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\nPlan.\n" },
    },
    "only unsafely, a title that may name an agent": {
      files: { "AGENTS.md": "# Codex themes\n\nUse grams.\n", "CLAUDE.md": "# Codex themes\n\nPlan.\n" },
      at: "CLAUDE.md:1:1",
      says: /hides it/,
      unsafely: { "CLAUDE.md": "# Codex themes\n\n@AGENTS.md\n\nPlan.\n" },
    },
    "only unsafely, a guide that builds on CLAUDE.md": {
      files: { "AGENTS.md": "Follow [this](CLAUDE.md).\n\nFor skills, run `make skills`.\n", "CLAUDE.md": "Plan.\n" },
      at: "CLAUDE.md:1:1",
      says: /hides it/,
      unsafely: { "CLAUDE.md": "@AGENTS.md\n\nPlan.\n" },
    },
    "only unsafely, a guide that CLAUDE.md repeats in slightly other words": {
      files: { "AGENTS.md": chores("Always"), "CLAUDE.md": chores("Please") },
      at: "CLAUDE.md:1:1",
      says: /remove what this file repeats/,
      unsafely: { "CLAUDE.md": `@AGENTS.md\n\n${chores("Please")}` },
    },
    "a URL, which is no mention of this AGENTS.md": {
      files: { "AGENTS.md": "Use grams.\n", "CLAUDE.md": "See [AGENTS.md](https://example.com/x/AGENTS.md).\n" },
      at: "CLAUDE.md:1:1",
      says: /Put @AGENTS.md on a line/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\nSee [AGENTS.md](https://example.com/x/AGENTS.md).\n" },
    },
    "only unsafely, a guide that holds nothing but a tool's block": {
      files: {
        "AGENTS.md": "# Agents\n\n<!-- BEGIN tracker -->\nPush.\n<!-- END tracker -->\n",
        "CLAUDE.md": "Plan.\n",
      },
      at: "CLAUDE.md:1:1",
      says: /hides it/,
      unsafely: { "CLAUDE.md": "@AGENTS.md\n\nPlan.\n" },
    },
    "a package's CLAUDE.md that is as short as the root's, and the same": {
      files: { "CLAUDE.md": NOTES, "kit/CLAUDE.md": NOTES, "kit/AGENTS.md": GUIDE },
      at: "kit/CLAUDE.md:1:1",
      says: /on a line of its own.$/,
      fixed: { "kit/CLAUDE.md": NOTES.replace("\n\n", "\n\n@AGENTS.md\n\n") },
    },
    "only unsafely, above half of the guide's text": {
      files: { "AGENTS.md": steps("Prune", 12), "CLAUDE.md": steps("Prune", 6) + steps("Spray", 6) },
      at: "CLAUDE.md:1:1",
      says: /remove what this file repeats of AGENTS.md/,
      unsafely: { "CLAUDE.md": `@AGENTS.md\n\n${steps("Prune", 6)}${steps("Spray", 6)}` },
    },
    "no import": {
      files: hiding(NOTES),
      at: "CLAUDE.md:1:1",
      says: /never reads AGENTS.md: this file hides it/,
      fixed: { "CLAUDE.md": "# Claude\n\n@AGENTS.md\n\nUse plan mode for migrations.\n" },
    },
    "a file that Copilot would get twice, once through a link": {
      files: { ...hiding("Plan.\n"), ".github/copilot-instructions.md": { symlink: "../CLAUDE.md" } },
      at: "CLAUDE.md:1:1",
      says: /hides it/,
      unsafely: { "CLAUDE.md": "@AGENTS.md\n\nPlan.\n" },
    },
    "an AGENTS.md that says more than where to look": {
      files: { "AGENTS.md": `${GUIDE}\nSee CLAUDE.md too.\n`, "CLAUDE.md": "Plan.\n" },
      at: "CLAUDE.md:1:1",
      says: /hides it/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\nPlan.\n" },
    },
    "in a package": {
      files: { "pkg/AGENTS.md": GUIDE, "pkg/CLAUDE.md": "Plan." },
      at: "pkg/CLAUDE.md:1:1",
      says: /pkg\/AGENTS.md/,
      fixed: { "pkg/CLAUDE.md": "@AGENTS.md\n\nPlan." },
    },
    "under frontmatter and a title": {
      files: hiding("---\nowner: web\n---\n# Claude\nPlan.\n"),
      at: "CLAUDE.md:1:1",
      says: /own/,
      fixed: { "CLAUDE.md": "---\nowner: web\n---\n# Claude\n\n@AGENTS.md\n\nPlan.\n" },
    },
    "only a title, with no final newline": {
      files: hiding("# Claude"),
      at: "CLAUDE.md:1:1",
      says: /own/,
      fixed: { "CLAUDE.md": "# Claude\n\n@AGENTS.md" },
    },
    "a BOM, CRLF and Japanese": {
      files: hiding("\uFEFF# 規約\r\n\r\n計画する。\r\n"),
      at: "CLAUDE.md:1:1",
      says: /own/,
      fixed: { "CLAUDE.md": "\uFEFF# 規約\r\n\r\n@AGENTS.md\r\n\r\n計画する。\r\n" },
    },
    "a mention": {
      files: hiding("Read AGENTS.md first.\n"),
      at: "CLAUDE.md:1:6",
      says: /a mention, not an import/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\nRead AGENTS.md first.\n" },
    },
    "a link": {
      files: hiding("[AGENTS.md](AGENTS.md)\n"),
      at: "CLAUDE.md:1:2",
      says: /a link, not an import/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\n[AGENTS.md](AGENTS.md)\n" },
    },
    "an import in a fence": {
      files: hiding("```\n@AGENTS.md\n```\n"),
      at: "CLAUDE.md:2:1",
      says: /inside a code block/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\n```\n@AGENTS.md\n```\n" },
    },
    "an import in a code span": {
      files: hiding("See `@AGENTS.md`\n"),
      at: "CLAUDE.md:1:6",
      says: /inside a code span/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\nSee `@AGENTS.md`\n" },
    },
    "an import against Japanese text": {
      files: hiding("規約は@AGENTS.mdを参照。\n"),
      at: "CLAUDE.md:1:4",
      says: /touches the text/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\n規約は@AGENTS.mdを参照。\n" },
    },
    "an import in the wrong letter case": {
      files: hiding("@agents.md\n"),
      at: "CLAUDE.md:1:1",
      says: /looks for agents.md/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n" },
    },
    "a flattened symlink": {
      files: hiding("AGENTS.md"),
      at: "CLAUDE.md:1:1",
      says: /not a symlink/,
      fixed: { "CLAUDE.md": "@AGENTS.md" },
    },
    "a symlink to another file, with no fix": {
      files: { ...hiding({ symlink: "docs/notes.md" }), "docs/notes.md": NOTES },
      at: "CLAUDE.md:1:1",
      says: /leads to docs\/notes.md/,
    },
    "a generated file, with no fix": {
      files: hiding(`<!-- Generated by docgen -->\n${NOTES}`),
      at: "CLAUDE.md:1:1",
      says: /A generator writes this file/,
    },
    "a generator's root file, with no fix": {
      files: { ...hiding(NOTES), ".ruler/notes.md": NOTES },
      at: "CLAUDE.md:1:1",
      says: /source in \.ruler\//,
    },
    "prose that speaks of generated files": {
      files: hiding("Do not edit dist.\n"),
      at: "CLAUDE.md:1:1",
      says: /hides/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\nDo not edit dist.\n" },
    },
    "a comment that only hints at a generator, with no fix": {
      files: hiding(`<!-- Parts of this were generated once -->\n${NOTES}`),
      at: "CLAUDE.md:1:1",
      says: /suggests that a generator writes this file/,
    },
    "above a block that a tool rewrites": {
      files: hiding("<!-- tool start -->\n# Tool\n\nRun it.\n<!-- tool end -->\n"),
      at: "CLAUDE.md:1:1",
      says: /hides/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n\n<!-- tool start -->\n# Tool\n\nRun it.\n<!-- tool end -->\n" },
    },
    "only a title in common, which makes no copy": {
      files: hiding("# Orchard\n"),
      at: "CLAUDE.md:1:1",
      says: /hides/,
      fixed: { "CLAUDE.md": "# Orchard\n\n@AGENTS.md\n" },
    },
    "no fix that would send a credential": {
      files: { "AGENTS.md": "Settings: @.env\n", "CLAUDE.md": NOTES },
      at: "CLAUDE.md:1:1",
      says: /hides/,
    },
    "a start directory that loses the import": {
      files: { ...BRIDGED, ...API },
      ...inPackage,
      at: "CLAUDE.md:1:1",
      says: /Started in packages\/api.*\.claude\/CLAUDE.md a link to \.\.\/AGENTS.md/,
      unsafely: { ".claude/CLAUDE.md": { symlink: "../AGENTS.md" } },
    },
    "a package's CLAUDE.md, on the way to a start directory": {
      files: { "AGENTS.md": GUIDE, "packages/api/CLAUDE.md": NOTES },
      ...inPackage,
      at: "packages/api/CLAUDE.md:1:1",
      says: /this file hides it/,
      unsafely: { ".claude/CLAUDE.md": { symlink: "../AGENTS.md" } },
    },
  },
});
