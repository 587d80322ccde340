import { describe, expect, test } from "vitest";
import { readDetailedCases } from "../../conformance/case.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { agentCalled } from "../../src/engine/project.ts";
import { lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";

function listed({ agent, files, cwd, touch, pluginDirs }, status) {
  const items = agentCalled(agent).loader.skills(snapshotOf(files), { start: cwd, read: touch, plugins: pluginDirs });
  return items.filter((item) => item.status === status && item.description !== undefined);
}

const listingOf = (items) => Object.fromEntries(items.map(({ name, description }) => [name, description]));

const claudeCases = readDetailedCases("claude-code").filter(({ topic }) => topic === "skills" || topic === "plugins");

describe("the model's list is the one that Claude Code sent", () => {
  // The model assumes default user settings and the default model, and installs nothing.
  const needsMore = (recorded) => ["home", "setup", "args", "slash"].some((key) => key in recorded);

  test.for(claudeCases.filter((recorded) => !needsMore(recorded)))("$id", (recorded) => {
    expect(listingOf(listed(recorded, "loaded"))).toEqual(recorded.observed.listing);
    if (recorded.touch) expect(listingOf(listed(recorded, "later"))).toEqual(recorded.observed.listingLater);
  });
});

describe("a lint speaks exactly where a skill is labelled faulty", () => {
  const isOfSkills = ({ id, topic }) => topic === "skills" || /^plugin-(?:skill|command)-/.test(id);

  test.for(claudeCases.filter((recorded) => recorded.verdict && isOfSkills(recorded)))(
    "$id",
    async ({ files, verdict }) => {
      const rules = (await lintFiles(files)).map(({ rule }) => rule);
      expect(rules.length > 0 ? "fault" : "healthy", rules.join()).toBe(verdict);
    },
  );
});

const OTHERS = AGENTS.filter(({ id, skills }) => skills?.evidence === "observed" && id !== "claude-code").map(
  ({ id }) => id,
);

describe.for(OTHERS)("the model's list is the one that %s sent", (agent) => {
  test.for(readDetailedCases(agent).filter(({ topic }) => topic === "skills"))("$id", (recorded) => {
    const { skills, descriptions } = recorded.observed;
    const items = listed(recorded, "loaded");
    expect(items.map(({ name }) => name).sort()).toEqual(skills);
    // Codex sent no description to the mock. A long one is recorded by its length.
    for (const { name, description } of agent === "codex" ? [] : items.filter((item) => item.name in descriptions)) {
      const text = description ?? "";
      expect(text.length > 100 ? text.length : text, name).toBe(descriptions[name]);
    }
  });
});
