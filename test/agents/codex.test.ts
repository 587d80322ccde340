import { describe, expect, test } from "vitest";
import { GUIDE, modelOf } from "./others.ts";

const { load, skipped, reports, fixed } = modelOf("codex");
const sized = (padTo) => ({ text: GUIDE, padTo });
const CONFIG = ".codex/config.toml";

test("says why each file is left out", () => {
  const files = { "AGENTS.md": GUIDE, "AGENTS.override.md": "Mine.", "pkg/AGENTS.md": GUIDE, "lib/agents.md": GUIDE };
  expect(skipped(files)).toEqual({
    "AGENTS.md": "hidden by AGENTS.override.md",
    "pkg/AGENTS.md": "only when started in pkg",
    "lib/agents.md": "the name must be AGENTS.md",
  });
});

test("credits a symlink to its target", () => {
  expect(load({ "AGENTS.md": { symlink: "a.md" }, "a.md": "Hi." })).toEqual([
    { path: "a.md", status: "loaded", via: "AGENTS.md", bytes: 3 },
  ]);
});

test("cuts a file that is too large for us to read", () => {
  expect(load({ "AGENTS.md": sized(5e6) })).toMatchObject([{ bytes: 5e6, keptBytes: 32_768 }]);
  expect(reports("size-limit", { "AGENTS.md": sized(5e6) })[0].message).toContain("after 32,768 bytes");
});

describe("size", () => {
  test("names the line of the cut, counting bytes", () => {
    const line = `${"規".repeat(33)}\n`;
    const [report] = reports("size-limit", { "AGENTS.md": line.repeat(400) });
    expect(report.message).toBe("Codex stops reading this file at line 328: it takes only 32,768 bytes");
    expect(report.span.start).toBe(327 * line.length);
  });

  test("sums the chain down to every AGENTS.md", () => {
    const files = {
      "AGENTS.md": sized(30_000),
      "a/AGENTS.md": sized(5000),
      "a/b/AGENTS.md": GUIDE,
      "c/AGENTS.md": GUIDE,
    };
    expect(reports("size-limit", files)).toMatchObject([{ path: "a/AGENTS.md", related: [{ path: "AGENTS.md" }] }]);
  });

  test("blames a root that is too long once", () => {
    const files = { "AGENTS.md": sized(40_000), "a/AGENTS.md": GUIDE, "b/AGENTS.md": GUIDE };
    expect(reports("size-limit", files)).toMatchObject([{ path: "AGENTS.md" }]);
  });

  test("tells of a file for which nothing is left", () => {
    expect(reports("size-limit", { "AGENTS.md": sized(32_768), "a/AGENTS.md": GUIDE })[0].message).toContain(
      "drops this file",
    );
  });

  test.each([
    ["at the limit", { "AGENTS.md": sized(32_768) }],
    ["only a line end over", { "AGENTS.md": `${"a".repeat(32_768)}\n` }],
    ["a raised limit", { "AGENTS.md": sized(40_000), [CONFIG]: "project_doc_max_bytes = 65536" }],
    ["turned off", { "AGENTS.md": GUIDE, [CONFIG]: "project_doc_max_bytes = 0" }],
    ["a config out of sight", { "AGENTS.md": sized(40_000), [CONFIG]: { symlink: "../../config.toml" } }],
    ["a second link to one file", { "AGENTS.md": sized(20_000), "a/AGENTS.md": { symlink: "../AGENTS.md" } }],
    ["payload", { "templates/AGENTS.md": sized(40_000) }],
  ])("is quiet: %s", (_, files) => expect(reports("size-limit", files)).toEqual([]));
});

describe("agents-md", () => {
  test("an empty override", () => {
    const files = { "pkg/AGENTS.md": GUIDE, "pkg/AGENTS.override.md": " \n" };
    expect(reports("agents-md-loaded", files)).toMatchObject([{ path: "pkg/AGENTS.override.md" }]);
  });

  test.each(["@CLAUDE.md\n", "\uFEFF# Agents\r\n\r\n@CLAUDE.md\r\n"])("only an import: %j", (text) => {
    expect(reports("agents-md-loaded", { "AGENTS.md": text, "CLAUDE.md": GUIDE })).toMatchObject([
      { text: "@CLAUDE.md" },
    ]);
  });

  test.each([
    ["an override with text", { "AGENTS.md": GUIDE, "AGENTS.override.md": "Mine." }],
    ["nothing to hide", { "AGENTS.md": "", "AGENTS.override.md": "" }],
    ["a sentence that it can follow", { "AGENTS.md": "Read @CLAUDE.md first.", "CLAUDE.md": GUIDE }],
  ])("is quiet: %s", (_, files) => expect(reports("agents-md-loaded", files)).toEqual([]));
});

describe("setting", () => {
  test.each([
    [
      'model = "x"\n\n# Kept short.\n[history]\nmax_bytes = 1\nproject_doc_max_bytes = 65_536 # big\n',
      'model = "x"\n\nproject_doc_max_bytes = 65_536 # big\n\n# Kept short.\n[history]\nmax_bytes = 1\n',
    ],
    [
      '\uFEFF[history]\r\nproject_doc_fallback_filenames = [\r\n  "a]b.md",\r\n]',
      '\uFEFFproject_doc_fallback_filenames = [\r\n  "a]b.md",\r\n]\r\n\r\n[history]',
    ],
  ])("moves a key out of a table: %j", (before, after) => {
    expect(fixed("no-ignored-setting", { [CONFIG]: before })).toEqual({ [CONFIG]: after });
  });

  test("lowering the budget is not safe", () => {
    fixed("no-ignored-setting", { [CONFIG]: "[history]\nproject_doc_max_bytes = 100\n" }, { safety: "unsafe" });
  });

  test.each(["project_root_markers = []", 'project_doc_fallback_filenames = ["docs/a.md"]'])("reports %s", (text) => {
    expect(reports("no-ignored-setting", { [CONFIG]: text })).toMatchObject([{ text: text.split(" ")[0] }]);
  });

  test.each([
    "project_doc_max_bytes = 65536\n[history]\n",
    '[notes]\ntext = """\nproject_doc_max_bytes = 1\n"""\n',
    "[history]\n# project_doc_max_bytes = 1\n",
  ])("is quiet: %j", (text) => expect(reports("no-ignored-setting", { [CONFIG]: text })).toEqual([]));
});
