import { misplacedFiles } from "../src/agents/claude-code/misplaced.ts";
import { surveyOf } from "../src/agents/claude-code/survey.ts";
import { unsafe } from "../src/agents/fixes.ts";
import { defineRule } from "../src/engine/rule.ts";
import { command } from "../src/formats/wording.ts";
import { nameOf } from "../src/snapshot/paths.ts";
import { NOTES } from "./support/examples.ts";

export default defineRule({
  name: "file-name",
  severity: "error",
  agents: ["claude-code"],
  docs: {
    summary: "Files for Claude Code have the name and the place that it looks for.",
    why: "On Linux, and so in CI and in cloud sessions, `claude.md`, `Agents.md` and `skill.md` are never read, though they may work on the Mac where they were written. Nor are `.MD` files, `.mdc` files in `.claude/rules`, or `.claude/.mcp.json`. A page such as `docs/agents.md` is left alone.",
    fix: "Unsafe, as other files may refer to it: renames the file.",
    bad: { "claude.md": NOTES },
    good: { "CLAUDE.md": NOTES },
    evidence: [
      "lowercase-claude-md",
      "mixed-case-agents-md",
      "rule-other-extensions",
      "skill-lowercase-file-name",
      "mcp-in-dot-claude",
    ],
  },
  *check({ project, snapshot }) {
    const { paths, refusals } = surveyOf(project);
    for (const { path, reason, proper } of misplacedFiles(snapshot)) {
      const real = snapshot.resolve(path);
      if (proper === undefined || real.kind !== "file" || paths.has(real.path)) continue;
      const standing = snapshot.resolve(proper);
      if (standing.path === real.path) continue;
      const isFree = standing.kind === "missing";
      const isLinux = nameOf(path).toLowerCase() === nameOf(proper).toLowerCase() && reason.includes("letter case");
      yield {
        path,
        message: `${isLinux ? "On Linux, " : ""}Claude Code never reads this file: ${reason}`,
        help: isFree ? `Rename it: ${command("git mv", path, proper)}.` : `Move its text into ${proper}.`,
        fix: isFree ? unsafe(`renamed it to ${proper}`, { kind: "rename", path, to: proper }) : undefined,
      };
    }
    for (const { seenAs, path } of refusals.filter(({ cause, importer }) => cause === "extension" && !importer)) {
      yield {
        path: seenAs,
        related: [{ path }],
        message: `Claude Code never reads this rule: it goes by the extension of the symlink's target, ${path}`,
        help: "Keep the text in a .md file, and make the other tool's file the link.",
      };
    }
  },
});
