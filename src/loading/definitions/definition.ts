// A skill, a command or a subagent as one agent has read it, and the losses that are found in it.
import { edit, proved } from "../../edits/fixes.ts";
import type { Consequence, DefinitionKind, FieldLoss, FieldMistake } from "../../model/losses/definitions.ts";
import type { Cause, FoundLoss, LossData } from "../../model/losses/index.ts";
import type { Reason } from "../../model/reason.ts";
import type { Fix } from "../../model/report.ts";
import type { Edit } from "../../snapshot/change.ts";
import { fieldNamed, pointAt } from "../../text/fields.ts";
import type { Span } from "../../text/text.ts";
import type { Frontmatter } from "../frontmatter.ts";
import { locationIn, type OpenedFile } from "../opened.ts";

/** The fields at the top of a file, in YAML or in TOML, with the text of the whole file. */
export interface Header extends Frontmatter {
  readonly text: string;
  readonly isToml?: boolean;
}

export interface DefinitionFile extends OpenedFile {
  readonly kind: DefinitionKind;
  /** The directory or the plugin to which it belongs. */
  readonly home: string;
  /** The folder in which it was found, such as `pkg/.claude/agents`. */
  readonly folder: string;
  /** The name of a skill's own folder, or of any other's file without the extension. */
  readonly stem: string;
  /** It stands in another agent's folder. */
  readonly isBorrowed?: boolean;
}

export interface Definition extends DefinitionFile {
  readonly header: Header;
  /** What it is called, or would be if it loaded. */
  readonly name: string;
  /** What stands before the name in its file, as a plugin's name does. */
  readonly prefix?: string;
  /** If two definitions have the same id, only one loads. By default the id is the name. */
  readonly id?: string;
  readonly description: string;
  readonly losses: readonly DefinitionLoss[];
  /** Why it does not load. */
  readonly skipped?: Reason;
  /** It is offered to people, and not to the model. */
  readonly isForPeopleOnly?: boolean;
  /** The model is told of it only once it opens a file that matches one of these. */
  readonly waitsFor?: readonly string[];
  /** The tools of a subagent. By default it has all. */
  readonly tools?: readonly string[];
}

/** Any cause whose name starts like this reaches its rule with no further step. */
type DefinitionCause = Extract<Cause, `skill-${string}` | `subagent-${string}`>;

export type DefinitionLoss = { [Of in DefinitionCause]: FoundLoss<Of> & { readonly cause: Of } }[DefinitionCause];

/** Where a loss is, and the edits to its file that repair it. */
export interface Repair {
  readonly span?: Span;
  readonly edits?: readonly Edit[];
  /** The edits may change what the file means, to this agent or to another reader. The fix is then unsafe. */
  readonly isGuess?: boolean;
}

export function lossIn<Of extends DefinitionCause>(
  file: DefinitionFile,
  cause: Of,
  data: LossData[Of],
  repair: Repair = {},
): DefinitionLoss {
  // Losses are looked up by the first word of their cause, so under the other kind's name this one would never be found.
  if (cause.startsWith("subagent-") !== (file.kind === "subagent"))
    throw new Error(`A ${file.kind} cannot have the loss "${cause}"`);
  // A link is the usual way to install a skill, so there it does not hold a fix back.
  const at = file.kind === "subagent" ? locationIn(file, repair.span) : { path: file.path, span: repair.span };
  return { cause, at, data, fix: fixOf(file, repair) } as DefinitionLoss;
}

function fixOf({ path }: DefinitionFile, { edits, isGuess }: Repair): Fix | undefined {
  return edits?.length ? proved(isGuess ? undefined : "same-meaning", edit(path, ...edits)) : undefined;
}

/** A mistake in a file's fields, under the cause that its rule asks for. */
export function fieldLoss(
  file: DefinitionFile,
  mistake: FieldMistake,
  consequence: Consequence,
  repair?: Repair,
): DefinitionLoss {
  const data = { item: file.kind, mistake, consequence };
  return lossIn(file, file.kind === "subagent" ? subagentCause(file, data) : skillCause(data), data, repair);
}

type FieldCause = { [Of in DefinitionCause]: LossData[Of] extends FieldLoss ? Of : never }[DefinitionCause];

function skillCause({ mistake, consequence }: FieldLoss): FieldCause {
  const isOfField = "key" in mistake && (mistake.key === "description" || !isFatal(consequence));
  return isOfField ? "skill-field" : "skill-header";
}

function subagentCause({ isBorrowed }: DefinitionFile, { mistake, consequence }: FieldLoss): FieldCause {
  const { kind } = mistake;
  if (consequence === "editor-only") return "subagent-second-reader";
  if (kind === "frontmatter") return "subagent-block";
  if (kind === "toml" || kind === "too-large") return `subagent-${kind}`;
  if (kind === "cut") return "subagent-cut-description";
  if (kind === "unknown-keys") return "subagent-key";
  if (kind === "nested" && mistake.parent !== "metadata") return "subagent-shape";
  if (mistake.key === "name" || mistake.key === "description") return `subagent-${mistake.key}`;
  if (kind === "misspelt" && mistake.isTaken !== undefined) return "subagent-key";
  if (consequence === "ignored") return "subagent-ignored-value";
  if (isBorrowed) return "subagent-second-reader";
  if (mistake.key === "tools") return "subagent-tools-shape";
  return kind === "missing" || kind === "empty" || kind === "misspelt" ? "subagent-prompt" : "subagent-shape";
}

export function isFatal(consequence: Consequence | undefined): boolean {
  return consequence === "skipped" || consequence === "stops-agent" || consequence === "editor-only";
}

/** Undefined for a loss that is not about a table's fields. */
export function fieldLossOf({ data }: DefinitionLoss): FieldLoss | undefined {
  return "consequence" in data ? data : undefined;
}

/** The key of the field that a loss is about. */
export function keyAt(loss: DefinitionLoss): string | undefined {
  const mistake = fieldLossOf(loss)?.mistake;
  return mistake && "key" in mistake ? mistake.key : undefined;
}

export function isMissingFrontmatter(loss: DefinitionLoss): boolean {
  const mistake = fieldLossOf(loss)?.mistake;
  return mistake?.kind === "frontmatter" && mistake.syntax.kind === "missing";
}

/** Where a field's value stands, if there is such a field. */
export function spanOf({ text, fields }: Header, key: string): Span | undefined {
  const field = fieldNamed(fields, key);
  return field && pointAt(text, field);
}
