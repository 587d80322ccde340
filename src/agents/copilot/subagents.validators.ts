import { compile } from "../../text/schema.ts";

/** A subagent that fails here is skipped. */
export const validateCopilotSubagent = compile({
  type: "object",
  properties: {
    tools: { type: ["array", "string"] },
    skills: { type: "array" },
    "disable-model-invocation": { type: "boolean" },
  },
});
