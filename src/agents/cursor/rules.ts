import { plainRules, type RuleFolder, rulesIn } from "../../loading/scopes/folders.ts";
import { isTrue, patternsMeantBy } from "../../loading/scopes/header.ts";
import { misnamedScope, wideColons, wrongScopeKey } from "../../loading/scopes/losses.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Loader, Project } from "../../model/project.ts";
import { nearMiss } from "../../text/fuzzy.ts";

export const CURSOR_RULES: RuleFolder = {
  ...plainRules(".cursor/rules"),
  suffix: ".mdc",
  isRule: /\.mdc$/,
  scopeFieldOf: (header) => header.field("globs"),

  activationOf(header) {
    if (isTrue(header.value("alwaysApply"))) return { when: "always" };
    const patterns = patternsMeantBy(header.field("globs"));
    if (patterns.length > 0) return { when: "matched", patterns };
    return header.value("description") ? { when: "chosen" } : { when: "never", reason: { cause: "on-mention" } };
  },
};

export const scopeLosses = {
  "unread-scope": (project) => wideColons(project, CURSOR_RULES),
  "wrong-scope-key": wrongKeys,
} satisfies Loader["losses"];

function* wrongKeys(project: Project): Generator<FoundLoss<"wrong-scope-key">> {
  for (const rule of rulesIn(project, CURSOR_RULES)) {
    if (rule.activation.when === "always" || rule.activation.when === "matched") continue;
    const { header } = rule;
    const always = header.fields.find(
      ({ key, raw }) => key !== "alwaysApply" && nearMiss(key, ["alwaysApply"]) && isTrue(raw),
    );
    const [field, proper] = always ? [always, "alwaysApply"] : [misnamedScope(header, "globs"), "globs"];
    if (field) yield wrongScopeKey(project, rule, field, { proper, outcome: "never" });
  }
}
