// Sparse checkouts, the bits on index entries, and partial clones.
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import {
  BRIDGED,
  CODER,
  cloneOf,
  expectSuccess,
  FAULTY,
  GUIDE,
  hooked,
  IMPORTED,
  NOTES,
  README,
  SHADOWED,
  SOUND,
  versionsOf,
} from "./fixtures.ts";

describe.each(["--no-sparse-index", "--sparse-index"])("a sparse checkout, %s", (option) => {
  const sparse = (committed) => {
    const repo = hooked({ committed: { "near/a.txt": "", ...committed } });
    repo.git("sparse-checkout", "set", "--cone", option, "near");
    return repo;
  };

  test("a file outside the cone is repaired in the commit, and stays off the disk", () => {
    const repo = sparse({ ".claude/CLAUDE.md": NOTES }).stage({ "AGENTS.md": GUIDE });
    expectSuccess(repo.commit(["--", "AGENTS.md"]));
    expect(repo.inHead(".claude/CLAUDE.md")).toContain("@../AGENTS.md");
    expect(repo.git("ls-files", "-v", ".claude")).toBe("S .claude/CLAUDE.md\n");
    expect([repo.status(), existsSync(repo.path(".claude"))]).toEqual(["", false]);
  });

  test("--fix sees what is outside the cone, and writes nothing there", () => {
    const far = { "far/AGENTS.md": GUIDE, "far/b.md": NOTES, [`far/${CODER}`]: FAULTY };
    const repo = sparse({ "CLAUDE.md": "@./far/b.md\n", ...far });
    expect(repo.json(["--fix"]).rules).toEqual(["subagent-tools-wildcard", "nested-agents-md-imported"]);
    expect([repo.status(), existsSync(repo.path("far"))]).toEqual(["", false]);
  });
});

test.each([
  [["--skip-worktree"], "S"],
  [["--assume-unchanged"], "h"],
  [["--skip-worktree", "--assume-unchanged"], "s"],
])("%j is kept, and so is the edit that it hides", (bits, tag) => {
  const repo = hooked({ committed: { "CLAUDE.md": NOTES }, staged: { "AGENTS.md": GUIDE, [CODER]: FAULTY } });
  for (const bit of bits) repo.git("update-index", bit, "CLAUDE.md");
  expectSuccess(repo.write({ "CLAUDE.md": `${NOTES}Mine.\n` }).commit());
  expect(versionsOf(repo, "CLAUDE.md")).toEqual([IMPORTED, IMPORTED, `${IMPORTED}Mine.\n`]);
  expect(repo.git("ls-files", "-v")).toBe(`H ${CODER}\nH AGENTS.md\n${tag} CLAUDE.md\n`);
});

describe("a partial clone", () => {
  const FAR = { "far/AGENTS.md": "Far.\n", "far/CLAUDE.md": "@AGENTS.md\n\nFar.\n", "far/.gitignore": "far\n" };
  const missingOf = (repo) => repo.git("rev-list", "--objects", "--missing=print", "--all").match(/^\?.*/gm);
  const partial = (committed) => {
    const origin = Repo.create({ committed: { ...committed, ...FAR, "gone/CLAUDE.md": "Gone.\n" } });
    origin.stage({ ...README, "gone/CLAUDE.md": null }).commit();
    origin.git("config", "uploadpack.allowFilter", "true");
    return cloneOf(origin, "--filter=blob:none", "--sparse");
  };

  test.each([[[]], [["--fix"]], [["loads"]], [["--since", "HEAD~"]], [["--staged", "--fix", "--restage"]]])(
    "%j fetches nothing",
    (args) => {
      // The old fault makes --since and --staged lint the earlier commit too.
      const repo = partial(SHADOWED).stage({ "GEMINI.md": "@./AGENTS.md\n" });
      const missing = missingOf(repo);
      expect(missing).toHaveLength(4);
      expect(repo.cli(args).status).not.toBe(2);
      expect(missingOf(repo)).toEqual(missing);
    },
  );

  test("what is not here gives no finding, and what is here is still repaired", () => {
    const repo = partial({ ...BRIDGED, [`far/${CODER}`]: SOUND });
    expect(repo.json().rules).toEqual([]);
    for (const args of [[], ["loads"]])
      expect(repo.cli(args).stderr).toMatch(/far\/.* not checked: outside the sparse checkout/);
    expectSuccess(repo.stage({ "CLAUDE.md": NOTES }).installHook().commit());
    expect([repo.inHead("CLAUDE.md"), repo.status()]).toEqual([IMPORTED, ""]);
  });
});
