// Each rule's table is also run in Japanese: see test/support/rule-cases.ts.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { RULES } from "../../rules/index.ts";
import { groupBy } from "../../src/collections.ts";
import { sectionsOf } from "../../src/loads/report/sections.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { wordClosing } from "../../src/messages/closing.ts";
import { widthOf, wrapped } from "../../src/messages/display/terminal.ts";
import { EDITOR } from "../../src/messages/editor.ts";
import { ERRORS } from "../../src/messages/errors.ts";
import { HELP } from "../../src/messages/help.ts";
import { JAPANESE } from "../../src/messages/ja/index.ts";
import { listOf } from "../../src/messages/ja/wording.ts";
import { ENGLISH } from "../../src/messages/language.ts";
import { CHANGES } from "../../src/messages/loads.ts";
import { BLOCKERS, NO_FIX } from "../../src/messages/no-fix.ts";
import { NOTES } from "../../src/messages/notes.ts";
import { REASONS } from "../../src/messages/reasons.ts";
import { REPORT } from "../../src/messages/report.ts";
import { planFor } from "../../src/session/core.ts";
import { lintFiles } from "../../src/testing/index.ts";
import { ENGLISH_ORDER, faultsIn, faultsOfJapanese } from "../support/japanese.ts";
import { exampleOf, snapshotOf } from "../support/memory.ts";

test.for([
  "Claude Code never reads this file です",
  "undefined を追加しました",
  "AGENTS.mdを読み込みません",
  "ほか 4 件 は",
  "正しくは @AGENTS.md。",
  "書いてください. 次に",
  "Claude Code は AGENTS.md を読み込みません: このファイルが優先されます",
  "Codex はサーバーを起動しません (正しい TOML ではありません)",
])("the judge of these tests objects to %s", (text) => {
  expect(faultsIn(text)).not.toEqual([]);
});

test("no template, even one that no test reaches, joins two clauses with a colon", () => {
  const files = readdirSync("src/messages/ja", { recursive: true }).filter((name) => name.endsWith(".ts"));
  const lines = files.flatMap((name) => readFileSync(`src/messages/ja/${name}`, "utf8").split("\n"));
  const isJoined = (line) => ENGLISH_ORDER.test(line) || /message: .*\}: /.test(line);
  expect(lines.length).toBeGreaterThan(1000);
  expect(lines.filter(isJoined)).toEqual([]);
});

test.for(RULES.filter(({ name }) => JAPANESE.rules[name]))(
  "the summary and example of $name",
  async ({ name, docs }) => {
    const { bad, good, config, isAboutChange } = docs;
    const options = { config, base: isAboutChange ? good : undefined, untracked: ["CLAUDE.local.md"] };
    expect(faultsIn(JAPANESE.rules[name].summary)).toEqual([]);
    expect(await faultsOfJapanese(bad, options)).toEqual([]);
  },
);

const plan = await planFor({ value: { lang: "ja" }, name: "config", file: "/repo/config" });
// Cases about size are slow, and the table of size-limit has their messages.
const isSmall = (file) => !file.padTo && !file.fill && !(file.length > 10_000);
const cases = readCases().filter(({ files }) =>
  Object.entries(files).every(([path, file]) => !path.startsWith("../") && isSmall(file)),
);

function wordsOfLoads({ agent, files, cwd = ".", pluginDirs: plugins }) {
  const view = viewLoads(snapshotOf(files), { ...plan, agents: [agent] }, { start: cwd, plugins });
  return sectionsOf(view).flatMap(({ title, summary, rows }) => [
    title,
    summary,
    ...rows.flatMap(({ label, isPhrase, note }) => [isPhrase && label, note].filter(Boolean)),
  ]);
}

test.for(groupBy(cases, ({ agent }) => agent).map((group) => ({ ...group[0], group })))(
  "the findings and loads of the recordings of $agent",
  async ({ group }) => {
    const faults = [];
    for (const recorded of group) {
      const { agent, files } = recorded;
      faults.push(...(await faultsOfJapanese(exampleOf(files), { config: { agents: [agent] } })));
      faults.push(...wordsOfLoads(recorded).flatMap((text) => faultsIn(text, files)));
    }
    expect([...new Set(faults)]).toEqual([]);
  },
);

test.for([CHANGES, EDITOR, NO_FIX, NOTES, BLOCKERS, REPORT])("every line of the phrasebook $id", (book) => {
  const names = ["path", "twin", "link", "importer", "name", "to", "rule", "command", "source", "reader"].map((key) => [
    key,
    "X",
  ]);
  const numbers = ["line", "count", "of", "max", "errors", "warnings", "tokens"].map((key) => [key, 2]);
  const worded = ["because", "clause", "message", "title", "repair"].map((key) => [key, "修正しました"]);
  const lists = ["paths", "names", "tools", "commands"].map((key) => [key, ["X", "Y"]]);
  const data = { ...Object.fromEntries([...names, ...numbers, ...worded, ...lists]), cause: "denied", task: "lint" };
  const texts = Object.values(JAPANESE.phrasebooks[book.id]).map((word) => word(data));
  expect(
    texts.flatMap((text) => (text.length ? faultsIn(text) : Object.values(text).flatMap((part) => faultsIn(part)))),
  ).toEqual([]);
});

test("every error", () => {
  const names = "meant option other command value path root name commit detail key plugin".split(" ");
  const rest = {
    count: 2,
    line: 2,
    max: 2,
    choices: ["X", "Y"],
    chain: ["X"],
    requirement: "が正しくありません",
    why: "",
  };
  const data = { ...Object.fromEntries(names.map((key) => [key, "X"])), ...rest };
  expect(Object.values(ERRORS.in(JAPANESE)).flatMap((word) => faultsIn(word(data)))).toEqual([]);
});

test.for([ENGLISH, JAPANESE])("--help in $id fits a terminal", (language) => {
  const lines = HELP.in(language).text().split("\n");
  expect(lines.filter((line) => widthOf(line) > 80)).toEqual([]);
});

test("every reason that loads can give", () => {
  const names = "link config setting key by at as proper importer start directory read name tool of script".split(" ");
  const rest = { limit: 2, hops: 2, patterns: ["X"], mistake: { kind: "empty", key: "X", detail: "none" } };
  const data = { ...Object.fromEntries(names.map((key) => [key, "X"])), ...rest };
  expect(Object.values(JAPANESE.phrasebooks[REASONS.id]).flatMap((word) => faultsIn(word(data)))).toEqual([]);
});

test.for([
  [{}, "起動時に読み込まれる指示ファイルはありません。2 ファイルをチェックし、指摘はありませんでした。"],
  [
    {
      start: "web",
      guide: "AGENTS.md",
      readers: ["Codex"],
      others: ["Zed"],
      offers: [{ agents: ["Codex"], subagents: 0, skills: 3 }],
      scope: "change",
    },
    "web で起動すると、AGENTS.md は Codex に読み込まれますが、Zed には読み込まれません。Codex はスキル 3 件を読み込みます。変更内容をチェックし、指摘はありませんでした。",
  ],
])("the closing line %#", ([closing, text]) => {
  const nothing = {
    start: ".",
    readers: [],
    others: [],
    partialReaders: [],
    offers: [],
    unseen: [],
    knowsWhatLoads: true,
    files: 2,
    scope: "all",
    unreadable: 0,
  };
  expect(wordClosing({ ...nothing, ...closing }, JAPANESE)).toBe(text);
});

test("lists", () => {
  expect(["a", "ab", "abc", "abcdef"].map((letters) => listOf([...letters]))).toEqual([
    "a",
    "a と b",
    "a、b、c",
    "a、b、c (ほか 3 件)",
  ]);
});

test("a plugin's words pass through, whatever its rule is called, and ours follow in Japanese", async () => {
  const rule = {
    name: "notes",
    severity: "warn",
    docs: { summary: "Has an owner." },
    messages: { unchecked: () => ({ message: "No owner", help: "Name one." }) },
    check: () => [{ path: "NOTES.md", say: ["unchecked"] }],
  };
  const files = { "NOTES.md": "<!-- Generated by a tool. DO NOT EDIT -->\n" };
  const [{ message, help }] = await lintFiles(files, { rules: [rule], config: { lang: "ja" } });
  expect(message).toBe("No owner");
  expect(help).toMatch(/^Name one\. このファイルは生成ツールの出力です。\S/);
});

test("a long line wraps at any width, loses nothing, and keeps to the rules of line breaking", () => {
  const text =
    "Claude Code は a/one.md、a/two.md、a/three.md (ほか 2 件) をスキップします。「フック」をチェックし、`git add a` を実行してください。";
  for (let columns = 16; columns < 80; columns++) {
    const lines = wrapped({ columns }, text, 0, 0).split("\n");
    expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    expect(lines.filter((line) => widthOf(line) > columns || /^[、。」)ーッェ]|[「(]$/.test(line))).toEqual([]);
    expect(lines.some((line) => line.includes("`git add a`"))).toBe(true);
  }
});
