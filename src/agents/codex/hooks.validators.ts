import { each, handlerOfType, listOf, object, string } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";
import { words } from "../../text/text.ts";

const handler = {
  ...object({ type: string }, ["type"]),
  allOf: [
    handlerOfType(
      "command",
      { command: string },
      { timeout: { type: ["integer", "null"] }, async: { type: "boolean" } },
    ),
  ],
};

const groupFields = { matcher: { type: ["string", "null"] }, hooks: listOf(handler) };

export const validateHookList = compile(listOf(object(groupFields, ["hooks"])));

const events = words("PreToolUse PostToolUse PermissionRequest SessionStart UserPromptSubmit Stop");

/** A hook file that fails here is dropped, and a config.toml keeps Codex from starting. A group without `hooks` is merely empty. */
export const validateHookFile = compile(object({ hooks: object(each(events, listOf(object(groupFields)))) }));
