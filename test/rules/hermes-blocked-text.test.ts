import { BRIDGED, GUIDE, ruleCases } from "../support/rule-cases.ts";

const files = { ...BRIDGED, "AGENTS.md": `${GUIDE}\n<!-- prettier-ignore -->\n` };
const config = { agents: ["claude-code", "hermes"] };

ruleCases("hermes-blocked-text", {
  silent: {
    "without Hermes": files,
    "our own directive": {
      files: { ...BRIDGED, "AGENTS.md": "<!-- lint-instructions-disable max-lines -->\nPlan.\n" },
      config,
    },
  },
  reports: {
    "a directive whose rule has one of its words in its name": {
      files: { ".hermes.md": "<!-- lint-instructions-disable override-files-gitignored -->\nUse pnpm.\n" },
      at: ".hermes.md:1:1",
      says: /"override" in this directive.*in the config/,
    },
    "a formatter's comment": { files, config, at: "AGENTS.md:5:1", says: /Hermes/ },
  },
});
