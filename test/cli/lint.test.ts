import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { BRIDGED, CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";
import { Repo } from "../support/repo.ts";

const WRONG_IMPORT = { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": "# Claude\n\n@AGENTS.md\n" };

test("a clean run ends with a count", () => {
  const repo = Repo.create({
    staged: { ...BRIDGED, [CODER]: subagentFile(""), ".claude/agents/README.md": "# Ours\n" },
  });
  const stdout = "AGENTS.md loads in Claude Code and Codex. 1 subagent loads in Claude Code. No findings in 3 files.\n";
  expect(repo.cli()).toMatchObject({ status: 0, stdout, stderr: "" });
});

test("a repository of plugins hears that they were checked, and how to see what they load", () => {
  const repo = Repo.create({
    staged: { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }', "kit/agents/coder.md": subagentFile("") },
  });
  expect(repo.cli().stdout).toContain("No findings in 2 files, including those of 1 plugin.");
  expect(repo.cli(["loads"]).stdout).toMatch(/– 1 plugin +only where installed: see loads --plugin <dir>/);
  expect(repo.cli(["loads", "--plugin", "kit"]).stdout).not.toContain("only where installed");
});

test("a clean run names the skills that cannot reach an agent which is named", () => {
  const skill = "---\nname: spray\ndescription: Sprays.\ndisable-model-invocation: true\n---\nSpray.\n";
  const repo = Repo.create({ staged: { ...BRIDGED, ".claude/skills/spray/SKILL.md": skill } });
  expect(repo.cli(["--agent", "claude-code", "--agent", "codex"]).stdout).toContain("Codex lacks 1 skill (spray).");
});

test("the count claims nothing that a file which git ignores could make false", () => {
  const repo = Repo.create({
    staged: { "AGENTS.md": GUIDE, ".gitignore": "CLAUDE.md\n" },
    unstaged: { "CLAUDE.md": NOTES },
  });
  expect(repo.cli().stdout).toBe("CLAUDE.md was not checked: git ignores it. No findings in 1 file.\n");
});

test("a finding says what is lost, where, and what to do", () => {
  const { status, stdout } = Repo.create({ staged: WRONG_IMPORT }).cli();
  expect(status).toBe(1);
  expect(stdout).toBe(`error[no-shadowing-claude-md] Claude Code never reads AGENTS.md: this file hides it
  .claude/CLAUDE.md:3:1
  3 │ @AGENTS.md
    │ ^^^^^^^^^^ looks for .claude/AGENTS.md
  help: Imports are relative to their file; write @../AGENTS.md.

1 error. Run lint-instructions --fix to repair it.
`);
});

test("--fix is not said to repair a finding that it leaves standing", () => {
  const { stdout } = Repo.create({ committed: { ...BRIDGED, "CLAUDE.local.md": NOTES } }).cli();
  expect(stdout).toMatch(/git rm --cached.*\n1 error\.\n$/s);
});

test("the JSON has the documented fields, and no others", () => {
  const repo = Repo.create({ staged: WRONG_IMPORT });
  const finding = {
    rule: "no-shadowing-claude-md",
    severity: "error",
    path: ".claude/CLAUDE.md",
    line: 3,
    column: 1,
    endLine: 3,
    endColumn: 11,
    message: expect.any(String),
    help: expect.any(String),
    related: [{ path: "AGENTS.md" }],
    fix: "safe",
  };
  expect(JSON.parse(repo.cli(["-f", "json"]).stdout)).toEqual({ version: 1, findings: [finding], fixed: [] });
  expect(JSON.parse(repo.cli(["-f", "json", "--fix"]).stdout)).toEqual({ version: 1, findings: [], fixed: [finding] });
});

test("--fix lists each repair and leaves the index alone; --unsafe adds the others", () => {
  const repo = Repo.create({ staged: { "AGENTS.md": GUIDE, "CLAUDE.md": GUIDE, [CODER]: subagentFile("tools: *\n") } });
  expect(repo.cli(["--fix"]).stdout).toContain(`fixed[subagent-tools-wildcard] ${CODER}: removed the tools field`);
  expect([repo.onDisk("CLAUDE.md"), repo.inIndex(CODER)]).toEqual([GUIDE, subagentFile("tools: *\n")]);
  expect(repo.cli(["--fix", "--unsafe"]).status).toBe(0);
  expect(repo.onDisk("CLAUDE.md")).toBe("@AGENTS.md\n");
});

test("--diff writes nothing, and its patch gives what --fix would", () => {
  const files = {
    "AGENTS.md": GUIDE,
    "CLAUDE.md": "\uFEFF計画する。\r\nNo final newline",
    "my pkg/AGENTS.md": "Grams.\n",
    ".claude/rules/a.mdc": "Always.\n",
    ".claude/commands/ship.md": { symlink: "docs/ship.md" },
    "docs/ship.md": "Ship.\n",
  };
  const [patched, fixed] = [Repo.create({ committed: files }), Repo.create({ committed: files })];
  const { status, stdout } = patched.cli(["--diff", "--unsafe"]);
  expect([status, patched.status()]).toEqual([1, ""]);
  expect(patched.run("git", ["apply", "--whitespace=nowarn"], { input: stdout })).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(fixed.json(["--fix", "--unsafe"]).fixed).toHaveLength(4);
  const [a, b] = [patched, fixed].map((repo) => repo.git("add", "-A") + repo.git("write-tree"));
  expect(a).toBe(b);
});

describe("warnings", () => {
  const repo = () => Repo.create({ staged: { "AGENTS.md": GUIDE } });

  test("pass, unless there are more than --max-warnings", () => {
    expect([[], ["--max-warnings", "1"], ["--max-warnings", "-1"]].map((args) => repo().cli(args).status)).toEqual([
      0, 0, 0,
    ]);
    expect(repo().cli(["--max-warnings", "0", "--quiet"])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("Too many"),
    });
  });

  test("are neither shown nor fixed with --quiet", () => {
    const quiet = repo();
    expect(quiet.cli(["--quiet", "--fix"]).stdout).toBe("");
    expect(quiet.onDisk("CLAUDE.md")).toBeNull();
  });
});

test("--output-file takes the report off stdout", () => {
  const repo = Repo.create({ staged: WRONG_IMPORT });
  expect(repo.cli(["-f", "json", "-o", "out/report.json"])).toMatchObject({ status: 1, stdout: "" });
  expect(JSON.parse(repo.onDisk("out/report.json")).findings).toHaveLength(1);
});

test("a path in another repository lints that one", () => {
  const other = Repo.create({ staged: { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES } });
  expect(Repo.create().json([other.directory]).findings).toMatchObject([{ path: "CLAUDE.md" }]);
});

test("colour is for terminals, or on request", () => {
  const repo = Repo.create({ staged: WRONG_IMPORT });
  expect(repo.cli([], { env: { NO_COLOR: "", CI: "true" } }).stdout).not.toContain("\x1b[");
  expect(repo.cli(["--color"]).stdout).toContain("\x1b[31m");
});

test("--help names every option, and --version the package's", () => {
  const repo = new Repo();
  expect(repo.cli(["--help"]).stdout).toMatch(
    /--staged[\s\S]*--since[\s\S]*--restage[\s\S]*--max-warnings[\s\S]*--read/,
  );
  expect(repo.cli(["-v"]).stdout).toBe(`${manifest.version}\n`);
});

test.for([
  [["--fixx"], /no option --fixx \(did you mean --fix\?\)/],
  [["--format"], /--format needs a value/],
  [["--format", "xml"], /pretty, json, github, sarif/],
  [["--max-warnings", "few"], /whole number/],
  [["--restage"], /needs --staged and --fix/],
  [["--unsafe"], /needs --fix or --diff/],
  [["--staged", "--since", "main"], /--staged cannot be used with --since/],
  [["--rule", "max-lines"], /name=severity/],
  [["--rule", "max-line=off"], /Did you mean "max-lines"/],
  [["--config", "gone.json"], /no config file gone.json/],
  [["gone.md"], /no file or directory gone.md/],
  [["loads", "--fix"], /loads takes no --fix/],
  [["loads", "gone"], /no directory gone/],
  [["loads", "--agent", "codx"], /Did you mean "codex"/],
  [["explain", "file-nam"], /Did you mean "file-name"/],
])("bad usage gets exit 2 and the cause: %s", ([args, message]) => {
  const { status, stdout, stderr } = Repo.create().cli(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |bug/m);
});

test("explain lists the rules, or prints one's page", () => {
  const repo = new Repo();
  expect(repo.cli(["explain"]).stdout).toMatch(/^subagent-name +error +Each subagent has a name/m);
  expect(repo.cli(["explain", "max-lines"]).stdout).toMatch(/## Why[\s\S]*## Bad[\s\S]*## Good[\s\S]*`max` \| `200`/);
});

test("without symlinks, sharing still gives Copilot the guide once, and ends with what is lacked", () => {
  const repo = Repo.create({ committed: { "CLAUDE.md": GUIDE, ".claude/rules/prices.md": NOTES } });
  repo.git("config", "core.symlinks", "false");
  const { stdout } = repo.cli(["--agent", "claude-code,codex,copilot", "--fix", "--unsafe"]);
  expect(stdout).toContain("pointed .claude/CLAUDE.md at that; Copilot gets the text once");
  expect(stdout).toMatch(
    /No findings.*\n\nCodex lacks 1 instruction file \(.claude\/rules\/prices.md\).\nFor the whole table/,
  );
});
