// Which side of a limit a text is on depends on the text alone.
import { expect, test } from "vitest";
import { locateJson, parseJson } from "../../src/text/json.ts";
import { lexBlocks } from "../../src/text/markdown.ts";
import { parseToml } from "../../src/text/toml.ts";
import { parseYaml } from "../../src/text/yaml.ts";
import { lintFiles } from "../support/lint.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const nested = (depth, open = "[", close = "]") => open.repeat(depth) + close.repeat(depth);

test.for([
  [
    "a megabyte of guide",
    times(7000, (n) => `## ${n}\n\nRun **all** \`tests\`, ask @a_b, see [x](y.md).\n\n- a\n  - _b_ @c\n\n`),
  ],
  [
    "a table of 2,000 rows",
    times(2000, (n) => `| \`@a/p${n}\` | **Owner** a_b | *see* [![x](x.svg)](y.md) | a<br>b |\n`),
  ],
  ["a list of 10,000 items", times(10_000, (n) => `- Ask @a${n} *first*.\n`)],
  ["quotes 50 deep", `${"> ".repeat(50)}@a`],
])("Markdown within the limits: %s", ([, text]) => {
  expect(lexBlocks(text, 0, "@")?.at(-1).end).toBe(text.length);
});

test.for([
  ["quotes 65 deep", `${"> ".repeat(65)}@a`],
  ["emphasis that is never closed", `${" *a".repeat(4000)} b* @a`],
  ["a run of blanks", `a${" ".repeat(30_000)}*b @a`],
  ["a list item of 30,000 lines", `- @a\n${"b\n".repeat(30_000)}`],
])("Markdown past them: %s", ([, text]) => {
  expect(lexBlocks(text, 0, "@")).toBeUndefined();
});

test.for([
  ["lists 50 deep", `a: ${nested(50)}`, "value"],
  ["lists 65 deep", `a: ${nested(65)}`, "unchecked"],
  ["a template's placeholder", "a: {{name}}", "value"],
  ["maps as keys, 30 deep", `a: ${nested(30, "{", "}")}`, "unchecked"],
  ["aliases that double", `a0: &a0 []\n${times(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`, "unchecked"],
  ["a repeated key", "a: [{ b: 1, b: 2 }]", "invalid"],
  ["two documents", "a: 1\n---\nb: 2", "invalid"],
])("YAML with %s", ([, text, kind]) => {
  expect(parseYaml(text, { uniqueKeys: true }).kind).toBe(kind);
});

test("TOML that nests too deep is unchecked, not invalid", () => {
  expect([nested(50), nested(65), "["].map((value) => parseToml(`a = ${value}`).kind)).toEqual([
    "value",
    "unchecked",
    "invalid",
  ]);
});

test("JSON of any depth gets its verdict, and what stands before the depth keeps its place", () => {
  const text = `{ "a": 1, "b": ${nested(100_000)} }`;
  expect(parseJson(text).mistakes).toEqual([]);
  expect(locateJson(text, ["a"]).value).toEqual({ start: 7, end: 8 });
  expect(parseJson(`[${"[}".repeat(100_000)}`).mistakes).toMatchObject([{ kind: "syntax" }]);
});

const names = Array.from({ length: 201 }, (_, index) => `N${index}.md`);
const longGlob = `**/${"a".repeat(2048)}`;
const rule = (fields) => `---\n${fields}\n---\nPlan.\n`;

test.for([
  [".codex/config.toml", `project_doc_fallback_filenames = ${JSON.stringify(names)}`, "entries"],
  [".codex/config.toml", `a = ${nested(65)}`, "settings"],
  [".gemini/settings.json", JSON.stringify({ context: { fileName: names } }), "entries"],
  ["opencode.json", JSON.stringify({ instructions: names }), "entries"],
  ["opencode.json", JSON.stringify({ instructions: [longGlob] }), "patterns"],
  [".aider.conf.yml", `read: ${nested(65)}`, "settings"],
  [".claude/settings.json", JSON.stringify({ claudeMdExcludes: [longGlob] }), "patterns"],
  [".claude/rules/a.md", rule(`paths: "${"{a,b}".repeat(20)}"`), "patterns"],
  [".cursor/rules/a.mdc", rule(`globs: ${longGlob}`), "patterns"],
  [".windsurf/rules/a.md", rule(`trigger: glob\nglobs: ${nested(65)}`), "fields"],
  [".github/instructions/a.instructions.md", rule(`applyTo: "${longGlob}"`), "patterns"],
  ["CLAUDE.md", `${"> ".repeat(65)}a\n\n<!-- open\n`, "blocks"],
])("%s past a limit is reported: %#", async ([path, text, part]) => {
  const findings = (await lintFiles({ [path]: text })).filter(({ rule }) => rule === "size-limit");
  expect(findings).toMatchObject([
    { path, message: expect.stringContaining(`The ${part} of this file were not checked`) },
  ]);
});

test("Aider's list is read to its end", async () => {
  const config = `read:\n${times(2000, (n) => `  - n${n}.md\n`)}  - AGENTS.md\n`;
  expect(await lintFiles({ ".aider.conf.yml": config, "AGENTS.md": "Plan.\n", "CLAUDE.md": "@AGENTS.md\n" })).toEqual(
    [],
  );
});
