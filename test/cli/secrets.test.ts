// No output holds a key, whichever rule or command quotes the text around it.
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Editor, until } from "../editor/client.ts";
import { ANTHROPIC_KEY, GITHUB_KEY, TOKEN } from "../support/keys.ts";
import { PACKAGE, Repo } from "../support/repo.ts";

const CODER = ".claude/agents/coder.md";
const RULE = ".claude/rules/a.md";
const SETTINGS = ".claude/settings.json";
const OFF = ["--rule", "no-secret=off"];

const LEAKY = {
  "CLAUDE.md": `Read @docs/${GITHUB_KEY}.md first.\n`,
  [RULE]: `---\npaths: ["${GITHUB_KEY}/**"]\n---\nBe brief.\n`,
  [CODER]: `---\nname: coder\ndescription: Use when: ${ANTHROPIC_KEY}\ntools: Read, ${TOKEN}\nmodel: ${ANTHROPIC_KEY}\n---\nCode.\n`,
  ".claude/skills/a/SKILL.md": `---\nname: a\ndescription: Calls with ${ANTHROPIC_KEY}\n---\nCall.\n`,
  ".mcp.json": `{ "mcpServers": { "a": { "command": "a --token ${TOKEN}", "env": { "K": "${ANTHROPIC_KEY}" }, } } }\n`,
  [SETTINGS]: JSON.stringify({
    permissions: { allow: [`bash(curl -H "Authorization: Bearer ${TOKEN}")`] },
    hooks: { PreToolUse: [{ matcher: "bash", hooks: [{ type: "command", command: `./gone.sh ${GITHUB_KEY}` }] }] },
  }),
};

function expectNoKey(output) {
  const bodies = [ANTHROPIC_KEY.slice("sk-ant-api03-".length), GITHUB_KEY.slice("ghp_".length), TOKEN];
  const pieces = bodies.flatMap((body) => body.toLowerCase().match(/.{6}/g));
  expect(pieces.filter((piece) => output.toLowerCase().includes(piece))).toEqual([]);
}

test.each(
  [
    ...["pretty", "json", "github", "sarif", "markdown"].map((format) => ["--format", format, ...OFF]),
    ["--staged", "--lang", "ja"],
    ["--fix", "--unsafe", ...OFF],
    ...["pretty", "json"].map((format) => ["--diff", "--unsafe", "--format", format, ...OFF]),
    ...["pretty", "json", "markdown"].map((format) => ["loads", "--format", format]),
    ...["pretty", "json", "markdown"].map((format) => ["loads", "--staged", "--format", format]),
  ].map((args) => [args.join(" "), args]),
)("%s", (_title, args) => {
  const { status, output } = Repo.create({ committed: { "a.txt": "" }, staged: LEAKY }).cli(args);
  expect(status).not.toBe(2);
  expect(output).toMatch(/\.claude|\.mcp/);
  expectNoKey(output);
});

test("loads, of a change that takes the keys out", () => {
  const staged = Object.fromEntries(Object.keys(LEAKY).map((path) => [path, null]));
  expectNoKey(Repo.create({ committed: LEAKY, staged }).cli(["loads", "--staged", "--format", "json"]).output);
});

test("the agent's hook, the API and the watch cache", async () => {
  const repo = Repo.create({ unstaged: LEAKY });
  const call = {
    cwd: repo.directory,
    hook_event_name: "PostToolUse",
    tool_name: "Write",
    tool_input: { file_path: CODER },
  };
  const { stdout } = repo.cli(["--agent-hook"], { input: JSON.stringify(call) });
  expect(stdout).toContain("no-secret");
  expectNoKey(stdout);

  const api = await import(pathToFileURL(`${PACKAGE}/dist/index.mjs`).href);
  const options = { cwd: repo.directory, dryRun: true, unsafe: true };
  expectNoKey(JSON.stringify([await api.lint(options), await api.fix(options), await api.loads(options)]));

  repo.stage(LEAKY).commit();
  expect(repo.stage({ "a.txt": "" }).cli(["--staged"]).status).toBe(0);
  expectNoKey(repo.onDisk(".git/lint-instructions-watch") ?? "");
});

test("the editor", async () => {
  const editor = await Editor.start(Repo.create({ committed: LEAKY }));
  await until(() => expect(editor.everything().map(({ code }) => code)).toContain("no-secret"));
  const hover = await editor.at("hover", RULE, `‸${LEAKY[RULE]}`);
  const actions = await editor.at("codeAction", CODER, LEAKY[CODER].replace("model", "‸model"));
  expect(hover.contents.value).toContain("ghp_");
  expectNoKey(JSON.stringify([editor.everything(), hover, actions.map(({ title }) => title)]));
});

test("an error that quotes a file", () => {
  const plugin = `export default [{ name: "a", severity: "warn", docs: { summary: "" }, check({ snapshot }) {
    throw new Error(snapshot.read(".mcp.json").content.text.split("--token")[1]); } }];`;
  const config = JSON.stringify({ plugins: ["./a.mjs"] });
  const { status, output } = Repo.create({
    staged: { ...LEAKY, "a.mjs": plugin, ".lint-instructionsrc.json": config },
  }).cli();
  expect([status, output]).toEqual([2, expect.stringContaining("****")]);
  expectNoKey(output);
});

test("a patch has less context beside a key, leaves out whole fixes that would show one, and applies", () => {
  const near = `\n---\nname: coder\ndescription: ${GITHUB_KEY}\n---\nCode.\n`;
  const repo = Repo.create({
    committed: { [CODER]: near, [SETTINGS]: LEAKY[SETTINGS], "CLAUDE.md": `Use ${GITHUB_KEY}.\n` },
  });
  const { stdout, stderr } = repo.cli(["--diff", "--unsafe", "--agent", "claude-code", "--agent", "codex", ...OFF]);
  expect(stderr).toMatch(/leaves out the fixes that touch .*settings\.json/);
  expect(repo.run("git", ["apply"], { input: stdout }).status).toBe(0);
  expect(repo.status()).toBe(` M ${CODER}\n M CLAUDE.md\n?? AGENTS.md\n`);
  expect(repo.onDisk("AGENTS.md")).toBe(`Use ${GITHUB_KEY}.\n`);
  expectNoKey(stdout);
  expect(repo.onDisk(CODER)).toBe(near.trimStart());
});

test("a personal or ignored file is reported only once it is added", () => {
  const files = { "CLAUDE.local.md": GITHUB_KEY, ".mcp.json": LEAKY[".mcp.json"] };
  const repo = Repo.create({ committed: { ".gitignore": ".mcp.json\n" }, unstaged: files });
  const reported = () => new Set(repo.json().findings.flatMap(({ rule, path }) => (rule === "no-secret" ? path : [])));
  expect(reported()).toEqual(new Set());
  repo.stage(files);
  expect(reported()).toEqual(new Set(Object.keys(files)));
});
