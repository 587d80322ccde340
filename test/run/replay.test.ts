// Partly staged files: unstaged work is never lost, and never committed.
import { describe, expect, test } from "vitest";
import {
  agent,
  BRIDGED,
  CODER,
  crlf,
  expectSuccess,
  FAULTY,
  GUIDE,
  hooked,
  README,
  RESTAGE,
  SOUND,
  stateOf,
  versionsOf,
} from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";

test.each([
  ["a line at the end", `${FAULTY}Draft.\n`, `${SOUND}Draft.\n`],
  ["a line next to the fault", agent("tools: *\nmodel: opus\n"), agent("model: opus\n")],
  ["the faulty line itself", agent("tools: Read\n"), agent("tools: Read\n")],
  ["CRLF and a line", crlf(`${FAULTY}Draft.\n`), crlf(`${SOUND}Draft.\n`)],
  ["a fault of its own", `\n${SOUND}`, `\n${SOUND}`],
  ["a half-done rewrite", "---\nname: [", "---\nname: ["],
  ["an emptied file", "", ""],
  ["a deleted file", null, null],
])("unstaged: %s", (_, unstaged, expected) => {
  const repo = hooked({ staged: { [CODER]: FAULTY }, unstaged: { [CODER]: unstaged } });
  expect(repo.commit()).toMatchObject({ status: 0, output: expect.not.stringContaining("working copy") });
  expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, expected]);
});

test.each([
  ["read, grep", "read, grep, Bash", "Read, Grep, Bash"],
  ["read, grep, Bash", "grep, read", "Grep, Read"],
])("staged %s, unstaged %s: the same fault is mended under another rule", (staged, unstaged, expected) => {
  const withTools = (tools) => ({ [CODER]: agent(`tools: ${tools}\n`) });
  const repo = hooked({ staged: withTools(staged), unstaged: withTools(unstaged) });
  expect(repo.commit()).toMatchObject({ status: 0, output: expect.not.stringContaining("working copy") });
  expect(repo.onDisk(CODER)).toBe(withTools(expected)[CODER]);
});

test("a fault that unstaged work hides is not left without a word", () => {
  const unstaged = FAULTY.replace("---\n", "");
  const repo = hooked({ staged: { [CODER]: FAULTY }, unstaged: { [CODER]: unstaged } });
  expect(repo.commit()).toMatchObject({ status: 0, output: expect.stringContaining(`working copy of ${CODER}`) });
  expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, unstaged]);
});

test.each([
  ["is not UTF-8", Buffer.from(`${FAULTY}caf\xe9\n`, "latin1")],
  ["is too large to read", FAULTY + "x".repeat(5 << 20)],
  ["has become a symlink", { symlink: "../../README.md" }],
])("a working copy that %s is left alone", (_, unstaged) => {
  const repo = hooked({ staged: { [CODER]: FAULTY, ...README }, unstaged: { [CODER]: unstaged } });
  const before = repo.git("hash-object", CODER, "README.md");
  expect(repo.commit()).toMatchObject({ status: 0, output: expect.stringContaining(`working copy of ${CODER}`) });
  expect(repo.inHead(CODER)).toBe(SOUND);
  expect(repo.git("hash-object", CODER, "README.md")).toBe(before);
});

test("git commit -p with one hunk of two", () => {
  const body = "Step.\n".repeat(10);
  const repo = hooked({ committed: { [CODER]: agent("model: opus\n") + body } });
  expectSuccess(repo.write({ [CODER]: `${FAULTY}${body}Draft.\n` }).commit(["-p"], { input: "y\nn\n" }));
  expect(versionsOf(repo, CODER)).toEqual([SOUND + body, SOUND + body, `${SOUND}${body}Draft.\n`]);
});

test("two appends to .gitignore", () => {
  const repo = hooked({
    committed: { ...BRIDGED, ".gitignore": "dist\n" },
    staged: { "CLAUDE.local.md": "Mine.\n" },
    unstaged: { ".gitignore": "dist\ndraft\n" },
  });
  expectSuccess(repo.commit());
  const fixed = "dist\nCLAUDE.local.md\n";
  expect(versionsOf(repo, ".gitignore")).toEqual([fixed, fixed, "dist\ndraft\nCLAUDE.local.md\n"]);
});

describe("an unsafe fix", () => {
  test.each([
    ["an edit", "CLAUDE.md"],
    ["a rename", "claude.md"],
  ])("%s is withheld from a file with unstaged work", (_, name) => {
    const repo = Repo.create({ staged: { "AGENTS.md": GUIDE, [name]: GUIDE }, unstaged: { [name]: "Draft.\n" } });
    const before = stateOf(repo);
    expect(repo.cli([...RESTAGE, "--unsafe"]).stdout).toMatch(/unstaged\s+changes/);
    expect(stateOf(repo)).toEqual(before);
  });

  test("a rename reaches both indexes and the disk", () => {
    const repo = Repo.create({ committed: README, staged: { "claude.md": GUIDE } });
    expectSuccess(repo.installHook("--staged --fix --restage --unsafe").commit(["--", "claude.md"]));
    expect(repo.git("ls-files")).toBe("CLAUDE.md\nREADME.md\n");
    expect([repo.inHead("CLAUDE.md"), repo.status()]).toEqual([GUIDE, ""]);
  });
});

describe("--staged --fix without --restage", () => {
  test("fixes the working copy, says what to add, and fails until that is done", () => {
    const repo = Repo.create({ staged: { [CODER]: FAULTY } });
    for (const _ of ["first", "again"]) {
      expect(repo.cli(["--staged", "--fix"])).toMatchObject({
        status: 1,
        output: expect.stringMatching(/git add (?:-- )?\.claude\/agents\/coder\.md/),
      });
      expect(versionsOf(repo, CODER)).toEqual([null, FAULTY, SOUND]);
    }
    repo.git("add", CODER);
    expect(repo.cli(["--staged", "--fix"])).toMatchObject({ status: 0, output: "" });
  });

  test("shows what it repaired as fixed, and only the rest as errors", () => {
    const repo = Repo.create({ staged: { [CODER]: FAULTY, ".claude/agents/x.md": "---\nname: x\n---\n" } });
    for (const _ of ["first", "again"]) {
      expect(repo.cli(["--staged", "--fix"]).stdout.match(/^(?:\w+\[.*?\]|\d+ errors?)/gm)).toEqual([
        "error[subagent-description]",
        "fixed[subagent-tools-wildcard]",
        "1 error",
      ]);
    }
    expect(repo.json(["--staged", "--fix"]).findings).toHaveLength(2);
  });

  test("does not advise adding the whole of a partly staged file", () => {
    const repo = Repo.create({ staged: { [CODER]: FAULTY }, unstaged: { [CODER]: `${FAULTY}Draft.\n` } });
    expect(repo.cli(["--staged", "--fix"]).output).toContain("git add -p");
    expect(versionsOf(repo, CODER)).toEqual([null, FAULTY, `${SOUND}Draft.\n`]);
  });

  test("judges a newly staged override as --staged does", () => {
    const repo = Repo.create({ committed: README, staged: { "AGENTS.override.md": "Mine.\n" } });
    const messagesOf = (args) => repo.json(args).findings.map(({ message }) => message);
    expect(messagesOf(["--staged"])).toEqual(messagesOf(["--staged", "--fix"]));
  });

  test("leaves a personal file in the index, and says how to take it out", () => {
    const repo = Repo.create({ committed: BRIDGED, staged: { "CLAUDE.local.md": "Mine.\n" } });
    expect(repo.cli(["--staged", "--fix"]).output).toMatch(/^(?![\s\S]*unstaged it)[\s\S]*git rm --cached/);
    expect(versionsOf(repo, "CLAUDE.local.md")).toEqual([null, "Mine.\n", "Mine.\n"]);
  });
});

test("--staged --diff writes nothing", () => {
  const repo = Repo.create({ staged: { [CODER]: FAULTY } });
  const before = stateOf(repo);
  expect(repo.cli(["--staged", "--diff"]).stdout).toContain("-tools: *");
  expect(stateOf(repo)).toEqual(before);
});

test.each([
  ["an error remains", { ".claude/agents/x.md": "---\nname: x\n---\n" }, {}],
  ["nothing would be left", {}, { ".gitignore": "CLAUDE.local.md\n" }],
])("git commit -a claims no unstaging when it stops because %s", (_, staged, committed) => {
  const repo = hooked({ committed: { ...BRIDGED, ...committed }, staged: { "CLAUDE.local.md": "Mine.\n", ...staged } });
  const { status, output } = repo.commit(["-a"]);
  expect([status, repo.inIndex("CLAUDE.local.md")]).toEqual([1, "Mine.\n"]);
  expect(output).toContain("git rm --cached CLAUDE.local.md");
  expect(output).not.toContain("unstaged it");
});
