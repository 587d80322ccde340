import { insert, replace } from "../../edits/fixes.ts";
import { configFilesAt, editing, placeOf } from "../../loading/config-file.ts";
import type { ConfigFile } from "../../model/config-file.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Fix } from "../../model/report.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { lineAt, lineEndOf, startOf } from "../../text/text.ts";
import { type Assignment, type Outline, outlineToml } from "../../text/toml.ts";
import { stringsOf } from "../../text/values.ts";
import { BUDGET_KEY, CONFIG_FILE, CONFIG_READER, DEFAULT_BUDGET, FALLBACK_KEY } from "./config.ts";

/** Only the user's own config may set these. */
const PERSONAL_KEYS = ["project_root_markers", "notify", "model_provider", "model_providers"];

type Ignored = FoundLoss<"ignored-setting">;

export function ignoredSettings(project: Project): Ignored[] {
  return configFilesAt(project, CONFIG_FILE, CONFIG_READER).flatMap((file) => [
    ...(file.content.text.includes("project_") && Object.keys(file.meant).length ? ignoredIn(file, file.meant) : []),
    ...personalKeysIn(file),
  ]);
}

function personalKeysIn(file: ConfigFile): Ignored[] {
  const why = { kind: "personal", file: `~/${CONFIG_FILE}` } as const;
  return PERSONAL_KEYS.filter((key) => key in file.meant).map((key) => ({
    at: placeOf(file, [key], "key"),
    data: { key, why },
  }));
}

function* ignoredIn(file: TextFile, values: Record<string, unknown>): Generator<Ignored> {
  const outline = outlineToml(file.content.text);
  const nested = stringsOf(values[FALLBACK_KEY]).find((name) => name.includes("/"));
  for (const assignment of outline.assignments) {
    const { key, keySpan, table } = assignment;
    const at = { path: file.path, span: keySpan };
    // No recording says what a profile may set.
    if (table && (key === BUDGET_KEY || key === FALLBACK_KEY) && !table.text.startsWith("[profiles.")) {
      const why = { kind: "under-table", table: table.text, isAtTopToo: key in values } as const;
      const fix = why.isAtTopToo ? undefined : moveToTop(file, assignment, outline);
      yield { at, data: { key, subject: table.text + key, why }, fix };
    } else if (!table && key === FALLBACK_KEY && nested !== undefined) {
      yield { at, data: { key, why: { kind: "folder-in-name", name: nested } } };
    }
  }
}

function moveToTop(file: TextFile, moved: Assignment, outline: Outline): Fix | undefined {
  const { text } = file.content;
  if (outline.assignments.filter(({ key }) => key === moved.key).length > 1) return undefined;
  const eol = lineEndOf(text);
  // The comments right above the first header are about that table.
  let top = outline.headers[0]?.start ?? 0;
  const lastStatementEnd = outline.assignments.findLast(({ end }) => end <= top)?.end ?? startOf(text);
  while (top > lastStatementEnd && lineAt(text, top - 1).text.startsWith("#")) top = lineAt(text, top - 1).start;
  const statement = text.slice(moved.start, moved.end);
  const removed = statement.endsWith("\n") ? moved : { start: lineAt(text, moved.start - 1).end, end: moved.end };
  const edits = [insert(top, statement.trim() + eol + eol), replace(removed, "")];
  // Once it applies, a lower budget or a value of the wrong type takes files away.
  const takesNothing = moved.key === FALLBACK_KEY ? /=\s*\[/.test(statement) : budgetIn(statement) >= DEFAULT_BUDGET;
  return editing(file, edits, takesNothing ? "same-meaning" : undefined);
}

function budgetIn(statement: string): number {
  return Number(/=\s*([\d_]+)/.exec(statement)?.[1]?.replaceAll("_", ""));
}
