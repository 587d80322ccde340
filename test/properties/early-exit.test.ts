// The hook's cache may be stale, damaged or missing. Whatever happened, no commit that matters may pass unseen.
import { execFile } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gitDirectoryAt } from "../../src/git/git-directory.ts";
import { openSessionAt } from "../../src/session/session.ts";
import { readStagedDiff } from "../../src/watch/cache.ts";
import { CLI, Repo } from "../support/repo.ts";
import { runs } from "./repositories.ts";

const hook = (script) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: script }] }] } });
const PROSE = ["Plain.\n", "@gone.md\n", "@../notes/b.md\n", "See `src/a.ts` and [b](../notes/b.md).\n"];

/** What each path may come to hold. The first group is what agents read, and the second what that may lead to. */
const OWN = {
  "CLAUDE.md": [
    "@docs/a.md\n",
    "@notes/b.md\n",
    "Run `tools/guard.sh`, then `npm run lint`.\n",
    { symlink: "docs/a.md" },
  ],
  ".claude/rules/ts.md": ["Be brief.\n", '---\npaths: "src/**/*.ts"\n---\nBe typed.\n'],
  ".claude/settings.json": ["{}", hook('"$CLAUDE_PROJECT_DIR"/tools/guard.sh')],
  ".claude/agents/a.md": [
    "---\nname: a\ndescription: A.\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ./tools/guard.sh\n---\nGo.\n",
    { symlink: "../../kit/agents/x.md" },
  ],
  "kit/.claude-plugin/plugin.json": ['{ "name": "kit" }', '{ "name": "kit", "commands": "./tasks" }'],
  ".lint-instructionsrc.json": [
    "{}",
    '{ "startDirs": ["apps/*"] }',
    '{ "rules": { "override-files-gitignored": ["error", { "files": ["mine.txt"] }] } }',
  ],
};
const OTHER = {
  "docs/a.md": PROSE,
  "notes/b.md": PROSE,
  "src/a.ts": ["export {};\n", "export const a = 1;\n"],
  "tools/guard.sh": ["#!/bin/sh\n", { executable: "#!/bin/sh\n" }, { executable: "#!/bin/sh\r\n" }],
  "package.json": ['{ "scripts": { "lint": "true" } }', "{}"],
  "kit/agents/x.md": ["\n---\nname: x\ndescription: X.\n---\nGo.\n", "---\nname: x\ndescription: X.\n---\nGo.\n"],
  "kit/tasks/y.md": ["\n---\ndescription: Y.\n---\nGo.\n", "---\ndescription: Y.\n---\nGo.\n"],
  "apps/web/x.py": ["1\n"],
  "mine.txt": ["Mine.\n"],
};

const editOf = (table) =>
  fc.oneof(
    ...Object.entries(table).map(([path, texts]) => fc.constantFrom(...texts, null).map((text) => ({ [path]: text }))),
  );
const filesOf = (table) =>
  fc.record(Object.fromEntries(Object.entries(table).map(([path, texts]) => [path, fc.constantFrom(...texts)])), {
    requiredKeys: [],
  });

const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ kind: fc.constant("commit"), files: editOf(OTHER) }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("commit"), files: editOf(OWN) }) },
  {
    weight: 3,
    arbitrary: fc.record({ kind: fc.constantFrom("no-verify", "unstaged"), files: editOf({ ...OWN, ...OTHER }) }),
  },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant("idle") }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("rename"), path: fc.constantFrom(...Object.keys(OTHER)) }) },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constantFrom("branch", "worktree", "upgrade", "damage", "read-only"),
      at: fc.nat(),
    }),
  },
);

class History {
  count = 0;
  skipped = 0;

  constructor(files) {
    this.repo = Repo.create({ committed: { ...files, "counter.c": "0\n" } });
    this.program = new Repo().write({ "cli.js": "" }).path("cli.js");
  }

  get cache() {
    return `${gitDirectoryAt(this.repo.path(".git"))}/lint-instructions-watch`;
  }

  /** What the command line does, in this process. */
  async hook() {
    const session = await openSessionAt({ cwd: this.repo.directory });
    const stagedDiff = readStagedDiff(this.repo.directory, this.program);
    const { findings } = stagedDiff.isUnrelated
      ? { findings: [] }
      : await session.check({ staged: true, stagedDiff }, false);
    this.skipped += Number(stagedDiff.isUnrelated);
    // A severity from the caller must be checked, and so defeats the early exit.
    if (!findings.length)
      expect((await session.lint({ staged: true, rules: { "max-lines": "off" } })).findings).toEqual([]);
  }

  async commit(files, isVerified = true) {
    this.repo.stage(files);
    if (isVerified) await this.hook();
    this.repo.git("commit", "-qm", "change", "--allow-empty");
  }

  async take({ kind, files, path, at }) {
    const { repo, cache } = this;
    if (kind === "commit" || kind === "no-verify") await this.commit(files, kind === "commit");
    if (kind === "unstaged") repo.write(files);
    if (kind === "idle") await this.commit({ "counter.c": `${++this.count}\n` });
    if (kind === "rename" && repo.onDisk(path))
      await this.commit({ [`moved/${path}`]: repo.onDisk(path), [path]: null });
    if (kind === "branch") repo.run("git", ["checkout", "-qf", "-B", `b${++this.count}`, `HEAD~${at % 3}`]);
    if (kind === "upgrade") appendFileSync(this.program, "newer");
    if (kind === "read-only" && existsSync(cache)) chmodSync(cache, 0o444);
    if (kind === "damage" && existsSync(cache)) {
      const bytes = readFileSync(cache);
      bytes[at % (bytes.length || 1)] ^= 1;
      chmodSync(cache, 0o644);
      writeFileSync(cache, at % 4 ? bytes : bytes.subarray(0, at % (bytes.length || 1)));
    }
    if (kind === "worktree") {
      this.repo = new Repo();
      repo.git("worktree", "add", "-q", "--detach", this.repo.directory);
    }
  }
}

test("over random histories, the early exit skips no commit on which the full run would speak", async () => {
  let skipped = 0;
  await fc.assert(
    fc.asyncProperty(
      filesOf(OWN),
      filesOf(OTHER),
      fc.array(step, { minLength: 10, maxLength: 10 }),
      async (own, other, steps) => {
        const history = new History({ ...own, ...other });
        for (const next of [{ kind: "idle" }, ...steps]) await history.take(next);
        skipped += history.skipped;
      },
    ),
    runs(12),
  );
  expect(skipped).toBeGreaterThan(10);
});

test("two hooks at once leave a whole cache, which a commit behind its back outdates", async () => {
  const repo = Repo.create({ committed: { "CLAUDE.md": "Plain.\n", "a.md": "A.\n" }, staged: { "x.c": "1\n" } });
  const run = () => promisify(execFile)(process.execPath, [CLI, "--staged"], { cwd: repo.directory });
  await Promise.all([run(), run()]);
  expect(readStagedDiff(repo.directory, CLI).isUnrelated).toBe(true);

  repo.stage({ "CLAUDE.md": "@a.md\n" }).git("commit", "-qm", "import", "--no-verify");
  expect(repo.stage({ "a.md": "@gone.md\n" }).cli(["--staged"]).stdout).toContain("import-resolves");
});
