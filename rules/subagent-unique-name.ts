import { fieldOf, freeNameFor, type Subagent, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { defineRule } from "../src/engine/rule.ts";
import { setField } from "../src/formats/fields.ts";
import { writeScalar } from "../src/formats/yaml.ts";
import { excerpt, listOf } from "../src/messages/wording.ts";
import { edit, unsafe } from "../src/repairs/fixes.ts";
import { cached } from "../src/snapshot/memo.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { atField } from "./support/subagent.ts";

const REVIEWER = ".claude/agents/reviewer.md";

/** Each finding names the others, so a great many namesakes would make a report of quadratic size. */
const MAX_RELATED = 100;

export default defineRule({
  name: "subagent-unique-name",
  severity: "error",
  fixable: "unsafe",
  agents: ["claude-code"],
  docs: {
    summary: "Subagents under one `.claude/agents` have different names.",
    why: "Claude Code loads only one of them, and which depends on the order of a directory listing. Subfolders do not separate names. A package may reuse a name from the root: the nearer one wins.",
    fix: "Unsafe: names the copy after its file.",
    bad: { [CODER]: subagentFile(""), [REVIEWER]: subagentFile("", "name: coder\ndescription: Reviews code.\n") },
    good: { [CODER]: subagentFile(""), [REVIEWER]: subagentFile("", "name: reviewer\ndescription: Reviews code.\n") },
    evidence: ["subagent-duplicate-names-five", "subagent-duplicate-names-subfolder"],
  },
  *check({ project, snapshot }) {
    const namesakes = new Map<string, Subagent[]>();
    for (const subagent of subagentsOf(project)) {
      if (subagent.listed) cached(namesakes, `${subagent.home}\0${subagent.listed.name}`, () => []).push(subagent);
    }
    for (const group of namesakes.values()) {
      const name = group[0]?.listed?.name ?? "";
      // The one that is named after its file has the better claim.
      const original = group.find(({ seenAs }) => seenAs.endsWith(`/${name}.md`)) ?? group[0];
      const named = [...new Set([original as Subagent, ...group.slice(0, MAX_RELATED)])];
      for (const copy of group.filter((subagent) => subagent !== original)) {
        const others = named.filter((subagent) => subagent !== copy).map(({ seenAs }) => seenAs);
        const [field, free] = [fieldOf(copy, "name"), freeNameFor(snapshot, copy)];
        const change = field && free !== undefined && setField(copy.content.text, field, writeScalar(free));
        yield {
          ...atField(copy, "name"),
          subject: name,
          related: others.map((path) => ({ path })),
          message: `The name "${excerpt(name)}" is also that of ${listOf(others, 10)}; Claude Code loads only one, and which differs by machine`,
          help: "Give each its own name.",
          fix: change ? unsafe(`named it ${free}, after its file`, edit(copy.path, change)) : undefined,
        };
      }
    }
  },
});
