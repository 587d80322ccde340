import { countOf, defineRule, excerpt, listOf } from "../src/kit.ts";
import type { DefinitionKind } from "../src/model/losses/definitions.ts";
import { acrossAgents } from "./support/agents.ts";
import { sayKind } from "./support/say.ts";

const SKILL = { ".claude/skills/deploy/SKILL.md": "---\ndescription: Deploys to production.\n---\nDeploy.\n" };

interface Hit {
  readonly item: DefinitionKind;
  readonly agents: readonly string[];
}

function neverLoad({ item, agents }: Hit): string {
  return `${listOf(agents)} never ${agents.length > 1 ? "load" : "loads"} this ${item}`;
}

export default defineRule({
  name: "skill-loads",
  severity: "warn",
  docs: {
    summary: "A skill or command that is well placed and well formed can also be called.",
    bad: { ...SKILL, ".claude/commands/deploy.md": "Deploy to staging.\n" },
    good: { ...SKILL, ".claude/commands/stage.md": "Deploy to staging.\n" },
    evidence: [
      "listing-skill-folder-synced",
      "command-same-name-as-skill",
      "invoke-disabled-skill-and-command",
      "plugin-skill-and-command-same-name",
      "listing-skill-nobody-can-call",
      "invoke-shell-in-fence",
      "codex-skills-places",
      "opencode-command-agent-missing",
      "copilot-skills-file-at-top",
    ],
  },
  messages: {
    reserved: (data: Hit & { name: string }) => ({
      message: `${neverLoad(data)}: the name ${data.name} is reserved`,
      help: "Rename its folder.",
    }),
    twin: (data: Hit & { name: string; other: string; isRandom?: boolean }) => ({
      message: data.isRandom
        ? `${listOf(data.agents)} ${data.agents.length > 1 ? "offer" : "offers"} only one of two skills called ${excerpt(data.name)}, and not always the same: the other is ${data.other}`
        : `${neverLoad(data)}: ${data.other} is called ${excerpt(data.name)} too, and wins`,
      help: "Give one of them another name.",
    }),
    "stand-in": ({ agents, name, other }: Hit & { name: string; other: string }) => ({
      message: `${listOf(agents)} lets the model call ${excerpt(name)} after all: it is offered ${other} in place of this skill`,
      help: "Remove that command, or give it another name.",
    }),
    uncallable: (data: Hit) => ({
      message: `${neverLoad(data)}: neither the model nor people may call it`,
      help: "Remove user-invocable, so that people can call it.",
    }),
    "no-agent": ({ agents, name, nearest }: Hit & { name: string; nearest?: string }) => ({
      message: `${listOf(agents)} cannot run this command: nothing here defines the agent "${excerpt(name)}"`,
      help: nearest
        ? `Write "${nearest}".`
        : "Add that agent, or name another. As it is, the command works only for those whose own config has it.",
    }),
    "example-runs": ({ agents, item, command }: Hit & { command: string }) => ({
      message: `${listOf(agents)} runs ${excerpt(command)} when this ${item} is called, though it is in a code block: without permission to run it, the call fails`,
      help: "If it is only an example, put a space between ! and the backtick.",
    }),
    "linked-file": (data: Hit) => ({
      message: `${neverLoad(data)}: its SKILL.md is a symlink`,
      help: "Make the skill's folder the link instead.",
    }),
    "leaves-plugin": (data: Hit & { target: string }) => ({
      message: `${neverLoad(data)}: it is a symlink to ${data.target}, outside its plugin`,
      help: "Keep the file in the plugin, and make the other one the link.",
    }),
    "hides-others": ({ agents, folder, count }: Hit & { folder: string; count: number }) => ({
      message: `${listOf(agents)} ${agents.length > 1 ? "take" : "takes"} all of ${folder} for one skill: this file hides ${countOf(count, "skill")}`,
      help: "Move it into a folder of its own.",
    }),
  },
  *check({ project }) {
    for (const { at, data, agents } of acrossAgents(
      project.losses("skill-obstacle"),
      ({ at, data }) => `${at.path}\0${data.kind}\0${data.kind === "no-agent" && data.name}`,
    )) {
      yield {
        ...at,
        subject: data.kind,
        group: data.kind === "twin" ? [...agents, data.item, data.isRandom].join() : undefined,
        related: "other" in data ? [{ path: data.other }] : undefined,
        say: sayKind(data, { agents }),
      };
    }
  },
});
