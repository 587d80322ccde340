import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { descriptor } from "../../src/agents/gemini/descriptor.ts";
import { backticksOf } from "../../src/agents/gemini/grammar.ts";
import { geminiLike } from "../../src/agents/gemini/index.ts";
import { Content } from "../../src/snapshot/content.ts";
import { snapshotOf } from "../support/memory.ts";
import { projectOver } from "../support/project.ts";
import { GUIDE, modelOf } from "./others.ts";

const { load, later, reports, fixed } = modelOf("gemini");
const SETTINGS = ".gemini/settings.json";
const TOLD = { [SETTINGS]: '{ "context": { "fileName": "AGENTS.md" } }' };

test("backticks pair as they would with backtracking", () => {
  const texts = fc.string({ unit: fc.constantFrom("`", "``", "```", "a"), maxLength: 20 });
  fc.assert(
    fc.property(texts, (text) => {
      const pairs = [...text.matchAll(/(`+).*?\1/g)].map(({ 0: all, index }) => ({
        start: index,
        end: index + all.length,
      }));
      expect(backticksOf(Content.of(text)).regions).toEqual(pairs);
    }),
    { numRuns: 2000 },
  );
});

test("an import names its importer", () => {
  expect(load({ "GEMINI.md": "@a.md", "a.md": "Hi." })[1]).toMatchObject({ path: "a.md", via: "GEMINI.md" });
});

test("only files below the start arrive later", () => {
  expect(later({ "a/b/GEMINI.md": GUIDE, "c/GEMINI.md": GUIDE }, { start: "a" })).toEqual(["a/b/GEMINI.md"]);
});

describe("agents-md", () => {
  test.each([
    ["Be brief.\n", "@./AGENTS.md\n\nBe brief.\n"],
    ["# Gemini\n\nSee `@AGENTS.md`.\n", "# Gemini\n\n@./AGENTS.md\n\nSee `@AGENTS.md`.\n"],
    ["\uFEFFメモ\r\n", "\uFEFF\r\n@./AGENTS.md\r\n\r\nメモ\r\n"],
    ["\uFEFF@./AGENTS.md\n", "\uFEFF\n@./AGENTS.md\n"],
    ["Follow @AGENTS.md.\n", "Follow @AGENTS.md .\n"],
    ["@./agents.md\n", "@./AGENTS.md\n"],
  ])("mends %j", (before, after) => {
    const files = { "AGENTS.md": GUIDE, "GEMINI.md": before };
    expect(fixed("agents-md-loaded", files)).toEqual({ "GEMINI.md": after });
    expect(reports("gemini-at-word", files)).toEqual([]);
  });

  test("creates GEMINI.md, unless git ignores it", () => {
    expect(fixed("agents-md-loaded", { "AGENTS.md": GUIDE })).toEqual({
      "GEMINI.md": "# Gemini CLI\n\n@./AGENTS.md\n",
    });
    expect(reports("agents-md-loaded", { "AGENTS.md": GUIDE, ".gitignore": "GEMINI.md" })[0].fix).toBeUndefined();
  });

  test("the root's setting is lost to a start further down", () => {
    const [report] = reports(
      "agents-md-loaded",
      { "AGENTS.md": GUIDE, ...TOLD, "pkg/a": "" },
      { startDirs: [".", "pkg"] },
    );
    expect(report.message).toContain("started in pkg");
  });

  test("every package's file counts, since Gemini CLI is named", () => {
    const files = { "a/AGENTS.md": GUIDE, "b/AGENTS.md": GUIDE, "b/GEMINI.md": "Be brief.", ".codex/AGENTS.md": GUIDE };
    expect(reports("agents-md-loaded", files)).toMatchObject([{ path: "a/AGENTS.md" }, { path: "b/GEMINI.md" }]);
  });

  test.each([
    ["the setting", TOLD],
    ["a symlink", { "GEMINI.md": { symlink: "AGENTS.md" } }],
    ["a copy", { "GEMINI.md": `${GUIDE}Be brief.` }],
    ["a generator", { "GEMINI.md": "Be brief.", ".ruler/a.md": "" }],
    ["an import of an import", { "GEMINI.md": "@CLAUDE.md", "CLAUDE.md": "@AGENTS.md" }],
    ["an empty file", { "AGENTS.md": "\n", "GEMINI.md": "Be brief." }],
    ["a pointer back", { "AGENTS.md": "See GEMINI.md.", "GEMINI.md": GUIDE }],
    ["a link out of sight", { "GEMINI.md": { symlink: "../GEMINI.md" } }],
    ["a misspelt setting, which has its own rule", { [SETTINGS]: '{ "contextFileName": "AGENTS.md" }' }],
  ])("is quiet: %s", (_, files) => expect(reports("agents-md-loaded", { "AGENTS.md": GUIDE, ...files })).toEqual([]));
});

describe("gemini-at-word", () => {
  test.each([
    ["Ask @alice, or @alice.\n", "Ask `@alice`, or `@alice`.\n"],
    ["Add @types/node and use @/lib/db\r\n", "Add `@types/node` and use `@/lib/db`\r\n"],
    ["連絡は @aliceさんへ", "連絡は `@alice`さんへ"],
  ])("mends %j, also in an imported file", (before, after) => {
    const files = { "GEMINI.md": "@AGENTS.md", "AGENTS.md": before };
    expect(fixed("gemini-at-word", files)).toEqual({ "AGENTS.md": after });
    expect(reports("import-resolves", files)).toEqual([]);
  });

  test.each(["~~~\n@Inject\n@Named\n@./example.md\n~~~\n", "Ask @alice about the ` key."])(
    "has no fix for %j",
    (text) => {
      expect(reports("gemini-at-word", { "GEMINI.md": text }).map(({ fix }) => fix)).toEqual([undefined]);
    },
  );

  test.each([
    { "GEMINI.md": "`@alice`, a@b.c, (@bob), @1st\n```\n@Inject\n```" },
    { "AGENTS.md": "Ask @alice." },
    { "templates/GEMINI.md": "Ask @alice." },
    { "GEMINI.md": "@./mine.md", ".gitignore": "mine.md" },
    { "GEMINI.md": "@../above.md @/home/me/notes.md" },
  ])("is quiet: %j", (files) =>
    expect([...reports("gemini-at-word", files), ...reports("import-resolves", files)]).toEqual([]),
  );
});

describe("import-resolves", () => {
  test("a missing file", () => {
    expect(reports("import-resolves", { "GEMINI.md": "See @docs/a.md now" })).toMatchObject([
      { subject: "import:docs/a.md", text: "@docs/a.md", related: [{ path: "docs/a.md" }] },
    ]);
  });

  test.each([
    ["@../docs/a.md。", "@../docs/a.md 。"],
    ["@docs/a.md", "@../docs/a.md"],
    ["@../Docs/A.md", "@../docs/a.md"],
  ])("mends %s", (before, after) => {
    expect(fixed("import-resolves", { "pkg/GEMINI.md": before, "docs/a.md": GUIDE })).toEqual({
      "pkg/GEMINI.md": after,
    });
  });

  test("a sixth hop", () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`d${hop}.md`, `@d${hop + 1}.md`]));
    expect(reports("import-resolves", { "GEMINI.md": "@d1.md", ...chain, "d6.md": GUIDE })).toMatchObject([
      { path: "d5.md" },
    ]);
  });
});

describe("setting", () => {
  test.each([
    ['{ "contextFileName": "AGENTS.md" }', '{ "context": { "fileName": "AGENTS.md" } }'],
    ['{ // ours\n"context.fileName": ["AGENTS.md"] }', '{ // ours\n"context": { "fileName": ["AGENTS.md"] } }'],
    ['{ "contextFileName": "A.md", "context": { "b": 1 } }', '{ "context": { "fileName": "A.md", "b": 1 } }'],
    ['{ "context": {}, "contextFileName": "A.md" }', '{ "context": {"fileName": "A.md"} }'],
  ])("mends %j", (before, after) =>
    expect(fixed("no-ignored-setting", { [SETTINGS]: before })).toEqual({ [SETTINGS]: after }),
  );

  test("the old key may stay beside the new one", () => {
    const both = '{ "contextFileName": "AGENTS.md", "context": { "fileName": "AGENTS.md" } }';
    expect(reports("no-ignored-setting", { [SETTINGS]: both })).toEqual([]);
  });
});

test("a flood of @ leaves the file unchecked, and says so", () => {
  expect(reports("size-limit", { "GEMINI.md": "@a ".repeat(10_000) })).toEqual([]);
  expect(reports("size-limit", { "GEMINI.md": "@a ".repeat(10_001) })).toMatchObject([{ path: "GEMINI.md" }]);
});

test("a fork reads its own names, and none of Gemini's", () => {
  const bridge = { ...descriptor.bridge, name: "FORK.md" };
  const fork = geminiLike({
    ...descriptor,
    id: "fork",
    guides: ["FORK.md"],
    bridge,
    settingsFile: ".fork/settings.json",
  });
  const snapshot = snapshotOf({
    "FORK.md": "Install @types/node first.\n",
    "GEMINI.md": "Install @types/bun first.\n",
    "AGENTS.md": "Be brief.\n",
    ".fork/settings.json": '{ "context": { "fileName": "AGENTS.md" } }',
    ".gemini/settings.json": "{ [",
  });
  const project = projectOver(snapshot);
  expect(fork.load(snapshot, { start: "." }).map(({ path }) => path)).toEqual(["AGENTS.md", "FORK.md"]);
  expect(fork.loader.losses["at-word"](project).map(({ data }) => data.word)).toEqual(["@types/node"]);
  expect(fork.loader.losses["stopping-settings"](project)).toEqual([]);
});
