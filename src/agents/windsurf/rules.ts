import {
  type Activation,
  type ParsedRule,
  plainRules,
  type RuleFolder,
  rulesIn,
} from "../../loading/scopes/folders.ts";
import { patternsMeantBy, type RuleHeader } from "../../loading/scopes/header.ts";
import { misnamedScope, wrongScopeKey } from "../../loading/scopes/losses.ts";
import type { Loader, Project } from "../../model/project.ts";

const KEY = "globs";

export const DEVIN: RuleFolder = {
  ...plainRules(".devin/rules"),
  scopeFieldOf: (header) => header.field(KEY),

  activationOf,
};

export const WINDSURF: RuleFolder = { ...DEVIN, path: ".windsurf/rules" };

const FOLDERS = [DEVIN, WINDSURF];

function triggerOf(header: RuleHeader): string | undefined {
  const trigger = header.value("trigger");
  return typeof trigger === "string" ? /^\w+/.exec(trigger)?.[0] : undefined;
}

function activationOf(header: RuleHeader): Activation {
  const trigger = triggerOf(header);
  const patterns = patternsMeantBy(header.field(KEY));
  if (trigger === "always_on") return { when: "always" };
  if (trigger === "manual") return { when: "never", reason: { cause: "on-mention" } };
  if (trigger === "model_decision" || trigger === "agent") return { when: "chosen" };
  if (trigger !== "glob") return { when: "chosen", reason: { cause: "unknown-trigger" } };
  return patterns.length > 0 ? { when: "matched", patterns } : { when: "never", reason: { cause: "no-patterns" } };
}

export const scopeLosses = {
  *"wrong-scope-key"(project) {
    for (const rule of rulesWithoutGlobs(project)) {
      const field = misnamedScope(rule.header, KEY);
      if (field) yield wrongScopeKey(project, rule, field, { proper: KEY, outcome: "never" });
    }
  },
  *"no-patterns"(project) {
    for (const { path, header } of rulesWithoutGlobs(project)) {
      if (misnamedScope(header, KEY)) continue;
      yield { at: { path, span: header.field("trigger")?.keySpan }, data: { key: KEY, outcome: "never" } };
    }
  },
} satisfies Loader["losses"];

function rulesWithoutGlobs(project: Project): ParsedRule[] {
  return FOLDERS.flatMap((folder) => rulesIn(project, folder)).filter(
    ({ activation }) => activation.when === "never" && activation.reason.cause === "no-patterns",
  );
}
