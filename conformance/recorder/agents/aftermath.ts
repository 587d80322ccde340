// What is recorded in the same way for every agent, once its tool calls have run.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Observed } from "../../observed.ts";
import type { Draft } from "../plan.ts";
import type { Sandbox } from "../sandbox.ts";
import { recordOf } from "./collections.ts";

const HOOK_LOG = "hooks.log";

export function observeAftermath(draft: Draft, sandbox: Sandbox, first: unknown, last: unknown): Observed {
  const { write, probesLater, files } = draft;
  if (write && textAt(join(sandbox.repo, write.path)) !== write.content) {
    throw new Error(`the agent did not write ${write.path}; --keep shows its answer in requests.json`);
  }
  const [before, after] = [stringsOf(first), stringsOf(last)];
  const isNew = (probe: string): boolean => after.split(probe).length > before.split(probe).length;
  return {
    probesLater: probesLater && recordOf(probesLater, isNew),
    hooksRan: JSON.stringify(files).includes(HOOK_LOG) ? loggedByHooks(sandbox) : undefined,
  };
}

export function loggedByHooks({ home }: Sandbox): string[] {
  return [...new Set(textAt(join(home, HOOK_LOG))?.match(/\S+/g))].sort();
}

export function stringsOf(value: unknown): string {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsOf).join("\n") : "";
}

function textAt(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}
