// A repository that began with Claude Code alone, converted by one command, and recorded with the five real agents.
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { fixFiles } from "../support/lint.ts";

const AGENTS = ["claude-code", "codex", "gemini", "opencode", "copilot"];
const WITHOUT_COPILOT = AGENTS.slice(0, -1);
const cases = new Map(readCases().map((recorded) => [recorded.id, recorded]));
const before = cases.get("unshared-codex");
const after = [...cases.values()].filter(({ id }) => id.startsWith("shared-"));

test("the command gives the repository that was recorded, and then has nothing to say", async () => {
  expect(before.observed.loaded).toEqual([]);
  const { files, findings } = await fixFiles(before.files, { config: { agents: WITHOUT_COPILOT }, unsafe: true });
  expect(after.map((recorded) => recorded.files)).toEqual(Array(AGENTS.length * 3).fill(files));
  expect(findings).toEqual([]);
});

test.for(AGENTS)("%s got the same instructions and the same skills", (agent) => {
  const guidesIn = (id) => cases.get(id).observed.loaded.filter((path) => path.endsWith("AGENTS.md"));
  expect(guidesIn(`shared-${agent}`)).toEqual(["AGENTS.md"]);
  expect(guidesIn(`shared-${agent}-in-package`).sort()).toEqual(["AGENTS.md", "pkg/AGENTS.md"]);
  expect(cases.get(`shared-${agent}-skills`).observed.skills).toEqual(["graft", "prune"]);
});

test("with Copilot, the command gives a layout in which no agent got the text twice", async () => {
  expect(cases.get("shared-copilot").observed.repeated).toEqual(["AGENTS.md"]);
  const { files, findings } = await fixFiles(before.files, { config: { agents: AGENTS }, unsafe: true });
  expect(findings).toEqual([]);
  for (const agent of AGENTS) {
    const { files: recorded, observed } = cases.get(`once-linked-${agent}-in-package`);
    expect(recorded).toEqual(files);
    expect([observed.loaded.toSorted(), observed.repeated]).toEqual([["AGENTS.md", "pkg/AGENTS.md"], undefined]);
  }
});
