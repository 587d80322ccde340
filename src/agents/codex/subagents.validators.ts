import { compile } from "../../text/schema.ts";

/** A subagent that fails here is skipped. */
export const validateCodexSubagent = compile({
  type: "object",
  properties: {
    tools: { type: "object" },
    skills: { type: "object" },
    model_verbosity: { enum: ["low", "medium", "high"] },
    sandbox_mode: { enum: ["read-only", "workspace-write", "danger-full-access"] },
  },
});
