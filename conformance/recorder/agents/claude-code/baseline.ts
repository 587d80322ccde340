// What a release does in a repository with nothing to say. Cases are recorded as differences from it.
import type { Draft } from "../../plan.ts";
import type { Rig } from "../adapter.ts";
import { converse, type Opening } from "./conversation.ts";
import { type Request, subagentDescription } from "./request.ts";

/** `subagent` is the request of one that sets no optional field. */
export type Baseline = Opening & { subagent: Request };

const PLAIN_SUBAGENT = "recorder-baseline";
const baselines = new Map<string, Promise<Baseline>>();

/** Flags such as --model change the built-ins, so each set of them has its own baseline. */
export function baselineFor({ args, env }: Draft, rig: Rig): Promise<Baseline> {
  const key = JSON.stringify([rig.executable, args, env]);
  const baseline = baselines.get(key) ?? measure({ args, env }, rig);
  baselines.set(key, baseline);
  return baseline;
}

function measure(flags: Pick<Draft, "args" | "env">, rig: Rig): Promise<Baseline> {
  const files = { ".claude/agents/plain.md": `---\nname: ${PLAIN_SUBAGENT}\ndescription: Plain\n---\nPlain.\n` };
  const draft: Draft = { id: "baseline", topic: "subagents", agent: "claude-code", files, cwd: ".", ...flags };
  return rig.inSandbox(draft, async (sandbox) => {
    const { conversation, output } = await converse(rig.executable, sandbox, draft, () => [PLAIN_SUBAGENT]);
    const subagent = conversation?.calls.get(PLAIN_SUBAGENT);
    if (!conversation || !subagent) throw new Error(`the baseline's subagent did not start: ${output.slice(-400)}`);
    return { init: conversation.init, first: conversation.first, subagent };
  });
}

/** One that replaces a built-in is told from it by its description. */
export function projectSubagents({ init, first }: Opening, baseline: Baseline): string[] {
  const isBuiltIn = (name: string) =>
    baseline.init.agents.includes(name) &&
    subagentDescription(first, name) === subagentDescription(baseline.first, name);
  return init.agents.filter((name) => !isBuiltIn(name));
}
