// The fixer is killed before each of its writes in turn.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import {
  agent,
  BRIDGED,
  CODER,
  copyOf,
  expectSuccess,
  FAULTY,
  GUIDE,
  hooked,
  NOTES,
  probed,
  stateOf,
} from "./fixtures.ts";

const outcomeOf = (repo) => ({ ...stateOf(repo), head: repo.git("ls-tree", "-r", "HEAD") });

function killAtEveryWrite(template, run) {
  const [start, undisturbed] = [outcomeOf(template), copyOf(template)];
  expectSuccess(run(undisturbed, {}));
  const end = outcomeOf(undisturbed);
  const seen = new Set([JSON.stringify(start)]);
  for (let killAt = 1; ; killAt++) {
    const repo = copyOf(template);
    if (run(repo, probed({ killAt })).status === 0) break;
    const left = outcomeOf(repo);
    // Each file is whole, as it was or as it should be, and there is no other that `git add` could find.
    for (const name of Object.keys({ ...start.files, ...left.files })) {
      expect([start.files[name], end.files[name]], `${name}, write ${killAt}`).toContain(left.files[name]);
    }
    expect([start.index, end.index]).toContain(left.index);
    expect(left.head).toBe(start.head);

    if (seen.has(JSON.stringify(left))) continue;
    seen.add(JSON.stringify(left));
    expectSuccess(run(repo, {}));
    expect(outcomeOf(repo), `rerun after write ${killAt}`).toEqual(end);
  }
  expect(seen.size).toBeGreaterThan(1);
}

test.each([[[]], [["-a"]], [["-i", "AGENTS.md"]], [["-p"]], [["--", "AGENTS.md"]], [["--amend"]]])(
  "git commit %j, with a partly staged file",
  (args) => {
    const template = hooked({
      committed: { "CLAUDE.md": NOTES },
      staged: { "AGENTS.md": GUIDE, "CLAUDE.md": `${NOTES}Staged.\n` },
      unstaged: { "CLAUDE.md": `${NOTES}Staged.\nUnstaged.\n` },
    });
    killAtEveryWrite(template, (repo, env) => repo.commit(args, { env, input: "n\n" }));
  },
);

test("git commit, with a new file, an edit and a path that leaves the index", () => {
  const staged = { "CLAUDE.local.md": "Mine.\n", [CODER]: FAULTY };
  killAtEveryWrite(hooked({ committed: BRIDGED, staged }), (repo, env) => repo.commit([], { env }));
});

test("--fix, with new files and an edit", () => {
  const committed = { "AGENTS.md": GUIDE, "pkg/AGENTS.md": NOTES, [CODER]: agent() };
  const template = Repo.create({ committed, unstaged: { [CODER]: `${FAULTY}Draft.\n` } });
  killAtEveryWrite(template, (repo, env) => repo.cli(["--fix"], { env }));
});

test.each(["main", "linked"])("what a kill leaves in a %s worktree cannot be committed, and is cleared", (kind) => {
  const main = Repo.create({ committed: { [CODER]: FAULTY } });
  const repo = kind === "main" ? main : new Repo();
  if (repo !== main) main.git("worktree", "add", "-q", repo.directory);
  const leftovers = () => readdirSync(repo.directory, { recursive: true }).filter((name) => name.includes(".lint-"));
  const env = probed({ before: { call: "rename", command: "kill -9 $PPID" } });
  expect(repo.cli(["--fix"], { env }).signal).toBe("SIGKILL");
  expect(leftovers()).not.toEqual([]);
  repo.git("add", "--all", "--force");
  expect(repo.status()).toBe("");
  expectSuccess(repo.cli(["--fix"]));
  expect(leftovers()).toEqual([]);
});

test("a user's folder that is named like a leftover is kept", () => {
  const name = ".lint-instructions-4194999-abcdef/notes.txt";
  const folder = new Repo().write({ [CODER]: FAULTY, [name]: NOTES });
  expectSuccess(folder.cli(["--fix"]));
  expect(folder.onDisk(name)).toBe(NOTES);
});

describe("a fix that moves files", () => {
  const SHARE = ["--agent", "claude-code", "--agent", "codex", "--fix", "--unsafe"];
  const SKILL = {
    ".claude/skill/a/SKILL.md": "---\nname: a\ndescription: d\n---\nGo.\n",
    ".claude/skill/a/x/run.py": "",
  };
  const MOVED_GUIDE = { ".claude/CLAUDE.md": "# Guide\nRead [this](../docs/a.md).\n", "docs/a.md": NOTES };

  /** At the first point where some of the fix is on disk. */
  function halfDone(template) {
    for (let killAt = 1; ; killAt++) {
      const repo = copyOf(template);
      expect(repo.cli(SHARE, { env: probed({ killAt }) }).signal).toBe("SIGKILL");
      if (repo.status()) return repo;
    }
  }

  test.each([
    ["a skill", SKILL],
    ["a guide with links", MOVED_GUIDE],
  ])("of %s is finished by a rerun, wherever it was killed", (_, committed) => {
    const [template, undisturbed] = [Repo.create({ committed }), Repo.create({ committed })];
    expectSuccess(undisturbed.cli(SHARE));
    for (let killAt = 1; ; killAt++) {
      const repo = copyOf(template);
      if (!repo.cli(SHARE, { env: probed({ killAt }) }).signal) break;
      expectSuccess(repo.cli(SHARE));
      expect(stateOf(repo), `write ${killAt}`).toEqual(stateOf(undisturbed));
    }
  });

  test("is said to be unfinished, and is left alone once the user has edited its files", () => {
    const repo = halfDone(Repo.create({ committed: SKILL }));
    expect(repo.cli([])).toMatchObject({
      stdout: expect.not.stringContaining("No findings"),
      stderr: expect.stringContaining("half way"),
    });
    const { status, stderr } = repo.write({ ".claude/skill/a/x/run.py": "edited\n" }).cli(SHARE);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/cannot be finished.*\n.*x\/run\.py/)]);
  });

  test("is forgotten once the user has undone it", () => {
    const repo = halfDone(Repo.create({ committed: SKILL }));
    repo.git("reset", "-q", "--hard");
    repo.git("clean", "-qfd");
    expect(repo.cli(["--fix"]).stderr).toBe("");
    expect(repo.status()).toBe("");
  });

  test.each([[[]], [["--staged", "--restage"]]])(
    "is not made, with %j, if an ignored file would stay behind",
    (args) => {
      const staged = { ...SKILL, ".claude/skill/a/.gitignore": ".env\n" };
      const repo = Repo.create({ staged, unstaged: { ".claude/skill/a/x/.env": "KEY=1\n" } });
      const before = stateOf(repo);
      repo.cli(["--fix", "--unsafe", ...args]);
      expect(stateOf(repo)).toEqual(before);
    },
  );
});
