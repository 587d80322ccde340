// Skills, commands and subagents, as a text calls them by name.

import { oncePer } from "../../collections.ts";
import type { ItemKind } from "../../model/item.ts";
import type { Content } from "../../snapshot/content.ts";
import { fieldsOf } from "../../text/fields.ts";
import { fencedBlock } from "../../text/frontmatter.ts";
import type { Span } from "../../text/text.ts";
import { type Snippet, splitCode, wordsOf } from "./code.ts";
import { referencesIn } from "./references.ts";

export interface NameReference {
  /** The span of the name alone, without a "/" or an "@". */
  readonly span: Span;
  readonly written: string;
  /** What it may name. */
  readonly kinds: readonly ItemKind[];
  /** An agent's own code looks it up, as in a `skills` list or a permission rule. Otherwise only the model reads it. */
  readonly isSetting?: boolean;
  /** It has no syntax that marks it as a skill or a subagent, such as `Skill(…)`. It only stands in a code span. */
  readonly isBare?: boolean;
}

const CALLABLE: readonly ItemKind[] = ["skill", "command"];
const SUBAGENT: readonly ItemKind[] = ["subagent"];
const ANY = [...CALLABLE, ...SUBAGENT];

const PART = String.raw`\w(?:[\w-]{0,100}\w)?`;
/** What follows must not make it a path, a pattern or a longer name. */
const ASCII_NAME = String.raw`${PART}(?::${PART}){0,5}(?![\w/*{<-]|[.:][\w{<]|:\*\w)`;
/** A non-ASCII name. Japanese has no spaces between words, so it runs up to the next blank, quote, comma or bracket. */
const WIDE_NAME = String.raw`[^\0-\x7f][^\s\x60"',./)\]]{0,100}(?=[\s\x60"',)\]]|$)`;
const NAME = `(?:${ASCII_NAME}|${WIDE_NAME})`;
const after = (lead: string): RegExp => new RegExp(`(?<=${lead})${NAME}`, "gm");

/** Not the route in `GET /review`, nor a link's address. */
const SLASH_COMMAND = after(String.raw`(?:^|(?<![A-Z]{3})\s|(?<!\])\(|[\x60"'*[|]|[^\0-\x7f])/`);
const QUALIFIED = new RegExp(String.raw`(?<![\w/:.@$-])(?=${PART}:\w)${NAME}`, "g");
const SKILL_CALL = after(String.raw`\b(?:Skill\((?:skill ?[:=] ?)?\\?["']?|SlashCommand\(\\?["']?/)`);
const SUBAGENT_CALL = after(String.raw`\bsubagent_type["']? ?[:=] ?["']?|(?<![\w])@agent-`);
/** A permission rule or a list of tools may name several: `Agent(coder, tester)`. */
const SUBAGENT_RULE = after(String.raw`\b(?:Agent|Task)\((?:[\w:-]{1,100}, ?){0,20}`);
const DEFAULT_AGENT = after(String.raw`"agent"\s{0,9}:\s{0,9}"`);
/**
 * A code span that is only a name. It needs a hyphen, an "@" or a "$", since a plain word like `review` may mean anything.
 */
const WHOLE_SPAN = new RegExp(String.raw`(?<=^[@$])(?=[a-z])${NAME}$|^(?=\w+-)${NAME}$`, "g");
const LIST_ENTRY = after(String.raw`^|[\s,["']`);
const FIELDS: Readonly<Record<string, readonly ItemKind[]>> = { skills: CALLABLE, agent: SUBAGENT, agents: SUBAGENT };

function found(within: Omit<Snippet, "end">, pattern: RegExp, kinds: readonly ItemKind[], more = {}): NameReference[] {
  return wordsOf(within, pattern).map(({ text, ...span }) => ({ span, written: text, kinds, ...more }));
}

function rulesIn(within: Omit<Snippet, "end">, isSetting: boolean): NameReference[] {
  return [
    ...found(within, SKILL_CALL, CALLABLE, { isSetting }),
    ...found(within, SUBAGENT_RULE, SUBAGENT, { isSetting }),
  ];
}

export const namesInSettings = oncePer(({ text }: Content): NameReference[] => {
  const whole = { start: 0, text };
  return [...rulesIn(whole, true), ...found(whole, DEFAULT_AGENT, SUBAGENT, { isSetting: true })];
});

export const namesInText = oncePer((content: Content): NameReference[] => {
  const { code, live } = splitCode(content);
  const whole = { start: 0, text: live };
  const spans = code.flatMap(({ kind, lines }) => (kind === "span" ? lines : []));
  const all = [
    ...namesInFrontmatter(content.text),
    ...rulesIn(whole, false),
    ...found(whole, SUBAGENT_CALL, SUBAGENT),
    ...found(whole, SLASH_COMMAND, CALLABLE),
    ...found(whole, QUALIFIED, ANY),
    ...spans.flatMap((span) => found(span, WHOLE_SPAN, ANY, { isBare: true })),
  ];
  // In `npm run db:seed` the name is a script, so skip it. Where several patterns match one word, the first wins.
  const tasks = referencesIn(content).filter(({ kind }) => kind === "command");
  const taken = new Set(tasks.map(({ span }) => span.end));
  return all.filter(({ span }) => {
    const isFree = !taken.has(span.end);
    taken.add(span.end);
    return isFree;
  });
});

function namesInFrontmatter(text: string): NameReference[] {
  const block = fencedBlock(text);
  return (block ? fieldsOf(text, block.yaml) : []).flatMap(({ key, valueSpan: { start, end } }) => {
    const value = {
      start,
      text: text.slice(start, end).replace(/(?<!\S)#.*/g, (comment) => " ".repeat(comment.length)),
    };
    const kinds = Object.hasOwn(FIELDS, key) ? FIELDS[key] : undefined;
    if (kinds) return found(value, LIST_ENTRY, kinds, { isSetting: true });
    return /tools$/i.test(key) ? rulesIn(value, true) : [];
  });
}
