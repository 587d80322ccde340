import { object, string } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";

export const validateManifest = compile(
  object({ name: { ...string, pattern: "^[a-zA-Z\\d-]+$" } }, ["name", "version"]),
);
