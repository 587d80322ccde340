import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { CODER, subagentFile } from "../../rules/support/examples.ts";
import { lintFiles } from "../support/lint.ts";
import { PACKAGE, Repo } from "../support/repo.ts";

const FAULTY = { [CODER]: subagentFile('tools: "*"\n') };
const WARN = { rules: { "subagent-tools-wildcard": "warn" } };
const JSON_TEXT = JSON.stringify(WARN);
const YAML_TEXT = "rules:\n  subagent-tools-wildcard: warn\n";

describe("finding the config", () => {
  test.for([
    ["lint-instructions.config.js", `module.exports = ${JSON_TEXT};`],
    ["lint-instructions.config.cjs", `module.exports = ${JSON_TEXT};`],
    ["lint-instructions.config.mjs", `export default ${JSON_TEXT};`],
    [".lint-instructionsrc", JSON_TEXT],
    [".lint-instructionsrc", YAML_TEXT],
    [".lint-instructionsrc.json", `\uFEFF// ours\r\n${JSON_TEXT}`],
    [".lint-instructionsrc.yaml", `\uFEFF# 設定\r\n${YAML_TEXT.replaceAll("\n", "\r\n")}`],
    [".lint-instructionsrc.yml", YAML_TEXT],
    ["package.json", `\uFEFF{ "devDependencies": { "lint-instructions": "1" }, "lint-instructions": ${JSON_TEXT} }`],
  ])("in %s, from any directory", ([name, text]) => {
    const repo = Repo.create({ staged: { ...FAULTY, [name]: text, "src/a.ts": "" } });
    expect(repo.json([], { cwd: "src" }).findings).toMatchObject([{ severity: "warn" }]);
  });

  test("--config and --rule win", () => {
    const repo = Repo.create({ staged: { ...FAULTY, ".lint-instructionsrc": "nonsense", "ci/lint.yml": YAML_TEXT } });
    expect(repo.json(["--config", "ci/lint.yml"])).toMatchObject({ status: 0, findings: [{ severity: "warn" }] });
    expect(repo.json(["-c", "ci/lint.yml", "--rule", "subagent-tools-wildcard=off"]).findings).toEqual([]);
  });

  test("an empty config, or a broken package.json without ours, changes nothing", () => {
    const repo = Repo.create({
      staged: { ...FAULTY, ".lint-instructionsrc.yml": "# later\n", "package.json": "{ broken" },
    });
    expect(repo.json().findings).toMatchObject([{ severity: "error" }]);
  });
});

test.for([
  ['{ "rule": {} }', /rule is not a known key. Did you mean "rules"\?/],
  ['{ "rules": { "subagent-nmae": "off" } }', /no rule called "subagent-nmae". Did you mean "subagent-name"\?/],
  [
    '{ "rules": { "max-lines": "warning" } }',
    /rules.max-lines must be one of error, warn, off, not "warning". Did you mean "warn"\?/,
  ],
  [
    '{ "rules": { "max-lines": ["warn", { "maks": 1 }] } }',
    /rules.max-lines.maks is not a known key. Did you mean "max"\?/,
  ],
  ['{ "rules": { "max-lines": ["warn", { "max": "1" }] } }', /rules.max-lines.max must be a whole number, not "1"/],
  ['{ "agents": ["claude"] }', /agents\[0\].*Did you mean "claude-code"\?/],
  ['{ "ignore": "legacy" }', /ignore must be a list/],
  ['{ "startDirs": ["../other"] }', /startDirs\[0\] must be a path inside/],
  [
    '{ "overrides": [{ "files": ["a"], "rules": { "nope": "off" } }] }',
    /overrides\[0\].rules: there is no rule called "nope"/,
  ],
  ['{ "$import": "../other.json" }', /\$import is not a known key/],
  ["[]", /the config must be an object/],
  ['{\n"a" 1 }', /line 2 is not valid JSON/],
  [Buffer.from("\uFEFF{}", "utf16le"), /not UTF-8/],
])("a bad config gets exit 2, with the file and the cause: %s", ([text, message]) => {
  const { status, stderr } = Repo.create({ staged: { ".lint-instructionsrc.json": text } }).cli();
  expect(status).toBe(2);
  expect(stderr).toMatch(/^lint-instructions: \.lint-instructionsrc\.json: /);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |bug/m);
});

describe("settings", () => {
  const files = { "CLAUDE.md": "a\nb\nc\n", "tools/CLAUDE.md": "a\nb\nc\n", "tools/new/CLAUDE.md": "a\nb\nc\n" };
  const lint = async (config) =>
    (await lintFiles(files, { config })).map(({ path, severity, line }) => `${path} ${severity} ${line}`);
  const rules = { "max-lines": ["warn", { max: 1 }] };

  test("overrides change the severity or the options for their files, and a later one wins", async () => {
    const overrides = [
      { files: ["tools/**"], rules: { "max-lines": ["warn", { max: 2 }] } },
      { files: ["tools/new"], rules: { "max-lines": "error" } },
    ];
    expect(await lint({ rules, overrides })).toEqual([
      "CLAUDE.md warn 2",
      "tools/CLAUDE.md warn 3",
      "tools/new/CLAUDE.md error 3",
    ]);
  });

  test("an override can turn on a rule that is off", async () => {
    expect(await lint({ overrides: [{ files: ["./CLAUDE.md"], rules }] })).toEqual(["CLAUDE.md warn 2"]);
  });

  test("ignore takes folders, and ! takes paths back", async () => {
    expect(await lint({ rules, ignore: ["tools/", "!tools/new/**"] })).toEqual([
      "CLAUDE.md warn 2",
      "tools/new/CLAUDE.md warn 2",
    ]);
  });
});

test("the schema for editors knows each rule's options", () => {
  const validate = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync(`${PACKAGE}/dist/config.schema.json`, "utf8")),
  );
  expect(
    validate({
      $schema: "x",
      preset: "strict",
      rules: { "max-lines": ["warn", { max: 9, fix: "off" }], "team/own": "off" },
    }),
  ).toBe(true);
  expect(validate({ rules: { "max-lines": ["warn", { max: "9" }] } })).toBe(false);
});
