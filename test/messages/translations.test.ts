// The check that keeps the Japanese catalogue complete and current. The build runs it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { englishTemplates } from "../../scripts/english-words.ts";
import { leftovers, problemsIn, standings } from "../../scripts/translation-check.ts";
import { CATALOGUE } from "../../src/messages/ja/index.ts";
import { NOT_TRANSLATED } from "../../src/messages/ja/translation.ts";

const templates = englishTemplates();

function templatesWith(file, edit) {
  const read = (path) => (path === file ? edit : String)(readFileSync(path, "utf8"));
  expect(read(file)).not.toBe(readFileSync(file, "utf8"));
  return englishTemplates(read);
}

const outdatedBy = (file, edit) => standings(templatesWith(file, edit)).filter(({ state }) => state === "outdated");

const withRules = (rules, all = templates) => standings(all, { ...CATALOGUE, rules: { ...CATALOGUE.rules, ...rules } });

test("it finds every template of every rule in the source", () => {
  const found = templates.flatMap(({ place: [kind, name, , key] }) =>
    kind === "rules" && key ? `${name}/${key}` : [],
  );
  const expected = RULES.flatMap(({ name, messages = {} }) => Object.keys(messages).map((key) => `${name}/${key}`));
  expect(found.sort()).toEqual(expected.sort());
});

test.for([
  ["a message", "rules/max-lines.ts", "This file has", ["rules/max-lines/long"]],
  ["a summary", "rules/max-lines.ts", "Instruction files are short", ["rules/max-lines/summary"]],
  [
    "a table that a helper uses",
    "rules/support/import-mistakes.ts",
    "the extension is missing",
    ["rules/import-resolves/miswritten"],
  ],
  ["a phrasebook", "src/messages/notes.ts", "There is nothing to fix", ["phrasebooks/notes/nothingToFix"]],
  ["the rest of a rule's docs", "rules/max-lines.ts", "The most lines", []],
])("new words in %s", ([, file, words, ids]) => {
  expect(outdatedBy(file, (text) => text.replace(words, "Other")).map(({ id }) => id)).toEqual(ids);
});

test("line ends, layout, comments and types outdate nothing", () => {
  const edit = (text) =>
    text.replaceAll("({\n", "({ // Why.\n\n").replaceAll(": string", ": unknown").replaceAll("\n", "\r\n");
  expect(outdatedBy("rules/hook-runs.ts", edit)).toEqual([]);
});

test("an outdated translation is named, with the command that confirms it", () => {
  expect(problemsIn(outdatedBy("rules/max-lines.ts", (text) => text.replace("This file has", "It has")))).toEqual([
    expect.stringMatching(/changed in rules\/max-lines\.ts.*npm run translations -- --confirm rules\/max-lines\/long$/),
  ]);
});

test("a rule or a message with no translation is named once, with the line that lets it pass", () => {
  const lacking = (messages) => ({ "max-lines": { summary: "短いこと。", messages } });
  expect(problemsIn(withRules({ "max-lines": undefined }))).toEqual([
    expect.stringMatching(/^rules\/max-lines: .*rules\/max-lines\.ts: isEnglishOnly: true,$/s),
  ]);
  expect(problemsIn(withRules(lacking({})))).toEqual([
    expect.stringMatching(/^rules\/max-lines\/long: .*"long": NOT_TRANSLATED,$/s),
  ]);
  const marked = templatesWith("rules/max-lines.ts", (text) => text.replace("docs: {", "isEnglishOnly: true, docs: {"));
  expect(problemsIn(withRules({ "max-lines": undefined }, marked))).toEqual([]);
  expect(problemsIn(withRules(lacking({ long: NOT_TRANSLATED })))).toEqual([]);
});

test("a translation whose English is gone is named", () => {
  expect(leftovers(standings(templates).filter(({ id }) => id !== "rules/max-lines/long"))).toEqual([
    "rules/max-lines/long",
  ]);
});
