import { locateJson, parseJson } from "../../formats/json.ts";
import { type Span, startOf } from "../../formats/text.ts";
import { isRecord } from "../../formats/yaml.ts";
import { MAX_LISTED, type UncheckedPart, uncheckedPartOf, uncheckedSettings } from "../../loading/unchecked.ts";
import { directoriesHolding, stringsOf } from "../../loading/walk.ts";
import { excerpt, listOf } from "../../messages/wording.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { edit, insert, replace, safe } from "../../repairs/fixes.ts";
import type { Edit } from "../../snapshot/change.ts";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { childOf, joinPath, leavesRepository, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

export const GEMINI_MD = "GEMINI.md";
export const SETTINGS_FILE = ".gemini/settings.json";

const IGNORED_KEYS = ["contextFileName", "context.fileName"];

export interface Settings {
  /** Every one of these loads, in every directory. */
  readonly names: readonly string[];
  /** Keys that Gemini passes over, with the names that are lost by it. */
  readonly ignored: readonly { readonly key: string; readonly names: readonly string[] }[];
  /** Flat imports have no depth limit, and a failed one is left as it is written. */
  readonly isFlat: boolean;
  /** "broken" keeps Gemini from starting; "unknown" is out of our sight. */
  readonly state: "fine" | "broken" | "unknown";
  readonly unchecked?: UncheckedPart;
}

const DEFAULTS: Settings = { names: [GEMINI_MD], ignored: [], isFlat: false, state: "fine" };

/** Only the start directory's settings count: the root's are lost to a start further down. */
export function settingsAt(snapshot: Snapshot, start: string): Settings {
  const path = childOf(start, SETTINGS_FILE);
  if (snapshot.resolve(path).kind === "missing") return DEFAULTS;
  const content = snapshot.read(path)?.content;
  return content && !content.isTooLarge ? parse(content) : { ...DEFAULTS, state: "unknown" };
}

const parse = oncePer(({ text }: Content): Settings => {
  const { value, faults } = parseJson(text);
  if (!isRecord(value) || startOf(text) || faults.some(({ kind }) => kind !== "comment")) {
    return { ...DEFAULTS, state: "broken" };
  }
  const context = isRecord(value.context) ? value.context : {};
  const names = [...new Set([...namesIn(context.fileName), GEMINI_MD])];
  const ignored = IGNORED_KEYS.map((key) => ({
    key,
    names: namesIn(value[key]).filter((name) => !names.includes(name)),
  }));
  return {
    names,
    ignored: ignored.filter((lost) => lost.names.length),
    isFlat: context.importFormat === "flat",
    state: "fine",
    unchecked: uncheckedPartOf(stringsOf(context.fileName)),
  };
});

export function uncheckedNames(project: Project): Iterable<Fact<"unchecked">> {
  return uncheckedSettings(project, [SETTINGS_FILE], (content) => parse(content).unchecked);
}

function namesIn(value: unknown): string[] {
  const names = stringsOf(value).slice(0, MAX_LISTED);
  return names.map((name) => joinPath(ROOT, name.trim())).filter((name) => name !== ROOT && !leavesRepository(name));
}

export function* settingLosses({ snapshot, isPayload }: Project): Generator<Report> {
  for (const directory of directoriesHolding(snapshot, [".gemini/"])) {
    const path = childOf(directory, SETTINGS_FILE);
    const file = isPayload(path) ? undefined : snapshot.read(path);
    if (!file) continue;
    const { ignored } = settingsAt(snapshot, directory);
    for (const { key, names } of ignored) {
      const edits = ignored.length === 1 ? nestUnderContext(file.content.text, key) : undefined;
      yield {
        path: file.path,
        span: locateJson(file.content.text, [key])?.key,
        subject: `gemini:${key}`,
        message: `Gemini CLI does not look for ${excerpt(listOf(names))}: it ignores the key "${key}"`,
        help: 'Write it as "context": { "fileName": … }.',
        fix: edits && safe(`moved ${key} to fileName, inside context`, edit(file.path, ...edits)),
      };
    }
  }
}

function nestUnderContext(text: string, key: string): Edit[] | undefined {
  const flat = locateJson(text, [key]);
  if (!flat?.key || locateJson(text, ["context", "fileName"])) return undefined;
  const context = locateJson(text, ["context"])?.value;
  if (!context) return [replace(flat.key, '"context": { "fileName"'), insert(flat.value.end, " }")];

  const removed = withComma(text, { start: flat.key.start, end: flat.value.end });
  if (!removed || text[context.start] !== "{") return undefined;
  const [, gap = "", next] = /^(\s*)(.)/s.exec(text.slice(context.start + 1)) ?? [];
  if (next === "/") return undefined;
  const member = `"fileName": ${text.slice(flat.value.start, flat.value.end)}`;
  return [replace(removed, ""), insert(context.start + 1, next === "}" ? member : `${gap}${member},`)];
}

/** A member and the comma that parts it from its neighbour, unless a comment stands between. */
function withComma(text: string, member: Span): Span | undefined {
  const after = /^\s*,\s*/.exec(text.slice(member.end))?.[0];
  if (after) return { start: member.start, end: member.end + after.length };
  const before = text.slice(0, member.start).trimEnd();
  const isLast = text.slice(member.end).trimStart().startsWith("}");
  const isInComment = before.slice(before.lastIndexOf("\n") + 1).includes("//");
  return isLast && before.endsWith(",") && !isInComment ? { start: before.length - 1, end: member.end } : undefined;
}
