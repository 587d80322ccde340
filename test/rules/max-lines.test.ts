import { ruleCases } from "../support/rule-cases.ts";

const lines = (count) => ({ "CLAUDE.md": "Plan.\n".repeat(count) });
const config = { preset: "strict", rules: { "override-files-gitignored": "off" } };

ruleCases("max-lines", {
  silent: { "by default": lines(500), "200 lines": { files: lines(200), config } },
  reports: {
    "201 lines": { files: lines(201), config, at: "CLAUDE.md:201:1", says: /201 lines, over the limit of 200/ },
  },
});
