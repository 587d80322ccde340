import { instructionFiles, usesClaudeCode } from "../model/views.ts";
import { oncePer } from "../snapshot/memo.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import { agentsFilesOf } from "./claude-code/instructions/shadowing.ts";
import { skillsOf } from "./claude-code/skills/skills.ts";
import { subagentsOf } from "./claude-code/subagents/subagents.ts";
import type { Project } from "./model.ts";

/** Every file that is written for an agent in use, once: instructions, each AGENTS.md, subagents and skills. */
export const agentFiles = oncePer((project: Project): TextFile[] => {
  const files = [
    ...instructionFiles(project),
    ...agentsFilesOf(project),
    ...(usesClaudeCode(project) ? [...subagentsOf(project), ...skillsOf(project)] : []),
  ];
  return [...new Map(files.map((file) => [file.path, file])).values()];
});
