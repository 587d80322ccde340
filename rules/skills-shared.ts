import { countOf, defineRule, type Loss, listOf, nameOf } from "../src/kit.ts";
import { acrossAgents } from "./support/agents.ts";

type DataWithAgents<Cause extends Loss["cause"]> = Loss<Cause>["data"] & { readonly agents: readonly string[] };

const skill = (name: string): string => `---\nname: ${name}\ndescription: Says how to ${name}.\n---\n\nCut cleanly.\n`;
const ORCHARD = {
  ".agents/skills/graft/SKILL.md": skill("graft"),
  ".agents/skills/prune/SKILL.md": skill("prune"),
  ".claude/skills/graft": { symlink: "../../.agents/skills/graft" },
};

export default defineRule({
  name: "skills-shared",
  severity: "warn",
  fixable: "unsafe",
  docs: {
    summary: "Every agent that the team uses is offered the same skills, from one copy.",
    bad: ORCHARD,
    good: { ...ORCHARD, ".claude/skills/prune": { symlink: "../../.agents/skills/prune" } },
    evidence: ["shared-codex-skills", "shared-gemini-skills", "shared-copilot-skills", "shared-opencode-skills"],
  },
  messages: {
    missed: (data: DataWithAgents<"skills-not-shared">) => {
      const { link, withheld } = data;
      const kept = `${listOf(withheld)} cannot be shared: ${listOf(data.agents)} would ignore disable-model-invocation`;
      return {
        message: notOffered(data),
        help: `Make ${link.path} a symlink to ${link.target}. Git for Windows checks one out as plain text unless core.symlinks is on.${withheld.length ? ` ${kept}.` : ""}`,
        repair: `linked ${link.path} to ${link.target} (on Windows, that needs core.symlinks)${withheld.length ? `; ${kept}` : ""}`,
      };
    },
    generated: (data: DataWithAgents<"skills-not-shared">) => ({
      message: notOffered(data),
      help: `Add ${listOf(data.agents)} to the generator's targets for skills.`,
    }),
    unguarded: ({ agents, link, isFolder }: DataWithAgents<"skill-unguarded">) => ({
      message: `${listOf(agents)} may run this skill without being asked: it loads through ${link}, and only other agents obey disable-model-invocation`,
      help: isFolder ? `Replace ${link} with a folder that links each of the other skills.` : `Remove ${link}.`,
    }),
    drifted: ({ agents, edited, copy }: DataWithAgents<"skill-copy-drifted">) => ({
      message: `${listOf(agents)} ${agents.length > 1 ? "miss" : "misses"} the edit to ${nameOf(edited)}: until now, ${copy} was an equal copy`,
      help: "Make the same edit there.",
    }),
  },
  *check({ project }) {
    const missed = acrossAgents(project.losses("skills-not-shared"), ({ data }) => data.link.path);
    for (const { at, data, agents, fix } of missed) {
      yield {
        ...at,
        subject: `missed:${data.link.path}`,
        related: [data.link.path, ...data.paths.slice(1)].map((path) => ({ path })),
        say: [data.isGenerated ? "generated" : "missed", { ...data, agents }],
        fix,
      };
    }
    for (const { at, data, agents } of acrossAgents(project.losses("skill-unguarded"), (loss) => loss.at.path))
      yield { ...at, subject: "unguarded", related: [{ path: data.link }], say: ["unguarded", { ...data, agents }] };
    // Copies that were both edited, but not alike, are one finding.
    const drifted = acrossAgents(project.losses("skill-copy-drifted"), ({ data }) =>
      [data.edited, data.copy].sort().join(),
    );
    for (const { at, data, agents } of drifted)
      yield {
        ...at,
        subject: `copy:${data.copy}`,
        related: [{ path: data.edited }, { path: data.copy }],
        say: ["drifted", { ...data, agents }],
      };
  },
});

function notOffered({ agents, names }: DataWithAgents<"skills-not-shared">): string {
  const what = names.length > 1 ? `${countOf(names.length, "skill")} in this folder: ${listOf(names)}` : "this skill";
  return `${listOf(agents)} ${agents.length > 1 ? "are" : "is"} not offered ${what}`;
}
