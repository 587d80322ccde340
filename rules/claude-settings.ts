import { type SettingsFile, settingsFilesOf } from "../src/agents/claude-code/settings/settings-files.ts";
import { defineRule } from "../src/engine/rule.ts";
import { type JsonFault, locateJson } from "../src/formats/json.ts";
import { keyOf } from "../src/formats/validator.ts";
import { isRecord } from "../src/formats/yaml.ts";
import { wordRequirement } from "../src/messages/requirements.ts";
import type { Wording } from "../src/model/report.ts";
import { replace, safe } from "../src/repairs/fixes.ts";

const PATH = ".claude/settings.json";
const MAX_REPORTED = 20;

const SYNTAX: Record<JsonFault["kind"], { problem: string; help: string }> = {
  "trailing-comma": { problem: "JSON allows no comma here", help: "Remove the comma." },
  comment: { problem: "JSON allows no comments", help: "Remove the comments." },
  syntax: { problem: "it is not valid JSON", help: "Look for a missing comma, quote or bracket, here or just before." },
};

export default defineRule({
  name: "claude-settings",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code keeps `.claude/settings.json` and `.mcp.json`.",
    why: "One comment, one trailing comma, one value of the wrong type or one malformed `PreToolUse` hook makes a headless Claude Code drop the whole settings file, deny rules included, and exit 0. `.mcp.json` loses every server in the same way, and also without its `mcpServers` key. Only recorded causes are reported; an unknown key never is.",
    fix: "Safe: removes trailing commas.",
    bad: { [PATH]: '{ "permissions": { "deny": ["WebFetch"], } }\n' },
    good: { [PATH]: '{ "permissions": { "deny": ["WebFetch"] } }\n' },
    evidence: [
      "settings-trailing-comma",
      "settings-wrong-type-model",
      "settings-pre-tool-hook-flat-shape",
      "mcp-servers-key",
    ],
  },
  *check({ project }) {
    for (const file of settingsFilesOf(project)) {
      const loss =
        file.kind === "mcp"
          ? "Claude Code loads no server from this file"
          : "Claude Code drops this whole file, deny rules included";
      for (const { message, ...report } of file.faults.length ? syntaxFaults(file) : shapeFaults(file)) {
        // In UTF-16, offsets into the decoded text point nowhere.
        yield {
          path: file.path,
          ...report,
          span: file.content.isText ? report.span : undefined,
          message: `${loss}: ${message}`,
        };
      }
    }
  },
});

function* syntaxFaults({ path, faults }: SettingsFile): Generator<Wording> {
  for (const kind of new Set(faults.map((fault) => fault.kind))) {
    const ofKind = faults.filter((fault) => fault.kind === kind);
    const edits = ofKind.map((comma) => replace(comma, ""));
    const fix = kind === "trailing-comma" ? safe("removed trailing commas", { kind: "edit", path, edits }) : undefined;
    yield { span: ofKind[0], subject: kind, message: SYNTAX[kind].problem, help: SYNTAX[kind].help, fix };
  }
}

function* shapeFaults({ kind, meant: value, violations, content }: SettingsFile): Generator<Wording> {
  for (const violation of violations.slice(0, MAX_REPORTED)) {
    const key = keyOf(violation.path) || "the top level";
    yield {
      span: locateJson(content.text, violation.path)?.value,
      subject: key,
      message: `${key} ${wordRequirement(violation.requirement)}`,
      help: "Correct it, or remove it.",
    };
  }
  const isEmpty = isRecord(value) && !Object.keys(value).length;
  if (kind !== "mcp" || isEmpty || (isRecord(value) && isRecord(value.mcpServers))) return;
  const span = isRecord(value) ? locateJson(content.text, Object.keys(value).slice(0, 1))?.key : undefined;
  yield {
    span,
    subject: "mcpServers",
    message: 'it has no "mcpServers" object',
    help: 'Write { "mcpServers": { "name": { … } } }.',
  };
}
