import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { lintFiles } from "../../src/testing/run.ts";

const ruleAt = (name, span, more = {}) => ({
  name,
  severity: "error",
  docs: { summary: "" },
  check: () => [{ path: "CLAUDE.md", span, subject: name, message: name }],
  ...more,
});
const FIRST = { start: 0, end: 3 };

test.each([
  ["the same place", {}, ["wide"]],
  ["no span", { span: null }, ["wide"]],
  ["another place", { span: { start: 5, end: 8 } }, ["narrow", "wide"]],
  ["it is off", { rules: { wide: "off" } }, ["narrow"]],
  ["it is less severe", { rules: { wide: "warn" } }, ["narrow", "wide"]],
  ["both warn", { rules: { wide: "warn", narrow: "warn" } }, ["wide"]],
  ["a directive silences it", { text: "<!-- lint-instructions-disable wide -->\n" }, ["narrow"]],
])("a rule supersedes another: %s", async (_name, { span = FIRST, rules = {}, text = "" }, expected) => {
  const findings = await lintFiles(
    { "CLAUDE.md": `One.\nTwo.\n${text}` },
    {
      config: { rules },
      rules: [ruleAt("wide", FIRST, { supersedes: ["narrow"] }), ruleAt("narrow", span ?? undefined)],
    },
  );
  expect(findings.map(({ rule }) => rule).sort()).toEqual(expected);
});

test("a rule supersedes only rules that exist, and never itself by any route", () => {
  const visit = (name, route) => {
    const rule = RULES.find((each) => each.name === name);
    expect(rule, name).toBeDefined();
    expect(route).not.toContain(name);
    for (const next of rule.supersedes ?? []) visit(next, [...route, name]);
  };
  for (const { name } of RULES) visit(name, []);
});
