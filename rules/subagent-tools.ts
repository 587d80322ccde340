import { defineRule, excerpt, listOf } from "../src/kit.ts";
import { type MistakeData, sayMistake } from "../src/messages/definitions.ts";
import type { DeadTool } from "../src/model/losses/subagents.ts";
import { mistakeReports } from "./support/definitions.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";

export default defineRule({
  name: "subagent-tools",
  severity: "error",
  fixable: "safe",
  supersedes: ["subagent-fields"],
  docs: {
    summary: "A subagent can start, and gets no more tools than it asks for.",
    bad: { [CODER]: subagentFile("allowed-tools: Read, Grep\n") },
    good: { [CODER]: subagentFile("tools: Read, Grep\n") },
    evidence: [
      "subagent-tools-all",
      "subagent-allowed-tools-kebab",
      "subagent-disallowed-tools-lowercase",
      "subagent-disallowed-tools-star",
      "opencode-subagent-tools-string",
    ],
  },
  messages: {
    "subagent-tools-key": ({ agent, key, proper, kept, isTaken, lost }: Data<"subagent-tools-key">) => ({
      message: `This subagent gets ${kept.length ? listOf(kept) : "every tool"}: ${agent} ignores the key ${key}`,
      help: [
        isTaken ? `Put all the entries in one ${proper} field.` : `Rename the key to ${proper}.`,
        ...(lost.length
          ? [
              `There, ${listOf(lost.map((name) => excerpt(name)))} would be dropped: write names such as Read and mcp__server__tool.`,
            ]
          : []),
      ].join(" "),
      repair: `changed the key "${key}" to "${proper}"`,
    }),
    "subagent-not-denied": ({ meant, corrected }: Data<"subagent-not-denied">) => ({
      message: `This subagent still gets ${listOf(meant)}: names in disallowedTools must be in the right letter case`,
      help: `Change it to ${listOf(meant)}.`,
      repair: changed(corrected),
    }),
    "subagent-star-denied": ({ agent }: Data<"subagent-star-denied">) => ({
      message: `This subagent keeps all its tools: a * makes ${agent} ignore disallowedTools`,
      help: "List the tools to deny. For none at all, write tools: [].",
    }),
    "subagent-all-denied": (_: Data<"subagent-all-denied">) => ({
      message: "This subagent refuses to start: disallowedTools takes away all that it lists",
      help: "An entry such as Bash(rm *) there removes the whole tool. Deny single commands in .claude/settings.json.",
    }),
    "subagent-cannot-start": ({ meant, corrected }: Data<"subagent-cannot-start">) => ({
      message: "This subagent refuses to start: no entry of tools is a tool that it can get",
      help: meant.length
        ? `Change it to ${listOf(meant)}.`
        : "List tools such as Read, Edit and Bash. For all, leave the field out; for none, write [].",
      repair: meant.length ? changed(corrected) : "removed the tools field",
    }),
    mistake: sayMistake,
    "as-map": (data: MistakeData & { isToml: boolean }) => ({
      message: sayMistake(data).message,
      help: data.isToml
        ? 'Remove it. To keep a subagent from writing, set sandbox_mode = "read-only".'
        : "Below tools:, write an indented line such as write: false for each tool to take away.",
    }),
  },
  *check({ project }) {
    for (const loss of project.losses(
      "subagent-tools-key",
      "subagent-not-denied",
      "subagent-star-denied",
      "subagent-all-denied",
      "subagent-cannot-start",
    )) {
      const subject = loss.cause === "subagent-tools-key" ? loss.data.proper : loss.cause.slice("subagent-".length);
      yield { ...loss.at, subject, say: sayOf(loss), fix: loss.fix };
    }
    for (const report of mistakeReports(project.losses("subagent-tools-shape"))) {
      const [, data] = report.say;
      const requirement = data.mistake.kind === "value" ? data.mistake.badValue.requirement : undefined;
      const needsMap = requirement?.kind === "type" && requirement.types.includes("object");
      yield needsMap ? { ...report, say: ["as-map", { ...data, isToml: report.path.endsWith(".toml") }] } : report;
    }
  },
});

function changed(entries: readonly DeadTool[]): string {
  return `changed ${listOf(entries.map(({ text, proper }) => `"${text}" to "${proper}"`))}`;
}
