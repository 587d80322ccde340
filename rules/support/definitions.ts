// What the rules about the fields of skills, commands and subagents share.

import { groupBy, type Loss } from "../../src/kit.ts";
import type { MistakeData } from "../../src/messages/definitions.ts";
import type { FieldLoss, FieldMistake } from "../../src/model/losses/definitions.ts";
import type { ReportPlace } from "../../src/model/report.ts";
import { acrossAgents } from "./agents.ts";

type MistakeReport = ReportPlace & { readonly say: readonly ["mistake", MistakeData] };

/**
 * One report for each mistake, saying what each agent does about it. It takes the place and fix of a loss that has a fix.
 */
export function* mistakeReports(losses: readonly Extract<Loss, { data: FieldLoss }>[]): Generator<MistakeReport> {
  for (const alike of groupBy(losses, ({ at, data }) => `${at.path}\0${subjectOf(data.mistake)}`)) {
    const { at, data, fix } = alike.find((loss) => loss.fix) ?? alike[0];
    const { item, mistake } = data;
    const hits = acrossAgents(alike, (loss) => loss.data.consequence).map((loss) => ({
      item,
      agents: loss.agents,
      consequence: loss.data.consequence,
    }));
    const subject = subjectOf(mistake);
    // Group the findings about names across files, even though each suggests a different name.
    const group = subject === "name" ? JSON.stringify([hits, mistake.kind]) : undefined;
    yield { ...at, subject, group, fix, say: ["mistake", { hits, mistake }] };
  }
}

export function subjectOf(mistake: FieldMistake): string {
  if (mistake.kind === "frontmatter") return mistake.syntax.kind;
  if (!("key" in mistake)) return mistake.kind;
  if (mistake.kind === "misspelt") return `key:${mistake.found}`;
  const isOfValue = mistake.key === "name" || mistake.kind === "value";
  return isOfValue ? mistake.key : `${mistake.kind}:${mistake.key}`;
}
