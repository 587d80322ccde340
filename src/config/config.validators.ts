import { compile } from "../text/schema.ts";
import { configSchema } from "./schema.ts";

export const validateConfig = compile(configSchema());
