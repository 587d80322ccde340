import { oncePer } from "../../collections.ts";
import { edit, insert, proved } from "../../edits/fixes.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { importProof } from "../../loading/guides/bridges.ts";
import { isMissed, missedOnTheWay } from "../../loading/guides/missed.ts";
import { pathOf } from "../../loading/imports/grammar.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { openFile } from "../../loading/opened.ts";
import { uncheckedSettings } from "../../loading/unchecked.ts";
import { filesIn } from "../../loading/walk.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { applyEdits, type Change, type Edit } from "../../snapshot/change.ts";
import { Content } from "../../snapshot/content.ts";
import { childOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { type Field, fieldNamed, fieldsOf } from "../../text/fields.ts";
import { lineAt, lineEndOf, startOf } from "../../text/text.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import { parseYaml } from "../../text/yaml.ts";

const descriptor: Descriptor = {
  id: "aider",
  name: "Aider",
  evidence: { level: "documented", source: "Aider-AI/aider: docs/usage/conventions.md @2c63795", date: "2026-12-25" },
  support: { reads: "only what read: and file: in .aider.conf.yml name", imports: "none", limit: "none known" },
  signs: [".aider.conf.yml"],
  guides: [],
};

const CONFIG_FILE = ".aider.conf.yml";
const KEYS = ["read", "file"];

const loader = instructionLoader(descriptor, {
  searches(snapshot, start) {
    const { config = CONFIG_FILE, entries = [] } = readSetting(snapshot, start);
    // Paths start at the launch directory, wherever the config stands.
    const paths = entries.flatMap((entry) => pathOf(snapshot, start, entry) ?? []);
    const names = [...new Set(paths)].flatMap((path) =>
      snapshot.resolve(path).kind === "directory" ? snapshot.walk(path) : [path],
    );
    return [{ names, from: "root", reason: { cause: "named-in", config } }];
  },
  whySkipped: () => ({ cause: "not-named", setting: "read:", config: CONFIG_FILE }),
});

export const aider: AgentModel = defineAgent(descriptor, loader, {
  losses: {
    "agents-md-unread": agentsMdLosses,
    unchecked: (project) =>
      uncheckedSettings(project, [CONFIG_FILE], ({ text }) =>
        parseYaml(text).kind === "unchecked" ? "settings" : undefined,
      ),
  },
});

/** The files that `read` and `file` name. `entries` is undefined if we cannot tell. */
function readSetting(snapshot: Snapshot, start: string): { config?: string; entries?: string[] } {
  const paths = [...new Set([start, ROOT])].flatMap((directory) => filesIn(snapshot, directory, [CONFIG_FILE]));
  const configs = paths.map((path) => {
    const content = snapshot.read(path)?.content;
    return { path, values: content && valuesOf(content) };
  });
  // A key in the start directory's config replaces the root's.
  const deciding = KEYS.map((key) => configs.find(({ values }) => !values || values[key] !== undefined));
  const config = deciding.find(Boolean)?.path ?? paths[0];
  if (deciding.some((each) => each && !each.values)) return { config };
  return { config, entries: KEYS.flatMap((key, index) => stringsOf(deciding[index]?.values?.[key])) };
}

const valuesOf = oncePer(({ text, isTooLarge }: Content): Record<string, unknown> | undefined => {
  const yaml = parseYaml(text);
  const value = yaml.kind === "value" && !isTooLarge ? (yaml.value ?? {}) : undefined;
  return isRecord(value) ? value : undefined;
});

function* agentsMdLosses(project: Project): Generator<FoundLoss<"agents-md-unread">> {
  const { snapshot } = project;
  for (const missed of missedOnTheWay(project, (candidate) => isMissed(project, aider.id, candidate))) {
    const { config: found, entries } = readSetting(snapshot, missed.start);
    if (!entries) continue;
    const at = { path: found ?? missed.guide };
    // `read: AGENTS.md` means the file in the launch directory, so no other can be mended in one place.
    if (missed.guide !== childOf(missed.start, AGENTS_MD)) {
      yield {
        at,
        data: { ...missed, why: "named-from-elsewhere", key: "read:", config: childOf(missed.start, CONFIG_FILE) },
      };
      continue;
    }
    const config = found ?? CONFIG_FILE;
    // Aider offers to gitignore its config, and then the file is one person's own.
    const isPersonal = !snapshot.entry(config)?.tracked && snapshot.isIgnored(config);
    const change = found || !isPersonal ? addToRead(snapshot, config) : undefined;
    // A new config would take over from the one in each person's home.
    const guide = found && !isPersonal ? openFile(snapshot, missed.guide) : undefined;
    const fix = change && proved(guide && importProof(project, aider.id, guide, missed.start), change);
    yield { at, data: { ...missed, why: "not-named", key: "read:", config, isNew: !found }, fix };
  }
}

function addToRead(snapshot: Snapshot, path: string): Change | undefined {
  const content = snapshot.read(path)?.content;
  if (!content) return { kind: "create", path, text: `read: ${AGENTS_MD}\n` };
  const { text } = content;
  const field = fieldNamed(fieldsOf(text, { start: startOf(text), end: text.length }), "read");
  const edits = field ? extendList(text, field) : [appendKey(text)];
  // YAML has more ways to write a list than are handled here.
  const before = valuesOf(content);
  const after = valuesOf(Content.of(applyEdits(text, edits)));
  const expected = { ...before, read: [...stringsOf(before?.read), AGENTS_MD] };
  if (JSON.stringify({ ...after, read: stringsOf(after?.read) }) !== JSON.stringify(expected)) return undefined;
  return edit(path, ...edits);
}

function appendKey(text: string): Edit {
  const line = `read: ${AGENTS_MD}`;
  const eol = lineEndOf(text);
  return insert(text.length, text.length === startOf(text) || text.endsWith("\n") ? line + eol : eol + line);
}

function extendList(text: string, { raw, valueSpan: { start, end } }: Field): Edit[] {
  const dash = [...raw.matchAll(/\n([ \t]*- )/g)].at(-1)?.[1];
  if (dash) return [insert(lineAt(text, end).end, lineEndOf(text) + dash + AGENTS_MD)];
  const value = raw.replace(/(?:^|[ \t])#[^\n]*$/, "").trimEnd();
  if (value === "") return [insert(text.lastIndexOf(":", start) + 1, ` ${AGENTS_MD}`)];
  if (!value.endsWith("]")) return [insert(start, "["), insert(start + value.length, `, ${AGENTS_MD}]`)];
  const items = value.slice(0, -1).trimEnd();
  return [
    insert(start + items.length, items.endsWith("[") ? AGENTS_MD : `${items.endsWith(",") ? "" : ","} ${AGENTS_MD}`),
  ];
}
