import { dirname } from "node:path";
import { whileServingGit } from "../../remote.ts";
import type { Adapter } from "../adapter.ts";
import { baselineFor, projectSubagents } from "./baseline.ts";
import { converse } from "./conversation.ts";
import { observeHooks } from "./hooks.ts";
import { observe } from "./observe.ts";

export const claudeCode: Adapter = {
  npmPackage: "@anthropic-ai/claude-code",
  executable: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  async record(draft, rig) {
    const { drive } = draft;
    if (drive) {
      return rig.inSandbox(draft, async (sandbox) => {
        const start = () => converse(rig.executable, sandbox, draft, () => []);
        return observeHooks(
          drive,
          sandbox,
          await (drive.setup ? whileServingGit(dirname(sandbox.repo), start) : start()),
        );
      });
    }
    const baseline = await baselineFor(draft, rig);
    return rig.inSandbox(draft, async (sandbox) => {
      const start = () => converse(rig.executable, sandbox, draft, (opening) => projectSubagents(opening, baseline));
      for (let run = 1; run < (draft.runs ?? 1); run++) await start();
      return observe(draft, sandbox, await start(), baseline);
    });
  },
};
