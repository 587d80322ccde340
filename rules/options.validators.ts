import { optionsSchemaOf } from "../src/engine/rule.ts";
import { compile } from "../src/text/schema.ts";
import { RULES } from "./index.ts";

/** Checks an object that maps the names of built-in rules to their options. */
export const validateRuleOptions = compile({
  type: "object",
  properties: Object.fromEntries(RULES.map((rule) => [rule.name, optionsSchemaOf(rule)])),
});
