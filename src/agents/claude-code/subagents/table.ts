// What Claude Code makes of one subagent's file. In a plugin it skips none, and makes up for what it cannot read.
import { type Definition, fieldLoss, fieldLossOf } from "../../../loading/definitions/definition.ts";
import {
  DESCRIPTION,
  type DefinitionFormat,
  type FieldRules,
  REQUIRED,
  type SubagentTable,
} from "../../../loading/definitions/table.ts";
import { parses } from "../../../loading/frontmatter.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { valueMistakesOf } from "../../../text/validator.ts";
import { CLAUDE_YAML } from "../frontmatter.ts";
import { misplacedHooks } from "../hooks/misplaced-guards.ts";
import { validateSubagentHooks } from "../shapes.validators.ts";
import { EFFORTS, LIMITS, MEMORY_SCOPES, MODEL_ALIASES, OPAQUE_KEYS, PERMISSION_MODES, TOOLS } from "../vocabulary.ts";
import { ALLOW_KEY, DENY_KEY } from "./tools.ts";
import { wildcardOf } from "./wildcard.ts";

const TOOL_NAMES = [...TOOLS.foreground, ...TOOLS.insteadOfBash, ...TOOLS.conditional];
const SWITCH = { offers: ["true", "false"] };

const FIELDS: FieldRules = {
  name: { ...REQUIRED, blank: "skipped", refuses: ["dash", "colon"], max: 256 },
  description: { ...DESCRIPTION, blank: "skipped" },
  tools: { alias: ALLOW_KEY, offers: TOOL_NAMES },
  disallowedTools: { alias: DENY_KEY, offers: TOOL_NAMES },
  model: { type: "text", else: "ignored", offers: MODEL_ALIASES },
  permissionMode: { oneOf: PERMISSION_MODES, else: "ignored" },
  maxTurns: { type: "count", pattern: /^[1-9]\d*$/, else: "ignored" },
  skills: {},
  mcpServers: {},
  hooks: {},
  memory: { oneOf: MEMORY_SCOPES, else: "ignored" },
  background: SWITCH,
  omitClaudeMd: SWITCH,
  effort: { oneOf: EFFORTS, type: "count", else: "ignored" },
  isolation: { oneOf: ["worktree", "remote"], else: "ignored" },
  color: { oneOf: ["red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"], else: "ignored" },
  initialPrompt: {},
  experimental: {},
};

export const CLAUDE_SUBAGENTS: SubagentTable = {
  from: "above",
  syntax: CLAUDE_YAML,
  unreadable: "skipped",
  maxBytes: { subagent: LIMITS.subagentBytes },
  fields: FIELDS,
  otherKeys: "ignored",
  foreignKeys: ["mode"],
  refine(subagent) {
    const { header, content, description, losses, skipped } = subagent;
    const { fields, values } = header;
    const malformed = "hooks" in values ? valueMistakesOf(validateSubagentHooks, values) : [];
    const [badValue] = isReadable(subagent) ? [...malformed, ...misplacedHooks(values, OPAQUE_KEYS.subagent)] : [];
    const key = String(badValue?.path[0]);
    const span = fieldNamed(fields, key)?.keySpan;
    const inHooks = badValue ? [fieldLoss(subagent, { kind: "value", key, badValue }, "skipped", { span })] : [];
    const isLostToStar = header.state === "invalid" && wildcardOf(content)?.isOnlyYamlMistake;
    return {
      description: description.replaceAll("\\n", "\n"),
      losses: [...losses, ...inHooks],
      skipped: isLostToStar ? { cause: "bare-star" } : skipped,
    };
  },
};

export const IN_PLUGIN: DefinitionFormat = {
  ...CLAUDE_SUBAGENTS,
  unreadable: "every-tool",
  fields: {
    ...FIELDS,
    name: {},
    description: { ...DESCRIPTION, missing: "undescribed", blank: "undescribed", else: "undescribed" },
    permissionMode: {},
    isolation: {},
    color: {},
  },
  // Two more keys stand in for the description, and a number will do.
  refine({ header: { values }, losses }) {
    const texts = [values.description, values.when_to_use, values["when-to-use"]];
    const description = texts.find((text) => text && typeof text !== "object")?.toString() ?? "";
    return {
      description,
      losses: losses.filter((loss) => !description || fieldLossOf(loss)?.consequence !== "undescribed"),
    };
  },
};

/** Whether its fields are all there and parse, so that they can be judged one by one. */
export function isReadable({ header, losses }: Definition): boolean {
  return parses(header) && !losses.some(({ cause }) => cause === "subagent-block");
}
