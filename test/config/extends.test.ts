import { expect, test } from "vitest";
import { BRIDGED, CODER, config, expectRefusal, expectSuccess, FAULTY, hooked, SHADOWED } from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";

const LONG = { "CLAUDE.md": "One.\nTwo.\nThree.\n" };
const severitiesIn = (files, args) =>
  Repo.create({ unstaged: files })
    .json(args)
    .findings.map(({ rule, severity }) => `${rule} ${severity}`);

test("later configs win, the config itself last, and options are kept", () => {
  const files = {
    ...LONG,
    [CODER]: FAULTY,
    "policy/a.yaml":
      "extends: ./deep/c.mjs\nrules: { subagent-tools-wildcard: error, max-lines: [warn, { max: 2 }] }\n",
    "policy/b.json": '{ "overrides": [{ "files": ["CLAUDE.md"], "rules": { "max-lines": "off" } }] }',
    "policy/deep/c.mjs": 'export default { ignore: [".claude"] };',
    ...config({ extends: ["./policy/a.yaml", "./policy/b.json"], ignore: ["x"], rules: { "max-lines": "error" } }),
  };
  expect(severitiesIn(files)).toEqual(["max-lines error"]);
});

test.each(["@team/policy", "@team/policy/base.yaml"])("%s brings its plugin, from where it is installed", (name) => {
  const rule = `{ name: "team/x", severity: "warn", docs: { summary: "X." }, check: () => [{ path: "CLAUDE.md", message: "X" }] }`;
  const files = {
    ...LONG,
    "node_modules/@team/policy/package.json": '{ "main": "base.yaml" }',
    "node_modules/@team/policy/base.yaml": "plugins: [./rules.mjs]\n",
    "node_modules/@team/policy/rules.mjs": `export default [${rule}];`,
    ...config({ extends: name, rules: { "team/x": "error" } }),
  };
  expect(severitiesIn(files)).toEqual(["team/x error"]);
});

test.each([
  ["./a.json", { "a.json": '{ "extends": "./.lint-instructionsrc.json" }' }, /extends itself: .* -> a\.json -> /],
  ["./a.json", {}, /extends \.\/a\.json: There is no config file a\.json/],
  ["@team/policy", {}, /extends @team\/policy: the package @team\/policy is not installed/],
  ["./a.json", { "a.json": "{" }, /a\.json: line 1 is not valid JSON/],
  ["./a.json", { "a.json": '{ "rules": { "max-line": "off" } }' }, /^lint-instructions: a\.json: .*"max-lines"/],
  ["./a.json", { "a.json": '{ "ignore": 3 }' }, /^lint-instructions: a\.json: ignore/],
  [3, {}, /extends must be/],
])("extending %s with %j is refused", (value, files, message) => {
  expectRefusal(Repo.create({ unstaged: { ...files, ...config({ extends: value }) } }).cli(), message);
});

test("the hook notices that an extended file has changed", () => {
  const repo = hooked({ committed: { ...BRIDGED, "policy.json": "{}", ...config({ extends: "./policy.json" }) } });
  expectSuccess(repo.stage({ "a.txt": "A.\n" }).commit());
  expectRefusal(
    { ...repo.write({ "policy.json": "{" }).stage({ "b.txt": "B.\n" }).commit(), status: 2 },
    /not valid JSON/,
  );
});

test("with noInlineConfig, even from a policy, directives silence nothing", () => {
  const files = { ...SHADOWED, "CLAUDE.md": "<!-- lint-instructions-disable -->\nPlan.\n" };
  expect(severitiesIn(files)).toEqual([]);
  const policy = { "p.yaml": "# Saved with lone CRs\rnoInlineConfig: true\r", ...config({ extends: "./p.yaml" }) };
  expect(severitiesIn({ ...files, ...policy })).toEqual(["agents-md-imported error"]);
});
