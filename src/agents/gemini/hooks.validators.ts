import { handlerOfType, listOf, object, string } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";

const handler = {
  ...object({ type: { enum: ["command", "plugin", "runtime"] } }, ["type"]),
  allOf: [handlerOfType("command", { command: string })],
};

/** Only the group or the handler that fails here is lost. */
export const validateHookList = compile(listOf(object({ hooks: listOf(handler) }, ["hooks"])));
