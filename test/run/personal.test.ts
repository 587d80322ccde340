import { describe, expect, test } from "vitest";
import { BRIDGED, conflict, expectSuccess, GUIDE, hooked, README, versionsOf } from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";

const [LOCAL, MINE] = ["CLAUDE.local.md", "Mine.\n"];

describe("a staged personal file", () => {
  test("leaves the commit, stays on disk and becomes ignored", () => {
    const repo = hooked({ committed: { ...BRIDGED, ".gitignore": "dist\n" }, staged: { [LOCAL]: MINE, ...README } });
    expectSuccess(repo.commit());
    expect(versionsOf(repo, LOCAL)).toEqual([null, null, MINE]);
    expect([repo.inHead(".gitignore"), repo.status()]).toEqual([`dist\n${LOCAL}\n`, ""]);
  });

  test.each([
    ["has other text on disk", "Other.\n"],
    ["is gone from the disk", null],
  ])("stays staged if it %s", (_, onDisk) => {
    const repo = hooked({ committed: BRIDGED, staged: { [LOCAL]: MINE }, unstaged: { [LOCAL]: onDisk } });
    expect(repo.commit().status).toBe(1);
    expect(versionsOf(repo, LOCAL)).toEqual([null, MINE, onDisk]);
  });

  test("stays tracked if it is committed", () => {
    const repo = hooked({ committed: { ...BRIDGED, [LOCAL]: "Old.\n" }, staged: { [LOCAL]: MINE } });
    expect(repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining("--cached") });
    expect(repo.inIndex(LOCAL)).toBe(MINE);
  });

  test("stays tracked if a merge brings it, since a pull would delete its owner's copy", () => {
    const repo = conflict(hooked({ committed: BRIDGED }), "a.txt", { [LOCAL]: MINE });
    repo.stage({ "a.txt": "Both.\n" }).commit();
    expect(repo.inIndex(LOCAL)).toBe(MINE);
  });
});

describe("a personal file on disk", () => {
  test.each([
    ["is not ignored", BRIDGED, "override-files-gitignored"],
    ["hides AGENTS.md", { "AGENTS.md": GUIDE, ".gitignore": `${LOCAL}\n` }, "no-shadowing-local-md"],
  ])("that %s gets a warning, which blocks nothing", (_, staged, rule) => {
    const repo = Repo.create({ staged, unstaged: { [LOCAL]: MINE } });
    const result = repo.installHook("--staged --fix --restage --max-warnings 0").commit();
    expect(result).toMatchObject({ status: 0, output: expect.stringContaining(rule) });
    expect(versionsOf(repo, LOCAL)).toEqual([null, null, MINE]);
    expect(repo.onDisk(".gitignore")).toBe(staged[".gitignore"] ?? null);
  });

  test("is found in a package that has a guide", () => {
    const inPackage = { "pkg/AGENTS.md": "Use grams.\n", "pkg/CLAUDE.md": "@AGENTS.md\n" };
    const repo = hooked({ committed: inPackage, staged: BRIDGED, unstaged: { [`pkg/${LOCAL}`]: MINE } });
    expect(repo.commit()).toMatchObject({ status: 0, output: expect.stringContaining(`pkg/${LOCAL}`) });
  });

  test("is not mentioned when no instruction file is staged", () => {
    const repo = hooked({ committed: BRIDGED, staged: README, unstaged: { [LOCAL]: MINE } });
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
  });

  test.each([".git/info/exclude", ".git/my-excludes"])("is ignored through %s, which is not for everyone", (file) => {
    const repo = Repo.create({ staged: BRIDGED, unstaged: { [LOCAL]: MINE, [file]: "*.local.md\n" } });
    repo.git("config", "core.excludesFile", repo.path(".git/my-excludes"));
    expect([repo.json().rules, repo.json(["--staged"]).rules]).toEqual([[], []]);
    repo.git("add", "-f", LOCAL);
    expect(repo.json(["--staged"]).rules).toEqual(["override-files-gitignored"]);
  });

  test("is ignored through git's default global file", () => {
    const home = new Repo().write({ "git/ignore": `${LOCAL}\nCLAUDE.md\n` });
    const repo = Repo.create({ committed: { "AGENTS.md": GUIDE }, unstaged: { [LOCAL]: "@AGENTS.md\n" } });
    const { rules } = repo.json(["--fix"], { env: { XDG_CONFIG_HOME: home.directory } });
    expect(rules).not.toContain("override-files-gitignored");
    expect([repo.onDisk(".gitignore"), repo.onDisk("CLAUDE.md")]).toEqual([null, null]);
  });
});

describe("a personal file that a commit has held", () => {
  const [SETTINGS, TEXT] = [".claude/settings.local.json", '{ "model": "opus" }\n'];
  const onBranch = (repo) => {
    repo.git("checkout", "-qb", "other");
    repo.stage({ [`pay/${SETTINGS}`]: TEXT }).git("commit", "-qnm", "other");
    repo.git("checkout", "-q", "-");
  };
  const moved = (text) => ({ [`old/${SETTINGS}`]: null, [`pay/${SETTINGS}`]: text });
  const commitOld = (repo, path = `old/${SETTINGS}`) => repo.stage({ [path]: TEXT }).git("commit", "-qnm", "old");

  test.each([
    ["its folder moves", (repo) => [commitOld(repo), repo.stage(moved(TEXT))]],
    ["it moves and is rewritten", (repo) => [commitOld(repo), repo.stage(moved('{ "env": {} }\n'))]],
    ["it had another name", (repo) => [commitOld(repo, "x"), repo.stage({ x: null, [`pay/${SETTINGS}`]: TEXT })]],
    [
      "an earlier commit deleted it elsewhere",
      (repo) => [
        commitOld(repo, "x"),
        repo.git("rm", "-q", "x"),
        repo.commit(),
        repo.stage({ [`pay/${SETTINGS}`]: TEXT }),
      ],
    ],
    ["a merge is squashed", (repo) => [onBranch(repo), repo.git("merge", "--squash", "other")]],
    [
      "it is picked from a branch that is then deleted",
      (repo) => [onBranch(repo), repo.git("cherry-pick", "-n", "other"), repo.git("branch", "-qD", "other")],
    ],
    [
      "its removal is reverted",
      (repo) => [
        commitOld(repo, `pay/${SETTINGS}`),
        repo.git("rm", "-qr", "pay"),
        repo.commit(),
        repo.git("revert", "-n", "HEAD"),
      ],
    ],
  ])("stops the commit, and stays staged, if %s", (_, prepare) => {
    const repo = hooked({ committed: BRIDGED });
    repo.git("config", "i18n.logOutputEncoding", "UTF-16");
    prepare(repo);
    expect(repo.stage(README).commit().status).toBe(1);
    expect([repo.inIndex(`pay/${SETTINGS}`) !== null, repo.onDisk(".gitignore")]).toEqual([true, null]);
  });

  test("is not ignored after a plain mv, since git add would then stage only the deletion", () => {
    const repo = Repo.create({ committed: { ...BRIDGED, [`old/${SETTINGS}`]: TEXT }, unstaged: moved(TEXT) });
    expect(repo.json(["--fix"]).rules).toEqual(["override-files-gitignored"]);
    expect(repo.onDisk(".gitignore")).toBe(null);
  });

  test("is not one that was only stashed, or copied from a template", () => {
    const repo = hooked({ committed: { ...BRIDGED, "example.json": TEXT }, staged: { [SETTINGS]: TEXT, ...README } });
    repo.git("stash", "store", repo.git("stash", "create").trim());
    expectSuccess(repo.commit());
    expect(versionsOf(repo, SETTINGS)).toEqual([null, null, TEXT]);
  });
});

test("a new AGENTS.override.md below the root stops the commit, as it may be the team's", () => {
  const repo = hooked({ committed: BRIDGED, staged: { "pay/AGENTS.override.md": MINE, ...README } });
  expect(repo.commit().status).toBe(1);
  expect([repo.inIndex("pay/AGENTS.override.md"), repo.onDisk(".gitignore")]).toEqual([MINE, null]);
});

describe("a merge", () => {
  const NAMELESS = { ".claude/agents/old.md": "---\nname: old\n---\nWrite.\n" };

  test("is not blocked by what the other side has already", () => {
    const repo = conflict(hooked({ committed: BRIDGED }), "a.txt", NAMELESS);
    expectSuccess(repo.stage({ "a.txt": "Both.\n" }).commit());
  });

  test("is blocked by what neither side has", () => {
    const repo = conflict(hooked({ committed: BRIDGED }), "a.txt");
    expect(repo.stage({ "a.txt": "Both.\n", ...NAMELESS }).commit().status).toBe(1);
  });
});
