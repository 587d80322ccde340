// no-stale-reference with real git: its renames, its history and the hook.
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { fix, lint } from "../../src/index.ts";
import { Repo } from "../support/repo.ts";

const CHECKS = "# Checks\n\nRun the tests.\nRead the diff.\nAsk for a review.\n";
const moved = (from, to, text = CHECKS) => ({ [from]: null, [to]: text });
const scripts = (table) => ({ "package.json": JSON.stringify({ scripts: table }) });

function withCommits(...commits) {
  const repo = Repo.create();
  for (const files of commits) repo.stage(files).git("commit", "-qm", "change");
  return repo;
}

const historyOf = async (repo) =>
  (await lint({ cwd: repo.directory, history: true })).findings.map(
    ({ line, fix, message }) => `${line} ${fix} ${message}`,
  );

test("the hook mends a partly staged file in the commit and on disk, and leaves unstaged lines alone", () => {
  const note = "Ask why `notes/checks.md` and `npm run vet` went.\n";
  const guide = (path, script) => `# Guide\n\nRead \`${path}\`, then run \`npm run ${script}\`.\n`;
  const repo = Repo.create({
    committed: { "CLAUDE.md": guide("notes/checks.md", "vet"), "notes/checks.md": CHECKS, ...scripts({ vet: "tsc" }) },
    staged: { ...moved("notes/checks.md", "docs/checks.md"), ...scripts({ check: "tsc" }) },
    unstaged: { "CLAUDE.md": `${guide("notes/checks.md", "vet")}${note}` },
  }).installHook();
  expect(repo.commit().status).toBe(0);
  expect(repo.inHead("CLAUDE.md")).toBe(guide("docs/checks.md", "check"));
  expect(repo.onDisk("CLAUDE.md")).toBe(`${guide("docs/checks.md", "check")}${note}`);
});

test("one commit mends a link, an import, a symlink, a hook and a plugin's path", () => {
  const json = (value) => `${JSON.stringify(value)}\n`;
  const texts = (folder) => ({
    "CLAUDE.md": `@${folder}/style.md\n\nRead [the checks](${folder}/checks.md).\n`,
    ".claude/settings.json": json({
      hooks: { Stop: [{ hooks: [{ type: "command", command: `"$CLAUDE_PROJECT_DIR"/${folder}/guard.sh` }] }] },
    }),
    ".claude-plugin/plugin.json": json({ name: "kit", commands: [`./${folder}/prune.md`] }),
  });
  const link = (folder) => ({ ".claude/rules/api.md": { symlink: `../../${folder}/api.md` } });
  const files = { "style.md": "Be brief.\n", "checks.md": CHECKS, "api.md": "Use REST.\n", "prune.md": "Prune.\n" };
  const inFolder = Object.entries({ ...files, "guard.sh": { executable: "#!/bin/sh\n" } });
  const repo = Repo.create({
    committed: {
      ...texts("old"),
      ...link("old"),
      ...Object.fromEntries(inFolder.map(([name, spec]) => [`old/${name}`, spec])),
    },
  }).installHook();
  repo.git("mv", "old", "new");
  expect(repo.commit().status).toBe(0);
  for (const [path, text] of Object.entries(texts("new"))) expect(repo.inHead(path)).toBe(text);
  expect(repo.inHead(".claude/rules/api.md")).toBe("../../new/api.md");
});

test("of equal files, each follows its own folder, and one that git can only guess at has no safe fix", async () => {
  const guide = (a, b) => `\`${a}/index.ts\`\n\`${b}/index.ts\`\n\`one.json\`\n`;
  const repo = Repo.create({
    committed: {
      "CLAUDE.md": guide("a", "b"),
      ...{ "a/index.ts": "export {};\n", "a/pear.ts": "pear\n", "b/index.ts": "export {};\n", "b/plum.ts": "plum\n" },
      ...{ "one.json": "{}\n", "two.json": "{}\n" },
    },
    staged: { "one.json": null, ...moved("two.json", "2.json", "{}\n") },
  });
  repo.git("mv", "a", "z");
  repo.git("mv", "b", "y");
  const { findings } = await fix({ cwd: repo.directory, staged: true, restage: true });
  expect(repo.onDisk("CLAUDE.md")).toBe(guide("z", "y"));
  expect(findings.map(({ line, fix }) => [line, fix])).toEqual([[3, "unsafe"]]);
});

test("a folder has moved whole though a file in it was rewritten, and a repair that repeats is told once", () => {
  const guide = (folder) => `\`${folder}/\`\n\`${folder}/\`\n\`notes/pear.md\`\n`;
  const repo = Repo.create({
    committed: { "CLAUDE.md": guide("notes"), "notes/checks.md": CHECKS.repeat(20), "notes/pear.md": "Pears.\n" },
    staged: {
      ...moved("notes/checks.md", "book/checks.md", CHECKS.repeat(20)),
      ...moved("notes/pear.md", "book/pear.md", "Quinces!\n"),
    },
  });
  const { stdout } = repo.cli(["--staged", "--fix", "--restage"]);
  expect(repo.onDisk("CLAUDE.md")).toBe(guide("book"));
  expect(stdout).toMatch(/notes\/pear.md, which was moved to book\/pear.md/);
  expect(stdout.match(/^fixed/gm)).toHaveLength(1);
});

test("a module that is deleted is not taken for a new one with the same boilerplate", async () => {
  const index = 'export * from "./impl";\nexport * from "./types";\nexport * from "./errors";\n';
  const repo = Repo.create({
    committed: { "CLAUDE.md": "`auth/index.ts`\n`auth/`\n", "auth/index.ts": index, "auth/impl.ts": "login();\n" },
    staged: {
      ...moved("auth/index.ts", "billing/index.ts", index),
      ...moved("auth/impl.ts", "billing/impl.ts", "pay()"),
    },
  });
  const { findings } = await lint({ cwd: repo.directory, staged: true });
  expect(findings.map(({ fix }) => fix)).toEqual(["unsafe", "unsafe"]);
});

test("a path into a submodule follows it", () => {
  const repo = Repo.create({ staged: { "CLAUDE.md": "Read `libs/s/README.md`.\n" } });
  const link = (path) => repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},${path}`);
  link("libs/s");
  repo.git("commit", "-qm", "start");
  repo.git("update-index", "--force-remove", "libs/s");
  link("ext/s");
  repo.cli(["--staged", "--fix", "--restage"]);
  expect(repo.onDisk("CLAUDE.md")).toBe("Read `ext/s/README.md`.\n");
});

test("a link to a file that has not been added says so", async () => {
  const repo = Repo.create({ staged: { "CLAUDE.md": "[a](a.md)\n" }, unstaged: { "a.md": CHECKS } });
  const { findings } = await lint({ cwd: repo.directory, staged: true });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/a.md is not in the commit/)]);
});

test("the hook wakes for a status line's script and an included makefile, once it has a cache", () => {
  const settings = (path) => JSON.stringify({ statusLine: { type: "command", command: `sh ${path}` } });
  const repo = Repo.create({
    committed: {
      "CLAUDE.md": "Run `make vet`.\n",
      Makefile: "include rules.inc\n",
      "rules.inc": "vet:\n\tgo vet\n",
      ".claude/settings.json": settings("bin/line.sh"),
      "bin/line.sh": CHECKS,
    },
  }).installHook();
  for (const files of [
    { a: "a" },
    moved("bin/line.sh", "tools/line.sh"),
    { b: "b" },
    { "rules.inc": "check:\n\tgo vet\n" },
  ])
    expect(repo.stage(files).commit().status).toBe(0);
  expect(repo.inHead(".claude/settings.json")).toBe(settings("tools/line.sh"));
  expect(repo.inHead("CLAUDE.md")).toBe("Run `make check`.\n");
});

test("a folder that moves is one block, with its lines", () => {
  const names = ["a", "b", "c", "d", "e"];
  const repo = Repo.create({
    committed: {
      "CLAUDE.md": names.map((name) => `Read \`old/${name}.md\`.\n`).join(""),
      ...Object.fromEntries(names.map((name) => [`old/${name}.md`, CHECKS + name])),
    },
  });
  repo.git("mv", "old", "new");
  const { stdout } = repo.cli(["--staged"]);
  expect(stdout.match(/^warn.*|help/gm)).toEqual([expect.stringMatching(/old\/, which was moved to new\//), "help"]);
  expect(stdout.match(/CLAUDE.md:\d/g)).toHaveLength(5);
  expect(repo.cli(["--staged", "--fix", "--restage"]).stdout.match(/^fixed/gm)).toHaveLength(1);
});

describe("a mention that crosses a rename on another branch", () => {
  const command = (name) => ({ [`.claude/commands/${name}.md`]: "Cut the tree in winter.\n".repeat(3) });
  const start = {
    "CLAUDE.md": "Hi.\n",
    "docs/a.md": CHECKS,
    "docs/x.md": "x",
    ...scripts({ one: "tsc" }),
    ...command("prune"),
  };
  const onMain = {
    ...moved("docs/a.md", "docs/b.md"),
    "docs/x.md": null,
    ...scripts({ two: "tsc" }),
    ".claude/commands/prune.md": null,
    ...command("trim"),
  };
  const mentions = { "CLAUDE.md": "Hi.\n`docs/a.md`\n`npm run one`\n`/prune`\n`docs/x.md`\n`docs/never.md`\n" };
  const linesOf = async (repo, options) =>
    (await lint({ cwd: repo.directory, ...options })).findings.map(({ line, fix }) => `${line} ${fix}`);
  const ALL = ["2 unsafe", "3 unsafe", "4 unsafe", "5 null"];

  function branches(...options) {
    const repo = withCommits(start);
    repo.git("branch", "feature");
    repo.stage(onMain).git("commit", "-qm", "rename");
    repo.git("branch", "renamed");
    repo.git("checkout", "-q", "feature");
    repo.stage(mentions).git("commit", "-qm", "mention", ...options);
    return repo;
  }

  test.for(["merge", "rebase"])("is found on the branch after a %s", async (verb) => {
    const repo = branches(...(verb === "rebase" ? ["--date=2020-01-01T00:00:00"] : []));
    repo.git(verb, "-q", "renamed");
    expect(await linesOf(repo, { since: "renamed" })).toEqual(ALL);
    expect(await linesOf(repo, { history: true })).toHaveLength(ALL.length);
  });

  test("is found on the main line after the merge", async () => {
    const repo = branches();
    repo.git("checkout", "-q", "renamed");
    repo.git("merge", "-q", "--no-edit", "feature");
    for (const options of [{ since: "HEAD^" }, { history: true }]) expect(await linesOf(repo, options)).toEqual(ALL);
  });

  test("a line that was written after a deletion may tell of it", async () => {
    const repo = withCommits(start, onMain, { "CLAUDE.md": "`docs/x.md` is gone.\n`docs/a.md` is now docs/b.md.\n" });
    for (const options of [{ since: "HEAD^" }, { history: true }]) expect(await linesOf(repo, options)).toEqual([]);
  });
});

describe("--history", () => {
  test("follows chains of renames, and keeps what it cannot mend", async () => {
    const repo = withCommits(
      {
        "CLAUDE.md": "Read `a/checks.md` and `old.md`.\nRun `pnpm one` in `a/`.\n",
        "a/checks.md": CHECKS,
        "old.md": "x",
        ...scripts({ one: "tsc" }),
      },
      { ...moved("a/checks.md", "b/checks.md"), ...scripts({ two: "tsc" }) },
      { "old.md": null, ...scripts({ two: "tsc -b" }) },
      { ...moved("b/checks.md", "c/checks.md"), ...scripts({ three: "tsc -b" }) },
    );
    const { stdout } = repo.cli(["--history"]);
    expect(stdout).toContain(repo.git("log", "-1", "--format=in %h (%cs)", "--abbrev=10", "HEAD~2").trim());
    expect(stdout).toMatch(/--history --fix/);
    repo.cli(["--history", "--fix"]);
    expect(repo.onDisk("CLAUDE.md")).toBe("Read `c/checks.md` and `old.md`.\nRun `pnpm three` in `c/`.\n");
    expect(await historyOf(repo)).toEqual([expect.stringMatching(/^1 null .*old.md, which was deleted/)]);
  });

  test("judges a line by the day it was written, also in a file that has moved", async () => {
    const guide = "# Guide\n\nBe brief.\nRead [this](../checks.md).\nRead `old.md`.\n";
    const repo = withCommits(
      { "a/CLAUDE.md": guide, "checks.md": CHECKS, "old.md": "x" },
      { "old.md": null },
      { "a/CLAUDE.md": guide.replace("Read `old.md`", "Never bring back `old.md`") },
      moved("a/CLAUDE.md", "b/c/CLAUDE.md", guide.replace("Read `old.md`", "Never bring back `old.md`")),
    );
    expect(await historyOf(repo)).toEqual([expect.stringMatching(/^4 safe .*checks.md: the file that contains it/)]);
  });

  test("a line keeps its age when a guide is split up, and is mended from the root", async () => {
    const repo = withCommits(
      { "CLAUDE.md": "# Guide\nRead `a/checks.md`.\n", "a/checks.md": CHECKS },
      moved("a/checks.md", "b/checks.md"),
      { "CLAUDE.md": "# Guide\n", ".claude/rules/checks.md": "Read `a/checks.md`.\n" },
    );
    await fix({ cwd: repo.directory, history: true });
    expect(repo.onDisk(".claude/rules/checks.md")).toBe("Read `b/checks.md`.\n");
  });

  test("takes a merged branch for one change, and passes over an empty commit", async () => {
    const repo = withCommits({ "CLAUDE.md": "Read `./a.md`.\n", "a.md": CHECKS });
    repo.git("config", "log.diffMerges", "combined");
    repo.git("config", "i18n.logOutputEncoding", "UTF-16");
    repo.git("checkout", "-qb", "side");
    repo.stage(moved("a.md", "b.md")).git("commit", "-qm", "move");
    repo.git("checkout", "-q", "-");
    repo.git("commit", "-qm", "nothing", "--allow-empty");
    repo.git("merge", "-q", "--no-ff", "-m", "merge", "side");
    expect(await historyOf(repo)).toEqual([expect.stringMatching(/^1 safe .*moved to b.md/)]);
  });

  test("has nothing to say before the first commit", async () => {
    expect(await historyOf(Repo.create({ staged: { "CLAUDE.md": "Read `a.md`.\n" } }))).toEqual([]);
  });

  test.for(["--depth=1", "--filter=blob:none"])(
    "in a clone with %s, gives the fetch that is needed",
    async (option) => {
      const origin = withCommits(
        { "CLAUDE.md": "Read `a.md`.\n", "a.md": CHECKS },
        moved("a.md", "b.md", `${CHECKS}.`),
      );
      origin.git("config", "uploadpack.allowFilter", "true");
      const clone = new Repo();
      clone.git("clone", "-q", option, pathToFileURL(origin.directory).href, ".");
      const objects = clone.git("count-objects", "-v");
      const { status, stderr } = clone.cli(["--history"]);
      expect([status, clone.git("count-objects", "-v")]).toEqual([2, objects]);
      clone.git(.../git (fetch .*)/.exec(stderr)[1].split(" "));
      expect(await historyOf(clone)).toEqual([expect.stringMatching(/moved to b.md/)]);
    },
  );
});

test("the hook wakes for a file that only a subagent in TOML names", async () => {
  const agent = 'name = "pruner"\ndescription = "Prunes."\ndeveloper_instructions = "Read `notes/cuts.txt`."\n';
  const repo = Repo.create({
    committed: { "AGENTS.md": "Be brief.\n", ".codex/agents/pruner.toml": agent, "notes/cuts.txt": CHECKS },
    staged: { "notes/cuts.txt": null },
  });
  const { findings } = await lint({ cwd: repo.directory, staged: true });
  expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual(["no-stale-reference .codex/agents/pruner.toml"]);
});
