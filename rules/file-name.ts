import { surveyOf } from "../src/agents/claude-code/instructions/survey.ts";
import { misplacedFiles } from "../src/agents/claude-code/misplaced.ts";
import { defineRule } from "../src/engine/rule.ts";
import { command } from "../src/messages/wording.ts";
import { unsafe } from "../src/repairs/fixes.ts";
import { NOTES } from "./support/examples.ts";

export default defineRule({
  name: "file-name",
  severity: "error",
  fixable: "unsafe",
  agents: ["claude-code", "codex", "opencode"],
  docs: {
    summary: "Instruction files have the name and the place that agents look for.",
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
    const reader = project.agents.find(({ id }) => id === "claude-code" || id === "codex" || id === "opencode");
    const usesClaude = reader?.id === "claude-code";
    const { paths, refusals } = usesClaude ? surveyOf(project) : { paths: new Set(), refusals: [] };
    for (const { path, reason, proper } of misplacedFiles(snapshot)) {
      const real = snapshot.resolve(path);
      if (
        proper === undefined ||
        !(usesClaude || proper === "AGENTS.md") ||
        real.kind !== "file" ||
        paths.has(real.path)
      )
        continue;
      const standing = snapshot.resolve(proper);
      if (standing.path === real.path) continue;
      const isFree = standing.kind === "missing";
      // A name that is looked up by its path is found on macOS. One that is picked from a listing is not.
      const isLinux = path.toLowerCase() === proper.toLowerCase() && !/\/(?:agents|commands|rules)\//.test(path);
      const rename =
        real.path === path
          ? `Rename it: ${command("git mv", path, proper)}.`
          : `It is ${real.path}, through a symlink. Link to it under a name that is read: ${proper}.`;
      yield {
        path,
        message: `${isLinux ? "On Linux, " : ""}${reader?.name} never reads this file: ${reason}`,
        help: isFree ? rename : `Move its text into ${proper}.`,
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
