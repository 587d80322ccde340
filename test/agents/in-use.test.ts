import { expect, test } from "vitest";
import { snapshotOf } from "../support/memory.ts";
import { projectOver } from "../support/project.ts";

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
  const inUse = projectOver(snapshot).agents;
  expect(inUse.map(({ id }) => id)).toEqual(["claude-code", "codex", ...ids]);
});
