import { expect, test } from "vitest";
import { AGENTS, agentsInUse } from "../../src/agents/index.ts";
import { AGENT_IDS, DEFAULT_AGENTS } from "../../src/agents/names.ts";
import { snapshotOf } from "../support/memory.ts";

test("there is a model for every id, in order", () => expect(AGENTS.map(({ id }) => id)).toEqual(AGENT_IDS));

test.each([
  ["AGENTS.md CLAUDE.md", []],
  ["GEMINI.md .zed/settings.json .aider.conf.yml", ["gemini", "aider", "zed"]],
  [".github/instructions/a.md HERMES.md opencode.jsonc", ["opencode", "copilot", "hermes"]],
  ["pkg/GEMINI.md pkg/AGENTS.md pkg/.cursor/rules/a.mdc", ["gemini", "cursor"]],
  ["docs/GEMINI.md docs/HERMES.md docs/AGENT.md examples/a/.zed/settings.json", []],
  ["gemini.md hermes.md udev.rules .rules/a.md", []],
  [".gemini/styleguide.md .gemini/config.yaml", []],
  ["templates/.cursor/rules/a.mdc", []],
])("%s", (paths, ids) => {
  const snapshot = snapshotOf(Object.fromEntries(paths.split(" ").map((path) => [path, ""])));
  const inUse = agentsInUse(snapshot, (path) => path.startsWith("templates/"));
  expect(inUse.map(({ id }) => id)).toEqual([...DEFAULT_AGENTS, ...ids]);
});
