import { defineRule, listOf } from "../src/kit.ts";
import { GUIDE } from "./support/examples.ts";

const ONLY_A_FALLBACK =
  "Claude Code reads this file only as a fallback: anyone's CLAUDE.local.md turns that off, and versions before 2.1.281 often skip it";

export default defineRule({
  name: "agents-md-fallback",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "The root `AGENTS.md` does not depend on Claude Code's fallback.",
    bad: { "AGENTS.md": GUIDE },
    good: { "AGENTS.md": GUIDE, "CLAUDE.md": "# CLAUDE.md\n\n@AGENTS.md\n" },
    evidence: ["agents-md-alone-first-run", "agents-md-with-claude-local-md", "import-root-bridge-started-in-package"],
  },
  messages: {
    fallback: ({ guide, created, costsPackages }: { guide: string; created: string[]; costsPackages: boolean }) => ({
      message: ONLY_A_FALLBACK,
      help: [
        costsPackages
          ? `List this workspace's packages in startDirs, and then add a CLAUDE.md with the line @${guide}: started headless in a package, Claude drops that import, and would need a symlink too.`
          : `Add a CLAUDE.md with the line @${guide}. Claude drops that import when started headless in a subdirectory: see startDirs.`,
        'A team that wants no CLAUDE.md sets agents-md-fallback to "off".',
      ].join(" "),
      repair: `imported it from ${listOf(created)}`,
    }),
    link: ({ guide, created, spared }: { guide: string; created: string[]; spared: readonly string[] }) => ({
      message: ONLY_A_FALLBACK,
      help: `Make CLAUDE.md a symlink to ${guide}: by an import, ${listOf(spared)} would get the text twice. Git for Windows checks a symlink out as plain text unless core.symlinks is on.`,
      repair: `linked ${listOf(created)} to it (on Windows, that needs core.symlinks)`,
    }),
    generated: () => ({ message: ONLY_A_FALLBACK, help: "Add Claude Code to the generator's targets." }),
  },
  *check({ project }) {
    for (const { at, data, fix } of project.losses("agents-md-fallback")) {
      const place = { ...at, related: [{ path: data.bridge }] };
      const created = fix?.changes.map(({ path }) => path) ?? [];
      if (data.isGenerated) yield { ...place, say: ["generated"] };
      else if (data.spared) yield { ...place, say: ["link", { guide: at.path, created, spared: data.spared }], fix };
      else yield { ...place, say: ["fallback", { guide: at.path, created, costsPackages: data.costsPackages }], fix };
    }
  },
});
