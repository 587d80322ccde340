import { listOf, object, string } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";

export const validateManifest = compile(object({ name: string }, ["name"]));

export const validateMarketplace = compile(object({ name: string, plugins: listOf({}) }, ["name", "plugins"]));
