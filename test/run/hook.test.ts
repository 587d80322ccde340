// The hook, under each way of committing.
import { describe, expect, test } from "vitest";
import {
  agent,
  BRIDGED,
  CODER,
  conflict,
  expectSuccess,
  FAULTY,
  GUIDE,
  HOPELESS,
  hooked,
  IMPORTED,
  NOTES,
  README,
  SHADOWED,
  SOUND,
  versionsOf,
} from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";

const OLD = agent("model: opus\n");
const EVERYWHERE = [SOUND, SOUND, SOUND];

describe("a fault is repaired in the commit, the index and the working copy", () => {
  test.each([
    ["git commit", "staged", []],
    ["git commit -a", "unstaged", ["-a"]],
    ["git commit -i", "unstaged", ["-i", CODER]],
    ["git commit -p", "unstaged", ["-p"]],
    ["git commit <path>", "unstaged", ["--", CODER]],
    ["git commit --amend", "staged", ["--amend"]],
  ])("%s", (_, place, args) => {
    const repo = hooked({ committed: { [CODER]: OLD }, [place]: { [CODER]: FAULTY } });
    const result = repo.commit(args, { input: "y\n" });
    expectSuccess(result);
    expect(result.output).toContain(CODER);
    expect(versionsOf(repo, CODER)).toEqual(EVERYWHERE);
    expect(repo.status()).toBe("");
  });

  test("the first commit", () => {
    const repo = hooked({ staged: { [CODER]: FAULTY } });
    expectSuccess(repo.commit());
    expect(versionsOf(repo, CODER)).toEqual(EVERYWHERE);
  });

  test("a resolved merge", () => {
    const repo = conflict(hooked({ committed: { [CODER]: OLD } }), CODER).stage({ [CODER]: FAULTY });
    expectSuccess(repo.commit());
    expect(versionsOf(repo, CODER)).toEqual(EVERYWHERE);
    repo.git("rev-parse", "--verify", "HEAD^2");
  });

  test.each([
    ["", []],
    ["cd sub", []],
    ["cd sub", ["-a"]],
    ["cd sub", ["--", CODER]],
  ])("a linked worktree, hook %j, commit %j", (before, args) => {
    const main = Repo.create({ committed: { [CODER]: OLD, "sub/a.txt": "a\n" } }).installHook(undefined, before);
    const linked = new Repo();
    main.git("worktree", "add", "-q", linked.directory);
    expectSuccess(linked.stage({ [CODER]: FAULTY }).commit(args));
    expect(versionsOf(linked, CODER)).toEqual(EVERYWHERE);
    expect(versionsOf(main, CODER)).toEqual([OLD, OLD, OLD]);
    expect(linked.status() + main.status()).toBe("");
  });

  test("a hook that changes directory, with git's relative path to the index", () => {
    const repo = Repo.create({ staged: { [CODER]: FAULTY, "sub/a.txt": "a\n" } }).installHook(undefined, "cd sub");
    expectSuccess(repo.commit([], { cwd: "sub" }));
    expect(versionsOf(repo, CODER)).toEqual(EVERYWHERE);
  });

  test("inside a submodule", () => {
    const [outer, origin] = [hooked({ committed: README }), Repo.create({ committed: { [CODER]: OLD } })];
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", origin.directory, "lib");
    const inner = new Repo(outer.path("lib"));
    inner.git("config", "core.hooksPath", outer.path(".git/hooks"));
    expectSuccess(inner.write({ [CODER]: FAULTY }).commit(["--", CODER]));
    expect(versionsOf(inner, CODER)).toEqual(EVERYWHERE);
    expect(outer.git("ls-files")).toBe(".gitmodules\nREADME.md\nlib\n");
  });

  test.each([
    ["and --work-tree", ["--work-tree=."]],
    ["alone", []],
  ])("git --git-dir %s, below another repository", (_, options) => {
    const [store, outer] = [hooked(), Repo.create({ committed: { "copy.md": FAULTY } })];
    const tree = new Repo(outer.write({ [`tree/${CODER}`]: FAULTY }).path("tree"));
    const git = (...args) => tree.git(`--git-dir=${store.path(".git")}`, ...options, ...args);
    git("add", ".");
    git("commit", "-qm", "change");
    expect([store.inHead(CODER), tree.onDisk(CODER)]).toEqual([SOUND, SOUND]);
  });
});

describe("git commit <path>", () => {
  test("leaves what else is staged, faulty or not", () => {
    const other = ".claude/agents/other.md";
    const staged = { [other]: agent("tools: *\n", "other") };
    const repo = hooked({ committed: { [CODER]: OLD }, staged, unstaged: { [CODER]: FAULTY } });
    expectSuccess(repo.commit(["--", CODER]));
    expect(versionsOf(repo, other)).toEqual([null, staged[other], staged[other]]);
  });

  test("repairs three versions of a file that is not named, each on its own", () => {
    const repo = hooked({
      committed: { "CLAUDE.md": NOTES },
      staged: { "AGENTS.md": GUIDE, "CLAUDE.md": `${NOTES}Staged.\n` },
      unstaged: { "CLAUDE.md": `${NOTES}Unstaged.\n` },
    });
    expectSuccess(repo.commit(["--", "AGENTS.md"]));
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([IMPORTED, `${IMPORTED}Staged.\n`, `${IMPORTED}Unstaged.\n`]);
  });

  test("makes no unsafe fix to text that only the real index holds", () => {
    const staged = `${GUIDE}\nStaged.\n`;
    const repo = Repo.create({
      committed: { "CLAUDE.md": GUIDE },
      staged: { "AGENTS.md": GUIDE, "CLAUDE.md": staged },
      unstaged: { "CLAUDE.md": GUIDE },
    }).installHook("--staged --fix --restage --unsafe");
    expectSuccess(repo.commit(["--", "AGENTS.md"]));
    expect(repo.inHead("CLAUDE.md")).toContain("@AGENTS.md");
    expect(repo.inIndex("CLAUDE.md")).toBe(staged);
  });

  test("does not undo a deletion that is staged for later", () => {
    const repo = hooked({ committed: { "CLAUDE.md": NOTES }, staged: { "AGENTS.md": GUIDE, "CLAUDE.md": null } });
    expectSuccess(repo.commit(["--", "AGENTS.md"]));
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([IMPORTED, null, null]);
  });

  test("takes a personal file out of both indexes", () => {
    const repo = hooked({ committed: BRIDGED, staged: { "CLAUDE.local.md": "Mine.\n", ...README } });
    expectSuccess(repo.commit(["--", "CLAUDE.local.md", "README.md"]));
    expect(versionsOf(repo, "CLAUDE.local.md")).toEqual([null, null, "Mine.\n"]);
    expect(repo.status()).toBe("");
  });
});

describe("what is linted is what will be committed", () => {
  test("a staged fault blocks, though the working copy is sound", () => {
    const repo = hooked({ staged: { [CODER]: HOPELESS }, unstaged: { [CODER]: SOUND } });
    expect(repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining("subagent-description") });
    expect(versionsOf(repo, CODER)).toEqual([null, HOPELESS, SOUND]);
  });

  test("an unstaged fault does not, and nothing is printed", () => {
    const repo = hooked({ staged: { ...BRIDGED, [CODER]: SOUND }, unstaged: { [CODER]: "half done\n" } });
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
    expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, "half done\n"]);
  });

  test.each([[["-a"]], [["--", CODER, "AGENTS.md"]]])("a blocked git commit %j leaves the index as it was", (args) => {
    const committed = { [CODER]: SOUND, "AGENTS.md": "", "CLAUDE.md": NOTES };
    const repo = hooked({ committed, unstaged: { [CODER]: HOPELESS, "AGENTS.md": GUIDE } });
    expect(repo.commit(args)).toMatchObject({ status: 1, output: expect.stringContaining("subagent-description") });
    expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, HOPELESS]);
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([NOTES, NOTES, IMPORTED]);
  });

  test("an amend of the message alone changes no file", () => {
    const repo = hooked({ committed: SHADOWED });
    expect(repo.commit(["--amend"])).toMatchObject({ status: 0, output: "" });
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([NOTES, NOTES, NOTES]);
  });
});

describe("when the repairs leave nothing staged", () => {
  test.each([[[]], [["-a"]], [["--", CODER]]])("git commit %j makes no empty commit", (args) => {
    const repo = hooked({ committed: { [CODER]: SOUND }, staged: { [CODER]: FAULTY } });
    expect(repo.commit(args)).toMatchObject({ status: 1, output: expect.stringMatching(/nothing/i) });
    expect(repo.git("rev-list", "--count", "HEAD")).toBe("1\n");
    expect(repo.onDisk(CODER)).toBe(SOUND);
  });

  test("a merge is still made", () => {
    const repo = conflict(hooked({ committed: { [CODER]: SOUND } }), "a.txt");
    expectSuccess(repo.stage({ "a.txt": "Ours.\n", [CODER]: FAULTY }).commit());
    repo.git("rev-parse", "--verify", "HEAD^2");
  });

  test("a submodule's new commit counts, even if diffs are set to hide it", () => {
    const repo = hooked({ committed: { [CODER]: SOUND }, staged: { [CODER]: FAULTY } });
    repo.git("config", "diff.ignoreSubmodules", "all");
    repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
    expectSuccess(repo.commit());
  });
});
