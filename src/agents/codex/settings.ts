import { lineAt, lineEndOf, startOf } from "../../formats/text.ts";
import { type Assignment, type Outline, outlineToml } from "../../formats/toml.ts";
import { directoriesHolding, stringsOf } from "../../loading/walk.ts";
import { excerpt } from "../../messages/wording.ts";
import type { Project } from "../../model/project.ts";
import type { Fix, Report } from "../../model/report.ts";
import { edit, insert, replace, safe, unsafe } from "../../repairs/fixes.ts";
import { childOf } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { BUDGET_KEY, CONFIG_FILE, DEFAULT_BUDGET, FALLBACK_KEY, tomlOf } from "./config.ts";

const ROOT_MARKERS_KEY = "project_root_markers";

export function* settingLosses({ snapshot, isPayload }: Project): Generator<Report> {
  for (const directory of directoriesHolding(snapshot, [".codex/"])) {
    const path = childOf(directory, CONFIG_FILE);
    const file = isPayload(path) ? undefined : snapshot.read(path);
    const toml = file?.content.text.includes("project_") ? tomlOf(file.content) : undefined;
    if (file && toml?.kind === "value") yield* ignoredIn(file, toml.value);
  }
}

function* ignoredIn(file: TextFile, values: Record<string, unknown>): Generator<Report> {
  const outline = outlineToml(file.content.text);
  const nested = stringsOf(values[FALLBACK_KEY]).find((name) => name.includes("/"));
  for (const assignment of outline.assignments) {
    const { key, keySpan, table } = assignment;
    const at = { path: file.path, span: keySpan, subject: `codex:${table?.text ?? ""}${key}` };
    // No recording says what a profile may set.
    if (table && (key === BUDGET_KEY || key === FALLBACK_KEY) && !table.text.startsWith("[profiles.")) {
      yield {
        ...at,
        message: `Codex does not apply ${key}: here it belongs to ${excerpt(table.text)}`,
        help: key in values ? "Remove it: the file sets it at the top as well." : "Move it above the first [table].",
        fix: key in values ? undefined : moveToTop(file, assignment, outline),
      };
    } else if (!table && key === ROOT_MARKERS_KEY) {
      yield {
        ...at,
        message: `Codex ignores ${key} in a project's config`,
        help: "It works only in ~/.codex/config.toml.",
      };
    } else if (!table && key === FALLBACK_KEY && nested !== undefined) {
      yield {
        ...at,
        message: `Codex ignores the fallback "${excerpt(nested)}": a name cannot hold a folder`,
        help: "Make AGENTS.md a symlink to that file.",
      };
    }
  }
}

function moveToTop({ path, content: { text } }: TextFile, moved: Assignment, outline: Outline): Fix | undefined {
  if (outline.assignments.filter(({ key }) => key === moved.key).length > 1) return undefined;
  const eol = lineEndOf(text);
  // The comments right above the first header are about that table.
  let top = outline.headers[0]?.start ?? 0;
  while (top > startOf(text) && lineAt(text, top - 1).text.startsWith("#")) top = lineAt(text, top - 1).start;
  const statement = text.slice(moved.start, moved.end);
  const removed = statement.endsWith("\n") ? moved : { start: lineAt(text, moved.start - 1).end, end: moved.end };
  const change = edit(path, insert(top, statement.trim() + eol + eol), replace(removed, ""));
  // Once it applies, a lower budget or a value of the wrong type takes files away.
  const isHarmless = moved.key === FALLBACK_KEY ? /=\s*\[/.test(statement) : budgetIn(statement) >= DEFAULT_BUDGET;
  return (isHarmless ? safe : unsafe)(`moved ${moved.key} above the first table`, change);
}

function budgetIn(statement: string): number {
  return Number(/=\s*([\d_]+)/.exec(statement)?.[1]?.replaceAll("_", ""));
}
