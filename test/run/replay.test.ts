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
  expectSuccess(repo.commit());
  expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, expected]);
});

test.each([
  ["is not UTF-8", Buffer.from(`${FAULTY}caf\xe9\n`, "latin1")],
  ["is too large to read", FAULTY + "x".repeat(5 << 20)],
  ["has become a symlink", { symlink: "../../README.md" }],
])("a working copy that %s is left alone", (_, unstaged) => {
  const repo = hooked({ staged: { [CODER]: FAULTY, ...README }, unstaged: { [CODER]: unstaged } });
  const before = repo.git("hash-object", CODER, "README.md");
  expectSuccess(repo.commit());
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

  test("does not advise adding the whole of a partly staged file", () => {
    const repo = Repo.create({ staged: { [CODER]: FAULTY }, unstaged: { [CODER]: `${FAULTY}Draft.\n` } });
    expect(repo.cli(["--staged", "--fix"]).output).toContain("git add -p");
    expect(versionsOf(repo, CODER)).toEqual([null, FAULTY, `${SOUND}Draft.\n`]);
  });

  test("leaves a personal file in the index, and says how to take it out", () => {
    const repo = Repo.create({ committed: BRIDGED, staged: { "CLAUDE.local.md": "Mine.\n" } });
    expect(repo.cli(["--staged", "--fix"]).output).toContain("--cached");
    expect(versionsOf(repo, "CLAUDE.local.md")).toEqual([null, "Mine.\n", "Mine.\n"]);
  });
});

test("--staged --diff writes nothing", () => {
  const repo = Repo.create({ staged: { [CODER]: FAULTY } });
  const before = stateOf(repo);
  expect(repo.cli(["--staged", "--diff"]).stdout).toContain("-tools: *");
  expect(stateOf(repo)).toEqual(before);
});
