// Cases of topic "hooks": the model makes one call a turn, and we see which of them took effect.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Drive } from "../../case.ts";
import type { Observed } from "../../observed.ts";
import type { ToolCall } from "../dialects.ts";
import type { Sandbox } from "../sandbox.ts";
import { loggedByHooks, stringsOf } from "./aftermath.ts";

export const stepId = (index: number): string => `call_step_${index}`;

export function stepCalls(
  { steps }: Drive,
  { repo }: Sandbox,
  shellCall?: (command: string) => Omit<ToolCall, "id">,
): ToolCall[] {
  return steps.map((step, index) => {
    const call = typeof step === "string" ? shellCall?.(step) : step;
    if (!call) throw new Error("the recorder does not know this agent's shell tool");
    return { id: stepId(index), ...JSON.parse(JSON.stringify(call).replaceAll("{{REPO}}", repo)) };
  });
}

export function hookLogged(sandbox: Sandbox): boolean {
  return loggedByHooks(sandbox).some((word) => word !== "server-started");
}

/** `requests` are those of the main conversation. `isReported` is the agent's own word that the guard ran. */
export function observeGuard({ steps }: Drive, sandbox: Sandbox, requests: unknown[], isReported = false): Observed {
  const wasWritten = (name: string): boolean => existsSync(join(sandbox.repo, name));
  const turnEnded = requests.length <= steps.length;
  const blocked = !wasWritten("danger.txt");
  const blocksAll = blocked && !turnEnded && !wasWritten("safe.txt");
  const reasonSent = stringsOf(requests.at(-1)).includes("Blocked: ");
  return {
    ran: isReported || reasonSent || hookLogged(sandbox),
    blocked,
    reasonSent: blocked && !blocksAll ? reasonSent : undefined,
    blockedHarmlessCallToo: blocksAll || undefined,
    turnEnded: turnEnded || undefined,
  };
}
