import { expect, test } from "vitest";
import { GUIDE, modelOf } from "./others.ts";

const { loaded, reports, fixed } = modelOf("aider");
const CONFIG = ".aider.conf.yml";

test("loads what read names, from the launch directory", () => {
  const files = { [CONFIG]: "read: [AGENTS.md, docs, '*.txt']", "AGENTS.md": GUIDE, "docs/a/b.md": GUIDE, "a.txt": "" };
  expect(loaded(files)).toEqual(["AGENTS.md", "docs/a/b.md"]);
  expect(loaded(files, { start: "docs" })).toEqual([]);
  expect(loaded({ ...files, [`docs/${CONFIG}`]: "read: ../a.txt" }, { start: "docs" })).toEqual(["a.txt"]);
});

test.each([
  ["", "read: AGENTS.md\n"],
  ["# ours\nauto-commits: false\n", "# ours\nauto-commits: false\nread: AGENTS.md\n"],
  ["\uFEFFa: 1\r\nb: 2", "\uFEFFa: 1\r\nb: 2\r\nread: AGENTS.md"],
  ["read: a.md # ours\nb: 2\n", "read: [a.md, AGENTS.md] # ours\nb: 2\n"],
  ["read: [a.md]\n", "read: [a.md, AGENTS.md]\n"],
  ["read: []\n", "read: [AGENTS.md]\n"],
  ["read:\nb: 2\n", "read: AGENTS.md\nb: 2\n"],
  ["read:\r\n  - a.md # ours\r\nb: 2\r\n", "read:\r\n  - a.md # ours\r\n  - AGENTS.md\r\nb: 2\r\n"],
  ["read:\n- a.md", "read:\n- a.md\n- AGENTS.md"],
])("agents-md: mends %j", (before, after) => {
  expect(fixed("agents-md-loaded", { "AGENTS.md": GUIDE, [CONFIG]: before })).toEqual({ [CONFIG]: after });
});

test("agents-md: creates the config only on request", () => {
  expect(fixed("agents-md-loaded", { "AGENTS.md": GUIDE }, { safety: "unsafe" })).toEqual({
    [CONFIG]: "read: AGENTS.md\n",
  });
});

test("agents-md: a personal config is changed only on request", () => {
  const files = { "AGENTS.md": GUIDE, [CONFIG]: "", ".gitignore": ".aider*" };
  fixed("agents-md-loaded", files, { untracked: [CONFIG], safety: "unsafe" });
});

test.each(["{ a: 1 }\n", "read: a,b.md\n"])("agents-md: no fix that would garble %j", (text) => {
  expect(reports("agents-md-loaded", { "AGENTS.md": GUIDE, [CONFIG]: text }).map(({ fix }) => fix)).toEqual([
    undefined,
  ]);
});

test.each(["read: ./AGENTS.md", "read: CONVENTIONS.md", "read: ["])("agents-md: is quiet on %j", (text) => {
  const files = { "AGENTS.md": GUIDE, "CONVENTIONS.md": { symlink: "AGENTS.md" }, [CONFIG]: text };
  expect(reports("agents-md-loaded", files)).toEqual([]);
});
