import { compile } from "../../text/schema.ts";

/** With a subagent that fails here, OpenCode does not start. */
export const validateOpencodeSubagent = compile({
  type: "object",
  properties: {
    mode: { enum: ["subagent", "primary", "all"] },
    model: { type: "string" },
    temperature: { type: "number" },
    color: { type: "string", pattern: "^(#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$" },
    tools: { type: "object" },
    permission: { additionalProperties: { if: { type: "object" }, else: { enum: ["allow", "ask", "deny"] } } },
  },
});
