/** An agent's id, such as "codex". The types that we ship list them: the build takes them from the descriptors. */
export type AgentId = string;
