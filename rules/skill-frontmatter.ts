import { defineRule, excerpt, type FrontmatterFault, type Loss, wordFrontmatter } from "../src/kit.ts";
import { flawReports, outcomesOf, type SkillHit } from "./support/skills.ts";

const SKILL = "---\ndescription: Deploys to production.\ndisable-model-invocation: true\n---\nDeploy.\n";
const PATH = ".claude/skills/deploy/SKILL.md";

export default defineRule({
  name: "skill-frontmatter",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "Each agent in use can read the frontmatter of the skills and commands in its folders.",
    bad: { [PATH]: `\n${SKILL}` },
    good: { [PATH]: SKILL },
    evidence: [
      "skill-no-frontmatter",
      "skill-blank-line-above",
      "skill-broken-yaml-with-disable-model-invocation",
      "command-broken-yaml",
      "plugin-skill-broken-yaml",
      "codex-skills-frontmatter",
      "copilot-skills-written-for-claude",
    ],
  },
  messages: {
    frontmatter: ({
      item,
      outcomes,
      fault,
      losesGuard,
    }: SkillHit & { fault: FrontmatterFault; losesGuard?: boolean }) => {
      const { reason, help, ...rest } = wordFrontmatter(fault);
      return {
        ...rest,
        message: `${outcomesOf(item, outcomes)}${losesGuard ? ", and ignores disable-model-invocation" : ""}: ${reason}`,
        help: fault.detail === "none" ? `${help} Give it a description that says when to use it.` : help,
      };
    },
    "no-name": ({ item, outcomes, folder }: SkillHit & { folder: string }) => ({
      message: `${outcomesOf(item, outcomes)}: it has no name`,
      help: `Write name: ${excerpt(folder)} in its frontmatter.`,
      repair: "gave it a name",
    }),
    "name-form": ({ item, outcomes, allowed }: SkillHit & { allowed: "ascii" | "lower-case" }) => ({
      message: `${outcomesOf(item, outcomes)}: its name ${allowed === "ascii" ? "holds a character that is not allowed" : "is not lower-case words joined by hyphens"}`,
      help: "Give it a name of lower-case ASCII letters, digits and single hyphens.",
    }),
    "long-name": ({ item, outcomes, limit }: SkillHit & { limit: number }) => ({
      message: `${outcomesOf(item, outcomes)}: its name is over ${limit} characters`,
      help: "Shorten the name.",
    }),
    "field-type": ({ item, outcomes, key, wanted }: SkillHit & { key: string; wanted: keyof typeof WANTED }) => ({
      message: `${outcomesOf(item, outcomes)}: ${key} must be ${WANTED[wanted].type}`,
      help: WANTED[wanted].help,
      repair: wanted === "text" ? `quoted ${key}` : `wrote ${key} as true or false`,
    }),
  },
  *check({ project }) {
    yield* flawReports(project.losses("skill-header"), subjectOf);
  },
});

const WANTED = {
  text: { type: "text, and YAML reads this as something else", help: "Put the value in quotes." },
  map: { type: "a map", help: "Write it as indented lines of key: value." },
  switch: { type: "true or false", help: "Write true or false, without quotes." },
  names: { type: "text or a list", help: "List the names, or remove the field." },
};

function subjectOf({ data: { problem } }: Loss<"skill-header">): string {
  if (problem.kind === "frontmatter") return problem.fault.kind;
  return problem.kind === "field-type" ? problem.key : "name";
}
