import { defineRule, excerpt, type Loss, numberOf } from "../src/kit.ts";
import { placeOf } from "./support/agents.ts";
import { flawReports, outcomesOf, type SkillHit } from "./support/skills.ts";

const PATH = ".claude/skills/deploy/SKILL.md";
const skill = (key: string): string => `---\ndescription: Deploys to production.\n${key}: true\n---\nDeploy.\n`;

const WHEN = "Say what it does and when to use it.";

const UNDESCRIBED = {
  missing: { reason: "it has no description", help: `Add a description. ${WHEN}` },
  empty: { reason: "its description is empty", help: WHEN },
  "not-text": { reason: "YAML does not read its description as text", help: "Write it as one value, in quotes." },
  comment: { reason: "YAML takes its description for a comment", help: "Put the description in quotes." },
};

export default defineRule({
  name: "skill-fields",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "A skill's fields tell the agent what their author meant.",
    bad: { [PATH]: skill("disable_model_invocation") },
    good: { [PATH]: skill("disable-model-invocation") },
    evidence: [
      "invoke-disabled-underscores",
      "invoke-disabled-lost-to-comment",
      "listing-skill-description-hash",
      "listing-skill-description-in-brackets",
      "listing-skill-description-1537-characters",
      "listing-skill-when-to-use-hyphens",
      "copilot-skills-frontmatter",
    ],
  },
  messages: {
    "no-description": ({ item, outcomes, why }: SkillHit & { why: keyof typeof UNDESCRIBED }) => ({
      message: `${outcomesOf(item, outcomes)}: ${UNDESCRIBED[why].reason}`,
      help: UNDESCRIBED[why].help,
      repair: "quoted the description",
    }),
    "long-description": ({
      item,
      outcomes,
      limit,
      withWhenToUse,
    }: SkillHit & { limit: number; withWhenToUse?: boolean }) => ({
      message: `${outcomesOf(item, outcomes)}: ${withWhenToUse ? "description and when_to_use are" : "the description is"} over ${numberOf(limit)} characters`,
      help: "Keep what tells when to use it, and move the rest into the body.",
    }),
    cut: ({ item, outcomes, key, by }: SkillHit & { key: string; by: "comment" | "marker" }) => ({
      message: `${outcomesOf(item, outcomes)}: YAML takes ${by === "comment" ? "the rest for a comment" : "the first word for a marker"}`,
      label: "this is lost",
      help: `Put the value of ${key} in quotes.`,
      repair: `quoted ${key}`,
    }),
    misspelt: ({ item, outcomes, key, found }: SkillHit & { key: string; found: string }) => ({
      message: `${outcomesOf(item, outcomes)}: the key ${excerpt(found)} is ignored`,
      help: `Call it ${key}.`,
      repair: `renamed ${excerpt(found)} to ${key}`,
    }),
    nested: ({ item, outcomes, key, parent }: SkillHit & { key: string; parent: string }) => ({
      message: `${outcomesOf(item, outcomes)}: ${key} is ignored under ${parent}`,
      help: "Move it to the top level of the frontmatter.",
    }),
    switch: ({ item, outcomes, key, isComment }: SkillHit & { key: string; isComment: boolean }) => ({
      message: `${outcomesOf(item, outcomes)}: ${isComment ? `while it repairs another line, it takes the comment for part of ${key}` : `${key} is neither true nor false`}`,
      help: isComment ? "Quote the values that are not valid YAML." : "Write true or false.",
      repair: "made the frontmatter valid YAML",
    }),
  },
  *check({ project }) {
    // Where an agent refuses the whole skill for this very value, skill-frontmatter speaks.
    const refused = new Set(
      project
        .losses("skill-header")
        .filter(({ at }) => at.span)
        .map(placeOf),
    );
    const losses = project.losses("skill-field").filter((loss) => !refused.has(placeOf(loss)));
    yield* flawReports(losses, subjectOf);
  },
});

function subjectOf({ data: { problem } }: Loss<"skill-field">): string {
  return "key" in problem ? `${problem.kind}:${problem.key}` : problem.kind;
}
