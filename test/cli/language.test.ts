import { expect, test } from "vitest";
import { BRIDGED, CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";
import { languageOfLocale } from "../../src/cli/arguments.ts";
import { widthOf } from "../../src/messages/display/terminal.ts";
import { Repo } from "../support/repo.ts";

const HIDDEN = { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES };
const MESSAGE = "CLAUDE.md が優先されるため、Claude Code は AGENTS.md を読み込みません";
const KANA = /\p{Script=Hiragana}/u;

const preloading = (code) => ({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` });
const LOCALE = { LC_ALL: "ja_JP.UTF-8" };
const TERMINAL = {
  ...LOCALE,
  ...preloading('import tty from "node:tty"; tty.isatty = (fd) => fd === 1; process.stdout.isTTY = true'),
};

test("--lang wins over the config, and the config over the locale, which only pretty on a terminal follows", () => {
  const repo = Repo.create({ staged: HIDDEN });
  const isJapanese = (args, env) => KANA.test(repo.cli(args, { env }).stdout);
  expect(isJapanese([], TERMINAL)).toBe(true);
  expect(isJapanese([], LOCALE)).toBe(false);
  expect(isJapanese(["--format", "json"], TERMINAL)).toBe(false);
  repo.write({ ".lint-instructionsrc": "lang: en\n" });
  expect(isJapanese([], TERMINAL)).toBe(false);
  repo.write({ ".lint-instructionsrc": "lang: ja\n" });
  expect(isJapanese([])).toBe(true);
  expect(isJapanese(["--lang", "en"])).toBe(false);
});

test.for([
  [{ LANG: "ja_JP.UTF-8" }, "ja"],
  [{ LC_ALL: "", LC_MESSAGES: "ja_JP.utf8", LANG: "C" }, "ja"],
  [{ LC_ALL: "C", LANG: "ja_JP.UTF-8" }, "en"],
  [{ LANG: "ja_JP.eucJP" }, "en"],
  [{ LANG: "jam_JM" }, "en"],
  [{}, "en"],
])("the locale %o is %s", ([env, id]) => {
  expect(languageOfLocale(env)).toBe(id);
});

test("a language that we do not have is refused", () => {
  const repo = Repo.create({ staged: HIDDEN });
  expect(repo.cli(["--lang", "fr"]).stderr).toMatch('--lang must be one of en, ja, not "fr"');
  repo.write({ ".lint-instructionsrc": "lang: jp\n" });
  expect(repo.cli().stderr).toMatch(/lang.*en, ja/);
});

test("--help and errors choose their language as a report does, even from a config that is wrong", () => {
  const repo = Repo.create({ staged: HIDDEN });
  expect(repo.cli(["--help"], { env: LOCALE }).stdout).not.toMatch(KANA);
  expect(repo.cli(["--help"], { env: TERMINAL }).stdout).toMatch("使い方:");
  expect(repo.cli(["--fxi", "--lang", "ja"]).stderr).toMatch("--fxi というオプションはありません。--fix の誤り");
  repo.write({ ".lint-instructionsrc": "lang: ja\nextends: ./gone.yml\n" });
  expect(repo.cli(["--help"]).stdout).toMatch("使い方:");
  expect(repo.cli().stderr).toMatch("./gone.yml を読み込めません。設定ファイル gone.yml がありません。");
  expect(repo.cli(["--lang", "en"]).stderr).toMatch("There is no config file gone.yml.");
});

test("no script is run to learn the language of --help", () => {
  const repo = Repo.create({ staged: { "lint-instructions.config.mjs": "process.exit(9);\n" } });
  expect(repo.cli(["--help"]).status).toBe(0);
});

test("each format", () => {
  const repo = Repo.create({ staged: HIDDEN });
  const inJapanese = (...args) => repo.cli([...args, "--lang", "ja"]).stdout;
  expect(inJapanese()).toMatchInlineSnapshot(`
    "エラー[agents-md-imported] CLAUDE.md が優先されるため、Claude Code は AGENTS.md を読み込みません
      CLAUDE.md:1:1
      対処: CLAUDE.md に @AGENTS.md だけの行を追加してください。

    エラー 1 件。修正するには lint-instructions --lang ja --fix を実行してください。
    "
  `);
  expect(inJapanese("-f", "github")).toMatch(`${MESSAGE}%0A対処: `);
  expect(inJapanese("-f", "markdown")).toMatch("| ルール | 場所 | 指摘 | 対処 |");
  const [{ tool, results }] = JSON.parse(inJapanese("-f", "sarif")).runs;
  expect(results[0].message.text).toBe(`${MESSAGE}。CLAUDE.md に @AGENTS.md だけの行を追加してください。`);
  expect(tool.driver.rules[0].shortDescription.text).toMatch(KANA);
  expect(inJapanese("explain")).toMatch(/^max-lines +off +指示ファイルが長すぎないこと。$/m);
  expect(inJapanese("explain", "max-lines")).toMatch(/^# max-lines\n\n指示ファイルが長すぎないこと。\n/);
  expect(inJapanese("--fix")).toMatch("修正済み[agents-md-imported] CLAUDE.md: @AGENTS.md を追加しました");
});

test("the numbers of loads stay in one column", () => {
  const repo = Repo.create({ staged: { ...BRIDGED, [CODER]: subagentFile(""), ".claude/rules/規約.md": NOTES } });
  const { stdout } = repo.cli(["loads", "--lang", "ja", "--agent", "claude-code"]);
  const upToNumber = stdout.match(/^ {2}.*? {2}\d+(?= {2}|$)/gm);
  expect(upToNumber).toHaveLength(5);
  expect(new Set(upToNumber.map(widthOf)).size).toBe(1);
});

test("only a run in Japanese loads the catalogue", () => {
  const repo = Repo.create({ staged: HIDDEN });
  const env = preloading(`import { createRequire } from "node:module"; import { readFileSync } from "node:fs";
    const loaded = () => Object.keys(createRequire(process.execPath).cache).map((file) => readFileSync(file, "utf8"));
    process.on("exit", () => console.error(loaded().some((code) => /\\\\u4FEE\\\\u6B63|修正/.test(code))));`);
  expect(["en", "ja"].map((id) => repo.cli(["--lang", id], { env }).stderr)).toEqual(["false\n", "true\n"]);
});
