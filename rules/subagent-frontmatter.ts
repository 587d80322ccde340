import { fieldOf, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { defineRule } from "../src/engine/rule.ts";
import { keyOf } from "../src/formats/validator.ts";
import { edit, safe, wordFrontmatter } from "../src/kit.ts";
import { wordRequirement } from "../src/messages/requirements.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at, SKIPS } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-frontmatter",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code can read each subagent's frontmatter.",
    why: "A subagent is skipped, often without a line in any log, if it has no frontmatter, has anything above `---`, lacks the closing `---`, has YAML that fails even after Claude Code's own repair, has malformed `hooks`, or is over 1 MiB. A `---` inside a value or a comment ends the block there, and the fields below it, `tools` among them, are lost. A file with no frontmatter and a name in capitals, such as `README.md`, is a note.",
    fix: "Safe: drops blank lines above `---`, moves text from there into the body, quotes a value, or turns prose of several lines into a block scalar.",
    bad: { [CODER]: `\n${subagentFile("")}` },
    good: { [CODER]: subagentFile("") },
    evidence: [
      "subagent-blank-line-above",
      "subagent-description-examples-multi-line-indented",
      "subagent-three-dashes-in-comment-above-tools",
      "subagent-hooks-list",
    ],
  },
  *check({ project }) {
    for (const subagent of subagentsOf(project)) {
      for (const fault of subagent.faults) {
        const message = `${SKIPS}: ${fault.reason}`;
        if (fault.cause === "too-large") {
          yield {
            ...at(subagent),
            subject: fault.cause,
            message,
            help: "Move reference text into files that it can open.",
          };
        } else if (fault.cause === "hooks") {
          const { path } = fault.violation;
          const help = `${keyOf(path)} ${wordRequirement(fault.violation.requirement)}.`;
          yield { ...at(subagent, fieldOf(subagent, String(path[0]))?.keySpan), subject: fault.cause, message, help };
        } else if (fault.cause === "frontmatter") {
          const { kind, span, edits } = fault.detail;
          const { label, help, repair = "" } = wordFrontmatter(fault.detail);
          yield {
            ...at(subagent, span),
            subject: kind,
            message: subagent.listed
              ? `Claude Code reads only part of this subagent's fields: ${fault.reason}`
              : message,
            label,
            help:
              kind === "missing"
                ? `${help} It needs a name and a description. If this is a note, name it in capitals, like README.md.`
                : help,
            fix: edits && safe(repair, edit(subagent.path, ...edits)),
          };
        }
      }
    }
  },
});
