import fc from "fast-check";
import { expect, test } from "vitest";
import { lint } from "../../src/index.ts";
import { snapshotOf } from "../support/memory.ts";
import { Repo } from "../support/repo.ts";
import { markdown, repository, runs } from "./repositories.ts";

const brief = ({ findings }) =>
  findings.map(({ rule, path, line, column, message }) => `${rule} ${path}:${line}:${column} ${message}`);

test("the index and the working tree give the same findings for the same content", () =>
  fc.assert(
    fc.asyncProperty(repository, async (files) => {
      const { directory: cwd } = Repo.create({ staged: { ...files, "a.txt": "a\n" } });
      expect(brief(await lint({ cwd, staged: true }))).toEqual(brief(await lint({ cwd })));
    }),
    runs(60),
  ));

test("the early exit skips no finding", () => {
  const path = fc.constantFrom(
    "docs/git.md",
    "notes.txt",
    "src/a.ts",
    "docs/gone.md",
    "gone.md",
    "Docs/git.md",
    "other/git.md",
  );
  return fc.assert(
    fc.asyncProperty(repository, path, fc.option(markdown), async (files, changed, text) => {
      const { directory: cwd } = Repo.create({ committed: { ...files, "a.txt": "a\n" }, staged: { [changed]: text } });
      // A severity from the caller must be checked, and so defeats the early exit.
      const thorough = await lint({ cwd, staged: true, rules: { "max-lines": "off" } });
      expect(brief(await lint({ cwd, staged: true }))).toEqual(brief(thorough));
    }),
    runs(80),
  );
});

test("our ignore matching agrees with git check-ignore", () => {
  const names = ["CLAUDE.local.md", "claude.local.md", ".claude/settings.local.json", "規約.md"];
  const paths = ["", "pkg/", "pkg/app/"].flatMap((directory) => names.map((name) => directory + name));
  const pattern = fc
    .tuple(
      fc.constantFrom("", "", "!"),
      fc.constantFrom("", "", "/", "**/", "*/", "pkg/", "app/"),
      fc.constantFrom(
        ...names,
        "*.local.*",
        "*.md",
        ".claude",
        ".claude/",
        ".claude/*",
        ".claude/**",
        "*",
        "app",
        "pkg/",
        "[Cc]*",
        "#x",
        "CLAUDE.local.m?",
      ),
      fc.constantFrom("", "", " ", "\r"),
    )
    .map((parts) => parts.join(""));
  const ignoreFile = fc.array(pattern, { maxLength: 4 }).map((lines) => lines.join("\n"));
  const repo = Repo.create({ unstaged: Object.fromEntries(paths.map((name) => [name, ""])) });
  fc.assert(
    fc.property(ignoreFile, ignoreFile, ignoreFile, ignoreFile, (root, pkg, app, excludes) => {
      const files = { ".gitignore": root, "pkg/.gitignore": pkg, "pkg/app/.gitignore": app };
      repo.write({ ...files, ".git/info/exclude": excludes });
      const args = ["-c", "core.ignoreCase=false", "check-ignore", "--no-index", "-z", "--stdin"];
      const byGit = repo
        .run("git", args, { input: paths.join("\0") })
        .stdout.split("\0")
        .slice(0, -1);
      const snapshot = snapshotOf(files, { excludes });
      expect(paths.filter((name) => snapshot.isIgnored(name))).toEqual(byGit);
    }),
    runs(400),
  );
});
