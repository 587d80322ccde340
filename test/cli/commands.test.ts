// Each command that we suggest is pasted into a real shell, where the user stands.
import { expect, test } from "vitest";
import { command, seenFrom } from "../../src/messages/command.ts";
import { agent, BRIDGED, CODER, expectSuccess, FAULTY, NOTES, SOUND } from "../git/fixtures.ts";
import { CLI, Repo } from "../support/repo.ts";

function paste(repo, line, cwd) {
  const program = `lint-instructions() { "${process.execPath}" "${CLI}" "$@"; }`;
  expectSuccess(repo.run("bash", ["-c", `${program}\n${line}`], { cwd }));
}

const gitCommandIn = (text) => /`(git [^`]*)`/.exec(text)[1];
const untrackIn = ({ findings }) => gitCommandIn(findings.find(({ help }) => help.includes("--cached")).help);
const rerunIn = (text) => /Run `?(.* --fix)`? to repair/.exec(text)[1];

test("git add stages the repaired files and no others, whatever they are called", () => {
  const folders = ["[id]", "a b", "it's $HOME", "日本語", "-n", "a`b`", "!x", "~", "##[x]"];
  if (process.platform !== "win32") folders.push("*", ":(top)", 'a"b\\c', "a\nb\tc\u202E");
  const files = folders.map((folder) => `${folder}/${CODER}`);
  const repo = Repo.create({
    committed: { [`i/${CODER}`]: SOUND },
    staged: Object.fromEntries(files.map((file) => [file, FAULTY])),
    unstaged: { [`i/${CODER}`]: `${SOUND}Draft.\n` },
  });
  const line = gitCommandIn(repo.cli(["--staged", "--fix"]).stdout);
  paste(repo, line);
  expect(repo.git("diff", "--name-only")).toBe(`i/${CODER}\n`);
});

test.each([
  ["a folder", (repo) => repo.cli(["--staged", "--fix"], { cwd: "web" })],
  ["a folder, through a hook", (repo) => repo.installHook("--staged --fix").commit([], { cwd: "web" })],
])("git add works from %s", (_, run) => {
  const repo = Repo.create({
    committed: { ...BRIDGED, "web/CLAUDE.md": NOTES },
    staged: { "CLAUDE.md": NOTES },
    unstaged: { "web/CLAUDE.md": "Draft.\n" },
  });
  paste(repo, gitCommandIn(run(repo).output), "web");
  expect(repo.status()).toBe("M  CLAUDE.md\n M web/CLAUDE.md\n");
});

test("a help's command works from a folder, and from another repository", () => {
  const repo = Repo.create({
    committed: { ...BRIDGED, "web/a.txt": "", "CLAUDE.local.md": "", "web/CLAUDE.local.md": "" },
  });
  paste(repo, untrackIn(repo.json([], { cwd: "web" })), "web");
  expect(repo.git("ls-files", "*.local.md")).toBe("web/CLAUDE.local.md\n");
  const other = Repo.create();
  paste(other, untrackIn(other.json([repo.directory])));
  expect(repo.git("ls-files", "*.local.md")).toBe("");
});

test("the advice to fix keeps to the paths that were given, however many", () => {
  const names = ["a", "b", "init", "d", "e"];
  const files = Object.fromEntries(
    names.map((name) => [`${name}/${CODER}`, name === "a" ? SOUND : agent("tools: *\n")]),
  );
  const repo = Repo.create({ committed: files });
  const line = rerunIn(repo.cli(["a", "./init", "b", "d"]).stdout);
  expect(line).toBe("lint-instructions ./init b d --fix");
  paste(repo, line);
  expect(repo.json().findings.map(({ path }) => path)).toEqual([`e/${CODER}`]);
});

test("in a hook, the advice to fix names the config from where the user stands", () => {
  const repo = Repo.create({ committed: { "web/a.txt": "", "lint.json": "{}" }, staged: { [CODER]: FAULTY } });
  const { output } = repo.installHook("--staged --config lint.json").commit([], { cwd: "web" });
  paste(repo, `${rerunIn(output)} --restage`, "web");
  expect(repo.inIndex(CODER)).toBe(SOUND);
});

test.each([
  ["C:/repo/web", true, "`git add ../AGENTS.md`"],
  ["C:/other", false, "`git -C ../repo add AGENTS.md`"],
  ["D:/other", false, "`git -C C:/repo/ add AGENTS.md`"],
])("on Windows, from %s", (directory, isInside, expected) => {
  expect(seenFrom({ directory, root: "C:/repo", isInside }, () => command("git add", "AGENTS.md"))).toBe(expected);
});
