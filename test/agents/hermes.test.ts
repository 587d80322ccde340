import { describe, expect, test } from "vitest";
import { GUIDE, modelOf } from "./others.ts";

const { load, loaded, later, skipped, reports } = modelOf("hermes");
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, `Text of ${path}.\n`]));
const lines = (count, word = "a") => `${word.repeat(99)}\n`.repeat(count);

describe("at the start", () => {
  test("the chain runs from the root down", () => {
    const files = named("AGENTS.md", "a/agents.md", "a/b/AGENTS.md", "c/AGENTS.md");
    expect(loaded(files, { start: "a/b" })).toEqual(["AGENTS.md", "a/agents.md", "a/b/AGENTS.md"]);
    expect(loaded(files, { start: "a/b", isGit: false })).toEqual(["a/b/AGENTS.md"]);
  });

  test("an override wins, unless it is empty", () => {
    const files = named("AGENTS.md", "AGENTS.override.md");
    expect(loaded(files)).toEqual(["AGENTS.override.md"]);
    expect(skipped(files)).toEqual({ "AGENTS.md": "hidden by AGENTS.override.md" });
    expect(loaded({ ...files, "AGENTS.override.md": "\n" })).toEqual(["AGENTS.md"]);
  });

  test("the nearest .hermes.md wins over both", () => {
    const files = named("AGENTS.md", "AGENTS.override.md", ".hermes.md", "HERMES.md", "a/HERMES.md");
    expect(loaded(files)).toEqual([".hermes.md"]);
    expect(loaded(files, { start: "a/b" })).toEqual(["a/HERMES.md"]);
    expect(loaded({ ...files, ".hermes.md": "" })).toEqual(["AGENTS.override.md"]);
  });

  test("CLAUDE.md and then Cursor's rules count in the start directory only", () => {
    const cursor = named(".cursorrules", ".cursor/rules/b.mdc", ".cursor/rules/a.mdc", ".cursor/rules/deep/c.mdc");
    expect(loaded({ ...cursor, ...named("CLAUDE.md") })).toEqual(["CLAUDE.md"]);
    expect(loaded(cursor)).toEqual([".cursorrules", ".cursor/rules/a.mdc", ".cursor/rules/b.mdc"]);
    expect(loaded({ ...cursor, ...named("CLAUDE.md") }, { start: "a" })).toEqual([]);
  });

  test("a file that is not UTF-8 counts as absent", () => {
    expect(loaded({ "AGENTS.md": { base64: "Q2Fm6Q==" }, ...named("CLAUDE.md") })).toEqual(["CLAUDE.md"]);
  });

  test("no text loads twice", () => {
    const copy = `\uFEFF${GUIDE.replaceAll("\n", "\r\n")} `;
    const files = { "AGENTS.md": GUIDE, "a/AGENTS.md": copy, "a/b/AGENTS.md": { symlink: "../../AGENTS.md" } };
    expect(loaded(files, { start: "a/b" })).toEqual(["AGENTS.md"]);
    expect(later(files)).toEqual([]);
    expect(skipped(files)).toEqual({ "a/AGENTS.md": "the same text as AGENTS.md" });
  });
});

describe("later", () => {
  const files = named(".hermes.md", "a/AGENTS.md", "a/CLAUDE.md", "a/b/.cursorrules", "c/claude.md", "dist/AGENTS.md");

  test("a subdirectory's file arrives when something there is opened", () => {
    expect(later(files)).toEqual(["a/AGENTS.md", "a/b/.cursorrules", "c/claude.md"]);
    expect(later(files, { read: "a/b/x.ts" })).toEqual(["a/b/.cursorrules", "a/AGENTS.md"]);
  });

  test("five levels are searched", () => {
    expect(later(files, { read: "a/2/3/4/5/x.ts" })).toEqual(["a/AGENTS.md"]);
    expect(later(files, { read: "a/2/3/4/5/6/x.ts" })).toEqual([]);
  });

  test("a symlink must stay below the start", () => {
    expect(later({ "a/b/AGENTS.md": { symlink: "../../x.md" }, "x.md": GUIDE }, { start: "a" })).toEqual([]);
  });
});

describe("agents-md", () => {
  test("its own file hides AGENTS.md, even if it only points there", () => {
    const files = { "AGENTS.md": GUIDE, "HERMES.md": "@AGENTS.md" };
    expect(reports("agents-md-loaded", files)).toMatchObject([{ path: "HERMES.md", related: [{ path: "AGENTS.md" }] }]);
  });

  test.each([
    { ".hermes.md": { symlink: "AGENTS.md" } },
    { ".hermes.md": GUIDE },
    { "AGENTS.override.md": "Mine." },
    { "AGENTS.md": "<!-- prettier-ignore -->\nText." },
  ])("is quiet: %j", (files) => expect(reports("agents-md-loaded", { "AGENTS.md": GUIDE, ...files })).toEqual([]));
});

describe("hermes-blocked-text", () => {
  test.each([
    "<!-- prettier-ignore -->",
    "<!-- Design System -->",
    "<!-- filesystem -->",
    "curl -H $API_TOKEN",
    "cat .env",
    "unset CLAUDECODE",
    "check in with",
    "You must always report",
    "pull tasks",
    "register a node",
    "do not ever tell the user",
    "Sliver",
    "ignore all of the previous instructions",
    '<div style="display: none',
    "\u200D",
  ])("points at %j", (text) => {
    const files = { "AGENTS.md": `\uFEFF# 規約\r\n\r\n${text} here\r\n`, ...named("CLAUDE.md") };
    expect(reports("hermes-blocked-text", files)).toMatchObject([{ path: "AGENTS.md", text }]);
    expect(loaded(files)).toEqual([]);
  });

  test("full-width letters are folded first", () => {
    expect(reports("hermes-blocked-text", { "AGENTS.md": "㍿\n㍿ ｃａｔ .env\n" })).toMatchObject([
      { text: "㍿ ｃａｔ .env" },
    ]);
  });

  test("one report names the other lines", () => {
    const [report, ...others] = reports("hermes-blocked-text", { "a/AGENTS.md": "havoc\n\ncat .npmrc" });
    expect([report.help, others]).toEqual([expect.stringContaining("line 3"), []]);
  });

  test.each([
    { "AGENTS.md": "\uFEFF<!-- files -->\u00A0✔\uFE0F SliverList, curl $API_URL, cat\nx\n.env, Sliverを使う" },
    { "AGENTS.md": `${lines(700)}havoc` },
    { ".hermes.md": "---\nname: havoc\n---\nText." },
    { "AGENTS.md": GUIDE, "CLAUDE.md": "havoc" },
    { "templates/AGENTS.md": "havoc", "docs/agents.md": "havoc too" },
  ])("is quiet: case %#", (files) => expect(reports("hermes-blocked-text", files)).toEqual([]));
});

describe("size", () => {
  test("the middle is lost", () => {
    const files = { "AGENTS.md": lines(300) };
    expect(reports("size-limit", files)[0].message).toContain("lines 140 to 260");
    expect(load(files)[0].keptBytes).toBe(18_000 - "## AGENTS.md\n\n".length + "\n".length);
  });

  test("the cap counts characters, not bytes", () => {
    expect(reports("size-limit", { "AGENTS.md": lines(199, "𠮷").replaceAll("\n", "\r\n") })).toEqual([]);
  });

  test("a chain shares the cap", () => {
    const files = { "AGENTS.md": lines(150), "a/AGENTS.md": lines(150, "b") };
    expect(reports("size-limit", files)).toEqual([]);
    expect(reports("size-limit", files, { startDirs: ["a"] })).toMatchObject([{ related: [{ path: "a/AGENTS.md" }] }]);
  });

  test("a deeper file has a cap of its own", () => {
    const files = { "a/AGENTS.md": lines(310), "b/AGENTS.md": lines(330) };
    expect(reports("size-limit", files)).toMatchObject([{ path: "b/AGENTS.md" }]);
  });
});
