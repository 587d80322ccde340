import { compile } from "../../text/schema.ts";

const count = { type: "integer", minimum: 1 };

/** A subagent that fails here is skipped. */
export const validateGeminiSubagent = compile({
  type: "object",
  properties: {
    kind: { enum: ["local", "remote"] },
    display_name: { type: "string" },
    tools: { type: "array", items: { type: "string" } },
    mcp_servers: { type: "object" },
    model: { type: "string" },
    temperature: { type: "number" },
    max_turns: count,
    timeout_mins: count,
  },
});
