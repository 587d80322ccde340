import { namePattern } from "../loading/names.ts";
import { AGENT_FILES } from "./names.built.ts";

export * from "./names.built.ts";

/** Any path that an agent reads, or would read if its letter case were right. */
export const AGENT_PATH = namePattern(AGENT_FILES, "i");
