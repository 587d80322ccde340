// What the rules about a skill's frontmatter share.

import { proved } from "../../src/edits/fixes.ts";
import { edit, groupBy, type Loss, listOf, type Report } from "../../src/kit.ts";
import { acrossAgents } from "./agents.ts";
import { type SayKind, sayKind } from "./say.ts";

type FlawLoss = Loss<"skill-header" | "skill-field">;
type Effect = FlawLoss["data"]["effect"];

interface Outcome {
  readonly effect: Effect;
  readonly agents: readonly string[];
}

/** What each template is told, besides the problem. */
export interface SkillHit {
  readonly item: "skill" | "command";
  readonly outcomes: readonly Outcome[];
}

type FlawReport<Of extends FlawLoss> = Omit<Report, "message"> & {
  readonly say: SayKind<Of["data"]["problem"], SkillHit>;
};

/** One for each fault, with what each agent makes of it. A loss that has a repair speaks for the others. */
export function* flawReports<Of extends FlawLoss>(
  losses: readonly Of[],
  subjectOf: (loss: Of) => string,
): Generator<FlawReport<Of>> {
  for (const hits of groupBy(losses, (loss) => `${loss.at.path}\0${subjectOf(loss)}`)) {
    const loss = hits.find(({ data }) => data.edits) ?? hits[0];
    const { item, edits } = loss.data;
    const outcomes = acrossAgents(hits, ({ data }) => data.effect).map(({ data, agents }) => ({
      effect: data.effect,
      agents,
    }));
    yield {
      ...loss.at,
      subject: subjectOf(loss),
      say: sayKind<Of["data"]["problem"], SkillHit>(loss.data.problem, { item, outcomes }),
      fix: edits && proved("same-meaning", edit(loss.at.path, ...edits)),
    };
  }
}

/** "Claude Code describes this skill by its first line, and Codex and Copilot skip it". */
export function outcomesOf(item: string, outcomes: readonly Outcome[]): string {
  return outcomes
    .map(({ effect, agents }, index) => {
      const [it, s] = [index ? "it" : `this ${item}`, agents.length > 1 ? "" : "s"];
      const does: Record<Effect, string> = {
        dropped: `skip${s} ${it}`,
        unlisted: `never tell${s} the model of ${it}`,
        "body-text": `describe${s} ${it} by its first line`,
        "some-fields": `read${s} only part of ${index ? "its" : `this ${item}'s`} fields`,
        "part-of-text": `send${s} only part of what describes ${it}`,
        unguarded: `let${s} the model run ${it}`,
        "in-menu": `keep${s} ${it} in the slash menu`,
        "not-in-menu": `leave${s} ${it} out of the slash menu`,
      };
      return `${listOf(agents)} ${does[effect]}`;
    })
    .join(", and ");
}
