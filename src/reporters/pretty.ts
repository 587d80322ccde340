import type { Finding } from "../engine/finding.ts";
import type { LintResult, Tally, ToStage } from "../engine/result.ts";
import { command } from "../messages/command.ts";
import { countOf, listOf, numberOf } from "../messages/wording.ts";
import { plain, plainPath } from "./plain-text.ts";
import { clipped, paint, type Terminal, widthOf, wrapped } from "./terminal.ts";

/** How wide a frame is where there is no terminal to ask. */
const FRAME_COLUMNS = 100;

export interface PrettyOptions {
  readonly terminal: Terminal;
  /** The command that lints the same files again. */
  readonly rerun: string;
  /** Whether the hook manager has set unstaged edits aside, so that we cannot tell which files have some. */
  readonly hidesUnstaged: boolean;
  readonly wasFixing: boolean;
}

export function pretty(result: LintResult, options: PrettyOptions): string {
  const { terminal } = options;
  const sections = [
    ...result.findings.map((finding) => findingBlock(finding, terminal)),
    result.fixed.map((finding) => repairLine(finding, terminal)).join("\n"),
    closingLines(result, options)
      .map((line) => wrapped(terminal, plain(line), 0, 0))
      .join("\n"),
  ].filter(Boolean);
  return sections.length ? `${sections.join("\n\n")}\n` : "";
}

function findingBlock(finding: Finding, terminal: Terminal): string {
  const { rule, severity, path, line, column, message, help } = finding;
  const color = severity === "error" ? "red" : "yellow";
  const head = `${severity === "error" ? "error" : "warning"}[${rule}]`;
  const text = paint(terminal, "bold", wrapped(terminal, plain(message), head.length + 1, 2));
  return [
    `${paint(terminal, ["bold", color], head)} ${text}`,
    `  ${paint(terminal, "cyan", `${plainPath(path)}:${line}:${column}`)}`,
    ...frameLines(finding, terminal, color),
    ...(help ? [`  ${paint(terminal, "bold", "help:")} ${wrapped(terminal, plain(help), 8, 8)}`] : []),
  ].join("\n");
}

function frameLines({ frame, line, column }: Finding, terminal: Terminal, color: "red" | "yellow"): string[] {
  if (!frame) return [];
  const number = String(line);
  const room = Math.max(20, (terminal.columns ?? FRAME_COLUMNS) - number.length - "   │ ".length);
  const [start, end] = [column - 1, column - 1 + frame.length];
  const part = (from: number, to: number): string => plain(frame.text.slice(Math.max(0, from), to));
  const [lead, marked, rest] = [
    part(start - room * 2, start),
    part(start, Math.min(end, start + room * 2)),
    part(end, end + room * 2),
  ];
  const before = clipped(lead, Math.max(room >> 1, room - widthOf(marked + rest)), "end");
  const shown = clipped(marked + rest, room - widthOf(before), "start");
  const carets = " ".repeat(widthOf(before)) + "^".repeat(Math.max(1, Math.min(widthOf(marked), widthOf(shown))));
  const label = plain(frame.label ?? "");
  const gutter = (text: string): string => paint(terminal, "dim", `  ${text.padStart(number.length)} │`);
  const underlines =
    !label || carets.length + 1 + widthOf(label) <= room ? [`${carets} ${label}`.trimEnd()] : [carets, label];
  return [
    `${gutter(number)} ${(before + shown).replaceAll("##[", "##\\[")}`.trimEnd(),
    ...underlines.map((text) => `${gutter("")} ${paint(terminal, color, text)}`),
  ];
}

function repairLine({ rule, path, repair }: Finding, terminal: Terminal): string {
  const head = `fixed[${rule}]`;
  return `${paint(terminal, ["bold", "green"], head)} ${wrapped(terminal, `${plain(path)}: ${plain(repair ?? "")}`, head.length + 1, 2)}`;
}

function closingLines(result: LintResult, { rerun, wasFixing, hidesUnstaged }: PrettyOptions): string[] {
  const { findings, tally, toStage, nothingStaged } = result;
  const lines = [];
  if (findings.length)
    lines.push([`${countsOf(findings)}.`, ...(toStage ? [] : fixAdvice(findings, rerun, wasFixing))].join(" "));
  else if (tally) lines.push(tallyLine(tally));
  if (toStage) lines.push(...stagingAdvice(toStage, rerun));
  if (toStage?.add.length && hidesUnstaged) lines.push("If a file has unstaged edits, use `git add -p` for it.");
  if (nothingStaged) lines.push("The repairs undid every change in this commit, so there is nothing left to commit.");
  return lines;
}

function countsOf(findings: readonly Finding[]): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  return [...(errors ? [countOf(errors, "error")] : []), ...(warnings ? [countOf(warnings, "warning")] : [])].join(
    ", ",
  );
}

function fixAdvice(findings: readonly Finding[], run: string, wasFixing: boolean): string[] {
  const [safe, unsafe] = ["safe", "unsafe"].map((safety) => findings.filter(({ fix }) => fix === safety).length) as [
    number,
    number,
  ];
  const them = (count: number): string => (count < findings.length ? String(count) : count === 1 ? "it" : "them");
  return [
    ...(safe ? [`Run ${run} --fix${wasFixing ? " again" : ""} to repair ${them(safe)}.`] : []),
    ...(unsafe
      ? [
          `${findings.length === 1 ? "It has an" : unsafe === 1 ? "1 has an" : `${unsafe} have an`} unsafe fix: see it with ${run} --diff --unsafe.`,
        ]
      : []),
  ];
}

function stagingAdvice({ add, addInPart, modes }: ToStage, rerun: string): string[] {
  const commands = [
    ...(add.length ? [command("git add", ...add)] : []),
    ...(addInPart.length ? [command("git add -p", ...addInPart)] : []),
  ];
  const steps = modes.length ? [command(`${rerun} --fix --restage`)] : commands;
  return steps.length ? [`The repairs are not staged. Run ${listOf(steps)}, then commit again.`] : [];
}

function tallyLine({ unseenFile, mainFile, fileCount, subagentCount, loadingSubagentCount }: Tally): string {
  if (unseenFile) return `No findings. Git ignores ${unseenFile}, so it was not linted: see lint-instructions loads.`;
  const files = mainFile
    ? `${mainFile} loads`
    : fileCount
      ? `${countOf(fileCount, "instruction file")} can load`
      : "No instruction file loads";
  const verb = subagentCount === 1 ? "loads" : "load";
  const subagents = `${numberOf(loadingSubagentCount)} of ${countOf(subagentCount, "subagent")} ${verb}`;
  return subagentCount ? `${files}; ${subagents}.` : `${files}.`;
}
