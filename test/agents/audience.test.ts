import { expect, test } from "vitest";
import { audienceOf, isWorthServing } from "../../src/loading/audience.ts";
import { snapshotOf } from "../support/memory.ts";
import { projectOver } from "../support/project.ts";

/** Each word is a path, or `path>target` for a symlink. */
function projectWith(words, plan) {
  const entries = words.split(" ").map((word) => word.split(">"));
  const files = entries.map(([path, symlink]) => [path, symlink ? { symlink } : "{}"]);
  return projectOver(snapshotOf(Object.fromEntries(files)), plan);
}

test.each([
  ["AGENTS.md", "agent", ""],
  [".claude/AGENTS.md", "agent", ""],
  ["packages/ui/AGENTS.md", "agent", ""],
  ["tests/AGENTS.md", "agent", ""],
  ["examples/AGENTS.md", "agent", ""],
  ["docs/AGENTS.md", "agent", "AGENTS.md docs/README.md docs/install.md"],
  ["docs/AGENTS.md", "agent", "docs/CLAUDE.md"],
  ["docs/AGENTS.md", "people", "CLAUDE.md"],
  ["docs/AGENTS.md", "people", "AGENTS.md docs/API.md docs/SETUP.md"],
  ["docs/agents.md", "people", "AGENTS.md"],
  ["docs/ja/AGENTS.md", "people", "AGENTS.md docs/ja/CLAUDE.md"],
  ["i18n/zh-Hans/AGENTS.md", "people", "AGENTS.md"],
  ["assets/AGENTS.md", "shipped", ""],
  ["core/embed_templates/AGENTS.md", "shipped", ""],
  ["app-template/src/AGENTS.md", "shipped", ""],
  ["examples/shop/AGENTS.md", "shipped", ""],
  [".codex/AGENTS.md", "shipped", ""],
  ["pkg/.agents/AGENTS.md", "shipped", ""],
  ["GEMINI.md", "shipped", "gemini-extension.json"],
  ["agents/AGENTS.md", "shipped", ".claude-plugin/plugin.json agents/coder.md"],
  ["templates/app/AGENTS.md", "data", ""],
  ["skills/ship/AGENTS.md", "data", "skills/ship/SKILL.md"],
  [".ruler/AGENTS.md", "data", ""],
])("%s is for: %s, beside %j", (path, audience, others) => {
  expect(audienceOf(projectWith(`${path} ${others}`.trim()), path)).toBe(audience);
});

test("a guide in a start directory is for an agent, whatever the folder is called", () => {
  const project = projectWith("assets/AGENTS.md", { startDirs: [".", "assets"] });
  expect(audienceOf(project, "assets/AGENTS.md")).toBe("agent");
});

const INSTALLED = ".agents/skills/film/SKILL.md";

test.each([
  ["AGENTS.md CLAUDE.md", ["claude-code"]],
  ["GEMINI.md .zed/settings.json .aider.conf.yml", ["gemini", "aider", "zed"]],
  [".github/instructions/a.md HERMES.md opencode.jsonc", ["opencode", "copilot", "hermes"]],
  ["pkg/GEMINI.md pkg/AGENTS.md pkg/.cursor/rules/a.mdc", ["gemini", "cursor"]],
  ["docs/GEMINI.md docs/HERMES.md docs/AGENT.md examples/a/.zed/settings.json", []],
  ["gemini.md hermes.md udev.rules .rules/a.md", []],
  [".gemini/styleguide.md .gemini/config.yaml .devin/wiki.json", []],
  ["templates/.cursor/rules/a.mdc examples/shop/.cursor/rules/a.mdc", []],
  [`${INSTALLED} .codex/skills/film>../../.agents/skills/film .cursor/skills/film/SKILL.md`, []],
  [`${INSTALLED} .codex/skills/graft/SKILL.md .cursor/skills>../.agents/skills`, ["codex", "cursor"]],
])("in use with %s: %j", (paths, ids) => {
  const project = projectWith(paths);
  expect(project.agents.map(({ id }) => id).filter(project.isSurelyInUse)).toEqual(ids);
});

test.each([
  ["AGENTS.md", true],
  ["AGENTS.md .codex/config.toml", false],
  [`AGENTS.md ${INSTALLED}`, false],
  ["AGENTS.md .codex/config.toml .claude/settings.json", true],
])("Claude Code is worth a file of its own with %s: %s", (paths, expected) => {
  expect(isWorthServing(projectWith(paths), "claude-code")).toBe(expected);
});

test("a guide that Claude Code's descriptor names is loaded", () => {
  const { guides } = projectWith("a").knownAgents.find(({ id }) => id === "claude-code");
  for (const guide of guides) {
    const arrivals = projectWith(guide).inventory("claude-code").arrivals("instructions");
    expect(arrivals.map(({ path }) => path)).toEqual([guide]);
  }
});
