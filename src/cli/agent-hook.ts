// `--agent-hook`: tells a model, right after its tool call, what is broken that was not in `HEAD`.

import { resolve } from "node:path";
import { forModel } from "../reporters/model.ts";
import { openSessionAt } from "../session/session.ts";
import { readToolCall, type ToolCall } from "./agent-hook-call.ts";
import { type Arguments, forcedSeverities, languageOptions } from "./arguments.ts";
import { takeStdout } from "./output.ts";

export async function agentHookCommand(args: Arguments, known?: ToolCall): Promise<number> {
  const { values } = args;
  const call = known ?? readToolCall();
  if (!call) return 0;
  const output = takeStdout();
  // A config or a plugin may end the process, and an agent takes some exit codes for a veto.
  process.on("exit", () => (process.exitCode = 0));
  const session = await openSessionAt({
    cwd: call.root,
    config: values.config && resolve(values.config),
    configCode: "committed",
    lang: languageOptions(args).lang,
  });
  const rules = forcedSeverities(args);
  const result = await session.check({ edits: call, rules }, false);
  const findings = result.findings.filter(({ severity }) => severity === "error" || !values.quiet);
  if (!findings.length) return 0;

  const { name, answer } = call.event;
  const context = { additionalContext: forModel({ ...result, findings }) };
  output.write(`${JSON.stringify(answer ? { [answer]: { hookEventName: name, ...context } } : context)}\n`);
  return 0;
}
