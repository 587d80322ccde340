import { each, listOf, object, string, when } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";

/** The last three are VS Code's, which reads the same files. */
const COMMAND_KEYS = ["bash", "powershell", "command", "exec", "linux", "osx", "windows"];

const hasCommand = { anyOf: COMMAND_KEYS.map((key) => object({ [key]: {} }, [key])) };

const command = {
  ...object({ ...each(COMMAND_KEYS, string), ...each(["timeoutSec", "timeout"], { type: "number" }) }),
  ...when(hasCommand, {}, object({ bash: {} }, ["bash"])),
};

const handler = when(object({ type: { not: { const: "command" } } }, ["type"]), {}, command);

/** Only the handler that fails here is lost. */
export const validateHookList = compile(
  listOf(when(object({ hooks: {} }, ["hooks"]), object({ hooks: listOf(handler) }), handler)),
);

export const validateHookFile = compile(object({ version: { enum: [1] }, hooks: { type: "object" } }));
