import fc from "fast-check";
import ignore from "ignore";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { scopeMatches } from "../../src/agents/claude-code/paths-field.ts";
import { directoriesMatching } from "../../src/loading/directories.ts";
import { globMatcher, MAX_GLOB_LENGTH } from "../../src/text/glob.ts";
import { sweepTest } from "../../src/text/linear-regex.ts";
import { snapshotOf } from "../support/memory.ts";
import { Repo } from "../support/repo.ts";
import { runs } from "./repositories.ts";

const soup = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(""));
const NAMES = ["a", "b", "ab", "aab", ".a", "A", "a.b", "a-b", "[a]"];
const PATHS = [...NAMES, ...NAMES.flatMap((top) => [`${top}/a`, `${top}/ab`, `a/${top}/b`])];
const WILDCARDS = ["a", "a", "b", ".", "/", "/", "*", "*", "**", "**/", "?", "[ab]", "[!a]", "[a-b]", "[[:upper:]]"];

test("both engines match a glob as picomatch does", () => {
  const extras = ["{a,b}", "{a,b/*}", "{a..c}", "!(a)", "+(a|b)", "*(a|ab)", "?(a)", "@(a|*b)", ..."()|{},[]!+\\^$"];
  let matched = 0;
  fc.assert(
    fc.property(soup([...WILDCARDS, ...WILDCARDS, ...extras], 6), fc.boolean(), (glob, dot) => {
      const regex = picomatch.makeRe(glob, { dot });
      const expected = PATHS.filter((path) => regex.test(path));
      matched += Math.sign(expected.length);
      expect(PATHS.filter((path) => sweepTest(regex, path))).toEqual(expected);
      expect(PATHS.filter(globMatcher(glob, { dot }))).toEqual(PATHS.filter((path) => picomatch(glob, { dot })(path)));
    }),
    runs(600),
  );
  expect(matched).toBeGreaterThan(80);
});

test("an ignore pattern matches as git's does", () => {
  const repo = Repo.create({});
  // Against its manual, git may let the stars of `a**/b` cross directories.
  const pattern = soup([...WILDCARDS, ...WILDCARDS, ..."[]!-\\ ", "[b-a]", "[]a]", "\\["], 5).filter(
    (line) => !/[^/*]\*\*/.test(line),
  );
  fc.assert(
    fc.property(fc.array(pattern, { minLength: 40, maxLength: 40 }), (patterns) => {
      const files = Object.fromEntries(patterns.map((line, index) => [`d${index}/.gitignore`, `${line}\n`]));
      const paths = patterns.flatMap((_, index) => PATHS.map((path) => `d${index}/${path}`));
      repo.write(files);
      const args = ["-c", "core.ignoreCase=false", "check-ignore", "--no-index", "-z", "--stdin"];
      const byGit = repo.run("git", args, { input: paths.join("\0") }).stdout.split("\0");
      const snapshot = snapshotOf(files);
      expect(paths.filter((path) => snapshot.isIgnored(path))).toEqual(byGit.slice(0, -1));
    }),
    runs(15),
  );
});

test("a rule's paths match as they do in the ignore package, which Claude Code uses", () => {
  const name = fc.constantFrom("a", "B", "*", "*.b", "a*", "?", "[ab]", "**");
  const pattern = fc
    .tuple(fc.constantFrom("", "", "/", "!"), fc.array(name, { minLength: 1, maxLength: 3 }), fc.constantFrom("", "/"))
    .map(([lead, names, end]) => lead + names.join("/") + end);
  fc.assert(
    fc.property(fc.array(pattern, { minLength: 1, maxLength: 2 }), (patterns) => {
      const theirs = ignore().add(patterns);
      expect(PATHS.filter((path) => scopeMatches(patterns, path))).toEqual(
        PATHS.filter((path) => theirs.ignores(path)),
      );
    }),
    runs(1000),
  );
});

test.for([
  [`${"*a".repeat(100)}b`, "a".repeat(250)],
  [`${"**/a/".repeat(100)}b`, "a/".repeat(250)],
  [`${"{a,aa}".repeat(100)}b`, "a".repeat(150)],
  [`${"@(a|*)".repeat(100)}b`, "a".repeat(250)],
  [`${"(".repeat(MAX_GLOB_LENGTH / 2 - 2)}a*${")".repeat(MAX_GLOB_LENGTH / 2 - 2)}b`, "a".repeat(250)],
])("a glob that would backtrack for ever gets its true answer: %#", ([glob, path]) => {
  expect([`${path}b`, `${path}c`].map(globMatcher(glob))).toEqual([true, false]);
});

test("among thousands of ignore patterns, the last that matches still decides", () => {
  const filler = Array.from({ length: 2000 }, (_, index) => `build${index}/`);
  const snapshot = snapshotOf({ ".gitignore": ["*.md", "!notes.*", ...filler, "/docs/**/n*", "!a*"].join("\n") });
  const paths = ["b.md", "a.md", "notes.md", "docs/notes.md", "x/build1999/a", "build2000/a"];
  expect(paths.filter((path) => snapshot.isIgnored(path))).toEqual(["b.md", "docs/notes.md", "x/build1999/a"]);
});

test("an ignore pattern that would backtrack for ever gets its true answer", () => {
  const snapshot = snapshotOf({ ".gitignore": `${"*a".repeat(100)}b\n${"**/d/".repeat(100)}b\n` });
  const paths = ["a".repeat(250), "d/".repeat(1000)].flatMap((path) => [`${path}b`, `${path}cb`]);
  expect(paths.map((path) => snapshot.isIgnored(path))).toEqual([true, false, true, false]);
});

test.for([
  [["."], ["."]],
  [["./apps/web/", "gone", "link"], ["apps/web"]],
  [["*"], ["apps", "packages"]],
  [["{apps/web,packages/old}"], ["apps/web", "packages/old"]],
  [
    [".", "packages/*", "!packages/old"],
    [".", "packages/new"],
  ],
  [
    ["**", "!apps", "!**/old"],
    [".", "packages", "packages/new"],
  ],
  [
    ["packages/**", "!packages/*", "packages/old"],
    ["packages", "packages/old"],
  ],
  [
    ["*/web/(shop)", "apps/web/[id]"],
    ["apps/web/(shop)", "apps/web/[id]"],
  ],
])("the directories that %j name", ([globs, expected]) => {
  const files = ["apps/web/(shop)/a", "apps/web/[id]/a", "packages/old/src/a", "packages/new/a", ".github/a"];
  const snapshot = snapshotOf({ ...Object.fromEntries(files.map((path) => [path, ""])), link: { symlink: "apps" } });
  expect(directoriesMatching(snapshot, globs)).toEqual(expected);
});
