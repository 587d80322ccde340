// Where the working copy is not the blob.
import { lstatSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import {
  CODER,
  cloneOf,
  config,
  crlf,
  expectSuccess,
  FAULTY,
  GUIDE,
  hooked,
  IMPORTED,
  NOTES,
  RESTAGE,
  SHADOWED,
  SOUND,
  stateOf,
  versionsOf,
} from "./fixtures.ts";

describe("line ends", () => {
  test.each([
    ["core.autocrlf", "true", ""],
    ["core.safecrlf", "true", "*.md text eol=crlf\n"],
  ])("%s=%s %j: LF in the commit, CRLF on disk", (key, value, attributes) => {
    const repo = hooked({ unstaged: { ".git/info/attributes": attributes } });
    repo.git("config", key, value);
    repo.stage({ "AGENTS.md": crlf(GUIDE), "CLAUDE.md": crlf(NOTES), [CODER]: crlf(FAULTY) });
    expectSuccess(repo.write({ [CODER]: crlf(`${FAULTY}Draft.\n`) }).commit());
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([IMPORTED, IMPORTED, crlf(IMPORTED)]);
    expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, crlf(`${SOUND}Draft.\n`)]);
    expect(repo.status()).toBe(` M ${CODER}\n`);
  });

  test("eol=crlf counts towards a size limit", () => {
    const files = {
      ...config({ agents: ["codex"], rules: { "context-size": "off" } }),
      "AGENTS.md": "A rule.\n".repeat(4000),
    };
    const repo = Repo.create({ staged: files });
    expect(repo.json(["--staged"]).rules).toEqual([]);
    expect(repo.stage({ ".gitattributes": "*.md eol=crlf\n" }).json(["--staged"]).rules).toEqual(["size-limit"]);
  });

  test("eol=crlf with LF on disk, under git commit <path>", () => {
    const repo = hooked({ committed: { ".gitattributes": "*.md eol=crlf\n" }, staged: { [CODER]: FAULTY } });
    expectSuccess(repo.commit([CODER]));
    expect(versionsOf(repo, CODER)).toEqual([SOUND, SOUND, SOUND]);
  });

  test("CRLF that is committed stays", () => {
    const repo = hooked({ staged: { [CODER]: crlf(FAULTY) } });
    expectSuccess(repo.commit());
    expect(versionsOf(repo, CODER)).toEqual([crlf(SOUND), crlf(SOUND), crlf(SOUND)]);
  });
});

describe("filters", () => {
  const filtered = (clean, smudge, files) => {
    const repo = hooked({ staged: { ".gitattributes": "CLAUDE.md filter=test\n" } });
    repo.git("config", "filter.test.clean", clean);
    repo.git("config", "filter.test.smudge", smudge);
    return repo.stage(files);
  };

  test("a filtered file is reported but never written, and others still are", () => {
    const repo = filtered("sed s/plan/PLAN/", "sed s/PLAN/plan/", { ...SHADOWED, [CODER]: FAULTY });
    for (const args of [RESTAGE, ["--fix"]]) {
      expect(repo.json(args).findings).toMatchObject([{ fix: null, help: expect.stringContaining("filter") }]);
    }
    expect(versionsOf(repo, "CLAUDE.md")).toEqual([null, "Prefer PLAN mode.\n", NOTES]);
    expect(repo.inIndex(CODER)).toBe(SOUND);
  });

  test.each([
    ["wholly staged and sound", IMPORTED, IMPORTED, 0],
    ["wholly staged and faulty", NOTES, NOTES, 1],
    ["sound, with an unstaged fault", IMPORTED, NOTES, 0],
    ["faulty, with an unstaged repair", NOTES, IMPORTED, 1],
  ])("a file that is stored as other text is judged as checked out: %s", (_, staged, unstaged, status) => {
    const repo = filtered("base64", "base64 --decode", { "AGENTS.md": GUIDE, "CLAUDE.md": staged });
    expect(repo.write({ "CLAUDE.md": unstaged }).cli(["--staged"])).toMatchObject({ status, stderr: "" });
  });

  test.each([
    ["a smudge that fails", ["filter.test.smudge", "false"]],
    ["no smudge", ["--unset", "filter.test.smudge"]],
    ["a filter that is not set up", ["--remove-section", "filter.test"]],
  ])("%s blocks nothing, and the file is named", (_, setting) => {
    const repo = filtered("base64", "base64 --decode", { "AGENTS.md": GUIDE, "CLAUDE.md": IMPORTED });
    repo.write({ "CLAUDE.md": NOTES }).git("config", ...setting);
    expect(repo.commit()).toMatchObject({
      status: 0,
      output: expect.stringMatching(/^[^\n]*CLAUDE\.md was not checked.*filter.*\n$/),
    });
  });

  test.each(["AGENTS.md", "CLAUDE.md", "notes.md", ".gitignore", ".claude/settings.json", CODER])(
    "%s behind a filter that is not set up causes no finding in another file",
    (path) => {
      const files = {
        "AGENTS.md": GUIDE,
        "CLAUDE.md": "@AGENTS.md\n@notes.md\n",
        "notes.md": NOTES,
        ".gitignore": "CLAUDE.local.md\n",
        ".claude/settings.json": JSON.stringify({ agent: "coder" }),
        [CODER]: SOUND,
      };
      const repo = Repo.create({
        staged: { ...files, [path]: "c2VjcmV0\n", ".gitattributes": `/${path} filter=locked\n` },
      });
      expect(repo.json(RESTAGE)).toMatchObject({ findings: [], fixed: [] });
    },
  );

  test.each([
    ["binary", "gzip -n"],
    ["an LFS pointer", "cat >/dev/null; echo version https://git-lfs.github.com/spec/v1"],
    ["OpenSSL's base64, as from transcrypt", "(printf Salted__; cat) | base64"],
  ])("a blob that is %s does not block the commit", (_, clean) => {
    const repo = filtered(clean, "cat", { "AGENTS.md": GUIDE, "CLAUDE.md": IMPORTED });
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
  });
});

test("a file with a working-tree-encoding is judged as checked out, and never written", () => {
  const repo = Repo.create({ staged: { ".gitattributes": "CLAUDE.md working-tree-encoding=UTF-16LE\n" } });
  const before = stateOf(repo.stage({ "AGENTS.md": GUIDE, "CLAUDE.md": Buffer.from(NOTES, "utf16le") }));
  expect(repo.json(RESTAGE).rules).toEqual(["file-encoding"]);
  expect(repo.json(["--fix"]).rules).toContain("file-encoding");
  expect(stateOf(repo)).toEqual(before);
});

describe("core.symlinks=false", () => {
  const flattened = (committed) => cloneOf(Repo.create({ committed }), "-c", "core.symlinks=false");

  test("a symlink that is a plain file here is reported on this disk, left alone, and blocks no commit", () => {
    const repo = flattened({ "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "AGENTS.md" } });
    expect(repo.json(["--fix"])).toMatchObject({ rules: ["symlink-resolves"], fixed: [] });
    expect(repo.stage({ "AGENTS.md": NOTES }).installHook().commit()).toMatchObject({ status: 0, output: "" });
  });

  test("a retargeted one stays a symlink in git and a file on disk", () => {
    const repo = flattened({ "AGENTS.md": GUIDE, ".claude/CLAUDE.md": { symlink: "../AGENTS.md" } });
    expect(repo.stage({ ".claude/CLAUDE.md": "AGENTS.md" }).json(RESTAGE).fixed).toHaveLength(1);
    expect([repo.status(), repo.onDisk(".claude/CLAUDE.md")]).toEqual(["", "../AGENTS.md"]);
    expect(lstatSync(repo.path(".claude/CLAUDE.md")).isFile()).toBe(true);
  });

  test("no new one is offered", () => {
    const repo = flattened({ ...config({ startDirs: [".", "pkg"] }), "pkg/a.txt": "" });
    const before = stateOf(repo.stage({ "AGENTS.md": GUIDE, "CLAUDE.md": "@AGENTS.md\n" }));
    for (const args of [RESTAGE, ["--fix"]]) {
      const { findings } = repo.json([...args, "--unsafe"]);
      expect(findings).toMatchObject([{ fix: null, help: expect.stringContaining("this checkout cannot create") }]);
    }
    expect(stateOf(repo)).toEqual(before);
  });
});
