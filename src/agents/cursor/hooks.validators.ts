import { listOf, object, string, when } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";

const command = object({ command: string, timeout: { type: "number" } }, ["command"]);

export const validateHookList = compile(
  listOf(when(object({ type: { not: { const: "command" } } }, ["type"]), {}, command)),
);

export const validateHookFile = compile(
  object({ version: { type: "number" }, hooks: { type: "object" } }, ["version"]),
);
