import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { CODER, subagentFile } from "../../rules/support/examples.ts";
import { widthOf, wrapped } from "../../src/messages/display/terminal.ts";
import { pretty } from "../../src/reporters/pretty.ts";
import { lintFiles } from "../support/lint.ts";
import { Repo } from "../support/repo.ts";

// The package that carries the schema brings the ajv that knows its draft.
const fromSarif = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif/package.json"));

const HOSTILE_PATH = "::error::a,b%\n::warning::c \x1b[2J/.claude/agents/x.md";
const HOSTILE = {
  [HOSTILE_PATH]: subagentFile("color: \x1b]0;title\x07 \u009b2J \u202E ##[error]boom [a](b)\n"),
  [CODER]: subagentFile("tools: *\n"),
};
const report = (...args) => Repo.create({ staged: HOSTILE }).cli(args).stdout;

test("SARIF is valid against its schema", () => {
  const Ajv = fromSarif("ajv");
  const ajv = new Ajv({ schemaId: "auto" }).addMetaSchema(fromSarif("ajv/lib/refs/json-schema-draft-04.json"));
  const validate = ajv.compile(fromSarif("./lib/schemas/sarif-2.1.0-rtm.5.json"));
  const log = JSON.parse(report("--format", "sarif"));
  expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
  const [{ tool, results }] = log.runs;
  const hashes = results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(new Set(hashes).size).toBe(results.length);
  expect(tool.driver.rules.map(({ help }) => help.markdown).join()).not.toMatch(/\]\([\w./-]+\.md/);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(results[0]).toMatchObject({
    level: "error",
    locations: [{ physicalLocation: { artifactLocation: { uri: CODER }, region: { startLine: 4, startColumn: 8 } } }],
  });
  expect(decodeURIComponent(results[1].locations[0].physicalLocation.artifactLocation.uri)).toBe(HOSTILE_PATH);
  expect(validate(JSON.parse(Repo.create().cli(["--format", "sarif"]).stdout))).toBe(true);
});

test("github gives one annotation for each finding", () => {
  const lines = report("--format", "github").trimEnd().split("\n");
  expect(lines).toHaveLength(3);
  expect(lines[0]).toMatch(
    /^::error file=\.claude\/agents\/coder\.md,line=4,col=8,title=subagent-tools-wildcard::.*%0Ahelp: /,
  );
  expect(lines[1]).toMatch(/^::warning file=%3A%3Aerror%3A%3Aa%2Cb%25%0A%3A%3Awarning/);
});

describe("users' text stays text", () => {
  test.for([
    ["--format=pretty"],
    ["--format=json"],
    ["--format=github"],
    ["--format=sarif"],
    ["--fix"],
    ["loads"],
    ["loads", "--format=json"],
  ])("with %s %s", (args) => {
    const output = report(...args);
    expect(output).toMatch(/x\.md/);
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]|##\[/u);
    if (args[0] !== "--format=github") expect(output).not.toMatch(/^\s*::/m);
  });

  test("and JSON still holds it whole", () => {
    expect(JSON.parse(report("--format=json")).findings[1].path).toBe(HOSTILE_PATH);
  });

  test("in a patch, by stopping the runner's commands", () => {
    const repo = Repo.create({
      staged: { [CODER]: subagentFile("tools: *\n").replace("\nWrite", "::error::boom\nWrite") },
    });
    expect(repo.cli(["--diff"], { env: { GITHUB_ACTIONS: "true" } }).stdout).toMatch(
      /^::stop-commands::(.+)\n[\s\S]*boom[\s\S]*::\1::\n$/,
    );
  });
});

test("on a narrow terminal lines fit, and the carets stand under Japanese text", async () => {
  const findings = await lintFiles({
    "CLAUDE.md": `${"長い説明。".repeat(20)}手順は@docs/git.mdを参照。${"続き。".repeat(20)}\n`,
    "docs/git.md": "Rebase.\n",
  });
  const lines = pretty(
    { findings, fixed: [] },
    { terminal: { hasColor: false, columns: 80 }, rerun: "lint-instructions" },
  ).split("\n");
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(80);
  const [source, carets] = lines.filter((line) => line.includes("│"));
  expect(widthOf(source.slice(0, source.indexOf("@")))).toBe(carets.indexOf("^"));
  expect(carets.match(/\^/g)).toHaveLength("@docs/git.md".length);
});

describe("findings with one cause", () => {
  const blocksOf = async (files) => {
    const findings = await lintFiles(files);
    return pretty({ findings, fixed: [] }, { terminal: { hasColor: false }, rerun: "lint" })
      .split("\n\n")
      .slice(0, -1);
  };

  test("are one block, with every path", async () => {
    const paths = ["a", "b", "c", "d"].map((name) => `${name}/AGENTS.md`);
    const blocks = await blocksOf({
      "CLAUDE.md": "Be brief.\n",
      ...Object.fromEntries(paths.map((path) => [path, "Go.\n"])),
    });
    expect(blocks).toHaveLength(1);
    expect(blocks[0].match(/\w\/AGENTS\.md(?=:1:1)|help:/g)).toEqual([...paths, "help:"]);
  });

  test("are spelt out once if many differ only in names, and each if few do", async () => {
    const skill = "---\ndescription: Ships.\n---\nShip.\n";
    const twins = (...names) =>
      Object.fromEntries(
        names
          .flatMap((name) => [`.claude/skills/${name}/SKILL.md`, `.claude/commands/${name}.md`])
          .map((path) => [path, skill + path]),
      );
    const [block, ...others] = await blocksOf(twins("a", "b", "c", "d"));
    expect(others).toEqual([]);
    expect(block.match(/called \w|\w\.md(?=:1:1)|help:|likewise:/g).join(" ")).toBe(
      "called a a.md help: likewise: b.md c.md d.md",
    );
    const few = await blocksOf(twins("a", "b", "c"));
    expect(few.map((each) => each.match(/called (\w)/)[1])).toEqual(["a", "b", "c"]);
  });

  test("need the same data, wherever in its file each stands", async () => {
    const rule = (fields) => `---\n${fields}: db/**\n---\nGo.\n`;
    const files = { a: rule("globs"), b: rule("description: B\nglobs"), c: rule("applyTo") };
    const blocks = await blocksOf(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`.claude/rules/${name}.md`, text])),
    );
    expect(blocks.map((block) => block.match(/\w(?=\.md:)/g))).toEqual([["a", "b"], ["c"]]);
  });
});

test("Japanese is wrapped between characters, but not before a closing mark", () => {
  expect(wrapped({ columns: 8 }, "果樹園で、「水」を `a b c d e`", 0, 0)).toBe("果樹園\nで、\n「水」を\n`a b c d e`");
});
