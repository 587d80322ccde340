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
