import {
  fieldOf,
  freeNameFor,
  nameProblem,
  type Subagent,
  subagentsOf,
} from "../src/agents/claude-code/subagents/subagents.ts";
import { defineRule } from "../src/engine/rule.ts";
import { setField } from "../src/formats/fields.ts";
import { lineEndOf } from "../src/formats/text.ts";
import { writeScalar } from "../src/formats/yaml.ts";
import type { Report } from "../src/model/report.ts";
import { edit, insert, replace, safe, unsafe } from "../src/repairs/fixes.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at, atField, SKIPS } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-name",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Each subagent has a name that Claude Code accepts.",
    why: "A subagent is skipped if its name is missing, is not a string, starts with `-`, holds `:` or `：`, or is over 256 characters. The name need not match the file's.",
    fix: "Safe: takes a missing name from the file's name, if there is a description. Unsafe: changes a name, by which others may call it.",
    bad: { [CODER]: subagentFile("", "description: Writes code.\n") },
    good: { [CODER]: subagentFile("") },
    evidence: ["subagent-no-name", "subagent-name-colon", "subagent-name-leading-dash", "subagent-name-257-chars"],
  },
  *check({ project, snapshot }) {
    for (const subagent of subagentsOf(project)) {
      const fault = subagent.faults.find(({ cause }) => cause === "name");
      if (!fault) continue;
      const isMissing = (subagent.frontmatter.values.name ?? "") === "";
      const advice = isMissing ? forMissing(snapshot, subagent) : forRefused(snapshot, subagent);
      yield { ...atField(subagent, "name"), message: `${SKIPS}: ${fault.reason}`, ...advice };
    }
  },
});

function forMissing(snapshot: Snapshot, subagent: Subagent): Partial<Report> {
  const { path, content, frontmatter } = subagent;
  const field = fieldOf(subagent, "name");
  const miscased = !field && frontmatter.fields.find(({ key }) => key.toLowerCase() === "name");
  if (miscased) {
    const fix = safe(`renamed ${miscased.key} to name`, edit(path, replace(miscased.keySpan, "name")));
    return { ...at(subagent, miscased.keySpan), help: "Write the key in lower case.", fix };
  }
  const name = freeNameFor(snapshot, subagent);
  const [first] = frontmatter.fields;
  if (name === undefined) return { help: "Give it a name that no other subagent here has." };
  const help = `Write name: ${writeScalar(name)}`;
  // Without a description the file may be no subagent at all, and a name would not make it load.
  if (!first || subagent.faults.some(({ cause }) => cause === "description")) return { help };
  const indent = content.text.slice(first.start, first.keySpan.start).replace(/["']/, "");
  const change = field
    ? setField(content.text, field, writeScalar(name))
    : insert(first.start, `${indent}name: ${writeScalar(name)}${lineEndOf(content.text)}`);
  return { help, fix: safe(`named it ${name}, after its file`, edit(path, change)) };
}

function forRefused(snapshot: Snapshot, subagent: Subagent): Partial<Report> {
  const field = fieldOf(subagent, "name");
  const { name } = subagent.frontmatter.values;
  const written =
    typeof name === "object" ? "" : typeof name === "string" ? name : (field?.raw.split(/\s/, 1)[0] ?? "");
  const cleaned = written.replace(/\s*[:：﹕︓]+\s*/g, "-").replace(/^-+/, "");
  const proper = nameProblem(cleaned) ? freeNameFor(snapshot, subagent) : cleaned;
  if (!field || proper === undefined) return { help: "Give it a short name of letters, digits and dashes." };
  const change = setField(subagent.content.text, field, writeScalar(proper));
  return {
    help: `Write name: ${writeScalar(proper)}, and update whatever calls it.`,
    fix: unsafe(`renamed it to ${proper}`, edit(subagent.path, change)),
  };
}
