// Which findings a run reports, and so which it fixes.
import { describe, expect, test } from "vitest";
import {
  BRIDGED,
  CODER,
  expectRefusal,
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

const IMPORTING = { "CLAUDE.md": "@docs/style.txt\n@./docs/more.md\n", "docs/style.txt": NOTES, "docs/more.md": GUIDE };

describe("--staged", () => {
  test("an old fault neither blocks an unrelated commit nor is fixed by it", () => {
    const repo = hooked({ committed: SHADOWED, staged: { [CODER]: SOUND } });
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([NOTES, NOTES, NOTES]);
  });

  test("an old fault counts once its file is touched", () => {
    const repo = Repo.create({ committed: { [CODER]: HOPELESS }, staged: { [CODER]: `${HOPELESS}More.\n` } });
    expect(repo.json(["--staged"]).rules).toEqual(["subagent-description"]);
  });

  test("a new file brings a fix to an untouched one", () => {
    const repo = hooked({ committed: { "CLAUDE.md": NOTES }, staged: { "AGENTS.md": GUIDE } });
    expectSuccess(repo.commit());
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([IMPORTED, IMPORTED, IMPORTED]);
  });

  test.each([
    ["a deletion", { "docs/more.md": null }, "import-resolves"],
    ["a rename that git cannot pair", { "docs/more.md": null, "docs/other.md": "Other words.\n" }, "import-resolves"],
    ["a copy", { ".claude/agents/a-copy.md": SOUND }, "subagent-unique-name"],
  ])("%s that breaks an untouched file blocks the commit", (_, staged, rule) => {
    const repo = hooked({ committed: { ...IMPORTING, [CODER]: SOUND }, staged });
    expect(repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining(rule) });
  });

  test("an import of a file that was not added says to add it, and is not turned to another file", () => {
    const repo = hooked({
      committed: { "style.md": NOTES },
      staged: { "docs/CLAUDE.md": "@style.md\n" },
      unstaged: { "docs/style.md": GUIDE },
    });
    expect(repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining("git add docs/style.md") });
    expect(repo.inIndex("docs/CLAUDE.md")).toBe("@style.md\n");
  });

  test("an import of a file that the commit deletes is not turned to another file", () => {
    const repo = hooked({
      committed: { "style.md": NOTES, "docs/CLAUDE.md": "@style.md\n", "docs/style.md": GUIDE },
      staged: { "docs/style.md": null },
    });
    expect(repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining("import-resolves") });
    expect(repo.inIndex("docs/CLAUDE.md")).toBe("@style.md\n");
  });

  test("no file is created for a warning", () => {
    const repo = hooked({ staged: { "AGENTS.md": GUIDE } });
    expect(repo.commit()).toMatchObject({ status: 0, output: expect.stringContaining("agents-md-fallback") });
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([null, null, null]);
  });
});

describe("--since", () => {
  const onBranch = (committed) => {
    const repo = Repo.create({ committed });
    repo.git("checkout", "-qb", "topic");
    return repo;
  };

  test("reports and fixes what is committed, unstaged or untracked on the branch, and nothing older", () => {
    const repo = onBranch({ ...SHADOWED, [`b/${CODER}`]: SOUND });
    repo.stage({ [`a/${CODER}`]: FAULTY }).commit();
    repo.write({ [`b/${CODER}`]: FAULTY, [`c/${CODER}`]: FAULTY });
    const { fixed, findings } = repo.json(["--since", "main", "--fix"]);
    expect(fixed.map(({ path }) => path)).toEqual([`a/${CODER}`, `b/${CODER}`, `c/${CODER}`]);
    expect([findings, repo.onDisk("CLAUDE.md")]).toEqual([[], NOTES]);
  });

  test("compares with the merge base, not with the tip", () => {
    const repo = onBranch({ [CODER]: FAULTY });
    repo.git("checkout", "-q", "main");
    repo.stage({ [CODER]: SOUND }).commit();
    repo.git("checkout", "-q", "topic");
    expect(repo.json(["--since", "main"]).rules).toEqual([]);
  });

  test("catches a deletion, from a subdirectory, with a file named as the ref", () => {
    const repo = onBranch({ ...IMPORTING, main: "" }).write({ "docs/more.md": null });
    expect(repo.json(["--since", "main"], { cwd: "docs" }).rules).toEqual(["import-resolves"]);
  });
});

describe("paths", () => {
  const files = { ...SHADOWED, [`pkg/${CODER}`]: FAULTY, "pkg2/a.txt": "" };

  test.each([
    [[], "pkg", ["CLAUDE.md", `pkg/${CODER}`]],
    [["."], "pkg", [`pkg/${CODER}`]],
    [["../AGENTS.md"], "pkg", ["CLAUDE.md"]],
    [["pkg2/"], ".", []],
    [["--staged", CODER], "pkg", [`pkg/${CODER}`]],
  ])("%j from %s", (args, cwd, expected) => {
    const { findings } = Repo.create({ staged: files }).json(args, { cwd });
    expect(findings.map(({ path }) => path)).toEqual(expected);
  });

  test("one that is a symlink stands for what it leads to", () => {
    const repo = Repo.create({ committed: { ...files, link: { symlink: "pkg" } } });
    expect(repo.json(["link"]).findings.map(({ path }) => path)).toEqual([`pkg/${CODER}`]);
  });

  test("limit what is fixed", () => {
    const repo = Repo.create({ committed: files });
    expectSuccess(repo.cli(["--fix", repo.path("pkg")]));
    expect(repo.status()).toBe(` M pkg/${CODER}\n`);
  });

  test("one that does not exist is refused", () => {
    expectRefusal(Repo.create({ committed: { ...BRIDGED, ...README } }).cli(["nope.md"]), /no file or directory nope/);
  });
});
