import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { withValue } from "../../src/cli/init/json-text.ts";
import { consumer } from "../install/consumer.ts";
import { Repo } from "../support/repo.ts";

const SETTINGS = ".claude/settings.json";
const init = (repo, args = [], options = {}) => repo.cli(["init", "--agent-hook", ...args], options);

test("adds to the settings once, does nothing else, and the hook works from anywhere, installed or not", () => {
  const [head, tail] = ['\uFEFF{\r\n\t"model": "opus"', "\r\n}"];
  const files = { [SETTINGS]: head + tail };
  const repo = consumer({ files, directory: "my web" });
  expect(init(repo, [], { cwd: "my web" }).stdout).toBe(`Added the hook for Claude Code to ${SETTINGS}.\n`);
  const text = repo.onDisk(SETTINGS);
  expect([text.startsWith(`${head},\r\n\t"hooks": {\r\n\t\t"PostToolUse"`), text.endsWith(tail)]).toEqual([true, true]);
  expect(init(repo).stdout).toContain("already runs");
  expect([repo.onDisk(SETTINGS), repo.status()]).toEqual([text, ` M ${SETTINGS}\n`]);
  expect(repo.json(["--since", "HEAD"]).findings).toEqual([]);

  const { command } = JSON.parse(text.slice(1)).hooks.PostToolUse[0].hooks[0];
  const input = JSON.stringify({ hook_event_name: "PostToolUse", tool_input: { file_path: repo.path("CLAUDE.md") } });
  const run = () =>
    repo.run("sh", ["-c", command], { cwd: ".claude", env: { CLAUDE_PROJECT_DIR: repo.directory }, input });
  repo.write({ "CLAUDE.md": "Notes.\n" });
  expect(run().stdout).toContain("agents-md-imported");
  rmSync(repo.path("my web/node_modules"), { recursive: true });
  expect(run()).toMatchObject({ status: 0, output: "" });
});

test("writes the very settings with which each agent was recorded", () => {
  const cases = JSON.parse(readFileSync("conformance/cases/agent-hook.json", "utf8"));
  const told = cases.filter(({ id }) => id.endsWith("-is-told"));
  expect(told.map(({ agent }) => agent).sort()).toEqual(["claude-code", "codex", "copilot", "gemini"]);
  for (const { agent, files, observed } of told) {
    const repo = consumer({ packages: ["lint-instructions"] });
    const { stdout } = init(repo, ["--agent", agent]);
    const [, file] = /^\?\? (.*)\n$/.exec(repo.status());
    expect(repo.onDisk(file)).toBe(files[file]);
    expect(stdout.includes("approves it")).toBe(agent === "codex");
    expect(Object.values(observed.probesLater)).toEqual([true]);
  }
});

test("keeps the comments and the other hooks of Gemini CLI", () => {
  const [head, tail] = ['{\n  "hooks": {\n    "AfterTool": [\n      { "hooks": [] }', "\n    ]\n  }\n}\n"];
  const repo = Repo.create({ committed: { ".gemini/settings.json": `${head} // Ours.${tail}` } });
  expect(init(repo).stdout).toContain("on the PATH");
  expect(repo.onDisk(".gemini/settings.json")).toContain(`${head}, // Ours.\n      {\n        "matcher"`);
  expect(repo.status()).toBe(" M .gemini/settings.json\n");
});

test("moves from the PATH to the repository's own copy, which works without a package.json", () => {
  const repo = Repo.create({ committed: { "AGENTS.md": "Use tabs.\n", [SETTINGS]: "{}\n" } });
  init(repo);
  repo.cli(["init"]);
  expect(init(repo).stdout).not.toContain("PATH");
  expect(repo.json(["--since", "HEAD"]).findings).toEqual([]);
  const [entry, ...others] = JSON.parse(repo.onDisk(SETTINGS)).hooks.PostToolUse;
  const input = JSON.stringify({ hook_event_name: "PostToolUse", tool_input: { file_path: repo.path("CLAUDE.md") } });
  repo.write({ "CLAUDE.md": "Notes.\n" });
  const { stdout } = repo.run("sh", ["-c", entry.hooks[0].command], {
    env: { CLAUDE_PROJECT_DIR: repo.directory },
    input,
  });
  expect([stdout, others]).toEqual([expect.stringContaining("agents-md-imported"), []]);
});

test.each([
  ["{\n// No.\n}", "not valid JSON at line 2"],
  ['{"hooks":[]}', '"hooks" in .codex/hooks.json is not an object'],
  ['{"hooks":{"PostToolUse":{}}}', "is not a list"],
  [Buffer.from("\uFEFF{}", "utf16le"), "UTF-8"],
  [{ symlink: "../hooks.json" }, "is a symlink"],
])("refuses %j, and changes no agent's settings", (settings, problem) => {
  const repo = Repo.create({ committed: { [SETTINGS]: "{}", ".codex/hooks.json": settings } });
  expect(init(repo)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(problem) });
  expect(repo.status()).toBe("");
});

test.each([
  ["{}", '{"a":[1]}'],
  ['{ "b": 2 }', '{ "b": 2,"a":[1] }'],
  ['{"a":[0],"1":2}', '{"a":[0,1],"1":2}'],
  ["{\n}\n", '{\n  "a": [\n    1\n  ]\n}\n'],
  ['{\n    "a": []\n}', '{\n    "a": [\n        1\n    ]\n}'],
  ['{\n\t"a": [ // None.\n\t]\n}', '{\n\t"a": [ // None.\n\t\t1\n\t]\n}'],
])("an item is added to %j in its style", (text, expected) => {
  expect(withValue(text, ["a", text.includes("[0]") ? 1 : 0], 1)).toBe(expected);
});
