import { fieldOf, type Subagent, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { type DeadEntry, type ToolFault, toolFaultsOf } from "../src/agents/claude-code/subagents/tool-faults.ts";
import { toolEntries, toolNameOf } from "../src/agents/claude-code/subagents/tools.ts";
import { defineRule } from "../src/engine/rule.ts";
import { lineAt, type Span } from "../src/formats/text.ts";
import { excerpt, listOf } from "../src/messages/wording.ts";
import type { Report } from "../src/model/report.ts";
import { edit, replace, safe, unsafe } from "../src/repairs/fixes.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-unknown-tool",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code drops no entry of a subagent's tools.",
    why: "An entry that is a near miss of a real tool, or names one that was removed, is dropped without a word. A blank `tools:` means no tools, not all. New tools appear monthly, so a capitalised name that we merely do not know is left alone.",
    fix: "Safe: corrects the letter case. Unsafe: writes the suggestion, or takes a removed tool out.",
    bad: { [CODER]: subagentFile("tools: Read, bash\n") },
    good: { [CODER]: subagentFile("tools: Read, Bash\n") },
    evidence: ["subagent-tools-lowercase-among-valid", "subagent-tools-legacy-mix", "subagent-tools-empty"],
  },
  options: {
    schema: {
      allow: { description: "Names to accept as they are written.", type: "array", items: { type: "string" } },
    },
    defaults: { allow: [] as readonly string[] },
  },
  *check({ project, snapshot, options: { allow } }) {
    for (const subagent of subagentsOf(project)) {
      const faults = toolFaultsOf(snapshot, subagent);
      for (const { field } of faults.filter((fault) => fault.cause === "no-tools")) {
        yield {
          ...at(subagent, field.keySpan),
          message: `This subagent starts with no tools: its tools field ${field.raw ? "is not a list of names" : "is blank"}`,
          help: "List the tools. For all, leave the field out; for none, write [].",
        };
      }
      const dropped = faults
        .filter((fault) => fault.cause === "dropped")
        .filter(({ entry }) => !allow.includes(toolNameOf(entry.text)));
      // A list that was written for another tool is one fault, not one for each name.
      const foreign = dropped.filter(({ entry }) => entry.kind === "foreign");
      if (foreign[0]) {
        const names = listOf(foreign.map(({ entry }) => excerpt(entry.text)));
        const help = "Its tools have names such as Read, Edit and Bash, or mcp__server__tool.";
        yield {
          ...at(subagent, foreign[0].entry),
          subject: "foreign",
          message: `${lossOf(foreign[0], names)}: we know of no such tool`,
          help,
        };
      }
      for (const fault of dropped) if (fault.entry.kind !== "foreign") yield reportDropped(subagent, fault);
    }
  },
});

type Dropped = ToolFault & { cause: "dropped" };

function lossOf({ key, starts }: Dropped, names: string): string {
  return `Claude Code drops ${names} from ${key}${starts ? "" : ", which may leave this subagent unable to start"}`;
}

const REASONS: Partial<Record<DeadEntry["kind"], string>> = {
  "letter-case": "the letter case is wrong",
  removed: "that tool was removed",
  "near-miss": "it looks misspelt",
};

function reportDropped(subagent: Subagent, fault: Dropped): Report {
  const { entry, key } = fault;
  const { kind, text, proper } = entry;
  const report = {
    ...at(subagent, entry),
    subject: `${key}:${text}`,
    message: `${lossOf(fault, excerpt(text))}: ${REASONS[kind] ?? "it names no tool"}`,
  };
  const isListed = proper !== undefined && toolEntries(subagent.frontmatter.values[key]).includes(proper);
  if (proper && (kind === "letter-case" || !isListed)) {
    const fix = (kind === "letter-case" ? safe : unsafe)(
      `wrote ${proper} for ${text}`,
      edit(subagent.path, replace(entry, proper)),
    );
    return { ...report, help: kind === "removed" ? `${proper} does its job now.` : `Change it to ${proper}.`, fix };
  }
  const span = kind === "removed" && fault.starts ? withSeparator(subagent, key, entry) : undefined;
  return {
    ...report,
    help: kind === "malformed" ? "List each tool by its exact name, with commas between." : "Take it out.",
    fix: span && unsafe(`took ${text} out`, edit(subagent.path, replace(span, ""))),
  };
}

/** An item's whole line, or an entry with one of its commas. */
function withSeparator(subagent: Subagent, key: string, entry: DeadEntry): Span | undefined {
  const { text } = subagent.content;
  const quotes = /["']/.test(text[entry.start - 1] ?? "") && text[entry.end] === text[entry.start - 1] ? 1 : 0;
  const [start, end] = [entry.start - quotes, entry.end + quotes];
  const line = lineAt(text, start);
  if (line.text.trim() === `- ${text.slice(start, end)}`) return { start: line.start, end: line.next };
  const before = /,? +$|,$/.exec(
    text.slice(Math.max(line.start, fieldOf(subagent, key)?.valueSpan.start ?? 0), start),
  )?.[0];
  const after = /^, *|^ +(?=\w)/.exec(text.slice(end, line.end))?.[0];
  return after ? { start, end: end + after.length } : before ? { start: start - before.length, end } : undefined;
}
