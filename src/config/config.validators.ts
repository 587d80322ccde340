import { compile } from "../formats/schema.ts";
import { configSchema } from "./schema.ts";

export const validateConfig = compile(configSchema());
