import { powerChangesOf } from "../src/analyses/powers/changes.ts";
import { shownChange } from "../src/analyses/powers/shown.ts";
import { defineRule, groupBy, listOf, ROOT } from "../src/kit.ts";
import { POWERS, shortened, wordPower } from "../src/messages/powers.ts";
import type { PowerChange, ShownPower } from "../src/model/powers.ts";

interface Data {
  readonly agents: readonly string[];
  readonly change: PowerChange<ShownPower>;
}

const VERBS = { runs: "run", allows: "use", denies: "refuse", sends: "send" };
const REVIEW = "If you intend this, have someone review it.";

function described(change: PowerChange<ShownPower>): string {
  const { label, notes } = wordPower(change, POWERS.english, { quote: (text) => shortened(text, 300, POWERS.english) });
  return notes.length ? `${label} (${notes.join("; ")})` : label;
}

export default defineRule({
  name: "no-new-power",
  severity: "off",
  docs: {
    summary: "A change gives no agent a new power, and takes away no deny rule or guard.",
    isAboutChange: true,
    config: { rules: { "no-new-power": "warn" } },
    good: { ".claude/settings.json": '{ "permissions": { "allow": ["Bash(npm test)"] } }\n' },
    bad: { ".claude/settings.json": '{ "permissions": { "allow": ["Bash(npm test)", "Bash(python:*)"] } }\n' },
  },
  messages: {
    gained: ({ agents, change }: Data) => ({
      message: `This change lets ${listOf(agents)} ${VERBS[change.power.kind]} ${described(change)}`,
      help: REVIEW,
    }),
    edited: ({ agents, change }: Data) => ({
      message: `This change alters what ${listOf(agents)} may ${VERBS[change.power.kind]}: ${described(change)}`,
      help: REVIEW,
    }),
    lost: ({ agents, change }: Data) => ({
      message: `This change removes a restriction on ${listOf(agents)}: ${described(change)}`,
      help: "Put it back or, if you intend this, have someone review it.",
    }),
  },
  *check({ project }) {
    const { diff } = project;
    if (!diff) return;
    const found = [...new Set([...project.agents, ...diff.base.agents])].flatMap((agent) =>
      withoutNarrowed(powerChangesOf(project, diff, agent, { start: ROOT }))
        .filter(widens)
        .map((change) => ({ agent: agent.name, change, subject: subjectOf(change) })),
    );
    for (const alike of groupBy(found, ({ subject }) => subject)) {
      const [{ change, subject }] = alike;
      const agents = [...new Set(alike.map(({ agent }) => agent))];
      const { path, span } = change.power;
      // The caveats were observed for one agent, and may not hold for another.
      const power = agents.length > 1 ? { ...change.power, caveats: [] } : change.power;
      const data = { agents, change: shownChange({ ...change, power }) };
      if (change.change === "script")
        yield { path, span: span?.(), subject, related: [{ path: change.script }], say: ["edited", data] };
      else yield { path, span: change.change === "lost" ? undefined : span?.(), subject, say: [change.change, data] };
    }
  },
});

/** A setting that moves to a stricter value loses one power and gains another, and neither widens anything. */
function withoutNarrowed(changes: readonly PowerChange[]): PowerChange[] {
  const levelOn = (side: "lost" | "gained", { power: { path, source } }: PowerChange): number | undefined =>
    changes.find(({ change, power }) => change === side && power.path === path && power.source === source)?.power.level;
  return changes.filter((each) => {
    if (each.power.level === undefined) return true;
    const [before, after] = [levelOn("lost", each), levelOn("gained", each)];
    return before === undefined || after === undefined || after > before;
  });
}

function widens({ change, power }: PowerChange): boolean {
  if (change === "lost") return power.kind === "denies" || power.role === "guard" || power.role === "rules-file";
  return !power.ignored && (change !== "gained" || power.kind !== "denies");
}

function subjectOf(change: PowerChange): string {
  const { path, kind, name, source, matcher } = change.power;
  return change.change === "script" ? change.script : [change.change, path, kind, source, matcher, name].join(" ");
}
