import { CLAUDE_YAML, frontmatterOf } from "../src/agents/claude-code/frontmatter.ts";
import { skillsOf } from "../src/agents/claude-code/skills/skills.ts";
import { SKILL_KEYS } from "../src/agents/claude-code/vocabulary.ts";
import { defineRule } from "../src/engine/rule.ts";
import { frontmatterFault } from "../src/loading/frontmatter-faults.ts";
import { wordFrontmatter } from "../src/messages/frontmatter.ts";
import { edit, safe } from "../src/repairs/fixes.ts";
import { at } from "./support/subagent.ts";

const SKILL = "---\ndescription: Deploys to production.\ndisable-model-invocation: true\n---\nDeploy.\n";
const PATH = ".claude/skills/deploy/SKILL.md";

export default defineRule({
  name: "skill-frontmatter",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code can read the frontmatter of each skill and command.",
    why: "A skill whose frontmatter is missing or does not parse still loads, described by the first line of its body. Its description is lost, and so is `disable-model-invocation`, so the model may run what was meant for people. A command needs no frontmatter.",
    fix: "Safe, as for [`subagent-frontmatter`](subagent-frontmatter.md).",
    bad: { [PATH]: `\n${SKILL}` },
    good: { [PATH]: SKILL },
    evidence: [
      "skill-no-frontmatter",
      "skill-blank-line-above",
      "skill-broken-yaml-with-disable-model-invocation",
      "command-broken-yaml",
    ],
  },
  *check({ project }) {
    for (const skill of skillsOf(project)) {
      const { kind, content, path } = skill;
      const fault =
        content.isText && !content.isTooLarge
          ? frontmatterFault(content, CLAUDE_YAML, ["name", "description", ...SKILL_KEYS])
          : undefined;
      // Further down in a command, a block is more likely a template for the files that it writes.
      const isExample = kind === "command" && fault?.detail === "text";
      if (!fault || (fault.kind === "missing" && kind === "command") || isExample) continue;
      const { span } = fault;
      const { label, help, reason, repair = "" } = wordFrontmatter(fault);
      const losesGuard =
        /^disable-model-invocation:/m.test(content.text) &&
        !("disable-model-invocation" in frontmatterOf(content).values);
      const loss =
        fault.kind === "ends-early"
          ? `reads only part of this ${kind}'s fields`
          : `describes this ${kind} by its first line`;
      yield {
        ...at(skill, span),
        subject: fault.kind,
        message: `Claude Code ${loss}${losesGuard ? ", and ignores disable-model-invocation" : ""}: ${reason}`,
        label,
        help: fault.kind === "missing" ? `${help} Give it a description that says when to use it.` : help,
        fix: fault.edits && safe(repair, edit(path, ...fault.edits)),
      };
    }
  },
});
