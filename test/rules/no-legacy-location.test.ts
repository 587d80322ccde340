import { ruleCases } from "../support/rule-cases.ts";

const RULE = "---\ntrigger: always_on\n---\nUse pnpm.\n";
const files = { ".windsurf/rules/tools.md": RULE };

ruleCases("no-legacy-location", {
  silent: { "by default": files },
  reports: {
    "Windsurf's folder": {
      files,
      config: { rules: { "no-legacy-location": "warn" } },
      at: ".windsurf/rules/tools.md:1:1",
      says: /\.devin\/rules/,
      unsafely: { ".windsurf/rules/tools.md": null, ".devin/rules/tools.md": RULE },
    },
  },
});
