import { CLAUDE_YAML } from "../src/agents/claude-code/frontmatter.ts";
import { fieldOf, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { unaskedTools } from "../src/agents/claude-code/subagents/tool-faults.ts";
import { defineRule } from "../src/engine/rule.ts";
import { lineAt } from "../src/formats/text.ts";
import { listOf } from "../src/messages/wording.ts";
import { edit, safe } from "../src/repairs/fixes.ts";
import { strictEdits } from "../src/repairs/yaml.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-strict-yaml",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "A subagent's frontmatter is valid YAML.",
    why: "Claude Code repairs some invalid YAML, such as `: ` in an unquoted description, so this subagent loads today. Adding a block scalar, or a `#` in a CRLF checkout, defeats the repair, and the subagent vanishes.",
    fix: "Safe: quotes the values, so that Claude Code reads the same name and description as before. A comment after another field, which the repair takes for a part of the value, becomes a comment again.",
    bad: { [CODER]: subagentFile("", "name: coder\ndescription: Use when: code is needed.\n") },
    good: { [CODER]: subagentFile("", 'name: coder\ndescription: "Use when: code is needed."\n') },
    evidence: [
      "subagent-description-colon-crlf",
      "subagent-description-colon-with-block-scalar",
      "subagent-crlf-colon-and-hash",
    ],
  },
  *check({ project, snapshot }) {
    for (const subagent of subagentsOf(project)) {
      const { path, content, frontmatter, wildcard, isReadable } = subagent;
      if (frontmatter.state !== "repaired" || !isReadable || wildcard?.isOnlyYamlFault) continue;
      const edits = strictEdits(content.text, CLAUDE_YAML);
      const offset = edits?.[0]?.start ?? frontmatter.error?.offset ?? 0;
      const unasked = /\s#/.test(fieldOf(subagent, "tools")?.raw ?? "") ? unaskedTools(snapshot, subagent) : [];
      const effect = unasked.length
        ? `takes the comment in tools for more tools, and grants ${listOf(unasked)}`
        : "a small edit can defeat";
      yield {
        ...at(subagent, { start: offset, end: lineAt(content.text, offset).end }),
        message: `This is not valid YAML: it loads only through Claude Code's repair, which ${effect}`,
        help: /\s/.test(content.text[offset] ?? "") ? "Indent with spaces." : "Put the value in quotes.",
        fix: edits && safe("made the frontmatter valid YAML", edit(path, ...edits)),
      };
    }
  },
});
