import { BRIDGED, ruleCases } from "../support/rule-cases.ts";

const EXTENSION = {
  ...BRIDGED,
  "GEMINI.md": "Use this extension's tools.\n",
  "gemini-extension.json": '{ "name": "kit", "version": "1.0.0" }\n',
};
const steps = (word, count) => Array.from({ length: count }, (_, index) => `- ${word} row ${index}.\n`).join("");

ruleCases("agents-md-loaded", {
  silent: {
    "agents that are not in use": BRIDGED,
    "Gemini CLI, told in its settings": {
      ...BRIDGED,
      ".gemini/settings.json": '{ "context": { "fileName": "AGENTS.md" } }',
    },
    "Aider, told by file:": { ...BRIDGED, ".aider.conf.yml": "file: [AGENTS.md]\n" },
    "the GEMINI.md that an extension ships": EXTENSION,
    "the same, moved to Antigravity": { ...BRIDGED, "GEMINI.md": "Use this plugin's skills.\n", "plugin.json": "{}\n" },
    "a package with no GEMINI.md, unless Gemini CLI is named": {
      ...BRIDGED,
      "GEMINI.md": "@./AGENTS.md\n",
      "pkg/AGENTS.md": "Use grams.\n",
      "pkg/CLAUDE.md": "@AGENTS.md\n",
    },
  },
  reports: {
    "only unsafely, above half of the guide's text": {
      files: { ...BRIDGED, "AGENTS.md": steps("Prune", 12), "GEMINI.md": steps("Prune", 6) + steps("Spray", 6) },
      at: "GEMINI.md:1:1",
      says: /remove what this file repeats of AGENTS.md/,
      unsafely: { "GEMINI.md": `@./AGENTS.md\n\n${steps("Prune", 6)}${steps("Spray", 6)}` },
    },
    "an AGENTS.md that only imports CLAUDE.md": {
      files: { "AGENTS.md": "# Agents\n\n@CLAUDE.md\n", "CLAUDE.md": "\uFEFFPrune.\r\n\r\nSpray.\r\n" },
      at: "AGENTS.md:3:1",
      says: /Codex gets only the word/,
      unsafely: {
        "AGENTS.md": "# Agents\n\nPrune.\n\nSpray.\n",
        "CLAUDE.md": "\uFEFF# CLAUDE.md\r\n\r\n@AGENTS.md\r\n",
      },
    },
    "the same, with no fix if the text would be past Codex's limit": {
      files: { "AGENTS.md": "@CLAUDE.md\n", "CLAUDE.md": steps("Prune", 2500) },
      at: "AGENTS.md:1:1",
      says: /a sentence that says to read CLAUDE.md/,
    },
    "Aider, only unsafely by a new config": {
      files: BRIDGED,
      config: { agents: ["aider"] },
      at: "AGENTS.md:1:1",
      says: /Aider/,
      unsafely: { ".aider.conf.yml": "read: AGENTS.md\n" },
    },
    "Gemini CLI in an extension, by its settings": {
      files: EXTENSION,
      config: { agents: ["gemini"] },
      at: "AGENTS.md:1:1",
      says: /Add AGENTS.md to context.fileName/,
      fixed: { ".gemini/settings.json": '{\n  "context": {\n    "fileName": [\n      "AGENTS.md"\n    ]\n  }\n}\n' },
    },
    "Gemini CLI, only unsafely by a new file, where only its settings show it": {
      files: { ...BRIDGED, ".gemini/settings.json": "{}\n" },
      at: "AGENTS.md:1:1",
      says: /Gemini CLI/,
      unsafely: { "GEMINI.md": "# Gemini CLI\n\n@./AGENTS.md\n" },
    },
    "Gemini CLI, by a new file, where the team names it": {
      files: BRIDGED,
      config: { agents: ["gemini"] },
      at: "AGENTS.md:1:1",
      says: /Gemini CLI/,
      fixed: { "GEMINI.md": "# Gemini CLI\n\n@./AGENTS.md\n" },
    },
    "Gemini CLI": {
      files: { ...BRIDGED, "GEMINI.md": "Be brief.\n" },
      at: "GEMINI.md:1:1",
      says: /Gemini CLI/,
      fixed: { "GEMINI.md": "@./AGENTS.md\n\nBe brief.\n" },
    },
    "a generator that writes nothing for Gemini CLI, with no fix": {
      files: { ...BRIDGED, "rulesync.jsonc": "{}" },
      config: { agents: ["gemini"] },
      at: ".gemini/settings.json:1:1",
      says: /Add AGENTS.md to context.fileName in \.gemini\/settings.json\.$/,
    },
    Aider: {
      files: { ...BRIDGED, ".aider.conf.yml": "# ours\nauto-commits: false\n" },
      at: ".aider.conf.yml:1:1",
      says: /Aider/,
      fixed: { ".aider.conf.yml": "# ours\nauto-commits: false\nread: AGENTS.md\n" },
    },
    Hermes: {
      files: { ...BRIDGED, ".hermes.md": "Be brief.\n" },
      at: ".hermes.md:1:1",
      says: /Hermes never reads AGENTS.md/,
    },
    Zed: { files: { ...BRIDGED, ".rules": "Be brief.\n" }, at: ".rules:1:1", says: /Zed/ },
  },
});
