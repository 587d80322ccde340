import { defineRule, type Loss } from "../src/kit.ts";
import { BRIDGED } from "./support/examples.ts";

const MONOREPO = { ...BRIDGED, "packages/api/AGENTS.md": "Weights are in grams.\n" };

export default defineRule({
  name: "nested-agents-md-imported",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Where the root has a CLAUDE file, each package's `AGENTS.md` has a `CLAUDE.md` beside it.",
    bad: MONOREPO,
    good: { ...MONOREPO, "packages/api/CLAUDE.md": "# CLAUDE.md\n\n@AGENTS.md\n" },
    evidence: ["package-agents-md-root-bridge-lazy", "package-bridge-root-bridge-lazy"],
  },
  messages: {
    nested: ({ by, line, bridge, isAmongPages }: Loss<"agents-md-nested">["data"]) => ({
      message: `Claude Code never reads this file: with ${by} at the root, it looks for no AGENTS.md`,
      help: `Add a CLAUDE.md beside it, with the line ${line}.${isAmongPages ? " If a site is built from that folder, exclude the new file from it." : ""}`,
      repair: `added ${line} to ${bridge}`,
    }),
  },
  *check({ project }) {
    for (const { at, data, fix } of project.losses("agents-md-nested")) {
      // The root's file is not named as related: every edit to it would bring up every package.
      yield {
        ...at,
        related: [{ path: data.bridge }],
        group: `${data.by}\0${data.line}\0${data.isAmongPages}`,
        say: ["nested", data],
        fix,
      };
    }
  },
});
