// Where Claude Code reads a skill's frontmatter otherwise than its author meant.

import {
  cutText,
  type Header,
  headerBy,
  ignoredGuard,
  ignoredKey,
  lostDescription,
  MANUAL_KEY,
  MENU_KEY,
  switchOf,
  unreadHeader,
} from "../../../loading/skills/fields.ts";
import { strictEdits } from "../../../loading/yaml-repair/repair.ts";
import type { SkillEffect, SkillFlaw } from "../../../model/losses/skills.ts";
import { fieldNamed, pointAt } from "../../../text/fields.ts";
import { CLAUDE_YAML } from "../frontmatter.ts";
import { isManual, offeredText, ownDescription, whenToUse } from "./fields.ts";
import type { Skill } from "./skills.ts";

export function flawsOf(skill: Skill, maxTextLength: number): SkillFlaw[] {
  const header = headerBy(CLAUDE_YAML, skill.content);
  const undescribed = skill.plugin ? "unlisted" : "body-text";
  const unread = unreadHeader(skill.content, CLAUDE_YAML, undescribed);
  if (unread) {
    const { fault } = unread.problem;
    // A command needs no frontmatter, and a block below more than a title is more likely a template for its output.
    const isTemplate = fault.detail === "text" && !/^\s*# .*\s+---\s/.test(header.text);
    if (skill.kind === "command" && (fault.kind === "missing" || isTemplate)) return [];
    const losesGuard =
      new RegExp(`^[ \\t]*${MANUAL_KEY} ?[:=：] *true`, "m").test(header.text) && !(MANUAL_KEY in header.values);
    return [
      {
        ...unread,
        problem: { ...unread.problem, losesGuard },
        effect: fault.kind === "ends-early" ? "some-fields" : undescribed,
      },
    ];
  }
  if (header.state === "unchecked") return [];
  return [
    ...(isManual(skill) ? [] : textFlaws(skill, header, undescribed, maxTextLength)),
    ...cutText(header, "description"),
    ...ignoredGuard(header),
    ...ignoredKey(header, MENU_KEY, "in-menu", (value) => switchOf(value) === false),
    ...(header.values[MANUAL_KEY] === null ? [] : unreadSwitch(header, MANUAL_KEY, "unguarded")),
    ...unreadSwitch(header, MENU_KEY, "not-in-menu"),
  ];
}

function textFlaws(skill: Skill, header: Header, undescribed: SkillEffect, limit: number): SkillFlaw[] {
  const flaws: SkillFlaw[] = [
    ...cutText(header, "when_to_use"),
    ...ignoredKey(header, "when_to_use", "part-of-text", Boolean),
  ];
  if (!ownDescription(skill)) {
    const lost = lostDescription(header, whenToUse(skill) ? "body-text" : undescribed);
    const isUnwritten = lost.problem.kind === "no-description" && lost.problem.why === "missing";
    if (!isUnwritten || (skill.kind === "skill" && !whenToUse(skill))) flaws.push(lost);
  }
  const field = fieldNamed(header.fields, "description") ?? fieldNamed(header.fields, "when_to_use");
  if (field && (offeredText(skill) ?? "").length > limit) {
    const problem = { kind: "long-description", limit, withWhenToUse: whenToUse(skill) !== undefined } as const;
    flaws.push({ problem, effect: "part-of-text", span: pointAt(header.text, field) });
  }
  return flaws;
}

/** A value that is neither a yes nor a no. Claude Code's repair of another line makes one of `true # comment`. */
function unreadSwitch(header: Header, key: string, effect: SkillEffect): SkillFlaw[] {
  const field = fieldNamed(header.fields, key);
  if (!field || switchOf(header.values[key]) !== undefined) return [];
  const meant = header.state === "repaired" ? switchOf(field.raw.replace(/\s#.*/, "")) : undefined;
  // Either switch is then off, which may be what was meant.
  if (meant === false) return [];
  const problem = { kind: "switch", key, found: field.raw, isComment: meant === true } as const;
  return [
    {
      problem,
      effect,
      span: pointAt(header.text, field),
      edits: meant ? strictEdits(header.text, CLAUDE_YAML) : undefined,
    },
  ];
}
