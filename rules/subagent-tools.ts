import { type Subagent, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import {
  type DeadEntry,
  meantToolsKey,
  type ToolFault,
  toolFaultsOf,
} from "../src/agents/claude-code/subagents/tool-faults.ts";
import { meansAllTools } from "../src/agents/claude-code/subagents/tools.ts";
import { removeField } from "../src/agents/claude-code/subagents/wildcard.ts";
import { defineRule } from "../src/engine/rule.ts";
import { pointAt } from "../src/formats/fields.ts";
import { listOf } from "../src/messages/wording.ts";
import type { Fix, Wording } from "../src/model/report.ts";
import { edit, replace, safe, unsafe } from "../src/repairs/fixes.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-tools",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "A subagent can start, and gets no more tools than it asks for.",
    why: "If no entry of `tools` resolves (`all`, `read`, only removed tools), the subagent is listed but refuses to start. A misspelt key (`allowed-tools`, `allowedTools`, `Tools`, `disallowed-tools`) or a lower-case name in `disallowedTools` is ignored, so a subagent that was meant to read gets to write.",
    fix: "Safe: corrects the key or the letter case. Unsafe: removes `tools: all`, or writes the likely name.",
    bad: { [CODER]: subagentFile("allowed-tools: Read, Grep\n") },
    good: { [CODER]: subagentFile("tools: Read, Grep\n") },
    evidence: [
      "subagent-tools-all",
      "subagent-allowed-tools-kebab",
      "subagent-disallowed-tools-lowercase",
      "subagent-disallowed-tools-star",
    ],
  },
  *check({ project, snapshot }) {
    for (const subagent of subagentsOf(project)) {
      for (const fault of toolFaultsOf(snapshot, subagent)) {
        const report = reportFor(subagent, fault);
        if (report) yield { ...at(subagent, report.span), subject: fault.cause, ...report };
      }
    }
  },
});

function reportFor(subagent: Subagent, fault: ToolFault): Wording | undefined {
  const { path, content } = subagent;
  switch (fault.cause) {
    case "wrong-key": {
      const { field, proper, kept } = fault;
      // Of a repeated key only the last counts, so a second spelling cannot simply be renamed too.
      const isTaken = subagent.frontmatter.fields.some(
        (other) => other !== field && meantToolsKey(other.key) === proper,
      );
      return {
        span: field.keySpan,
        subject: proper,
        message: `This subagent gets ${kept.length ? listOf(kept) : "every tool"}: Claude Code ignores the key ${field.key}`,
        help: isTaken ? `Put all the entries in one ${proper} field.` : `The key is ${proper}.`,
        fix: isTaken
          ? undefined
          : safe(`renamed ${field.key} to ${proper}`, edit(path, replace(field.keySpan, proper))),
      };
    }
    case "not-denied": {
      const names = listOf(fault.entries.map(({ proper = "" }) => proper));
      const message = `This subagent still gets ${names}: names in disallowedTools must be in the right letter case`;
      return { span: fault.entries[0], message, help: `Change it to ${names}.`, fix: corrected(path, fault.entries) };
    }
    case "star-denied":
      return {
        span: pointAt(content.text, fault.field),
        message: "This subagent keeps all its tools: a * makes Claude Code ignore disallowedTools",
        help: "List the tools to deny. For none at all, write tools: [].",
      };
    case "all-denied":
      return {
        span: pointAt(content.text, fault.field),
        message: "This subagent refuses to start: disallowedTools takes away all that it lists",
        help: "An entry such as Bash(rm *) there removes the whole tool. Deny single commands in .claude/settings.json.",
      };
    case "cannot-start": {
      const { field, entries } = fault;
      const span = pointAt(content.text, field);
      const message = `This subagent refuses to start: no entry of tools is a tool that it can get`;
      const meant = entries.flatMap(({ proper }) => proper ?? []);
      if (meant.length) return { span, message, help: `Change it to ${listOf(meant)}.`, fix: corrected(path, entries) };
      const meansAll = entries.every(({ text }) => meansAllTools(text));
      const removal = meansAll ? removeField(content.text, field) : undefined;
      const fix = removal && unsafe("removed the tools field", edit(path, removal));
      return {
        span,
        message,
        fix,
        help: "List tools such as Read, Edit and Bash. For all, leave the field out; for none, write [].",
      };
    }
    default:
      return undefined;
  }
}

/** The letter case is certain. Anything else is a guess, which is made only if there is nothing certain to do. */
function corrected(path: string, entries: readonly DeadEntry[]): Fix {
  const cased = entries.filter(({ kind, proper }) => kind === "letter-case" && proper);
  const chosen = cased.length ? cased : entries.filter(({ proper }) => proper);
  const edits = chosen.map((entry) => replace(entry, entry.proper as string));
  return (cased.length ? safe : unsafe)(`wrote ${listOf(edits.map(({ text }) => text))}`, edit(path, ...edits));
}
