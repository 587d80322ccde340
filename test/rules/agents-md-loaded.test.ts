import { BRIDGED, ruleCases } from "../support/rule-cases.ts";

ruleCases("agents-md-loaded", {
  silent: {
    "agents that are not in use": BRIDGED,
    "Gemini CLI, told in its settings": {
      ...BRIDGED,
      ".gemini/settings.json": '{ "context": { "fileName": "AGENTS.md" } }',
    },
  },
  reports: {
    "Gemini CLI": {
      files: { ...BRIDGED, "GEMINI.md": "Be brief.\n" },
      at: "GEMINI.md:1:1",
      says: /Gemini CLI/,
      fixed: { "GEMINI.md": "@./AGENTS.md\n\nBe brief.\n" },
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
