import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { RULES } from "../../rules/index.ts";
import { docsWithProse } from "../../src/reporters/rule-prose.ts";
import { lintFiles } from "../support/lint.ts";

const caseIds = readCases().map(({ id }) => id);
const lintExample = (files, config, base) =>
  lintFiles(files, { config, base, untracked: ["CLAUDE.local.md", "AGENTS.override.md"] });

test.for(RULES)(
  "the page of $name is true",
  async ({ name, docs: { bad, good, config, isAboutChange, evidence = [] } }) => {
    expect((await lintExample(bad, config, isAboutChange && good)).map(({ rule }) => rule)).toEqual([name]);
    expect(await lintExample(good, config)).toEqual([]);
    expect(caseIds).toEqual(expect.arrayContaining(evidence.filter((item) => /^[\w-]+$/.test(item))));
  },
);

test.for(RULES)("the page of $name says why, in Markdown", (rule) => {
  expect(rule.docs).not.toHaveProperty("why");
  expect(docsWithProse(rule).why).toMatch(/\S/);
});

test("a rule, its file and its test share one name", () => {
  const names = RULES.map(({ name }) => name).sort();
  const stems = (folder, ending) =>
    readdirSync(folder).flatMap((file) => (file.endsWith(ending) ? file.slice(0, -ending.length) : []));
  expect(
    stems("rules", ".ts")
      .filter((stem) => stem !== "index" && stem !== "options.validators")
      .sort(),
  ).toEqual(names);
  expect(stems("test/rules", ".test.ts")).toEqual(expect.arrayContaining(names));
});
