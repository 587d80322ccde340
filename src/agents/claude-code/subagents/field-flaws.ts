// Fields that Claude Code takes otherwise than they were meant, in a subagent that it loads all the same.

import { locationIn } from "../../../loading/opened.ts";
import { spanOf, violationsByKey } from "../../../loading/subagents/fields.ts";
import type { SubagentFlaw } from "../../../loading/subagents/subagent.ts";
import { strictEdits } from "../../../loading/yaml-repair/repair.ts";
import { nearMiss } from "../../../messages/wording.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { lineAt } from "../../../text/text.ts";
import { CLAUDE_YAML } from "../frontmatter.ts";
import { validateSubagentValues } from "../shapes.validators.ts";
import { MODEL_ALIASES, SUBAGENT_KEYS } from "../vocabulary.ts";
import { meantToolsKey, unaskedTools } from "./asked-tools.ts";
import { preloadFlaws } from "./preloads.ts";
import { type ClaudeSubagent, subagentsOf } from "./subagents.ts";

/** What would let a plugin widen its own permissions. */
const NOT_FOR_PLUGINS = ["hooks", "permissionMode"];

/** Of the others, the value is not checked there, or the whole key is ignored. */
const CHECKED_IN_PLUGINS = ["effort", "maxTurns", "memory", "model"];

/** `inTools` speak for the keys at which they stand. */
export function* fieldFlaws(
  snapshot: Snapshot,
  subagent: ClaudeSubagent,
  inTools: readonly SubagentFlaw[],
): Generator<SubagentFlaw> {
  if (!subagent.isReadable) return;
  yield* laxYaml(snapshot, subagent);
  yield* ignoredValues(subagent);
  yield* misspeltModel(subagent);
  yield* preloadFlaws(snapshot, subagent);
  const spoken = inTools.flatMap(({ cause, data }) => (cause === "subagent-tools-key" ? [data.key] : []));
  yield* misspeltKeys(subagent, spoken);
}

function* laxYaml(snapshot: Snapshot, subagent: ClaudeSubagent): Generator<SubagentFlaw> {
  const { text, state, fields, error } = subagent.sheet;
  if (state !== "repaired" || subagent.wildcard?.isOnlyYamlFault) return;
  const edits = strictEdits(text, CLAUDE_YAML);
  const start = edits?.[0]?.start ?? error?.offset ?? 0;
  const unasked = /\s#/.test(fieldNamed(fields, "tools")?.raw ?? "") ? unaskedTools(snapshot, subagent) : [];
  const data = { edits, unasked, isIndent: /\s/.test(text.charAt(start)) };
  yield { cause: "subagent-lax-yaml", span: { start, end: lineAt(text, start).end }, data };
}

function* ignoredValues({ sheet, plugin }: ClaudeSubagent): Generator<SubagentFlaw> {
  for (const [key, violation] of violationsByKey(validateSubagentValues, sheet)) {
    const raw = fieldNamed(sheet.fields, key)?.raw;
    if (!raw || /^(?:null|~)$/.test(raw) || (plugin && !CHECKED_IN_PLUGINS.includes(key))) continue;
    yield { cause: "subagent-ignored-value", span: spanOf(sheet, key), data: { raw, violation } };
  }
}

function* misspeltModel({ sheet }: ClaudeSubagent): Generator<SubagentFlaw> {
  const { model } = sheet.values;
  // With a comment that the repair pass took for a part of it, it is the YAML that is at fault.
  if (typeof model !== "string" || model.includes("#")) return;
  const alias = model
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, "");
  const meant = alias === "default" ? "inherit" : nearMiss(alias.replace(/[-_ ]?\d[\d.-]*$/, ""), MODEL_ALIASES);
  if (meant && meant !== alias) yield { cause: "subagent-model", span: spanOf(sheet, "model"), data: { model, meant } };
}

function* misspeltKeys(
  { sheet: { fields, values } }: ClaudeSubagent,
  spoken: readonly string[],
): Generator<SubagentFlaw> {
  for (const { key, keySpan, raw } of fields) {
    // `mode` is a real key of other tools that read these files.
    if (SUBAGENT_KEYS.includes(key) || key === "mode" || !raw || spoken.includes(key)) continue;
    const toolsKey = meantToolsKey(key);
    const meant = toolsKey ?? nearMiss(key.replace(/[-_]/g, ""), SUBAGENT_KEYS);
    if (!meant || meant === "name" || meant === "description" || (meant in values && !toolsKey)) continue;
    yield { cause: "subagent-key", span: keySpan, data: { key, meant, isTaken: meant in values, isSkipped: false } };
  }
}

/** A file that a project's `.claude/agents` links to needs these keys there. */
export function* ignoredInPlugins(project: Project): Generator<Fact<"ignored-setting">> {
  const all = subagentsOf(project);
  const inProject = new Set(all.flatMap(({ path, plugin }) => (plugin ? [] : [path])));
  for (const subagent of all.filter(({ path, isReadable }) => isReadable && !inProject.has(path))) {
    const { fields, values } = subagent.sheet;
    for (const { key, keySpan } of fields) {
      if (NOT_FOR_PLUGINS.includes(key) && values[key] && values[key] !== "default")
        yield { at: locationIn(subagent, keySpan), data: { key, why: { kind: "in-plugin" } } };
    }
  }
}
