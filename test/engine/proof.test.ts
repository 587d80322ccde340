// What the engine checks of a built-in fix. Each row offers one through a rule that counts as built in.
import { expect, test } from "vitest";
import { GUIDE, NOTES } from "../../rules/support/examples.ts";
import { edit, proved, safe } from "../../src/edits/fixes.ts";
import { draftsToReport, fixAll } from "../../src/engine/fix.ts";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { offer } from "../../src/engine/offer.ts";
import { planFor } from "../../src/session/core.ts";
import { snapshotOf } from "../../src/testing/memory.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";

/** What the report calls the fix of a finding at `named`. It must be made just if it is called safe. */
async function safetyOf(files, path, named, fix, { setting, plugin } = {}) {
  const start = snapshotOf(files, {});
  const at = files[path].indexOf(named);
  const report = { path, span: { start: at, end: at + named.length }, message: "Wrong", fix: { ...fix, summary: "" } };
  const rule = { name: "offering", check: ({ snapshot }) => (snapshot === start ? [report] : []) };
  const base = { severity: "error", fix: setting, options: {} };
  const planned = { rule, plugin, base, isOn: true, optionSets: [base.options], settingFor: () => base };
  const usual = await planFor({ value: {}, name: "config", file: "/repo/config" }, {});
  const plan = { ...usual, rules: [planned, ...usual.rules.map((each) => ({ ...each, isOn: false }))] };
  const job = {
    plan,
    allowsUnsafe: false,
    wants: () => true,
    settle: async (compute) => compute(),
    select: async ({ drafts }) => drafts.map((draft) => offer(draft, plan, false)),
  };
  const [draft] = await draftsToReport(lintSnapshot(start, plan), job);
  const { fixed } = await fixAll(lintSnapshot(start, plan), job);
  expect(fixed).toHaveLength(draft.fix?.safety === "safe" ? 1 : 0);
  return draft.fix?.safety;
}

function replacing(files, path, old, text) {
  const start = files[path].indexOf(old);
  return edit(path, { start, end: start + old.length, text });
}

const FILES = {
  "CLAUDE.md": "See old.md here.\n",
  ".gitignore": "dist\n",
  "a.json": '{\n  "one": "x", // why\n  "two": [{ "run": "y" }]\n}\n',
  "a.toml": 'text = """\nBe brief.\n"""\nsize = 1\n[table]\nkey = 2\n',
  "a.yml": "read: a.md\nmodel: small\n",
};

test.for([
  ["asked-for", "CLAUDE.md", "See", "See", "Please. See", "safe"],
  ["asked-for", "CLAUDE.md", "See", "here.\n", "", "unsafe"],
  ["asked-for", "a.yml", "model", "a.md", "[a.md, b.md]", "safe"],
  ["followed", "CLAUDE.md", "old.md", "old.md", "new.md", "safe"],
  ["followed", "CLAUDE.md", "old.md", "old.md", "new.md\nMore.", "unsafe"],
  ["never-shared", ".gitignore", "dist", "dist\n", "dist\nmine\n", "safe"],
  ["never-shared", ".gitignore", "dist", "dist", "mine", "unsafe"],
  ["never-shared", "CLAUDE.md", "See", "See", "Please. See", "unsafe"],
  ["same-meaning", "a.json", '"x"', '"x"', '"X"', "safe"],
  ["same-meaning", "a.json", '"two"', '"two"', '"Two"', "safe"],
  ["same-meaning", "a.json", '"one"', '{ "run": "y" }', '{ "all": [{ "run": "y" }] }', "safe"],
  ["same-meaning", "a.json", '"x"', '"y"', '"Y"', "unsafe"],
  ["same-meaning", "a.json", '"two"', '"two"', '"one"', "unsafe"],
  ["same-meaning", "a.json", '"x"', '"x"', '"x', "unsafe"],
  ["same-meaning", "a.toml", "size", "1", "10", "safe"],
  ["same-meaning", "a.toml", "key", "Be brief.", "key = 2\nBe brief.", "unsafe"],
  ["same-meaning", "a.toml", "size", "size", "text", "unsafe"],
  ["same-meaning", "a.toml", "table", "table", "Table", "safe"],
  ["same-meaning", "a.toml", "key", "size", "[other]\nsize", "unsafe"],
  ["same-meaning", "a.yml", "read", "small", "large", "unsafe"],
])("%s in %s, at %s: %j to %j is %s", async ([proof, path, named, old, text, expected]) => {
  expect(await safetyOf(FILES, path, named, proved(proof, replacing(FILES, path, old, text)))).toBe(expected);
});

test.for(["same-meaning", "asked-for", "followed", "never-shared"])("%s moves no file", async (proof) => {
  const fix = proved(proof, { kind: "rename", path: "a.yml", to: "b.yml" });
  expect(await safetyOf(FILES, "a.yml", "read", fix)).toBe("unsafe");
  expect(await safetyOf(FILES, "a.yml", "read", fix, { setting: "safe" })).toBe("safe");
});

test("without a proof, a fix is safe only on the word of a plugin or the config", async () => {
  const fix = safe(replacing(FILES, "CLAUDE.md", "See", "Read"));
  expect(await safetyOf(FILES, "CLAUDE.md", "See", fix)).toBe("unsafe");
  expect(await safetyOf(FILES, "CLAUDE.md", "See", fix, { setting: "safe" })).toBe("safe");
  expect(await safetyOf(FILES, "CLAUDE.md", "See", fix, { plugin: "./team.mjs" })).toBe("safe");
});

test.for([
  ["agents/a.md", {}, "safe"],
  ["agents/a.md", { ".claude-plugin/plugin.json": "{}" }, "safe"],
  ["agents/a.md", { "gemini-extension.json": "{}" }, "unsafe"],
  ["agents/a.md", { ".cursor-plugin/plugin.json": "{}" }, "unsafe"],
  ["agents/a.md", { ".github/plugin/plugin.json": "{}" }, "unsafe"],
  ["agents/a.md", { "other/.codex-plugin/plugin.json": "{}" }, "safe"],
  ["kit/agents/a.md", { "kit/.codex-plugin/plugin.json": "{}" }, "unsafe"],
  ["agents/a.md", { ".other/agents": { symlink: "../agents" } }, "unsafe"],
  [".own/agents/a.md", { "gemini-extension.json": "{}" }, "safe"],
  [".own/agents/a.md", { ".cursor-plugin/plugin.json": '{ "agents": "./.own/agents" }' }, "unsafe"],
])("to replace a name in %s beside %j is %s, and to add one is safe", async ([path, beside, expected]) => {
  const files = { ...beside, [path]: "---\ntools: glob\n---\nSee old.md.\n" };
  const safetyWith = (old, text) =>
    safetyOf(files, path, old, proved("same-meaning", replacing(files, path, old, text)));
  expect(await safetyWith("glob", "Glob")).toBe(expected);
  expect(await safetyWith("glob", '"glob, Glob"')).toBe("safe");
  expect(await safetyWith("old.md", "Old.md")).toBe("safe");
});

test("an agent that shows no sign of use keeps its scope", async () => {
  const path = "docs/sql.md";
  const files = { "AGENTS.md": `See @${path}\n`, [path]: "---\nglobs: db/**\n---\nName it.\n" };
  const fix = proved("same-meaning", replacing(files, path, "globs", "paths"));
  expect(await safetyOf(files, path, "globs", fix)).toBe("unsafe");
});

test("an import is safe only while it adds less than maxGrowth, with all that it brings", async () => {
  const fix = proved("asked-for", edit("CLAUDE.md", { start: 0, end: 0, text: "@AGENTS.md\n\n" }));
  const files = (words) => ({ "CLAUDE.md": NOTES, "AGENTS.md": `${GUIDE}@a.md\n`, "a.md": "word ".repeat(words) });
  expect(await safetyOf(files(9000), "CLAUDE.md", "", fix)).toBe("safe");
  expect(await safetyOf(files(11_000), "CLAUDE.md", "", fix)).toBe("unsafe");
});

test("a Codex setting moves above the first table, not into a text that ends like a comment", async () => {
  const text = 'some.prompt = """\nBe brief.\n# Thanks"""\n';
  const files = { ".codex/config.toml": `${text}[features]\nproject_doc_max_bytes = 65536\n` };
  expect((await fixFiles(files)).changed).toEqual({
    ".codex/config.toml": `${text}project_doc_max_bytes = 65536\n\n[features]\n`,
  });
});

test("a run without a safe fix lints once", async () => {
  let lints = 0;
  const check = () => [{ path: "CLAUDE.md", message: `Lint ${++lints}` }];
  await lintFiles(
    { "CLAUDE.md": NOTES },
    { rules: [{ name: "counter", severity: "warn", docs: { summary: "" }, check }] },
  );
  expect(lints).toBe(1);
});
