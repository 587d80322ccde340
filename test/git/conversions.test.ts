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
    ["binary", "gzip -n"],
    ["an LFS pointer", "cat >/dev/null; echo version https://git-lfs.github.com/spec/v1"],
    ["OpenSSL's base64, as from transcrypt", "(printf Salted__; cat) | base64"],
  ])("a blob that is %s does not block the commit", (_, clean) => {
    const repo = filtered(clean, "cat", { "AGENTS.md": GUIDE, "CLAUDE.md": IMPORTED });
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
  });
});

test("a file with a working-tree-encoding is never written", () => {
  const repo = Repo.create({ staged: { ".gitattributes": "CLAUDE.md working-tree-encoding=UTF-16LE\n" } });
  const before = stateOf(repo.stage({ "AGENTS.md": GUIDE, "CLAUDE.md": Buffer.from(NOTES, "utf16le") }));
  expect(repo.json(RESTAGE).findings).toMatchObject([{ help: expect.stringContaining("working-tree-encoding") }]);
  expect(repo.json(["--fix"]).rules).toContain("file-encoding");
  expect(stateOf(repo)).toEqual(before);
});

describe("core.symlinks=false", () => {
  const flattened = (committed) => cloneOf(Repo.create({ committed }), "-c", "core.symlinks=false");

  test("a symlink that is a plain file here is still taken for a symlink", () => {
    const repo = flattened({ "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "AGENTS.md" } });
    expect(repo.json(["--fix"])).toMatchObject({ findings: [], fixed: [] });
    expect(repo.stage({ "AGENTS.md": NOTES }).installHook().commit()).toMatchObject({ status: 0, output: "" });
  });

  test("a retargeted one stays a symlink in git and a file on disk", () => {
    const repo = flattened({ "AGENTS.md": GUIDE, ".claude/CLAUDE.md": { symlink: "../AGENTS.md" } });
    expect(repo.stage({ ".claude/CLAUDE.md": "AGENTS.md" }).json(RESTAGE).fixed).toHaveLength(1);
    expect([repo.status(), repo.onDisk(".claude/CLAUDE.md")]).toEqual(["", "../AGENTS.md"]);
    expect(lstatSync(repo.path(".claude/CLAUDE.md")).isFile()).toBe(true);
  });

  test("a new one is staged as a symlink", () => {
    const repo = flattened({ ...config({ startDirs: [".", "pkg"] }), "pkg/a.txt": "" });
    expectSuccess(repo.stage({ "AGENTS.md": GUIDE, "CLAUDE.md": "@AGENTS.md\n" }).cli([...RESTAGE, "--unsafe"]));
    expect(repo.git("ls-files", "-s", ".claude/CLAUDE.md")).toMatch(/^120000 /);
    expect(repo.git("diff", "--name-only")).toBe("");
  });
});
