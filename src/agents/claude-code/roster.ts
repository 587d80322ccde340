import type { Snapshot } from "../../snapshot/snapshot.ts";
import { skillsFrom } from "./skills/skills.ts";
import { listedSubagents, toolsOf } from "./subagents/subagents.ts";
import { hasEveryTool } from "./subagents/tools.ts";

export interface ListedSubagent {
  readonly name: string;
  readonly path: string;
  readonly description: string;
  /** False if it is listed, but refuses to start because none of its tools resolves. */
  readonly starts: boolean;
  /** "all" is every tool that a foreground subagent can have. */
  readonly tools: "all" | readonly string[];
}

export interface ListedSkill {
  readonly name: string;
  readonly path: string;
}

/** The subagents, skills and slash commands that Claude Code lists when started in `start`. */
export function rosterOf(snapshot: Snapshot, start: string): { subagents: ListedSubagent[]; skills: ListedSkill[] } {
  return {
    subagents: listedSubagents(snapshot, start).flatMap((subagent) => {
      const { listed, path } = subagent;
      const grant = toolsOf(snapshot, subagent, start);
      const tools = hasEveryTool(grant) ? "all" : grant.granted;
      return listed ? [{ name: listed.name, path, description: listed.description, starts: grant.starts, tools }] : [];
    }),
    skills: skillsFrom(snapshot, start).flatMap(({ name, path, unlisted }) => (unlisted ? [] : [{ name, path }])),
  };
}
