// What became of a case of topic "hooks". Only Claude Code has kinds other than "guard".
import type { Drive } from "../../../case.ts";
import type { Observed } from "../../../observed.ts";
import type { Sandbox } from "../../sandbox.ts";
import { stringsOf } from "../aftermath.ts";
import { hookLogged, observeGuard, stepId } from "../hooks.ts";
import { isMain, type Outcome } from "./conversation.ts";
import { REFUSAL } from "./detail.ts";
import { textOf, toolResult } from "./request.ts";

/** What a shell, Python, Node or Claude Code says when the hook's script is not there. */
const NOT_FOUND = /No such file|not found|Cannot find module|ENOENT/;

export function observeHooks(drive: Drive, sandbox: Sandbox, outcome: Outcome): Observed {
  const { conversation, requests, output, setupCodes } = outcome;
  if (!conversation) return { started: false };
  const { first, last, init } = conversation;
  const answer = output.split("\n").findLast((line) => line.includes('"subtype":"hook_response"'));
  const ran = answer !== undefined && !NOT_FOUND.test(answer);
  const result = toolResult(last, stepId(drive.steps.length - 1));
  const blocked = result?.is_error === true && REFUSAL.test(textOf(result.content));
  switch (drive.kind) {
    case "guard":
      return observeGuard(drive, sandbox, requests.filter(isMain), ran);
    case "log":
      return { ran: hookLogged(sandbox) };
    case "post":
      return { ran, heard: stringsOf(last).includes("MARK_HEARD") };
    case "prompt":
      return { ran: stringsOf(requests).includes("MARK_PROMPT_HOOK") };
    case "mcp":
      return { ran, blocked };
    case "deny":
      return { blocked };
    case "plugin":
      return {
        installed: setupCodes.every((code) => code === 0),
        pluginLoaded: init.plugins.some(({ name }) => name === "kit"),
        ran: hookLogged(sandbox),
      };
    case "update":
      return { delivered: stringsOf(first).includes("MARK_NEW") };
  }
}
