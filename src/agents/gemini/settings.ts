import { insert, replace } from "../../edits/fixes.ts";
import { configFilesAt, configReader, editing } from "../../loading/config-file.ts";
import { MAX_LISTED, type UncheckedPart, uncheckedPartOf, uncheckedSettings } from "../../loading/unchecked.ts";
import type { Bridge, Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Edit } from "../../snapshot/change.ts";
import type { Content } from "../../snapshot/content.ts";
import { childOf, joinPath, leavesRepository, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { locateJson } from "../../text/json.ts";
import type { Span } from "../../text/text.ts";
import { mustBe } from "../../text/validator.ts";
import { isRecord, stringsOf } from "../../text/values.ts";

/** Gemini CLI, or a fork of it. The name of the bridge is that of its own guide. */
export interface GeminiLike extends Descriptor {
  readonly bridge: Bridge;
  readonly settingsFile: string;
}

export const SETTINGS_FILE = ".gemini/settings.json";

const IGNORED_KEYS = ["contextFileName", "context.fileName"];

interface GeminiSettings {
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

const UNSET = { ignored: [], isFlat: false };

/** Only the start directory's settings count: the root's are lost to a start further down. */
export function settingsAt(agent: GeminiLike, snapshot: Snapshot, start: string): GeminiSettings {
  const path = childOf(start, agent.settingsFile);
  const content = snapshot.read(path)?.content;
  if (content && !content.isTooLarge) return settingsIn(agent, content);
  const state = snapshot.resolve(path).kind === "missing" ? "fine" : "unknown";
  return { ...UNSET, names: agent.guides, state };
}

/** Gemini puts up with comments, and with nothing else. */
export const SETTINGS_READER = configReader({
  syntax: "JSON",
  allows: ["comment"],
  check: (value) => (isRecord(value) ? [] : [mustBe("object")]),
});

function settingsIn({ guides }: GeminiLike, content: Content): GeminiSettings {
  const { meant: value, isDropped } = SETTINGS_READER.parse(content);
  if (isDropped) return { ...UNSET, names: guides, state: "broken" };
  const context = isRecord(value.context) ? value.context : {};
  const names = [...new Set([...namesIn(context.fileName), ...guides])];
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
}

export function uncheckedNames(agent: GeminiLike, project: Project): Iterable<FoundLoss<"unchecked">> {
  return uncheckedSettings(project, [agent.settingsFile], (content) => settingsIn(agent, content).unchecked);
}

export function namesIn(value: unknown): string[] {
  const names = stringsOf(value).slice(0, MAX_LISTED);
  return names.map((name) => joinPath(ROOT, name.trim())).filter((name) => name !== ROOT && !leavesRepository(name));
}

export function* ignoredSettings(agent: GeminiLike, project: Project): Generator<FoundLoss<"ignored-setting">> {
  for (const file of configFilesAt(project, agent.settingsFile, SETTINGS_READER)) {
    const { path, content } = file;
    const { ignored } = settingsIn(agent, content);
    for (const { key, names } of ignored) {
      const edits = ignored.length === 1 ? nestUnderContext(content.text, key) : undefined;
      yield {
        at: { path, span: locateJson(content.text, [key])?.key },
        data: { key, why: { kind: "old-context-key", names } },
        fix: editing(file, edits ?? [], "same-meaning"),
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
