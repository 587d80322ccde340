import { expect, test } from "vitest";
import { BRIDGED, CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";

/** A rule that reports a file until it holds "done", and offers these changes for it. */
const offering = (name, path, changes, isDone = (snapshot) => snapshot.read(path)?.content.text.includes("done")) => ({
  name,
  severity: "error",
  docs: { summary: "" },
  *check({ snapshot }) {
    if (!isDone(snapshot)) yield { path, message: "Not done", fix: { safety: "safe", summary: "did it", changes } };
  },
});
const prepend = (path, text) => ({ kind: "edit", path, edits: [{ start: 0, end: 0, text }] });

test("a file with three faults is mended in one run", async () => {
  const { changed, fixed, findings } = await fixFiles({
    [CODER]: "\n---\ndescription: Writes code.\ntools: *\n---\n\nWrite the code.\n",
  });
  expect(changed).toEqual({ [CODER]: subagentFile("") });
  expect(fixed.map(({ rule }) => rule).sort()).toEqual([
    "subagent-frontmatter",
    "subagent-name",
    "subagent-tools-wildcard",
  ]);
  expect(findings).toEqual([]);
});

test("an error in a file that a fix makes readable is uncovered, not caused", async () => {
  const { fixed, findings } = await fixFiles({ "AGENTS.md": "@docs/gone.md\n", "CLAUDE.md": NOTES });
  expect(fixed.map(({ rule }) => rule)).toEqual(["agents-md-imported"]);
  expect(findings.map(({ rule }) => rule)).toEqual(["import-resolves"]);
});

test("of many fixes, only the one that causes an error is dropped", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const rules = [
    ...names.map((name) => offering(name, name, [prepend(name, "done")])),
    offering("harmful", "CLAUDE.md", [prepend("CLAUDE.md", "done @./gone.md\n\n")]),
  ];
  const { changed, findings } = await fixFiles(
    { ...BRIDGED, ...Object.fromEntries(names.map((name) => [name, ""])) },
    { rules },
  );
  expect(changed).toEqual(Object.fromEntries(names.map((name) => [name, "done"])));
  expect(findings).toMatchObject([
    { rule: "harmful", fix: null, help: expect.stringContaining("would cause an error") },
  ]);
});

test("in a large batch, harmful fixes are found without a lint for each", async () => {
  const homes = Array.from({ length: 60 }, (_, index) => `pkg${index}`);
  const leaks = (index) => index % 2 === 0;
  const files = homes.flatMap((home, index) => [
    [`${home}/CLAUDE.md`, NOTES],
    [`${home}/AGENTS.md`, leaks(index) ? "@.env\n" : GUIDE],
  ]);
  let lints = 0;
  const counter = {
    name: "counter",
    severity: "warn",
    docs: { summary: "" },
    check() {
      lints++;
      return [];
    },
  };
  const { changed } = await fixFiles(Object.fromEntries(files), { rules: [counter] });
  expect(Object.keys(changed).sort()).toEqual(
    homes.flatMap((home, index) => (leaks(index) ? [] : `${home}/CLAUDE.md`)).sort(),
  );
  expect(lints).toBeLessThan(6);
});

test("a fix that leaves its finding is dropped", async () => {
  const { changed, findings } = await fixFiles({ a: "" }, { rules: [offering("idle", "a", [prepend("a", "x")])] });
  expect(changed).toEqual({});
  expect(findings).toMatchObject([{ fix: null, help: expect.stringContaining("would not help") }]);
});

test("a repair for one agent that takes a file from another is offered as unsafe", async () => {
  const files = { ...BRIDGED, "opencode.json": "{}", ".clinerules/a.md": "" };
  const rules = [
    offering("adds-rules", "AGENTS.md", [{ kind: "create", path: ".cursorrules", text: "Ours.\n" }], (snapshot) =>
      snapshot.entry(".cursorrules"),
    ),
  ];
  const forZed = { rules, config: { agents: ["claude-code", "zed"] } };
  expect(await fixFiles(files, forZed)).toMatchObject({
    changed: {},
    findings: [{ rule: "adds-rules", fix: "unsafe" }],
  });
  expect((await fixFiles(files, { ...forZed, unsafe: true })).changed).toEqual({ ".cursorrules": "Ours.\n" });
  expect((await fixFiles(files, { rules, config: { agents: ["claude-code"] } })).changed).toEqual({
    ".cursorrules": "Ours.\n",
  });
});

test("fixes that overlap wait for the next pass", async () => {
  const rules = ["one", "two"].map((word) =>
    offering(word, "a", [prepend("a", word)], (snapshot) => snapshot.read("a").content.text.includes(word)),
  );
  expect((await fixFiles({ a: "" }, { rules })).changed).toEqual({ a: "twoone" });
});

test("a fix that always finds more to do stops after twenty passes", async () => {
  const endless = {
    name: "endless",
    severity: "warn",
    docs: { summary: "" },
    *check({ snapshot }) {
      const fix = { safety: "safe", summary: "grew", changes: [prepend("a", "x")] };
      yield { path: "a", subject: snapshot.read("a").content.text, message: "More", fix };
    },
  };
  expect((await fixFiles({ a: "" }, { rules: [endless] })).changed).toEqual({ a: "x".repeat(20) });
});

test.for([
  [{ kind: "create", path: "../outside.md", text: "" }, "not a path inside"],
  [{ kind: "create", path: "/etc/outside.md", text: "" }, "not a path inside"],
  [{ kind: "create", path: ".git/hooks/pre-push", text: "" }, "not a path inside"],
  [{ kind: "create", path: "linked/new.md", text: "" }, "behind a symlink"],
  [{ kind: "create", path: "docs/a.md", text: "" }, "exists already"],
  [{ kind: "create", path: "dist/a.md", text: "" }, "ignored by git"],
  [{ kind: "symlink", path: "new.md", target: "../outside.md" }, "lead out of the repository"],
  [{ kind: "rename", path: "docs/a.md", to: "../a.md" }, "not a path inside"],
  [prepend("link.md", "done"), "is a symlink"],
  [prepend("linked/a.md", "done"), "behind a symlink"],
])("no fix may %o", async ([change, why]) => {
  const files = {
    "docs/a.md": "",
    "link.md": { symlink: "docs/a.md" },
    linked: { symlink: "docs" },
    ".gitignore": "dist\n",
  };
  const { changed, findings } = await fixFiles(files, {
    rules: [offering("bold", "docs/a.md", [change])],
    unsafe: true,
  });
  expect(changed).toEqual({});
  expect(findings).toMatchObject([{ fix: null, help: expect.stringContaining(why) }]);
});

test("a rule's fix setting turns its fixes off, or has them count as safe or unsafe", async () => {
  const setting = (rule, fix) => ({ config: { rules: { [rule]: ["error", { fix }] } } });
  const hidden = { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES };
  expect(await lintFiles(hidden, setting("agents-md-imported", "off"))).toMatchObject([{ fix: null }]);
  expect(await fixFiles(hidden, setting("agents-md-imported", "unsafe"))).toMatchObject({
    changed: {},
    findings: [{ fix: "unsafe" }],
  });
  const copied = await fixFiles({ "AGENTS.md": GUIDE, "CLAUDE.md": GUIDE }, setting("no-agents-md-copy", "safe"));
  expect(copied.changed).toEqual({ "CLAUDE.md": "@AGENTS.md\n" });
});

test("a rule that is off no longer hides the error of a rule that it supersedes", async () => {
  const config = { rules: { "subagent-tools-wildcard": "off" } };
  const files = { [CODER]: subagentFile("tools:\n  - *\n") };
  expect(await lintFiles(files, { config })).toMatchObject([{ rule: "subagent-frontmatter" }]);
});

test("a subagent is not revived with a tool that it denies, though another has its name", async () => {
  const denials = "disallowed-tools: Bash\ndescription: Like this:\ndisallowed-tools: Bash\n";
  const { changed, findings } = await fixFiles({
    [CODER]: subagentFile(""),
    ".claude/agents/team/helper.md": subagentFile(denials),
  });
  expect(changed).toEqual({});
  expect(findings).toMatchObject([{ rule: "subagent-frontmatter", fix: "unsafe" }]);
});

test("hundreds of harmful fixes in one file do not cost a report a lint for each", async () => {
  let lints = 0;
  const rule = {
    name: "harmful",
    severity: "warn",
    docs: { summary: "" },
    *check({ snapshot }) {
      lints++;
      for (const { 0: word, index } of snapshot.read("CLAUDE.md").content.text.matchAll(/todo\d+/g)) {
        const edits = [{ start: index, end: index + word.length, text: "@./gone.md" }];
        const fix = { safety: "safe", summary: "", changes: [{ kind: "edit", path: "CLAUDE.md", edits }] };
        yield { path: "CLAUDE.md", subject: word, message: "Not done", fix };
      }
    },
  };
  const text = Array.from({ length: 300 }, (_, index) => `todo${index}\n`).join("");
  const findings = await lintFiles({ "CLAUDE.md": text }, { rules: [rule] });
  expect(findings).toHaveLength(300);
  expect(findings.filter(({ fix }) => fix === "safe")).toEqual([]);
  expect(lints).toBeLessThan(100);
});
