// What else an index can hold than plain files.
import { chmodSync, lstatSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import {
  BRIDGED,
  CODER,
  config,
  conflict,
  expectRefusal,
  expectSuccess,
  FAULTY,
  GUIDE,
  hooked,
  IMPORTED,
  NOTES,
  README,
  RESTAGE,
  SHADOWED,
  SOUND,
  stateOf,
  versionsOf,
} from "./fixtures.ts";

const NEEDS_CLAUDE_MD = config({ rules: { "agents-md-fallback": "error" } });

describe("a file that a fix would create", () => {
  test("is created and committed when nothing is in the way", () => {
    const repo = hooked({ staged: { "AGENTS.md": GUIDE, ...NEEDS_CLAUDE_MD } });
    expectSuccess(repo.commit());
    expect([repo.inHead("CLAUDE.md"), repo.status()]).toEqual([expect.stringContaining("@AGENTS.md"), ""]);
  });

  test("does not undo a staged deletion", () => {
    const repo = hooked({ committed: { ...BRIDGED, ...NEEDS_CLAUDE_MD }, staged: { "CLAUDE.md": null } });
    expect(repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining("agents-md-fallback") });
    expect(versionsOf(repo, "CLAUDE.md")).toEqual(["@AGENTS.md\n", null, null]);
  });

  test.each([
    ["untracked", {}],
    ["ignored", { ".git/info/exclude": "CLAUDE.md\n" }],
  ])("neither overwrites nor stages one that is %s", (_, more) => {
    const staged = { "AGENTS.md": GUIDE, ...NEEDS_CLAUDE_MD };
    const repo = hooked({ staged, unstaged: { "CLAUDE.md": NOTES, ...more } });
    expect(repo.cli(RESTAGE).status).not.toBe(2);
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([null, null, NOTES]);
  });
});

describe("intent-to-add", () => {
  test("is no part of the commit, and stays as it is", () => {
    const repo = hooked({ staged: SHADOWED, unstaged: { [CODER]: FAULTY } });
    repo.git("add", "-N", CODER);
    expectSuccess(repo.commit());
    expect([repo.inHead(CODER), repo.onDisk(CODER), repo.status()]).toEqual([null, FAULTY, ` A ${CODER}\n`]);
  });

  test("is committed, and so repaired, by git commit -a", () => {
    const repo = hooked({ committed: README, unstaged: { [CODER]: FAULTY } });
    repo.git("add", "-N", CODER);
    expectSuccess(repo.commit(["-a"]));
    expect(repo.inHead(CODER)).toBe(SOUND);
  });

  test("of a committed file is a deletion", () => {
    const repo = hooked({ committed: { "CLAUDE.md": NOTES }, staged: { "AGENTS.md": GUIDE } });
    repo.git("rm", "-q", "--cached", "CLAUDE.md");
    repo.git("add", "-N", "CLAUDE.md");
    expectSuccess(repo.commit());
    expect([repo.inHead("CLAUDE.md"), repo.onDisk("CLAUDE.md")]).toEqual([null, NOTES]);
  });
});

test("a submodule is neither linted nor written to, and an import into it is no fault", () => {
  const origin = Repo.create({ committed: { "AGENTS.md": GUIDE, [CODER]: FAULTY } });
  const repo = hooked({ staged: { "CLAUDE.md": "@./lib/AGENTS.md\n" } });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", origin.directory, "lib");
  expect(repo.commit()).toMatchObject({ status: 0, output: "" });
  expect(repo.json(["--fix", "--unsafe"])).toMatchObject({ findings: [], fixed: [] });
  expect(repo.status()).toBe("");
});

test("with a conflict, --staged is refused, and --fix passes over that file alone", () => {
  const repo = conflict(Repo.create({ committed: { ...SHADOWED, [CODER]: FAULTY } }), "CLAUDE.md");
  const before = stateOf(repo);
  expectRefusal(repo.cli(RESTAGE), /CLAUDE\.md has a merge conflict/);
  expect(repo.json(["--fix"]).rules).toEqual(["no-conflict-markers"]);
  expect(stateOf(repo)).toEqual({ ...before, files: { ...before.files, [CODER]: SOUND } });
});

test("with the index locked, reading works, a fix changes nothing, and a retry finishes", () => {
  const repo = Repo.create({ staged: SHADOWED, unstaged: { ".git/index.lock": "" } });
  const before = stateOf(repo);
  expect(repo.json(["--staged"]).rules).toEqual(["agents-md-imported"]);
  expectRefusal(repo.cli(RESTAGE), /index\.lock, so nothing was changed/);
  expect([stateOf(repo), repo.onDisk(".git/index.lock")]).toEqual([before, ""]);
  expectSuccess(repo.write({ ".git/index.lock": null }).cli(RESTAGE));
  expect(repo.inIndex("CLAUDE.md")).toBe(IMPORTED);
});

test("the mode is kept, in the index and on disk, even where they differ", () => {
  const repo = hooked({ staged: { ...SHADOWED, [CODER]: FAULTY } });
  repo.git("update-index", "--chmod=+x", "CLAUDE.md");
  chmodSync(repo.path("CLAUDE.md"), 0o600);
  chmodSync(repo.path(CODER), 0o775);
  expectSuccess(repo.commit());
  expect(repo.git("ls-tree", "HEAD", CODER, "CLAUDE.md")).toMatch(/^100644 .*\n100755 /);
  expect([CODER, "CLAUDE.md"].map((name) => lstatSync(repo.path(name)).mode & 0o777)).toEqual([0o775, 0o600]);
});

test("a SHA-256 repository", () => {
  const repo = new Repo();
  repo.git("init", "-q", "--object-format=sha256");
  repo.stage({ ...SHADOWED, "CLAUDE.local.md": "Mine.\n" }).write({ [CODER]: FAULTY });
  repo.git("add", "-N", CODER);
  expectSuccess(repo.installHook().commit());
  expect(repo.git("ls-tree", "--name-only", "HEAD")).toBe(".gitignore\nAGENTS.md\nCLAUDE.md\n");
  expect(repo.inHead("CLAUDE.md")).toBe(IMPORTED);
});

describe("odd names", () => {
  const FOLDERS = [
    "日本語",
    "cafe\u0301",
    "a b",
    `"q'`,
    "new\nline",
    "-dash",
    "t\tab",
    "back\\slash",
    ":(glob)*",
    "a,b",
  ];
  const inEach = (text) => Object.fromEntries(FOLDERS.map((folder) => [`${folder}/${CODER}`, text]));

  test("are fixed in both indexes and on disk", () => {
    const repo = hooked({ committed: README, staged: inEach(FAULTY) });
    expectSuccess(repo.commit(["--", "."]));
    expect(stateOf(repo).files).toEqual({ ...README, ...inEach(SOUND) });
    expect(repo.status()).toBe("");
  });

  test("are fixed where the entry has a bit to keep", () => {
    const repo = Repo.create({ staged: inEach(FAULTY) });
    repo.git("update-index", "--skip-worktree", "--", ...Object.keys(inEach("")));
    expectSuccess(repo.cli(RESTAGE));
    const id = repo.git("hash-object", `a b/${CODER}`).trim();
    expect(repo.git("ls-files", "-vs").match(/^\S+ \S+ \S+/gm)).toEqual(FOLDERS.map(() => `S 100644 ${id}`));
  });

  test("one that is not UTF-8 is reported, and no garbled twin is staged", () => {
    const repo = Repo.create({ unstaged: { faulty: FAULTY } });
    const id = repo.git("hash-object", "-w", "faulty").trim();
    const input = Buffer.from(`100644 ${id}\tcaf\xe9/${CODER}\n`, "latin1");
    expectSuccess(repo.run("git", ["update-index", "--index-info"], { input }));
    const before = stateOf(repo);
    expect(repo.json(RESTAGE).rules).toEqual(["subagent-tools-wildcard"]);
    expect(stateOf(repo)).toEqual(before);
  });
});
