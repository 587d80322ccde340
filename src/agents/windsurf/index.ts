// Cascade and the Devin CLI share these files. Where their docs differ, this follows the CLI, which reads more.

import { legacyName, legacyPath } from "../../loading/legacy.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import { headerOf, patternsMeantBy, type RuleHeader } from "../../loading/rule-header.ts";
import {
  type Activation,
  addRules,
  misnamedScope,
  type RuleFile,
  type RuleFolder,
  renameKey,
  ruleFiles,
  wrongSuffix,
} from "../../loading/scoped-rules.ts";
import { directoriesHolding, filesIn, laterDirectories } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { chainTo, childOf, ROOT } from "../../snapshot/paths.ts";
import { CURSOR_RULES } from "../cursor/index.ts";
import { descriptor } from "./descriptor.ts";

const NAMES = ["AGENTS.md", "AGENTS.local.md", "AGENT.md", "CLAUDE.md", ".windsurfrules"];
const GLOBAL_RULES = [".devin/global_rules.md", ".windsurf/global_rules.md"];
const DEVIN: RuleFolder = { path: ".devin/rules", suffix: ".md", isRule: /\.md$/, activationOf };
const WINDSURF: RuleFolder = { ...DEVIN, path: ".windsurf/rules" };

export const windsurf: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const globalRules = filesIn(snapshot, ROOT, GLOBAL_RULES);
    list.addAll(globalRules.slice(0, 1), "loaded");
    list.hideAllButFirst(globalRules);
    const add = (directory: string, status: Arrival): void => {
      list.addAll(filesIn(snapshot, directory, NAMES), status);
      for (const folder of [DEVIN, WINDSURF, CURSOR_RULES])
        addRules(list, snapshot, launch, folder, { directory, status, base: directory });
    };
    for (const directory of chainTo(launch.start)) add(directory, "loaded");
    for (const directory of laterDirectories(snapshot, launch, [...NAMES, `${DEVIN.path}/`, `${WINDSURF.path}/`]))
      add(directory, "later");
    return list.finish(NAMES);
  },
  losses: { "legacy-place": legacyLosses },
  reports: { scope: scopeLosses },
});

function triggerOf(header: RuleHeader): string | undefined {
  const trigger = header.value("trigger");
  return typeof trigger === "string" ? /^\w+/.exec(trigger)?.[0] : undefined;
}

function activationOf(header: RuleHeader): Activation {
  const trigger = triggerOf(header);
  const patterns = patternsMeantBy(header.field("globs"));
  if (trigger === "always_on") return { when: "always" };
  if (trigger === "manual") return { when: "never", reason: { cause: "on-mention" } };
  if (trigger === "model_decision" || trigger === "agent") return { when: "chosen" };
  if (trigger !== "glob") return { when: "chosen", reason: { cause: "unknown-trigger" } };
  return patterns.length > 0 ? { when: "matched", patterns } : { when: "never", reason: { cause: "no-patterns" } };
}

function* scopeLosses(project: Project): Generator<Report> {
  for (const folder of [DEVIN, WINDSURF]) {
    for (const file of ruleFiles(project, folder)) {
      yield* folder.isRule.test(file.name) ? withoutGlobs(file) : wrongSuffix(project, windsurf, folder, file);
    }
  }
}

function* withoutGlobs(file: RuleFile): Generator<Report> {
  const header = headerOf(file.content);
  if (triggerOf(header) !== "glob" || activationOf(header).when !== "never") return;
  const misnamed = misnamedScope(header, "globs");
  yield {
    path: file.path,
    span: (misnamed ?? header.field("trigger"))?.keySpan,
    subject: "windsurf:globs",
    message: "Windsurf never applies this rule: its trigger is glob, but it has no globs",
    help: misnamed ? `Rename ${misnamed.key} to globs.` : "Add globs, or choose another trigger.",
    fix: misnamed && renameKey(file, misnamed, "globs"),
  };
}

function* legacyLosses(project: Project): Generator<Fact<"legacy-place">> {
  yield* legacyName(project, ".windsurfrules");
  for (const directory of directoriesHolding(project.snapshot, [`${WINDSURF.path}/`])) {
    const [from, to] = [childOf(directory, WINDSURF.path), childOf(directory, DEVIN.path)];
    for (const path of project.snapshot.walk(from).filter((name) => WINDSURF.isRule.test(name))) {
      yield* legacyPath(project, path, to + path.slice(from.length));
    }
  }
}
