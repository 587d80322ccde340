// Runs the rules of a plan over one snapshot.

import { maskFor } from "../analyses/secrets/mask.ts";
import { oncePer } from "../collections.ts";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { seenFrom } from "../messages/command.ts";
import type { Language } from "../messages/language.ts";
import type { Project } from "../model/project.ts";
import type { Messages, Report, TemplateReport } from "../model/report.ts";
import type { Content } from "../snapshot/content.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { nearest } from "../text/fuzzy.ts";
import type { Span } from "../text/text.ts";
import {
  covers,
  type Directive,
  type DirectiveUse,
  directivesOf,
  MAX_DIRECTIVES,
  wasThereBefore,
} from "./directives.ts";
import type { Plan, PlannedRule, Setting } from "./plan.ts";
import { projectOf } from "./project.ts";
import { checkReport } from "./report-check.ts";
import type { Rule } from "./rule.ts";
import { withoutSuperseded } from "./supersede.ts";

/** A rule's report, put into words and given its configured severity. With lines and columns it becomes a finding. */
export interface Draft extends Report {
  readonly rule: string;
  readonly severity: "error" | "warn";
  /** Identifies the mistake across versions of the repository, by its rule, path and subject. */
  readonly id: string;
  readonly fixSetting?: Setting["fix"];
  readonly isOfPlugin: boolean;
  /** The snapshot to which its offsets refer. */
  readonly snapshot: Snapshot;
  /** The snapshot from before the change. The message may quote it, so its secrets must be masked too. */
  readonly base?: Snapshot;
}

export interface Evaluation {
  readonly project: Project;
  readonly drafts: readonly Draft[];
  /** Drafts that are not shown, because another rule reports the same mistake. */
  readonly superseded: readonly Draft[];
}

export function lintSnapshot(snapshot: Snapshot, plan: Plan): Evaluation {
  return lintProject(projectOf(snapshot, plan), plan);
}

export function lintProject(project: Project, plan: Plan): Evaluation {
  const { snapshot } = project;
  const isInUse = ({ rule }: PlannedRule): boolean =>
    !rule.agents || project.agents.some(({ id }) => rule.agents?.includes(id));
  const running = plan.rules.filter((planned) => planned.isOn && isInUse(planned));

  const used = new Set<Directive>();
  const isKept = ({ path, rule, span }: Draft): boolean => {
    const content = snapshot.read(path)?.content;
    const covering = content
      ? directivesOf(content).filter((directive) => covers(directive, rule, span?.start ?? 0))
      : [];
    for (const directive of covering) used.add(directive);
    return !content || !covering.some((directive) => isDirectiveAllowed(directive, path, content, plan));
  };
  const drafts = running
    .flatMap((planned) => (planned.rule.runsLast ? [] : draftsOf(planned, project, plan, [])))
    .filter(isKept);
  const last = running.filter(({ rule }) => rule.runsLast);
  const uses = last.length ? directiveUses(project, plan, running, used) : [];
  const all = [...drafts, ...last.flatMap((planned) => draftsOf(planned, project, plan, uses))];
  return { project, ...withoutSuperseded(all, running) };
}

function isDirectiveAllowed(directive: Directive, path: string, content: Content, plan: Plan): boolean {
  const { directives = "all", revision } = plan;
  if (directives !== "in-base") return directives === "all";
  return wasThereBefore(directive, content, revision?.base().read(path)?.content);
}

function draftsOf(planned: PlannedRule, project: Project, plan: Plan, directives: readonly DirectiveUse[]): Draft[] {
  const { rule } = planned;
  const { snapshot } = project;
  const seen = new Set<string>();
  return planned.optionSets.flatMap((options) =>
    reportsOf(planned, snapshot, () =>
      seenFrom(plan.workingDirectory, () =>
        [...rule.check({ snapshot, project, options, directives })].map((report) =>
          worded(rule, report, plan.language),
        ),
      ),
    ).flatMap((report) => {
      const { severity, fix: fixSetting, options: own } = planned.settingFor(report.path);
      const id = [rule.name, report.path, report.subject ?? ""].join("\0");
      const place = `${id}\0${report.span?.start}\0${report.message}`;
      if (severity === "off" || own !== options || seen.has(place) || isInUncheckedFile(rule, project, plan, report))
        return [];
      seen.add(place);
      return [
        {
          ...report,
          rule: rule.name,
          severity,
          id,
          fixSetting,
          isOfPlugin: planned.plugin !== undefined,
          snapshot,
          base: plan.revision?.base(),
        },
      ];
    }),
  );
}

function worded({ name, messages }: Rule, report: Report | TemplateReport<Messages>, language: Language): Report {
  if (!("say" in Object(report))) return report as Report;
  const {
    say: [key, data],
    fix,
    ...place
  } = report as TemplateReport<Messages>;
  const template = language.rules[name]?.messages?.[key] ?? messages?.[key];
  if (!template) throw new Error(`it has no message called ${key}`);
  const { repair, ...words } = template(data);
  const group = `${key}\0${place.group ?? JSON.stringify(data, withoutSpans)}`;
  return { ...place, ...words, group, fix: fix && { ...fix, summary: repair ?? fix.summary } };
}

/** A JSON replacer that drops spans and edits, so that the same mistake in two places falls into one group. */
function withoutSpans(_key: string, value: unknown): unknown {
  const isSpan = (item: unknown): boolean => typeof (item as Span | undefined)?.end === "number";
  return isSpan(Array.isArray(value) ? value[0] : value) ? undefined : value;
}

function reportsOf({ rule, plugin }: PlannedRule, snapshot: Snapshot, check: () => Report[]): Report[] {
  if (plugin === undefined) return check();
  try {
    return check().map(checkReport);
  } catch (thrown) {
    const message = maskFor(snapshot)(messageOf(thrown));
    throw new LintInstructionsError(`The rule ${rule.name} of the plugin ${plugin} failed: ${message}`, {
      cause: message === messageOf(thrown) ? thrown : undefined,
    });
  }
}

const agentPaths = oncePer((project: Project): Set<string> => new Set(project.files.map(({ path }) => path)));

/** Templates and fixtures are normally skipped, but an agent does read one that its own files import or link to. */
function isInUncheckedFile(rule: Rule, project: Project, plan: Plan, { path }: Report): boolean {
  return project.isPayload(path) && (plan.isIgnored(path) || !(rule.reportsPayload || agentPaths(project).has(path)));
}

function directiveUses(
  project: Project,
  plan: Plan,
  running: readonly PlannedRule[],
  used: ReadonlySet<Directive>,
): DirectiveUse[] {
  const names = plan.rules.map(({ rule }) => rule.name);
  const stateOf = (directive: Directive, path: string): DirectiveUse["state"] => {
    if (!directive.reach) return "unknown-verb";
    if (used.has(directive)) return "used";
    if (directive.rule === undefined) return "unused";
    if (!names.includes(directive.rule)) return "unknown-rule";
    // A directive that is unused here may be needed elsewhere: personal files differ between machines, and a rule about a
    // change finds other things in another commit.
    const planned = running.find(
      ({ rule }) => rule.name === directive.rule && !rule.personalFiles && !rule.docs.isAboutChange,
    );
    return planned && planned.settingFor(path).severity !== "off" ? "unused" : "not-run";
  };
  return project.files.flatMap(({ path, content }) =>
    directivesOf(content).map((directive, index) => {
      const state = index === MAX_DIRECTIVES ? "past-limit" : stateOf(directive, path);
      return {
        ...directive,
        path,
        state,
        nearest: state === "unknown-rule" ? nearest(directive.rule ?? "", names) : undefined,
      };
    }),
  );
}
