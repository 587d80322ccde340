import { type Subagent, subagentsOf, toolsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { toolEntries } from "../src/agents/claude-code/subagents/tools.ts";
import { defineRule } from "../src/engine/rule.ts";
import { edit, safe } from "../src/repairs/fixes.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at, SKIPS } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-tools-wildcard",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "No subagent has `*` in its `tools`.",
    why: 'It is undocumented, and without quotes it is not valid YAML. Usually the subagent starts with every tool, but `[*]` refuses to start, and `- *`, or `*` beside a block scalar, gets the file skipped. The documented way to say "all" is to leave the field out. `mcp__x__*` and `Bash(git:*)` are fine.',
    fix: "Safe: removes the field.",
    bad: { [CODER]: subagentFile("tools: *\n") },
    good: { [CODER]: subagentFile("") },
    evidence: [
      "subagent-tools-bare-star",
      "subagent-tools-unquoted-list-star",
      "subagent-tools-block-list-bare-star",
      "subagent-bare-star-with-block-description",
    ],
  },
  *check({ project, snapshot }) {
    for (const subagent of subagentsOf(project)) {
      const { wildcard, path } = subagent;
      if (!wildcard) continue;
      yield {
        ...at(subagent, wildcard.span),
        message: consequenceFor(snapshot, subagent),
        help: "To allow every tool, leave the field out. Otherwise list the tools.",
        fix: wildcard.removal && safe("removed the tools field", edit(path, wildcard.removal)),
      };
    }
  },
});

function consequenceFor(snapshot: Snapshot, subagent: Subagent): string {
  const { faults, listed, frontmatter } = subagent;
  const own = faults.find(({ cause }) => cause === "wildcard");
  if (own) return `${SKIPS}: ${own.reason}`;
  if (!listed) return "A * in tools is undocumented, and without quotes it is not valid YAML";
  if (!toolsOf(snapshot, subagent).starts)
    return "This subagent refuses to start: a bare * in brackets matches no tool";
  if (!toolEntries(frontmatter.values.tools).includes("*"))
    return "This subagent loses tools: a bare * in brackets breaks the list";
  const yaml =
    frontmatter.state === "repaired" && subagent.wildcard?.isOnlyYamlFault ? ", and bare it is not valid YAML" : "";
  return `This subagent gets every tool through a * that is undocumented${yaml}`;
}
