// The words for a mistake in the fields of a skill, a command or a subagent, and for what comes of it.
import type { Consequence, DefinitionKind, FieldMistake, FieldMistakes } from "../model/losses/definitions.ts";
import type { Words } from "../model/report.ts";
import { keyOf, type Requirement } from "../text/validator.ts";
import { type FrontmatterWords, wordFrontmatter } from "./frontmatter.ts";
import { ENGLISH, type Language, phrasebook } from "./language.ts";
import { wordRequirement } from "./requirements.ts";
import { excerpt, listOf, nameCharacter, numberOf } from "./wording.ts";

/** The agents on which a mistake has one consequence. */
export interface Hit {
  readonly agents: readonly string[];
  readonly consequence: Consequence;
  /** By default a subagent. */
  readonly item?: DefinitionKind;
}

/** What the template of a mistake is given. */
export interface MistakeData {
  readonly hits: readonly Hit[];
  readonly mistake: FieldMistake;
}

function clauseOf({ agents, consequence, item = "subagent" }: Hit, index: number): string {
  const it = index ? "it" : `this ${item}`;
  const its = index ? "its" : `this ${item}'s`;
  const s = agents.length > 1 ? "" : "s";
  const clauses: Record<Consequence, string> = {
    skipped: `skip${s} ${it}`,
    "stops-agent": `exit${s} at start-up because of ${it}`,
    "editor-only": `offer${s} ${it} in VS Code, but skip${s} it on the command line`,
    partial: `read${s} only part of ${its} fields`,
    unread: `load${s} ${it} with none of its fields`,
    "every-tool": `load${s} ${it} with every tool and no description`,
    ignored: `ignore${s} one of ${its} fields`,
    undescribed: `cannot tell the model what ${it} is for`,
    unlisted: `never tell${s} the model of ${it}`,
    "body-text": `describe${s} ${it} by its first line`,
    "part-of-text": `send${s} only part of what describes ${it}`,
    unguarded: `let${s} the model run ${it}`,
    "in-menu": `keep${s} ${it} in the slash menu`,
    "not-in-menu": `leave${s} ${it} out of the slash menu`,
  };
  return `${listOf(agents)} ${clauses[consequence]}`;
}

type AtKey = FieldMistakes["missing"];

function withoutText(reason: string, { key, suggestion }: AtKey): FrontmatterWords {
  if (suggestion) {
    const help = `Write \`${suggestion.line}\`${suggestion.needsDescription ? ", and a description" : ""}.`;
    return { reason, help, repair: `added the name "${suggestion.name}"` };
  }
  if (key === "name") return { reason, help: "Give it a name that no other here has." };
  if (key === "description") return { reason, help: "Write a description that says what it does and when to use it." };
  return { reason, help: `Write its text in ${key}.` };
}

function refusedName(reason: string, { suggestion }: AtKey): FrontmatterWords {
  if (!suggestion) return { reason, help: "Give it a short name of lower-case letters, digits and single hyphens." };
  const repair = `changed the name${suggestion.written ? ` "${excerpt(suggestion.written)}"` : ""} to "${suggestion.name}"`;
  return { reason, help: `Write \`${suggestion.line}\`, and update whatever calls it.`, repair };
}

function helpFor(requirement: Requirement): string {
  const [type] = requirement.kind === "type" ? requirement.types : [];
  if (type === "boolean") return "Write true or false, without quotes.";
  if (type === "array") return "Write the entries in brackets, with commas between.";
  return "Correct the value, or remove the field.";
}

function helpForToml({ character, isBackslash, isBom }: FieldMistakes["toml"]): string {
  if (isBom) return "Save it as UTF-8 without a byte order mark.";
  if (character) return `Write plain spaces, quotes, = and line ends: this line has ${nameCharacter(character)}.`;
  if (isBackslash) return "Between double quotes, write each backslash twice.";
  return 'Write each field as key = "value", and text of several lines between """.';
}

type Table = { [Kind in keyof FieldMistakes]: (data: FieldMistakes[Kind]) => FrontmatterWords } & {
  hits(data: { hits: readonly Hit[] }): string;
};

export const DEFINITIONS = phrasebook<Table>("definitions", {
  hits: ({ hits }) => hits.map(clauseOf).join(", and "),
  frontmatter({ syntax, mayBeReadme }) {
    const words = wordFrontmatter(syntax);
    if (syntax.detail !== "none") return words;
    const otherwise = mayBeReadme ? " If this is a note, name it in capitals, like README.md." : "";
    return { ...words, help: `${words.help} Give it a name and a description there.${otherwise}` };
  },
  toml: (data) => ({
    reason: "it is not valid TOML",
    help: helpForToml(data),
    repair: data.isBom ? "removed the byte order mark" : "doubled the backslashes that start no escape",
  }),
  "too-large": ({ limit }) => ({
    reason: `it is over ${limit / 2 ** 20} MiB`,
    help: "Move reference text into files that it can open.",
  }),
  missing: (data) => withoutText(`it has no ${data.key}`, data),
  empty: (data) => withoutText(`its ${data.key} is empty`, data),
  comment: ({ key }) => ({
    reason: `YAML takes its ${key} for a comment`,
    help: "Put the value in quotes.",
    repair: `put the value of ${key} in quotes`,
  }),
  "not-text"(data) {
    const reason = `its ${data.key} is read as a ${data.type}, not as text`;
    if (data.suggestion) return refusedName(reason, data);
    return { reason, help: "Write it as one value, in quotes.", repair: `put the value of ${data.key} in quotes` };
  },
  dash: (data) => refusedName(`its ${data.key} starts with a dash`, data),
  colon: (data) => refusedName(`its ${data.key} contains a colon`, data),
  "not-slug": (data) =>
    refusedName(`its ${data.key} has characters other than lower-case letters, digits, - and _`, data),
  "not-plain": (data) =>
    refusedName(`its ${data.key} has characters other than lower-case letters, digits and -`, data),
  "not-word": (data) => refusedName(`its ${data.key} contains a space, or a symbol that is not allowed`, data),
  "not-ascii": (data) => refusedName(`its ${data.key} contains a character that is not allowed`, data),
  "not-lower-case": (data) => refusedName(`its ${data.key} is not lower-case words joined by hyphens`, data),
  "too-long"(data) {
    const { key, limit, withWhenToUse } = data;
    const reason = `its ${key} ${withWhenToUse ? "and when_to_use are" : "is"} over ${numberOf(limit)} characters`;
    if (key === "name") return refusedName(reason, data);
    return { reason, help: "Keep what tells when to use it, and move the rest into the body." };
  },
  value: ({ key, badValue: { path, requirement } }) => ({
    reason: `${excerpt(keyOf(path), 100)} ${wordRequirement(requirement)}`,
    help: helpFor(requirement),
    repair: `changed ${key} to ${requirement.kind === "type" && requirement.types[0] === "boolean" ? "true or false" : "a list"}`,
  }),
  cut: ({ key, by, read }) => ({
    reason: `YAML reads only "${excerpt(read)}", and takes the rest for a ${by}`,
    label: "this is lost",
    help: `Put the value of ${key} in quotes.`,
    repair: `put the value of ${key} in quotes`,
  }),
  "comment-in-value": ({ key }) => ({
    reason: `while it repairs another line, it takes the comment for part of ${key}`,
    help: "Quote the values that are not valid YAML.",
    repair: "made the frontmatter valid YAML",
  }),
  misspelt: ({ key, found, isTaken }) => ({
    reason: `it has ${excerpt(found)} ${isTaken ? "beside" : "in place of"} the key ${key}`,
    help: isTaken
      ? `Remove ${excerpt(found)}, and write its value in ${key}.`
      : `Rename the key ${excerpt(found)} to ${key}.`,
    repair: `changed the key "${excerpt(found)}" to "${key}"`,
  }),
  "unknown-keys": ({ keys }) => ({
    reason: `it accepts only its own keys, and we know of no ${listOf(
      keys.map((key) => excerpt(key)),
      4,
      "or",
    )} among them`,
    help: keys.length > 1 ? "Remove them." : "Remove it.",
  }),
  nested: ({ keys, parent }) => ({
    reason: `${listOf(keys)} ${keys.length > 1 ? "are" : "is"} not read under ${excerpt(parent)}`,
    help: `Move ${keys.length > 1 ? "them" : "it"} out of ${excerpt(parent)}, to the top level.`,
  }),
});

/** "Claude Code and Copilot skip this subagent" */
export function wordHits(hits: readonly Hit[], language: Language = ENGLISH): string {
  return DEFINITIONS.in(language).hits({ hits });
}

export function wordMistake(mistake: FieldMistake, language: Language = ENGLISH): FrontmatterWords {
  return (DEFINITIONS.in(language)[mistake.kind] as (data: FieldMistake) => FrontmatterWords)(mistake);
}

/** "its name is empty" */
export function wordTextProblem<Mistake extends Pick<FieldMistake, "kind">>(
  key: string,
  mistake: Mistake,
  language: Language = ENGLISH,
): string {
  return wordMistake({ ...mistake, key } as FieldMistake, language).reason;
}

/** The template of every rule that reports such a mistake. */
export function sayMistake({ hits, mistake }: MistakeData): Words & { readonly repair?: string } {
  const { reason, ...advice } = wordMistake(mistake);
  const losesGuard = mistake.kind === "frontmatter" && mistake.losesGuard;
  return {
    ...advice,
    message: `${wordHits(hits)}${losesGuard ? ", and ignores disable-model-invocation" : ""}: ${reason}`,
  };
}
