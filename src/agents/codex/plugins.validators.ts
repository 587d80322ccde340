import { listOf, object, string } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";

const text = { type: ["string", "null"] };

export const validateManifest = compile(
  object({
    name: { ...string, pattern: "^[\\w.-]*$" },
    version: { ...text, pattern: "^\\s*[\\w.+-]+\\s*$" },
    description: text,
    keywords: listOf(string),
    apps: text,
    interface: { type: ["object", "null"] },
  }),
);

const policy = object({
  installation: { enum: ["AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"] },
  authentication: { enum: ["ON_INSTALL", "ON_USE"] },
});

/** One entry that fails here takes the whole marketplace with it. */
export const validateMarketplace = compile(
  object({ name: string, plugins: listOf(object({ name: string, policy }, ["name", "source"])) }, ["name", "plugins"]),
);
