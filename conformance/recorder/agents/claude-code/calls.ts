// The tool calls with which the mock model answers the first request.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { ToolCall } from "../../dialects.ts";
import type { Draft } from "../../plan.ts";
import type { Sandbox } from "../../sandbox.ts";

export const TOUCH_CALL_ID = "toolu_touch";
export const skillCallId = (index: number): string => `toolu_skill_${index}`;
export const labelledCallId = (index: number): string => `toolu_call_${index}`;
export const subagentPrompt = (index: number): string => `RECORDER_SUBAGENT_${index}.`;

export function toolCalls(draft: Draft, sandbox: Sandbox, subagents: string[]): ToolCall[] {
  return [
    ...touchCalls(draft, sandbox),
    ...subagents.map(subagentCall),
    ...(draft.invoke ?? []).map(skillCall),
    ...labelledCalls(draft, sandbox),
    ...writeCalls(draft, sandbox),
  ];
}

function touchCalls({ touch, touchTool = "Read" }: Draft, { repo, cwd }: Sandbox): ToolCall[] {
  if (!touch) return [];
  const path = join(repo, touch);
  const inputs = {
    Read: { file_path: path },
    Write: { file_path: path, content: "new\n" },
    Bash: { command: `cat ${relative(cwd, path)}` },
  };
  return [{ id: TOUCH_CALL_ID, name: touchTool, input: inputs[touchTool] }];
}

function subagentCall(name: string, index: number): ToolCall {
  const input = { subagent_type: name, description: "probe", prompt: subagentPrompt(index), run_in_background: false };
  return { id: `toolu_subagent_${index}`, name: "Agent", input };
}

function skillCall(invocation: string, index: number): ToolCall {
  const [skill, args] = invocation.split(" -- ");
  return { id: skillCallId(index), name: "Skill", input: { skill, args } };
}

function labelledCalls({ calls = {} }: Draft, { repo }: Sandbox): ToolCall[] {
  return Object.values(calls).map(({ name, input }, index) => ({
    id: labelledCallId(index),
    name,
    input: JSON.parse(JSON.stringify(input).replaceAll("{{REPO}}", repo)),
  }));
}

function writeCalls({ write }: Draft, { repo }: Sandbox): ToolCall[] {
  if (!write) return [];
  const path = join(repo, write.path);
  // Write refuses to replace a file that the model has not read.
  const reads = existsSync(path) ? [{ id: "toolu_read", name: "Read", input: { file_path: path } }] : [];
  return [...reads, { id: "toolu_write", name: "Write", input: { file_path: path, content: write.content } }];
}
