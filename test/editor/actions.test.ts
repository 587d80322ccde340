import { readlinkSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { ANTHROPIC_KEY } from "../support/keys.ts";
import { Repo } from "../support/repo.ts";
import { Editor, until } from "./client.ts";
import { BRIDGED, CODER, subagent } from "./files.ts";

const titlesOf = (actions) => actions.map(({ title }) => title);
const crlf = (text) => text.replaceAll("\n", "\r\n");

test("a quick fix edits the unsaved text, and an unsafe one says so", async () => {
  const editor = await Editor.start(Repo.create({ committed: { [CODER]: subagent() } }));
  const [safe] = await editor.at("codeAction", CODER, crlf(subagent("# 😀 道具\ntools: ‸read\n")));
  expect(safe).toMatchObject({ title: expect.stringMatching(/^Fix subagent-tools/), isPreferred: true });
  expect(editor.after(CODER, safe)).toBe(crlf(subagent("# 😀 道具\ntools: Read\n")));

  const twin = ".claude/agents/twin.md";
  const [unsafe] = await editor.at("codeAction", twin, subagent().replace("coder", "‸coder"));
  expect(unsafe).toMatchObject({ title: expect.stringMatching(/^Unsafe: /), isPreferred: false });
  expect(editor.after(twin, unsafe)).toContain("name: twin\n");
});

test("a fix on the line of a key does not send the key", async () => {
  const servers = (key) => `{ "${key}": { "db": { "command": "db", "env": { "KEY": "${ANTHROPIC_KEY}" } } } }\n`;
  const editor = await Editor.start(Repo.create({ committed: { ".mcp.json": servers("mcpServers") } }));
  const actions = await editor.at("codeAction", ".mcp.json", servers("‸servers"));
  expect(JSON.stringify(actions)).not.toContain(ANTHROPIC_KEY.slice(20, 40));
  expect(editor.after(".mcp.json", actions[0])).toBe(servers("mcpServers"));
});

test("a fix is offered as its trial finds it, whatever its rule says", async () => {
  const plugin = `const path = "CLAUDE.md";
    const rule = (name, text) => ({ name, severity: "warn", docs: { summary: "X." }, check: ({ snapshot }) =>
      snapshot.read(path).content.text.startsWith("@a.md")
        ? [{ path, message: "No", fix: { safety: "safe", summary: "done", changes: [{ kind: "edit", path, edits: [{ start: 0, end: 5, text }] }] } }]
        : [] });
    export default [rule("sound", "@./a.md"), rule("lossy", "Nothing."), rule("harmful", "@docs/gone.md"), rule("idle", "@a.md ")];`;
  const committed = { "a.md": "A.\n", "x.mjs": plugin, ".lint-instructionsrc.json": '{ "plugins": ["./x.mjs"] }' };
  const editor = await Editor.start(Repo.create({ committed }));
  const titles = titlesOf(await editor.at("codeAction", "CLAUDE.md", "‸@a.md\n"));
  expect(titles.flatMap((title) => /^(?:Unsafe: f|F)ix \w+/.exec(title) ?? [])).toEqual([
    "Fix sound",
    "Unsafe: fix lossy",
  ]);
});

test("fix all gives what --fix writes to that file, and touches no other", async () => {
  const faulty = `\n${subagent("tools: read, grep\n")}`;
  const repo = Repo.create({ committed: { [CODER]: faulty, "AGENTS.md": "# Guide\n", "CLAUDE.md": "# Notes\n" } });
  const editor = await Editor.start(repo, { options: { fixOnSave: true } });
  editor.type(CODER);
  const textDocument = { uri: editor.uri(CODER) };
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
  const ask = (method, params) => editor.connection.sendRequest(`textDocument/${method}`, { textDocument, ...params });
  const [action, ...others] = await ask("codeAction", { range, context: { diagnostics: [], only: ["source.fixAll"] } });
  const results = [action, await ask("willSaveWaitUntil", { reason: 1 }), await ask("formatting", { options: {} })];
  expect([others, action.edit.documentChanges.length, repo.status()]).toEqual([[], 1, ""]);
  expect(editor.offers.textDocumentSync.willSaveWaitUntil).toBe(true);

  repo.cli(["--fix"]);
  expect(repo.onDisk(CODER)).toBe(subagent("tools: Read, Grep\n"));
  for (const result of results) expect(editor.after(CODER, result)).toBe(repo.onDisk(CODER));
});

test.each([
  ["hides", ""],
  ["shows", "\uFEFF"],
])("an editor that %s a BOM gets its own columns, and keeps the BOM", async (_, bom) => {
  const repo = Repo.create({ committed: { ...BRIDGED, "CLAUDE.md": "\uFEFF@AGENTS.md\n", "docs/a.md": "A.\n" } });
  const editor = await Editor.start(repo);
  const [fix] = await editor.at("codeAction", "CLAUDE.md", `${bom}See ‸@docs/A.md\n\n@AGENTS.md\n`);
  const [{ range }] = await editor.shows("CLAUDE.md", "import-resolves");
  expect(range.start).toEqual({ line: 0, character: 4 + bom.length });
  expect(editor.after("CLAUDE.md", fix)).toBe(`${bom}See @docs/a.md\n\n@AGENTS.md\n`);
});

test("a rename is the editor's to make if it can, and otherwise ours, but never under unsaved text", async () => {
  const [wrong, right] = [".claude/skills/ship/skill.md", ".claude/skills/ship/SKILL.md"];
  const text = "---\nname: ship\ndescription: Ships.\n---\nShip it.\n";
  const repo = Repo.create({ committed: { [wrong]: text } });
  const able = await Editor.start(repo);
  const [{ edit }] = await able.at("codeAction", wrong, `‸${text}`);
  expect(edit.documentChanges).toEqual([{ kind: "rename", oldUri: able.uri(wrong), newUri: able.uri(right) }]);

  const editor = await Editor.start(repo, { capabilities: {} });
  const [{ command }] = await editor.at("codeAction", wrong, `‸${text}More.\n`);
  await editor.connection.sendRequest("workspace/executeCommand", command);
  expect([editor.messages, repo.status()]).toEqual([[expect.stringContaining(`Save ${wrong} first`)], ""]);
  editor.type(wrong);
  await editor.connection.sendRequest("workspace/executeCommand", command);
  expect(repo.onDisk(right)).toBe(text);
});

test("a fix for a file that is not open fits it as it is now, though no event has told of its change", async () => {
  const repo = Repo.create({
    committed: { ...BRIDGED, ".gitignore": "a\nb" },
    unstaged: { "CLAUDE.local.md": "Me.\n" },
  });
  const editor = await Editor.start(repo);
  await editor.at("codeAction", "CLAUDE.local.md", "‸Me.\n");
  repo.write({ ".gitignore": "a\nsecrets\nb" });
  const [{ edit }] = await editor.at("codeAction", "CLAUDE.local.md", "‸Me.\n");
  const document = TextDocument.create("", "", 0, repo.onDisk(".gitignore"));
  expect(TextDocument.applyEdits(document, edit.documentChanges[0].edits)).toMatch(/^a\nsecrets\nb\nCLAUDE/);
});

test("a file is created by the editor, and a link is mended on disk, in Japanese too", async () => {
  const link = ".claude/rules/style.md";
  const committed = { ...BRIDGED, "web/AGENTS.md": "Web.\n", "docs/a.md": "A.\n", [link]: { symlink: "docs/a.md" } };
  const repo = Repo.create({ committed });
  const editor = await Editor.start(repo, { args: ["--lang", "ja"] });
  const [{ title, edit }] = await editor.at("codeAction", "web/AGENTS.md", "‸Web.\n");
  expect(title).toBe("nested-agents-md-imported を修正 (web/CLAUDE.md に @AGENTS.md を追加します)");
  expect(edit.documentChanges).toMatchObject([
    { kind: "create", uri: editor.uri("web/CLAUDE.md") },
    { edits: [{ newText: "# CLAUDE.md\n\n@AGENTS.md\n" }] },
  ]);
  // A broken link opens as an empty document.
  const [{ command }] = await editor.at("codeAction", link, "‸");
  await editor.connection.sendRequest("workspace/executeCommand", command);
  expect(readlinkSync(repo.path(link))).toBe("../../docs/a.md");
});

test("a BOM that the editor hides is removed on disk, and never by a save", async () => {
  const [skill, text] = [".agents/skills/ship/SKILL.md", crlf("---\nname: ship\ndescription: 出荷😀\n---\nShip it.\n")];
  const repo = Repo.create({ committed: { [skill]: `\uFEFF${text}` } });
  const editor = await Editor.start(repo, { options: { fixOnSave: true } });
  expect(await editor.at("formatting", skill, `‸${text}`)).toEqual([]);
  const [{ command }] = await editor.at("codeAction", skill, `‸${text}`);
  await editor.connection.sendRequest("workspace/executeCommand", command);
  expect(repo.onDisk(skill)).toBe(text);
});

test("the executable bit is set on disk", async () => {
  const hooks = [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/guard.sh' }];
  const settings = JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } });
  const repo = Repo.create({ committed: { ".claude/settings.json": settings, "guard.sh": "#!/bin/sh\n" } });
  const editor = await Editor.start(repo);
  // JSON has no place for a directive.
  const [fix, ...others] = await editor.at("codeAction", ".claude/settings.json", `‸${settings}`);
  expect([fix.title, others]).toEqual([expect.stringMatching(/on disk$/), []]);
  await editor.connection.sendRequest("workspace/executeCommand", fix.command);
  expect(statSync(repo.path("guard.sh")).mode & 0o100).toBe(0o100);
  await until(() => expect(editor.everything()).toEqual([]));
});

test("a directive takes the form and the place that leave the file working", async () => {
  const editor = await Editor.start(Repo.create({ committed: { ...BRIDGED, [CODER]: subagent() } }));
  const disabled = async (name, marked) => {
    const action = (await editor.at("codeAction", name, marked)).find(({ title }) => title.startsWith("Disable"));
    const text = action && editor.after(name, action);
    editor.type(name);
    return text;
  };
  const next = "lint-instructions-disable-next-line";
  expect(await disabled(CODER, crlf(subagent("tools: Read, ‸grep\n")))).toBe(
    crlf(subagent(`# ${next} subagent-unknown-tool\ntools: Read, grep\n`)),
  );
  expect(await disabled(CODER, subagent("tools:\n  - Read\n  - ‸grep\n"))).toBe(
    subagent(`tools:\n  - Read\n  # ${next} subagent-unknown-tool\n  - grep\n`),
  );
  const folded = "tools: >-\n  Read,\n  ‸grep\n";
  expect(await disabled(CODER, subagent(folded))).toBe(
    subagent(folded.replace("‸", "")).replace("---\n", "---\n# lint-instructions-disable subagent-unknown-tool\n"),
  );
  expect(await disabled(CODER, `‸\n${subagent()}`)).toMatch(
    /^\n---\n# lint-instructions-disable subagent-frontmatter\n/,
  );

  const guide = (text) => `@AGENTS.md\n\n${text}\n`;
  expect(await disabled("CLAUDE.md", guide("- Read\n  ‸@docs/gone.md"))).toBe(
    guide(`- Read\n  <!-- ${next} import-resolves -->\n  @docs/gone.md`),
  );
  expect(await disabled("CLAUDE.md", guide(`<!-- ${next} size-limit -- why -->\n‸@docs/gone.md`))).toBe(
    guide(`<!-- ${next} size-limit, import-resolves -- why -->\n@docs/gone.md`),
  );
  const table = "| Page |\n| --- |\n| ‸@docs/gone.md |";
  expect(await disabled("CLAUDE.md", guide(table))).toBe(
    guide(`${table.replace("‸", "")}\n\n<!-- lint-instructions-disable import-resolves -->`),
  );
  expect(titlesOf(await editor.at("codeAction", "CLAUDE.md", guide("‸Fine.")))).toEqual([]);
});
