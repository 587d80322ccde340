// What a rule is written with. The built-in rules import nothing else, so a plugin can do what they do. All of it is
// public, and is kept for good.
export { PERSONAL_FILES } from "./agents/names.ts";
export { defineRule, type Rule, type RuleContext, type Severity } from "./engine/rule.ts";
export { type Field, fieldNamed, pointAt, setField } from "./formats/fields.ts";
export { lineAt, lineEndOf, linesOf, type Span, startOf } from "./formats/text.ts";
export { GLOB, keyOf, type Violation } from "./formats/validator.ts";
export { quoteScalar, writeScalar } from "./formats/yaml.ts";
export { type Frontmatter, readFrontmatter } from "./loading/frontmatter.ts";
export { isProse, namePattern } from "./loading/names.ts";
export { command } from "./messages/command.ts";
export { wordFrontmatter } from "./messages/frontmatter.ts";
export { wordRequirement } from "./messages/requirements.ts";
export { countOf, excerpt, listOf, numberOf } from "./messages/wording.ts";
export type { AgentId } from "./model/agent-id.ts";
export type { FileLoad } from "./model/file-load.ts";
export type { Item } from "./model/item.ts";
export type { Location } from "./model/location.ts";
export type { FrontmatterFault } from "./model/losses/frontmatter.ts";
export type { Loss } from "./model/losses/index.ts";
export type { AgentModel, Inventory, Project } from "./model/project.ts";
export type { Fix, Report, TemplateReport } from "./model/report.ts";
export { addField } from "./repairs/fields.ts";
export { edit, insert, replace, safe, unsafe } from "./repairs/fixes.ts";
export { followRename } from "./repairs/renames.ts";
export type { Change, Edit } from "./snapshot/change.ts";
export { groupBy } from "./snapshot/memo.ts";
export { nameOf, parentOf, ROOT, relativePath } from "./snapshot/paths.ts";
export type { Snapshot } from "./snapshot/snapshot.ts";
