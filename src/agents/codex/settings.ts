import { insert, replace } from "../../edits/fixes.ts";
import { settingsFilesAt } from "../../loading/settings-files.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { lineAt, lineEndOf, startOf } from "../../text/text.ts";
import { type Assignment, type Outline, outlineToml } from "../../text/toml.ts";
import { stringsOf } from "../../text/values.ts";
import { BUDGET_KEY, CONFIG_FILE, DEFAULT_BUDGET, FALLBACK_KEY, tomlOf, violationIn } from "./config.ts";

const ROOT_MARKERS_KEY = "project_root_markers";

type Ignored = Fact<"ignored-setting">;

export function* stoppingSettings(project: Project): Generator<Fact<"stopping-settings">> {
  for (const { path, content } of settingsFilesAt(project, CONFIG_FILE)) {
    const toml = tomlOf(content);
    if (toml.kind === "invalid")
      yield { at: { path, span: toml.span }, data: { flaw: { kind: "syntax", format: "TOML" } } };
    const violation = toml.kind === "value" ? violationIn(toml.value) : undefined;
    if (!violation) continue;
    const span = outlineToml(content.text).assignments.find(
      ({ key, table }) => !table && key === violation.path[0],
    )?.keySpan;
    yield { at: { path, span }, data: { flaw: { kind: "value", violation } } };
  }
}

export function* ignoredSettings(project: Project): Generator<Ignored> {
  for (const file of settingsFilesAt(project, CONFIG_FILE)) {
    const toml = file.content.text.includes("project_") ? tomlOf(file.content) : undefined;
    if (toml?.kind === "value") yield* ignoredIn(file, toml.value);
  }
}

function* ignoredIn({ path, content: { text } }: TextFile, values: Record<string, unknown>): Generator<Ignored> {
  const outline = outlineToml(text);
  const nested = stringsOf(values[FALLBACK_KEY]).find((name) => name.includes("/"));
  for (const assignment of outline.assignments) {
    const { key, keySpan, table } = assignment;
    const at = { path, span: keySpan };
    // No recording says what a profile may set.
    if (table && (key === BUDGET_KEY || key === FALLBACK_KEY) && !table.text.startsWith("[profiles.")) {
      const why = { kind: "under-table", table: table.text, isAtTopToo: key in values } as const;
      const cure = why.isAtTopToo ? undefined : moveToTop(text, assignment, outline);
      yield { at, data: { key, subject: table.text + key, why, cure } };
    } else if (!table && key === ROOT_MARKERS_KEY) {
      yield { at, data: { key, why: { kind: "personal", file: `~/${CONFIG_FILE}` } } };
    } else if (!table && key === FALLBACK_KEY && nested !== undefined) {
      yield { at, data: { key, why: { kind: "folder-in-name", name: nested } } };
    }
  }
}

function moveToTop(text: string, moved: Assignment, outline: Outline): Ignored["data"]["cure"] {
  if (outline.assignments.filter(({ key }) => key === moved.key).length > 1) return undefined;
  const eol = lineEndOf(text);
  // The comments right above the first header are about that table.
  let top = outline.headers[0]?.start ?? 0;
  const lastStatementEnd = outline.statements.findLast(({ end }) => end <= top)?.end ?? startOf(text);
  while (top > lastStatementEnd && lineAt(text, top - 1).text.startsWith("#")) top = lineAt(text, top - 1).start;
  const statement = text.slice(moved.start, moved.end);
  const removed = statement.endsWith("\n") ? moved : { start: lineAt(text, moved.start - 1).end, end: moved.end };
  const edits = [insert(top, statement.trim() + eol + eol), replace(removed, "")];
  // Once it applies, a lower budget or a value of the wrong type takes files away.
  const isNarrow = moved.key === FALLBACK_KEY ? /=\s*\[/.test(statement) : budgetIn(statement) >= DEFAULT_BUDGET;
  return { edits, isNarrow };
}

function budgetIn(statement: string): number {
  return Number(/=\s*([\d_]+)/.exec(statement)?.[1]?.replaceAll("_", ""));
}
