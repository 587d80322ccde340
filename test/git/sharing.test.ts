// A guide is renamed, edited and replaced by a bridge in one fix.
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { copyOf, probed } from "./fixtures.ts";

const GUIDE = Array.from({ length: 20 }, (_, index) => `- Rule ${index} of the orchard holds.\n`).join("");
const BRIDGE = "# CLAUDE.md\n\n@AGENTS.md\n";
const SHARE = ["--agent", "claude-code", "--agent", "codex", "--unsafe"];
const PACKAGES = {
  ".claude/CLAUDE.md": `${GUIDE}\nSee [the notes](../notes.md).\n`,
  "notes.md": "Notes.\n",
  "pkg/CLAUDE.md": "Use grams.\n",
};

test("git follows the guide's history, and a second run changes nothing", () => {
  const repo = Repo.create({ committed: { "CLAUDE.md": GUIDE } });
  expect(repo.json([...SHARE, "--fix"]).rules).toEqual([]);
  expect([repo.onDisk("AGENTS.md"), repo.onDisk("CLAUDE.md")]).toEqual([GUIDE, BRIDGE]);
  repo.git("add", "-A");
  expect(repo.git("diff", "--cached", "-B", "-M", "--summary")).toMatch(/CLAUDE.md => AGENTS.md \(100%\)/);
  repo.git("commit", "-qm", "share");
  expect(repo.git("log", "--follow", "--format=%s", "AGENTS.md")).toBe("share\nbase\n");
  expect(repo.json([...SHARE, "--fix"]).fixed).toEqual([]);
  expect(repo.status()).toBe("");
});

test("the preview is a patch that gives what the fix gives", () => {
  const [patched, fixed] = [Repo.create({ committed: PACKAGES }), Repo.create({ committed: PACKAGES })];
  const patch = patched.cli([...SHARE, "--diff"]).stdout;
  expect(patch).toContain("rename from pkg/CLAUDE.md\nrename to pkg/AGENTS.md");
  expect(patched.run("git", ["apply", "--index"], { input: patch }).stderr).not.toContain("error");
  fixed.cli([...SHARE, "--fix"]);
  fixed.git("add", "-A");
  expect(fixed.inIndex("AGENTS.md")).toBe(`${GUIDE}\nSee [the notes](notes.md).\n`);
  expect(fixed.inIndex(".claude/CLAUDE.md")).toBe("../AGENTS.md");
  expect(patched.git("write-tree")).toBe(fixed.git("write-tree"));
});

const AS_ERROR = { ".lint-instructionsrc.json": '{ "rules": { "instructions-shared": "error" } }' };
const hooked = (unstaged) =>
  Repo.create({ committed: AS_ERROR, staged: { "CLAUDE.md": GUIDE }, unstaged }).installHook(
    `--staged --fix --restage ${SHARE.join(" ")}`,
  );

test.for([{ args: [] }, { args: ["CLAUDE.md"] }])(
  "in a hook, the commit, the index and the disk agree: $args",
  ({ args }) => {
    const repo = hooked();
    expect(repo.commit(args).status).toBe(0);
    expect([repo.inHead("AGENTS.md"), repo.inHead("CLAUDE.md")]).toEqual([GUIDE, BRIDGE]);
    expect(repo.status()).toBe("");
  },
);

test("a guide with unstaged work stays where it is", () => {
  const repo = hooked({ "CLAUDE.md": `${GUIDE}- Unstaged.\n` });
  expect(repo.commit().status).toBe(1);
  expect(repo.status()).toBe("AM CLAUDE.md\n");
  expect(repo.onDisk("CLAUDE.md")).toBe(`${GUIDE}- Unstaged.\n`);
});

test("a checkout without symlinks is converted without one, and is told what that costs", () => {
  const repo = Repo.create({ committed: PACKAGES });
  repo.git("config", "core.symlinks", "false");
  expect(repo.cli([...SHARE, "--fix"]).stdout).toMatch(/cannot make .claude\/CLAUDE.md a symlink.*approval/);
  expect([repo.onDisk("CLAUDE.md"), repo.onDisk("pkg/CLAUDE.md")]).toEqual([BRIDGE, BRIDGE]);
  expect(repo.onDisk("AGENTS.md")).toBe(`${GUIDE}\nSee [the notes](notes.md).\n`);
});

test.each([[{}], [{ "AGENTS.md": "@CLAUDE.md\n" }]])(
  "a kill at any write leaves the text whole, beside %j",
  (others) => {
    const text = `${GUIDE}Not yet committed.\n`;
    const template = Repo.create({ committed: { "CLAUDE.md": GUIDE, ...others }, unstaged: { "CLAUDE.md": text } });
    for (let killAt = 1, status = 1; status !== 0; killAt++) {
      const repo = copyOf(template);
      ({ status } = repo.cli([...SHARE, "--fix"], { env: probed({ killAt }) }));
      expect([repo.onDisk("AGENTS.md"), repo.onDisk("CLAUDE.md")], `write ${killAt}`).toContain(text);
    }
  },
);

const SKILL = "---\nname: prune\ndescription: Says how to prune.\n---\nCut.\n";
const COPIES = Object.fromEntries(
  [".claude", ".agents"].flatMap((folder) => [
    [`${folder}/skills/prune/SKILL.md`, SKILL],
    [`${folder}/skills/prune/cuts.md`, "Low.\n"],
  ]),
);
const messages = (repo, args = []) => repo.json(["--staged", ...args]).findings.map(({ message }) => message);

test("a copy of a skill that is edited on one side is named, until the other has the edit too", () => {
  const repo = Repo.create({ committed: COPIES, staged: { ".claude/skills/prune/cuts.md": "High.\n" } });
  expect(messages(repo)).toEqual([
    expect.stringMatching(/^Codex misses the edit to cuts.md.*\.agents\/skills\/prune\/cuts.md/),
  ]);
  expect(messages(repo.stage({ ".agents/skills/prune/cuts.md": "Higher.\n" }))).toHaveLength(1);
  expect(messages(repo.stage({ ".agents/skills/prune/cuts.md": "High.\n" }))).toEqual([]);
});

test("a new skill that a named agent misses is named at that commit", () => {
  const staged = { ".claude/skills/graft/SKILL.md": SKILL.replaceAll("prune", "graft") };
  const repo = Repo.create({ committed: COPIES, staged });
  expect(messages(repo, ["--agent", "claude-code", "--agent", "codex"])).toEqual(["Codex is not offered this skill"]);
  expect(messages(repo)).toEqual([]);
});

test("the hook's advice for a new package guide is a command that converts it", () => {
  const repo = Repo.create({
    committed: { "AGENTS.md": GUIDE, "CLAUDE.md": BRIDGE },
    staged: { "pkg/CLAUDE.md": "Use grams.\n" },
  });
  const agents = SHARE.slice(0, -1);
  const { stdout } = repo.cli([...agents, "--staged", "--fix", "--restage"]);
  repo.cli([...agents, .../but lint-instructions (.*) does/.exec(stdout)[1].split(" ")]);
  expect(repo.onDisk("pkg/AGENTS.md")).toBe("Use grams.\n");
});
