import { legacyName } from "../../loading/legacy.ts";
import { LoadList } from "../../loading/load-list.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { headerOf, isTrue, patternsMeantBy } from "../../loading/rule-header.ts";
import {
  addRules,
  misnamedScope,
  type RuleFile,
  type RuleFolder,
  renameKey,
  ruleFiles,
  wrongSuffix,
} from "../../loading/scoped-rules.ts";
import { filesIn, laterDirectories } from "../../loading/walk.ts";
import { nearMiss } from "../../messages/wording.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { chainTo, ROOT } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";

export const CURSOR_RULES: RuleFolder = {
  path: ".cursor/rules",
  suffix: ".mdc",
  isRule: /\.mdc$/,
  activationOf(header) {
    if (isTrue(header.value("alwaysApply"))) return { when: "always" };
    const patterns = patternsMeantBy(header.field("globs"));
    if (patterns.length > 0) return { when: "matched", patterns };
    return header.value("description") ? { when: "chosen" } : { when: "never", reason: { cause: "on-mention" } };
  },
};

export const cursor: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    list.addAll(filesIn(snapshot, ROOT, [AGENTS_MD, "CLAUDE.md"]), "loaded");
    list.add(".cursorrules", "loaded", { reason: { cause: "legacy" } });
    for (const directory of chainTo(launch.start)) {
      list.addAll(filesIn(snapshot, directory, [AGENTS_MD]), "loaded");
      addRules(list, snapshot, launch, CURSOR_RULES, { directory, status: "loaded", base: directory });
    }
    for (const directory of laterDirectories(snapshot, launch, [AGENTS_MD, `${CURSOR_RULES.path}/`])) {
      list.addAll(filesIn(snapshot, directory, [AGENTS_MD]), "later");
      addRules(list, snapshot, launch, CURSOR_RULES, { directory, status: "later", base: directory });
    }
    return list.finish([".cursorrules"]);
  },
  losses: { "legacy-place": (project) => legacyName(project, ".cursorrules") },
  reports: {
    *scope(project: Project) {
      for (const file of ruleFiles(project, CURSOR_RULES)) {
        yield* CURSOR_RULES.isRule.test(file.name) ? wrongKey(file) : wrongSuffix(project, cursor, CURSOR_RULES, file);
      }
    },
  },
});

function* wrongKey(file: RuleFile): Generator<Report> {
  const header = headerOf(file.content);
  const { when } = CURSOR_RULES.activationOf(header);
  if (when === "always" || when === "matched") return;
  const always = header.fields.find(
    ({ key, raw }) => key !== "alwaysApply" && nearMiss(key, ["alwaysApply"]) && isTrue(raw),
  );
  const [field, key] = always ? [always, "alwaysApply"] : [misnamedScope(header, "globs"), "globs"];
  if (!field) return;
  yield {
    path: file.path,
    span: field.keySpan,
    subject: "cursor:key",
    message: `Cursor never attaches this rule by itself: it does not know the key ${field.key}`,
    help: `Call it ${key}.`,
    fix: renameKey(file, field, key),
  };
}
