import type { Finding } from "../engine/finding.ts";
import type { LintResult, ToStage } from "../engine/result.ts";
import { wordClosing } from "../messages/closing.ts";
import { command } from "../messages/command.ts";
import { COMPARISON, wordShortfalls } from "../messages/comparison.ts";
import { plain, plainPath } from "../messages/display/plain-text.ts";
import { clipped, paint, type Terminal, widthOf, wrapped } from "../messages/display/terminal.ts";
import { JOINS } from "../messages/joins.ts";
import { ENGLISH } from "../messages/language.ts";
import { uncheckedNotes } from "../messages/notes.ts";
import { type FixCount, REPORT } from "../messages/report.ts";
import { byCause, type FindingGroup, severityCountsOf } from "./findings.ts";

/** How wide a frame is where there is no terminal to ask. */
const FRAME_COLUMNS = 100;
/** If more findings than this have one cause, only the first shows its source line. */
const MAX_FRAMES = 3;

interface PrettyOptions {
  readonly terminal: Terminal;
  /** The command that lints the same files again. */
  readonly rerun: string;
  /** The command that compares the same agents. */
  readonly compare?: string;
  /** Whether the hook manager has set unstaged edits aside, so that we cannot tell which files have some. */
  readonly hidesUnstaged: boolean;
  readonly wasFixing: boolean;
}

type Say = (typeof REPORT)["english"];

export function pretty(result: LintResult, options: PrettyOptions): string {
  const { terminal } = options;
  const say = REPORT.in(result.language ?? ENGLISH);
  const sections = [
    ...byCause(result.findings).map((block) => findingBlock(block, terminal, say)),
    [...new Set(result.fixed.map((finding) => repairLine(finding, terminal, say)))].join("\n"),
    // These are not wrapped, as a command that is broken in two cannot be pasted.
    closingLines(result, options, say).map(plain).join("\n"),
    shortfallLines(result, options).join("\n"),
  ].filter(Boolean);
  return sections.length ? `${sections.join("\n\n")}\n` : "";
}

function findingBlock({ alike, likewise }: FindingGroup, terminal: Terminal, say: Say): string {
  const [{ rule, severity, message }] = alike;
  const color = severity === "error" ? "red" : "yellow";
  const head = `${say.severity({ severity })}[${rule}]`;
  const text = paint(terminal, "bold", wrapped(terminal, plain(message), widthOf(head) + 1, 2));
  const placeOf = ({ path, line, column }: Finding): string =>
    `  ${paint(terminal, "cyan", `${plainPath(path)}:${line}:${column}`)}`;
  const places = alike.flatMap((finding, index) => [
    placeOf(finding),
    ...(index === 0 || alike.length <= MAX_FRAMES ? frameLines(finding, terminal, color) : []),
  ]);
  // The helps differ only if some file cannot be repaired, in which case its help says why.
  const helps = [...new Set(alike.map(({ help }) => help))].filter(Boolean);
  const indent = widthOf(say.help()) + 3;
  return [
    `${paint(terminal, ["bold", color], head)} ${text}`,
    ...places,
    ...helps.map(
      (help) => `  ${paint(terminal, "bold", say.help())} ${wrapped(terminal, plain(help), indent, indent)}`,
    ),
    ...(likewise.length ? [`  ${paint(terminal, "bold", say.likewise())}`, ...likewise.map(placeOf)] : []),
  ].join("\n");
}

function frameLines({ frame, line, column }: Finding, terminal: Terminal, color: "red" | "yellow"): string[] {
  if (!frame) return [];
  const number = String(line);
  const room = Math.max(20, (terminal.columns ?? FRAME_COLUMNS) - number.length - "   │ ".length);
  const start = column - 1;
  const end = start + frame.length;
  const part = (from: number, to: number): string => plain(frame.text.slice(Math.max(0, from), to));
  const lead = part(start - room * 2, start);
  const marked = part(start, Math.min(end, start + room * 2));
  const rest = part(end, end + room * 2);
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

function repairLine({ rule, path, repair }: Finding, terminal: Terminal, say: Say): string {
  const head = `${say.fixed()}[${rule}]`;
  return `${paint(terminal, ["bold", "green"], head)} ${wrapped(terminal, `${plain(path)}: ${plain(repair ?? "")}`, widthOf(head) + 1, 2)}`;
}

function closingLines(result: LintResult, { rerun, wasFixing, hidesUnstaged }: PrettyOptions, say: Say): string[] {
  const { findings, closing, toStage, nothingStaged, skippedPaths = [], language = ENGLISH } = result;
  const lines = uncheckedNotes(skippedPaths, language);
  if (findings.length)
    lines.push(
      JOINS.in(language).sentences([
        say.counts(severityCountsOf(findings)),
        ...(toStage ? [] : fixAdvice(findings, rerun, wasFixing, say)),
      ]),
    );
  else if (closing) lines.push(wordClosing(closing, language));
  if (toStage) lines.push(...stagingAdvice(toStage, rerun, say));
  if (toStage?.add.length && hidesUnstaged) lines.push(say.mayHaveUnstaged());
  if (nothingStaged) lines.push(say.nothingLeft());
  return lines;
}

function shortfallLines({ shortfalls = [], language = ENGLISH }: LintResult, options: PrettyOptions): string[] {
  const { terminal, compare } = options;
  const lines = wordShortfalls(shortfalls, language).map((line) => wrapped(terminal, plain(line), 0, 2));
  return lines.length && compare
    ? [...lines, plain(COMPARISON.in(language).seeAll({ command: command(compare) }))]
    : lines;
}

function fixAdvice(findings: readonly Finding[], rerun: string, isAgain: boolean, say: Say): string[] {
  const fixable = (safety: Finding["fix"], options: string): FixCount => ({
    count: findings.filter(({ fix, isFixPartial }) => fix === safety && !isFixPartial).length,
    of: findings.length,
    command: `${rerun} ${options}`,
  });
  const safe = fixable("safe", "--fix");
  const unsafe = fixable("unsafe", "--diff --unsafe");
  return [
    ...(safe.count ? [say.safeFixes({ ...safe, isAgain })] : []),
    ...(unsafe.count ? [say.unsafeFixes(unsafe)] : []),
  ];
}

function stagingAdvice({ add, addInPart, modes }: ToStage, rerun: string, say: Say): string[] {
  const commands = [
    ...(add.length ? [command("git add", ...add)] : []),
    ...(addInPart.length ? [command("git add -p", ...addInPart)] : []),
  ];
  const steps = modes.length ? [command(`${rerun} --fix --restage`)] : commands;
  return steps.length ? [say.notStaged({ commands: steps })] : [];
}
