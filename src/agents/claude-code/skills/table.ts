// What Claude Code makes of one skill or command.
import {
  type Definition,
  type DefinitionLoss,
  fieldLoss,
  fieldLossOf,
  keyAt,
} from "../../../loading/definitions/definition.ts";
import { isManual } from "../../../loading/definitions/items.ts";
import { isSkillName } from "../../../loading/definitions/skill-files.ts";
import {
  DESCRIPTION,
  MANUAL,
  MANUAL_KEY,
  MENU_KEY,
  SCALAR,
  type SkillTable,
  switchOf,
  trimming,
} from "../../../loading/definitions/table.ts";
import { strictEdits } from "../../../loading/yaml-repair/repair.ts";
import type { Reason } from "../../../model/reason.ts";
import { isWithin, nameOf, parentOf, relativePath } from "../../../snapshot/paths.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { truncated } from "../../../text/text.ts";
import { textOf } from "../../../text/values.ts";
import { CLAUDE_YAML } from "../frontmatter.ts";
import { scopeOf } from "../paths-field.ts";
import type { Plugin } from "../plugins/plugins.ts";
import { EFFORTS, MODEL_ALIASES, TOOLS } from "../vocabulary.ts";

/** A skill with no description is listed by its first line, cut to this length. */
const MAX_BORROWED_LENGTH = 100;
const RESERVED_FOLDERS = ["synced", "anthropic-skills"];
const TOOL_NAMES = [...TOOLS.foreground, ...TOOLS.insteadOfBash, ...TOOLS.conditional, ...TOOLS.withheld];

export interface ClaudeDefinition extends Definition {
  readonly plugin?: Plugin;
}

export const CLAUDE_SKILLS: SkillTable = {
  from: "above",
  search: { maxDepth: 1, entersDotFolders: true },
  // Of two skills with one name, the menu may show one and the model get the other, so both are kept here.
  twins: "both",
  syntax: CLAUDE_YAML,
  unreadable: "body-text",
  maxBytes: { skill: 1_000_000, command: 1024 * 1024 },
  fields: {
    name: {},
    description: { ...DESCRIPTION, type: SCALAR, missing: "body-text", blank: "body-text", else: "body-text" },
    [MANUAL_KEY]: { ...MANUAL, type: ["switch", "null"], else: "unguarded" },
    when_to_use: { misspelt: "part-of-text", cut: "part-of-text" },
    "argument-hint": {},
    arguments: {},
    "allowed-tools": { offers: TOOL_NAMES },
    "disallowed-tools": { offers: TOOL_NAMES },
    [MENU_KEY]: { type: "switch", else: "not-in-menu", misspelt: "in-menu", default: true },
    context: {},
    agent: {},
    paths: {},
    shell: {},
    license: {},
    compatibility: {},
    metadata: {},
    model: { offers: MODEL_ALIASES },
    effort: { offers: EFFORTS },
  },
  values: trimming("description"),
  refine(skill: ClaudeDefinition, snapshot) {
    const { kind, seenAs, stem } = skill;
    // Among commands, a SKILL.md stands for its folder and hides the files beside it.
    const folder = parentOf(seenAs);
    const holdsSkill = (): boolean =>
      snapshot.namesIn(folder).some((name) => isSkillName(name) && name.endsWith(".md"));
    const isInFolder = kind === "command" && skill.folder !== seenAs && !isSkillName(nameOf(seenAs));
    if (isInFolder && snapshot.memo(`claude:holds-skill:${folder}`, holdsSkill)) return undefined;
    const skipped = skill.skipped ?? refusalOf(skill);
    const losses = skipped ? [] : skill.losses.flatMap((loss) => refinedLoss(skill, loss) ?? []);
    return { name: kind === "skill" ? stem : commandName(skill), skipped, losses };
  },
};

/** A command is named by its path. */
function commandName({ folder, seenAs, stem }: Definition): string {
  if (folder === seenAs) return stem;
  const path = isSkillName(nameOf(seenAs)) ? parentOf(seenAs) : seenAs.slice(0, -".md".length);
  return path === folder ? nameOf(folder) : relativePath(folder, path).replaceAll("/", ":");
}

function refusalOf({ kind, stem, path, home, plugin }: ClaudeDefinition): Reason | undefined {
  if (plugin) return kind === "command" && !isWithin(path, home) ? { cause: "leaves-plugin" } : undefined;
  return kind === "skill" && RESERVED_FOLDERS.includes(stem.toLowerCase()) ? { cause: "reserved-name" } : undefined;
}

function refinedLoss(skill: ClaudeDefinition, loss: DefinitionLoss): DefinitionLoss | undefined {
  const found = fieldLossOf(loss);
  const key = keyAt(loss) ?? "";
  if (!found) return loss;
  const { mistake, consequence } = found;
  // The model is told nothing of a skill for people, and `when_to_use` may be all that describes one.
  const isOfListing = key === "when_to_use" || (key === "description" && mistake.kind !== "cut");
  if ((isOfListing && isManual(skill)) || (mistake.kind === "missing" && whenToUse(skill))) return undefined;
  if (consequence === "body-text" && skill.plugin && !whenToUse(skill))
    return { ...loss, data: { ...found, consequence: "unlisted" } } as DefinitionLoss;

  // Claude Code's repair of another line makes text of `true # comment`, and so turns the switch off.
  const { state, fields, text } = skill.header;
  const raw = mistake.kind === "value" && state === "repaired" ? fieldNamed(fields, key)?.raw : undefined;
  const meant = switchOf(raw?.replace(/\s#.*/, ""));
  if (meant === undefined) return loss;
  const repair = { span: loss.at.span, edits: strictEdits(text, CLAUDE_YAML) };
  return meant ? fieldLoss(skill, { kind: "comment-in-value", key }, consequence, repair) : undefined;
}

/** Whether the skill is in the slash menu. Any value of `user-invocable` but a yes takes it out, even an empty one. */
export function isForPeople({ header: { values } }: Definition): boolean {
  return !(MENU_KEY in values) || switchOf(values[MENU_KEY]) === true;
}

/** The patterns that hold it back until a matching file is opened. */
export function skillScope({ kind, content, plugin }: ClaudeDefinition): string[] | undefined {
  return kind === "skill" && !plugin ? scopeOf(content) : undefined;
}

export function whenToUse({ header }: Definition): string {
  const parts = [header.values.when_to_use].flat();
  return parts.flatMap((part) => textOf(part) ?? []).join();
}

/** Its text in the model's list, before any cut. Undefined for a plugin's that says nothing of itself. */
export function offeredText(skill: ClaudeDefinition): string | undefined {
  const { description, plugin } = skill;
  const when = whenToUse(skill);
  if (plugin && !description && !when) return undefined;
  return [description || firstLine(skill), ...(when ? [when] : [])]
    .join(" - ")
    .replace(/[\p{Cc}\u200B\u2028\u2029]+/gu, " ")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

function firstLine({ kind, content, header }: Definition): string {
  const body = content.text.slice(header.block?.end);
  const line =
    /\S[^\n]*/
      .exec(body)?.[0]
      .trim()
      .replace(/^#+\s+/, "") ?? (kind === "skill" ? "Skill" : "Custom command");
  return truncated(line, MAX_BORROWED_LENGTH);
}

/** The `name` field, by which it can be called too. */
export function aliasOf({ kind, header, plugin }: ClaudeDefinition): string | undefined {
  const alias = kind === "skill" || plugin ? textOf(header.values.name) : undefined;
  if (!alias || /\s/.test(alias)) return undefined;
  return plugin ? `${plugin.name}:${alias}` : alias;
}
