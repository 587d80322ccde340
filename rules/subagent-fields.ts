import { validateSubagentValues } from "../src/agents/claude-code/shapes.validators.ts";
import { fieldOf, type Subagent, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { meantToolsKey, toolFaultsOf } from "../src/agents/claude-code/subagents/tool-faults.ts";
import { MODEL_ALIASES, SUBAGENT_KEYS } from "../src/agents/claude-code/vocabulary.ts";
import { defineRule } from "../src/engine/rule.ts";
import { violationsOf } from "../src/formats/validator.ts";
import { quoteScalar } from "../src/formats/yaml.ts";
import { wordRequirement } from "../src/messages/requirements.ts";
import { excerpt, nearMiss } from "../src/messages/wording.ts";
import type { Report } from "../src/model/report.ts";
import { edit, replace, safe } from "../src/repairs/fixes.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { at, atField } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-fields",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code takes a subagent's other fields as they were meant.",
    why: "In an unquoted description, ` #` starts a comment and cuts the rest off. A bad value for `color`, `permissionMode`, `effort`, `maxTurns`, `memory` or `isolation` is ignored, and so is a misspelt key. A misspelt model alias goes to the API as it is. Other unknown keys are fine.",
    fix: "Safe: quotes the description.",
    bad: { [CODER]: subagentFile("", "name: coder\ndescription: Fixes bugs such as #12.\n") },
    good: { [CODER]: subagentFile("", 'name: coder\ndescription: "Fixes bugs such as #12."\n') },
    evidence: ["subagent-description-hash", "subagent-color-invalid", "subagent-model-typo", "subagent-unknown-keys"],
  },
  *check({ project, snapshot }) {
    for (const subagent of subagentsOf(project)) {
      if (!subagent.isReadable) continue;
      yield* cutDescription(subagent);
      yield* ignoredValues(subagent);
      yield* misspeltModel(subagent);
      yield* misspeltKeys(snapshot, subagent);
    }
  },
});

function* cutDescription(subagent: Subagent): Generator<Report> {
  const field = fieldOf(subagent, "description");
  const read = subagent.frontmatter.values.description;
  if (!field || typeof read !== "string" || /^["'|>*]|^!!/.test(field.raw.trimStart())) return;
  // A comment on a line of its own is meant as one, and so is an anchor that has an alias.
  const raw = field.raw.split(/\n[ \t]*#/, 1)[0]?.trimEnd() ?? "";
  const cut = /^[&!]\S+|(?<=[ \t])#.*/.exec(raw);
  if (!cut || read.includes(cut[0].trimEnd()) || /^#\s*lint-instructions-/.test(cut[0])) return;
  if (cut[0].startsWith("&") && subagent.frontmatter.fields.some((other) => other.raw.includes(`*${cut[0].slice(1)}`)))
    return;
  const start = field.valueSpan.start + cut.index;
  const whole = raw
    .split("\n")
    .flatMap((line) => line.trim() || [])
    .join(" ");
  const value = { start: field.valueSpan.start, end: field.valueSpan.start + raw.length };
  const space = subagent.content.text[field.valueSpan.start - 1] === ":" ? " " : "";
  yield {
    ...at(subagent, { start, end: start + cut[0].length }),
    subject: "description",
    message: `Claude Code sees only "${excerpt(read)}" of this description`,
    label: cut.index ? "YAML takes this for a comment" : "YAML takes this for a marker",
    help: "Put the description in quotes.",
    fix: safe("quoted the description", edit(subagent.path, replace(value, space + quoteScalar(whole)))),
  };
}

function* ignoredValues(subagent: Subagent): Generator<Report> {
  const violations = violationsOf(validateSubagentValues, subagent.frontmatter.values);
  for (const [key, violation] of new Map(violations.map((found) => [String(found.path[0]), found]))) {
    const raw = fieldOf(subagent, key)?.raw;
    if (!raw || /^(?:null|~)$/.test(raw)) continue;
    const message = `Claude Code ignores ${key}: ${excerpt(raw)}`;
    yield { ...atField(subagent, key), subject: key, message, help: `It ${wordRequirement(violation.requirement)}.` };
  }
}

function* misspeltModel(subagent: Subagent): Generator<Report> {
  const { model } = subagent.frontmatter.values;
  // With a comment that the repair pass took for a part of it, it is the YAML that is at fault.
  if (typeof model !== "string" || model.includes("#")) return;
  const alias = model
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, "");
  const meant = alias === "default" ? "inherit" : nearMiss(alias.replace(/[-_ ]?\d[\d.-]*$/, ""), MODEL_ALIASES);
  if (!meant || meant === alias) return;
  yield {
    ...atField(subagent, "model"),
    subject: "model",
    message: `"${excerpt(model)}" is no model alias, so Claude Code sends it to the API as it is`,
    help: `Write ${meant}, or a full model id.`,
  };
}

function* misspeltKeys(snapshot: Snapshot, subagent: Subagent): Generator<Report> {
  const { fields, values } = subagent.frontmatter;
  const owned = new Set(toolFaultsOf(snapshot, subagent).map((fault) => ("field" in fault ? fault.field : undefined)));
  for (const field of fields) {
    // `mode` is a real key of other tools that read these files.
    if (SUBAGENT_KEYS.includes(field.key) || field.key === "mode" || !field.raw || owned.has(field)) continue;
    const toolsKey = meantToolsKey(field.key);
    const meant = toolsKey ?? nearMiss(field.key.replace(/[-_]/g, ""), SUBAGENT_KEYS);
    if (!meant || meant === "name" || meant === "description" || (meant in values && !toolsKey)) continue;
    const help = meant in values ? `Only ${meant} counts.` : `The key is ${meant}.`;
    yield {
      ...at(subagent, field.keySpan),
      subject: `key:${field.key}`,
      message: `Claude Code ignores the key ${field.key}`,
      help,
    };
  }
}
