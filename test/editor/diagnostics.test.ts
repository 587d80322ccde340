import { mkdirSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PACKAGE, Repo } from "../support/repo.ts";
import { Editor, until } from "./client.ts";
import { BRIDGED, CODER, subagent } from "./files.ts";

const TWIN = ".claude/agents/twin.md";
const CONFIG = ".lint-instructionsrc.json";

test("shows what the command line finds, whether or not the editor has decoded the files", async () => {
  const committed = {
    "AGENTS.md": "# 案内\r\n\r\nテストを実行する。\r\n",
    "CLAUDE.md": "\uFEFF@AGENTS.md\r\n\r\n😀 設計は @docs/設計.md にある。\r\n",
    ".claude/rules/a.md": Buffer.from([0x83, 0x65, 0x83, 0x58, 0x83, 0x67, 0x0a]),
    ".agents/skills/ship/SKILL.md": "\uFEFF---\nname: ship\ndescription: Ships.\n---\nShip it.\n",
    [CODER]: subagent("tools: read\n"),
  };
  const repo = Repo.create({ committed });
  const expected = repo.json().findings.map(({ path, rule, line, column, message, help }) => {
    return [repo.path(path), rule, line - 1, column - 1, `${message}\n${help}`];
  });
  expect(expected.length).toBeGreaterThanOrEqual(4);
  const editor = await Editor.start(repo);
  const shown = () =>
    editor.everything().map(({ file, code, range, message }) => [file, code, ...Object.values(range.start), message]);
  await until(() => expect(shown().sort()).toEqual(expected.sort()));

  for (const [name, text] of Object.entries(committed))
    editor.type(name, Buffer.isBuffer(text) ? "テスト\n" : text.replace("\uFEFF", ""));
  const [found] = await editor.shows(CODER, "subagent-tools");
  expect(shown().sort()).toEqual(expected.sort());
  expect(found.codeDescription.href).toBe(pathToFileURL(`${PACKAGE}/docs/rules/subagent-tools.md`).href);
});

test("unsaved text counts across files until it is closed, and is never written", async () => {
  const repo = Repo.create({ committed: { [CODER]: subagent() } });
  const editor = await Editor.start(repo);
  editor.type(TWIN, subagent());
  const [found] = await editor.shows(TWIN, "subagent-unique-name");
  expect(found.relatedInformation.map(({ location }) => location.uri)).toEqual([editor.uri(CODER)]);
  await editor.shows(CODER, "subagent-unique-name");
  editor.close(TWIN);
  await editor.shows(CODER);
  await editor.shows(TWIN);
  expect(repo.status()).toBe("");
});

test("a file that is opened through a symlink, in a folder that is one, is marked there", async () => {
  const real = Repo.create({ committed: { "AGENTS.md": "# Guide\n", "CLAUDE.md": { symlink: "AGENTS.md" } } });
  const repo = new Repo(`${real.directory}-link`);
  symlinkSync(real.directory, repo.directory);
  const editor = await Editor.start(repo);
  editor.type("CLAUDE.md", "# Guide\n\n@docs/gone.md\n");
  await until(() => expect(editor.everything().map(({ code }) => code)).toContain("import-resolves"));
  expect(new Set(editor.everything().map(({ file }) => file))).toEqual(new Set([repo.path("CLAUDE.md")]));
});

test.each([
  ["an editor that watches files", undefined],
  ["one that does not", {}],
])("follows the disk and the config for %s", async (_, capabilities) => {
  const repo = Repo.create({
    committed: { ...BRIDGED, "CLAUDE.md": "@AGENTS.md\n@src/deep/a.md\n", "src/deep/b.ts": "" },
  });
  mkdirSync(repo.path(".claude/agents"), { recursive: true });
  const editor = await Editor.start(repo, { capabilities });
  const write = (files) => {
    repo.write(files);
    if (!capabilities) editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
  };
  const [{ relatedInformation }] = await editor.shows("CLAUDE.md", "import-resolves");
  expect(relatedInformation).toEqual([]);
  write({ [CODER]: subagent("tools: read\n") });
  await editor.shows(CODER, "subagent-tools");
  write({ "src/deep/a.md": "A.\n" });
  await editor.shows("CLAUDE.md");
  write({ [CONFIG]: '{ "rules": { "subagent-tools": "off" } }' });
  await editor.shows(CODER);
});

test("a bad config or plugin is one message, and the server goes on once it is mended", async () => {
  const repo = Repo.create({ committed: { [CODER]: subagent("tools: read\n"), [CONFIG]: "{ nope" } });
  const editor = await Editor.start(repo);
  const save = (files) => {
    repo.write(files);
    editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
  };
  for (const tools of ["r", "re", "read"]) await editor.at("hover", CODER, `‸${subagent(`tools: ${tools}\n`)}`);
  expect(editor.messages).toEqual([expect.stringContaining(`${CONFIG}: line 1 is not valid JSON`)]);

  const plugin = (check) => `console.log("Content-Length: 9"); process.stdout.write("noise"); Promise.reject("late");
    export default [{ name: "team/x", severity: "warn", docs: { summary: "X." }, check() { ${check} } }];`;
  save({ [CONFIG]: '{ "plugins": ["./tools/x.mjs"] }', "tools/x.mjs": plugin('throw new Error("oops")') });
  await until(() => expect(editor.messages[1]).toMatch(/team\/x.*oops/));
  save({ "tools/x.mjs": plugin(`console.log("hi"); return [{ path: "${CODER}", message: "Mine" }]`) });
  const [own] = await editor.shows(CODER, "team/x", "subagent-tools");
  expect(own.codeDescription).toBeUndefined();
  expect(editor.messages).toHaveLength(2);
});

test("serves several folders, in git or not, and runs no config from outside them", async () => {
  const faulty = { [CODER]: subagent("tools: read\n") };
  const config = 'import { writeFileSync } from "node:fs"; writeFileSync(new URL("ran", import.meta.url), "");';
  const top = new Repo();
  const [one, two, other] = ["one", "two", "other"].map((name) => new Repo(top.path(name)).write(faulty));
  for (const repo of [one, other]) repo.git("init", "-q");
  other.write({ "lint-instructions.config.mjs": config });
  const editor = await Editor.start(top, { folders: [one.directory, two.directory] });
  editor.type(`other/${CODER}`);
  expect(await editor.at("hover", `other/${CODER}`, `‸${subagent()}`)).toBeNull();
  await editor.shows(`one/${CODER}`, "subagent-tools");
  await editor.shows(`two/${CODER}`, "subagent-tools");

  const event = { added: [], removed: [{ uri: editor.uri("one"), name: "one" }] };
  editor.notify("workspace/didChangeWorkspaceFolders", { event });
  await editor.shows(`one/${CODER}`);
  expect(editor.everything().map(({ file }) => file)).toEqual([two.path(CODER)]);
  expect(other.onDisk("ran")).toBeNull();
});

test("with no folder, lints a lone file outside git, and ends when it is told to", async () => {
  const repo = new Repo().write({ [CODER]: subagent() });
  const editor = await Editor.start(repo, { folders: [] });
  editor.notify("textDocument/didOpen", { textDocument: { uri: "untitled:1", languageId: "", version: 1, text: "" } });
  editor.type(CODER, subagent("tools: read\n"));
  await editor.shows(CODER, "subagent-tools");
  await editor.connection.sendRequest("shutdown");
  editor.notify("exit");
  await until(() => expect(editor.server.exitCode).toBe(0));
  expect(editor.messages).toEqual([]);
});

test("the tab of a file that was moved on disk is no second file, until it is typed in", async () => {
  const [moved, text] = [".claude/agents/moved.md", subagent("tools: read\n")];
  const repo = Repo.create({ committed: { [CODER]: text } });
  const editor = await Editor.start(repo);
  editor.type(CODER);
  await editor.shows(CODER, "subagent-tools");
  repo.git("mv", CODER, moved);
  editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
  await editor.shows(moved, "subagent-tools");
  await editor.shows(CODER);
  editor.type(CODER, subagent());
  await editor.shows(CODER, "subagent-unique-name");
});

test("lints a clone inside the project, but does not run its config", async () => {
  const repo = Repo.create({ committed: { ...BRIDGED, ".gitignore": "deps/\n" } });
  const config = 'import { writeFileSync } from "node:fs"; writeFileSync(new URL("ran", import.meta.url), "");';
  repo.write({ "deps/x/lint-instructions.config.mjs": config, "deps/x/CLAUDE.md": "@docs/gone.md\n" });
  repo.git("init", "-q", "deps/x");
  const editor = await Editor.start(repo);
  editor.type("deps/x/CLAUDE.md");
  await editor.shows("deps/x/CLAUDE.md", "import-resolves");
  expect(repo.onDisk("deps/x/ran")).toBe(null);
});

test("takes the options that editors add, and counts a lone CR as a line end", async () => {
  const repo = Repo.create({ committed: { "CLAUDE.md": "One.\rTwo.\n@docs/gone.md\n" } });
  const editor = await Editor.start(repo, { args: ["--stdio", `--clientProcessId=${process.pid}`] });
  editor.type("CLAUDE.md");
  const [{ range }] = await editor.shows("CLAUDE.md", "import-resolves");
  expect(range).toEqual({ start: { line: 2, character: 0 }, end: { line: 2, character: 13 } });
});
