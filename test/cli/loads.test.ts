import { expect, test } from "vitest";
import { BRIDGED, CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";
import { Repo } from "../support/repo.ts";

const FILES = {
  ...BRIDGED,
  "api/CLAUDE.md": NOTES,
  "web/AGENTS.md": "# Web\n\nKeep each page under one screen.\n",
  [CODER]: `\n${subagentFile("")}`,
  ".claude/agents/reader.md": subagentFile("tools: Read\n", "name: reader\ndescription: Reads.\n"),
  ".claude/commands/git/ship.md": "Ship.\n",
};

const claude = (repo, ...args) => repo.json(["loads", ...args, "--agent", "claude-code"]).agents[0];
const brief = ({ files }) => files.map(({ status, path }) => `${status} ${path}`);

test("the tree says what loads, when, and why not the rest", () => {
  const { stdout } = Repo.create({ staged: FILES }).cli(["loads", "--agent", "claude-code"]);
  expect(stdout.replace(/ +observed on [\d.]+, [\d-]+/, "")).toMatchInlineSnapshot(`
    "Claude Code, started in .
                                     tokens
      ✓ CLAUDE.md                        16  55%; with its imports, 5 without
        └ AGENTS.md                      11  37%; imported
      … api/CLAUDE.md                     9  when a file there is opened
      ✗ web/AGENTS.md                        hidden by CLAUDE.md
      1 command loads
      ✓ git:ship                          8  27%
      1 of 2 subagents load
      ✓ reader                            5  17%; Read
      ✗ .claude/agents/coder.md              there is a blank line above ---
      tokens at start-up (estimate)      29

    ✓ at start-up   … later   ✗ lost
    "
  `);
});

test("the JSON has files, subagents and skills", () => {
  const agent = claude(Repo.create({ staged: FILES }));
  expect(agent).toMatchObject({
    agent: "claude-code",
    evidence: "observed",
    subagents: [
      { name: "reader", path: ".claude/agents/reader.md", description: "Reads.", starts: true, tools: ["Read"] },
    ],
    skills: [{ name: "git:ship", path: ".claude/commands/git/ship.md" }],
  });
  expect(agent.files[1]).toEqual({
    path: "AGENTS.md",
    status: "loaded",
    reason: "imported",
    via: "CLAUDE.md",
    bytes: GUIDE.length,
    tokens: expect.any(Number),
  });
});

test("a start directory and an opened file change the answer", () => {
  const repo = Repo.create({ staged: FILES });
  expect(claude(repo, "api").files).toContainEqual(
    expect.objectContaining({ path: "AGENTS.md", status: "skipped", reason: expect.stringContaining("approval") }),
  );
  expect(repo.json(["loads"], { cwd: "api" }).start).toBe("api");
  expect(brief(claude(repo, "--read", "api/a.ts"))).toContain("later api/CLAUDE.md");
  expect(brief(claude(repo, "--read", "web/a.ts"))).not.toContain("later api/CLAUDE.md");
});

test("files that git ignores load all the same", () => {
  const unstaged = { ".claude/CLAUDE.md": "@../notes/mine.txt\n", "notes/mine.txt": "Mine.\n" };
  const repo = Repo.create({ committed: { "AGENTS.md": GUIDE, ".gitignore": ".claude/\nnotes/\n" }, unstaged });
  expect(brief(claude(repo))).toEqual(["loaded .claude/CLAUDE.md", "loaded notes/mine.txt", "skipped AGENTS.md"]);
});

test("every file that looks meant for Claude Code is listed, with its reason", () => {
  const skipped = {
    "claude.md": /must be CLAUDE.md/,
    "AGENT.md": /name/,
    ".claude/CLAUDE.local.md": /belongs in CLAUDE.local.md/,
    ".claude/agent/a.md": /.claude\/agents\/a.md/,
    ".claude/rules/a.mdc": /must be a.md/,
    ".claude/skills/flat.md": /flat\/SKILL.md/,
    ".claude/skills/a/b/SKILL.md": /skills\/b\/SKILL.md/,
    ".claude/settings.json": /not valid JSON/,
    "pkg/.claude/agents/a.md": /only when started in pkg/,
    "docs/git.md": /must be @\.\.\/docs\/git.md/,
  };
  const files = {
    ...Object.fromEntries(Object.keys(skipped).map((path) => [path, "Text.\n"])),
    ".claude/CLAUDE.md": "@docs/git.md\n",
    ".claude/skills/flat.md": "---\ndescription: Prunes.\n---\nCut.\n",
  };
  const listed = claude(Repo.create({ staged: files })).files;
  for (const [path, reason] of Object.entries(skipped)) {
    expect(
      listed.find((file) => file.path === path),
      path,
    ).toMatchObject({ status: "skipped", reason: expect.stringMatching(reason) });
  }
});

test("--staged tells of the index, --since of the working tree, and neither of ignored files", () => {
  const repo = Repo.create({
    committed: { "AGENTS.md": GUIDE, ".gitignore": "CLAUDE.local.md\n" },
    staged: { "AGENTS.md": GUIDE + NOTES },
    unstaged: { ".claude/rules/new.md": NOTES, "CLAUDE.local.md": NOTES },
  });
  const changes = (...args) => claude(repo, ...args).changes.map(({ change, path }) => `${change} ${path}`);
  expect(changes("--staged")).toEqual(["edited AGENTS.md"]);
  expect(changes("--since", "HEAD").sort()).toEqual(["edited AGENTS.md", "gained .claude/rules/new.md"]);
  expect(repo.cli(["loads", "--staged", "--since", "HEAD"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot be used with"),
  });
});
