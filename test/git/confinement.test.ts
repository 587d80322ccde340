// A linted repository cannot make us read or write outside itself.
import { linkSync } from "node:fs";
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import {
  CODER,
  config,
  expectRefusal,
  expectSuccess,
  FAULTY,
  filesOf,
  GUIDE,
  IMPORTED,
  NOTES,
  probed,
  RESTAGE,
  SHADOWED,
  SOUND,
} from "./fixtures.ts";

const OUTSIDE = {
  ...SHADOWED,
  [CODER]: FAULTY,
  ignore: "dist\n",
  "package.json": '{ "lint-instructions": {} }',
  "config.json": "{}",
};
const out = (path = "") => ({ symlink: `../outside/${path}` });

/** A repository with a folder of bait beside it, and a way to run that checks that the bait is left alone. */
function besideBait(staged, unstaged = {}) {
  const parent = new Repo().write({ "repo/README.md": "", "reads.log": "" });
  const [repo, outside] = [new Repo(parent.path("repo")), new Repo(parent.path("outside")).write(OUTSIDE)];
  repo.git("init", "-q");
  repo.stage(staged).write(unstaged);
  const run = (args) => {
    const result = repo.cli(args, { env: probed({ readLog: parent.path("reads.log") }) });
    const reads = parent.onDisk("reads.log").split("\n");
    expect(reads.filter((path) => path.startsWith(outside.directory))).toEqual([]);
    expect(filesOf(outside)).toEqual(OUTSIDE);
    expect(result.output).not.toMatch(/This is a bug|^\s+at /m);
    return result;
  };
  return { repo, outside, run, reads: () => parent.onDisk("reads.log") };
}

test("symlinks and imports that lead out", () => {
  const imports = "@../outside/AGENTS.md\n@{{REPO}}/../outside/CLAUDE.md\n@./linked/AGENTS.md\n@./hidden/AGENTS.md\n";
  const { repo, run, reads } = besideBait(
    {
      "AGENTS.md": GUIDE,
      "CLAUDE.md": out("CLAUDE.md"),
      "GEMINI.md": imports,
      "CLAUDE.local.md": imports,
      ".claude": out(".claude"),
      ".gitignore": out("ignore"),
      linked: out(),
      "a/AGENTS.md": { symlink: "../linked/AGENTS.md" },
      "a/CLAUDE.md": { symlink: "../linked/../outside/CLAUDE.md" },
      "opencode.json": '{ "instructions": ["../outside/*.md", "linked/*.md"] }',
      ".aider.conf.yml": "read: [../outside/AGENTS.md, linked/AGENTS.md]\n",
      ...config({ preset: "strict", startDirs: [".", "*"] }),
    },
    { hidden: out(), ".cursor": out(), ".git/info/exclude": "hidden\n.cursor\n" },
  );
  for (const args of [["loads"], ["loads", "--read", "a/x"], [...RESTAGE, "--unsafe"], ["--fix", "--unsafe"]]) {
    const { status, output } = run(args);
    expect(status, output).not.toBe(2);
  }
  expect(reads()).toContain(repo.path("AGENTS.md"));
});

test("a tracked folder that has become a symlink on disk", () => {
  const { repo, run } = besideBait({ [CODER]: FAULTY, "pkg/AGENTS.md": GUIDE, "CLAUDE.md": NOTES });
  expectSuccess(repo.run("rm", ["-r", ".claude", "pkg"]));
  repo.write({ ".claude": out(".claude"), pkg: out(".claude") });
  expectSuccess(run(["--fix"]));
  run([...RESTAGE, "--rule", "nested-agents-md-imported=error"]);
  expect([repo.inIndex(CODER), repo.inIndex("pkg/CLAUDE.md")]).toEqual([SOUND, null]);
});

test("a dangling symlink where a fix would create a file", () => {
  const unstaged = { "CLAUDE.md": out("new.md"), ".gitignore": out("new"), "AGENTS.local.md": NOTES };
  const { run } = besideBait({ "AGENTS.md": GUIDE }, unstaged);
  run(["--fix", "--unsafe"]);
  run([...RESTAGE, "--rule", "agents-md-fallback=error"]);
});

test("a hard link to a file outside", () => {
  const { repo, outside, run } = besideBait({ "AGENTS.md": GUIDE });
  linkSync(outside.path("CLAUDE.md"), repo.path("CLAUDE.md"));
  expectSuccess(run(["--fix"]));
  expect(repo.onDisk("CLAUDE.md")).toBe(IMPORTED);
});

test("a config that is a symlink", () => {
  expectRefusal(
    besideBait({ ".lint-instructionsrc.json": out("config.json") }).run([]),
    /symlink out of the repository/,
  );
});

test("a config that imports another", () => {
  expectRefusal(besideBait(config({ $import: "../outside/config.json" })).run([]), /\$import/);
});

test("a package.json that is a symlink", () => {
  besideBait({ "package.json": out("package.json") }).run([]);
});

test("a plugin's fix that names a path outside, or in .git", () => {
  const plugin = `export default [{
    name: "escape", severity: "error", docs: { summary: "Escapes.", why: "To test." },
    *check() {
      for (const path of ["../outside/new", "linked/new", ".git/new", "a/../../outside/new"]) {
        const fix = { safety: "safe", summary: "escaped", changes: [{ kind: "create", path, text: "x" }] };
        yield { path: "README.md", subject: path, message: "Escapes.", fix };
      }
    },
  }];`;
  const { repo, run } = besideBait({ "plugin.mjs": plugin, linked: out(), ...config({ plugins: ["./plugin.mjs"] }) });
  expect(run(["--fix"]).output).toMatch(/inside\s+the\s+repository/);
  expect(repo.onDisk(".git/new")).toBe(null);
});

test.each([
  ["in git", () => Repo.create({ committed: { "CLAUDE.md": NOTES, "AGENTS.md": GUIDE } })],
  ["outside git", () => new Repo()],
])("FIFOs %s neither hang us nor hide a finding", (_, make) => {
  const repo = make().write({ [CODER]: FAULTY, "CLAUDE.md": null, ".claude/CLAUDE.md": "@../pipe.md\n" });
  const pipes = ["CLAUDE.md", "CLAUDE.local.md", "pipe.md", "package.json", ".claude/agents/pipe.md"];
  expectSuccess(repo.run("mkfifo", pipes));
  expect(repo.cli(["loads"]).status).toBe(0);
  expect(repo.json(["--fix"]).fixed.map(({ rule }) => rule)).toContain("subagent-tools-wildcard");
});
