import { readdirSync, renameSync, statSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";

const CODER = ".claude/agents/coder.md";
const agent = (more = "") => `---\nname: coder\ndescription: Writes code.\n${more}---\nWrite code.\n`;
const BROKEN = `\n${agent()}`;
const GUIDED = { "CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Use tabs.\n", "src/a.ts": "" };

const edit = (path) => ({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: path } });
const shell = (command) => ({ hook_event_name: "PostToolUse", tool_name: "Bash", tool_input: { command } });

function answerTo(repo, event, { args = [], ...options } = {}) {
  const input = JSON.stringify({ cwd: repo.directory, ...event });
  const { status, stdout, stderr } = repo.cli(["--agent-hook", ...args], { input, ...options });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout && JSON.parse(stdout);
}

function heard(repo, event, options) {
  const answer = answerTo(repo, event, options);
  return answer === "" ? "" : answer.hookSpecificOutput.additionalContext;
}

/** The environment of a run whose clock stands still at this time. */
const clockAt = (time) => ({ NODE_OPTIONS: `--import=data:text/javascript,Date.now=()=>${Math.round(time)}` });
const LATER = clockAt(Date.now() + 3.6e6);

describe("the model hears", () => {
  test("of a fault on a branch with no commit, in each agent's format", () => {
    const repo = Repo.create({ unstaged: { [CODER]: BROKEN } });
    const additionalContext = expect.stringContaining(`error[subagent-frontmatter] ${CODER}:`);
    expect(answerTo(repo, edit(repo.path(CODER)))).toEqual({
      hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext },
    });
    expect(answerTo(repo, { ...edit(CODER), hook_event_name: "AfterTool" })).toEqual({
      hookSpecificOutput: { hookEventName: "AfterTool", additionalContext },
    });
    expect(answerTo(repo, { toolName: "create", toolArgs: { path: CODER } })).toEqual({ additionalContext });
  });

  test("of a new fault, and not of an old one in the same file", () => {
    const repo = Repo.create({ committed: { [CODER]: agent("tools: read\n"), "CLAUDE.md": "@docs/old.md\n" } });
    repo.write({ [CODER]: `${agent("tools: read\n")}More.\n` });
    expect(heard(repo, edit(CODER))).toBe("");
    const told = heard(repo.stage({ "CLAUDE.md": "@docs/new.md\n\n@docs/old.md\n" }), edit("CLAUDE.md"));
    expect(told).toContain("docs/new.md");
    expect(told).not.toMatch(/old\.md|subagent-tools/);
  });

  test("nothing of an old fault in a file that was renamed, or in one that git ignores", () => {
    const committed = { [CODER]: agent("tools: read\n"), ".gitignore": "CLAUDE.local.md\n" };
    const repo = Repo.create({ committed, unstaged: { "CLAUDE.local.md": "@docs/gone.md\n" } });
    repo.git("mv", CODER, ".claude/agents/writer.md");
    expect(repo.json().rules).toHaveLength(2);
    expect(heard(repo, shell("git mv coder.md writer.md"))).toBe("");
  });

  test.each(["git mv", "mv"])("nothing of old faults between files, after %s", (command) => {
    const committed = { [CODER]: agent("tools: read\n"), ".claude/agents/twin.md": agent(), "CLAUDE.md": "A.\n" };
    const repo = Repo.create({ committed: { ...committed, "web/CLAUDE.md": "B.\n", "web/AGENTS.md": "C.\n" } });
    const move = (from, to) =>
      command === "mv" ? renameSync(repo.path(from), repo.path(to)) : repo.git("mv", from, to);
    move(CODER, ".claude/agents/writer.md");
    move("web", "site");
    expect(repo.json().rules).toHaveLength(3);
    expect(heard(repo, shell(`${command} web site`))).toBe("");
    repo.write({ ".claude/agents/first.md": agent() });
    expect(heard(repo, edit(".claude/agents/first.md"))).toContain("subagent-unique-name");
  });

  test("of a fault in a new file, though another file that had it is gone", () => {
    const other = "---\nname: tester\ndescription: Tests.\ntools: read\n---\nRun the tests.\n";
    const unstaged = { [CODER]: null, ".claude/agents/tester.md": other };
    const repo = Repo.create({ committed: { [CODER]: agent("tools: read\n") }, unstaged });
    expect(heard(repo, edit(".claude/agents/tester.md"))).toContain("subagent-tools");
  });

  test("of an earlier fault only after a call that can have touched it", () => {
    const repo = Repo.create({ committed: GUIDED, unstaged: { [CODER]: BROKEN, "src/a.ts": "1" } });
    expect(heard(repo, edit("src/a.ts"))).toBe("");
    expect(heard(repo, shell("npm test"), { env: LATER })).toBe("");
    expect(heard(repo, shell(`sed -i 1d "${CODER}"; npm test`), { env: LATER })).toContain("subagent-frontmatter");
    expect(heard(repo, { ...shell("npm run format"), duration_ms: 7.2e6 }, { env: LATER })).toContain(CODER);
  });

  test("of a file that a command removed, and nothing is written", () => {
    const repo = Repo.create({ committed: GUIDED, unstaged: { "docs/style.md": null } });
    // Git would like to note in the index that this file is unchanged.
    utimesSync(repo.path("src/a.ts"), 1, 1);
    const state = () =>
      readdirSync(repo.directory, { recursive: true }).map((name) => [name, statSync(repo.path(name)).ctimeMs]);
    const before = state();
    const env = clockAt(statSync(repo.path("docs")).ctimeMs + 1000);
    expect(heard(repo, shell("make clean"), { env })).toContain("CLAUDE.md:1");
    expect(state()).toEqual(before);
  });

  test("of a file that it edited through a symlink, from a subdirectory, in a worktree", () => {
    const repo = Repo.create({ committed: { ...GUIDED, "CLAUDE.md": { symlink: "docs/style.md" } } });
    repo.git("worktree", "add", "-q", "--detach", "trees/a b");
    repo.write({ "trees/a b/docs/style.md": "@docs/gone.md\n" });
    expect(heard(repo, { ...edit("../CLAUDE.md"), cwd: repo.path("trees/a b/src") })).toContain("gone.md");
  });

  test("a bounded list, with errors only under --quiet", () => {
    const imports = Array.from({ length: 30 }, (_, index) => `@docs/gone-${index}.md\n`).join("");
    const repo = Repo.create({ unstaged: { "CLAUDE.md": imports } });
    expect(heard(repo, edit("CLAUDE.md"))).toMatch(/\n22 more findings did not fit\.$/);
    const args = ["--quiet", "--rule", `${repo.json().rules[0]}=warn`];
    expect(heard(repo, edit("CLAUDE.md"), { args })).toBe("");
  });
});

test("the config of another repository that the agent visits is not run", () => {
  const config = { "lint-instructions.config.js": "throw new Error('ran');" };
  const other = Repo.create({ unstaged: { ...config, [CODER]: BROKEN } });
  expect(other.cli().stderr).toContain("ran");
  expect(heard(Repo.create(), { ...edit(CODER), cwd: other.directory })).toBe("");
});

test("a config that prints does not spoil the answer, and one that exits does not stop the agent", () => {
  const input = JSON.stringify(edit(CODER));
  const runWith = (config) =>
    Repo.create({ committed: { "lint-instructions.config.mjs": config }, unstaged: { [CODER]: BROKEN } }).cli(
      ["--agent-hook"],
      {
        input,
      },
    );
  const { stdout, stderr } = runWith('console.log("hello"); export default {};');
  expect([Object.keys(JSON.parse(stdout)), stderr]).toEqual([["hookSpecificOutput"], "hello\n"]);
  expect(runWith("process.exit(2);")).toMatchObject({ status: 0, stdout: "" });
});

test("the commit hook's note lets an edit through early, unless an uncommitted import leads to it", () => {
  const repo = Repo.create({ committed: GUIDED, staged: { "src/a.ts": "1" } }).installHook();
  expect(repo.commit().status).toBe(0);
  repo.write({ ".git/count.cjs": 'process.on("exit", () => console.log(Object.keys(require.cache).length));' });
  const filesLoaded = (path) =>
    repo.cli(["--agent-hook"], {
      input: JSON.stringify(edit(path)),
      env: { NODE_OPTIONS: "--require=./.git/count.cjs" },
    }).stdout;
  repo.write({ "notes.md": "@docs/gone.md\n" });
  expect(filesLoaded("notes.md")).toBe("2\n");
  repo.write({ "docs/style.md": "@../notes.md\n" });
  expect(heard(repo, edit("notes.md"))).toContain("notes.md:1");
});

test.each([
  ["no input", "", [], "not JSON"],
  ["half an event", '{"hook_event_name":', [], "not JSON"],
  ["null", "null", [], "not an event"],
  ["another event", '{"hook_event_name":"PreToolUse","tool_input":{}}', [], "not an event"],
  ["a bad option", JSON.stringify(edit(CODER)), ["--fix"], "takes no --fix"],
  ["a bad config", JSON.stringify(edit(CODER)), ["--config", CODER], CODER],
])("%s never stops the agent", (_, input, args, note) => {
  const result = Repo.create({ unstaged: { [CODER]: BROKEN } }).cli(["--agent-hook", ...args], { input });
  expect(result).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining(note) });
});

describe("code runs only as HEAD has it", () => {
  const MARK = 'process.getBuiltinModule("node:fs").writeFileSync("ran", "");';
  const [MJS, CJS, RC] = ["lint-instructions.config.mjs", "lint-instructions.config.cjs", ".lint-instructionsrc.json"];
  const LENIENT = '{ rules: { "subagent-frontmatter": "warn" } }';

  test.each([
    ["a new script config", {}, { [MJS]: `${MARK} export default {};` }, "error"],
    ["an edited one", { [MJS]: `export default ${LENIENT};` }, { [MJS]: `${MARK} export default {};` }, "warn"],
    [
      "a module that it imports",
      { [MJS]: 'export { default } from "./p.mjs";', "p.mjs": `export default ${LENIENT};` },
      { "p.mjs": `${MARK} export default {};` },
      "warn",
    ],
    [
      "a module that it requires",
      { [CJS]: 'module.exports = require("./p.js");', "p.js": `module.exports = ${LENIENT};` },
      { "p.js": `${MARK} module.exports = {};` },
      "warn",
    ],
    [
      "a module that it would import if there were one",
      {
        [MJS]: `await import("./" + "local.mjs").catch(() => {}); export default ${LENIENT};`,
        ".gitignore": "local.mjs",
      },
      { "local.mjs": MARK },
      "warn",
    ],
    [
      "a committed script that is newly named as a plugin",
      { "x.mjs": MARK },
      { [RC]: '{ "plugins": ["./x.mjs"] }' },
      "error",
    ],
    ["a committed script that is newly extended", { "x.mjs": MARK }, { [RC]: '{ "extends": "./x.mjs" }' }, "error"],
    [
      "an edited plugin",
      { [RC]: '{ "plugins": ["./x.mjs"] }', "x.mjs": "export default [];" },
      { "x.mjs": `${MARK} export default [];` },
      "error",
    ],
    ["cosmiconfig's own settings", { [RC]: "{}" }, { ".config/config.cjs": MARK }, "error"],
  ])("not %s", (_, committed, unstaged, severity) => {
    const repo = Repo.create({ committed: { ...GUIDED, ...committed }, unstaged: { ...unstaged, [CODER]: BROKEN } });
    expect(heard(repo, edit(CODER))).toMatch(new RegExp(`^${severity}\\w*\\[subagent-frontmatter`, "m"));
    expect(repo.onDisk("ran")).toBe(null);
  });
});
