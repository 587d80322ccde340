import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { lexedSigns } from "../../src/agents/claude-code/instructions/document.ts";
import { quickSigns } from "../../src/agents/claude-code/instructions/quick-signs.ts";
import { LintInstructionsError } from "../../src/errors.ts";
import { planFor } from "../../src/session/core.ts";
import { parseYaml } from "../../src/text/yaml.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { frontmatterLines, markdown, runs } from "./repositories.ts";

const soup = (pieces, maxLength = 14) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

test("any frontmatter gives findings, never an exception", () => {
  const pieces = [
    ..."\n\n\n  \t:-[]{},#&*!|>'\"%@`?\\\r\0",
    ": ",
    "---",
    "&a ",
    "*a",
    "<<",
    "!!binary ",
    "!!set ",
    "name",
    "description",
    "tools",
    "hooks",
    "paths",
    "__proto__",
    "trigger:\n  toString: 1\n",
    "x",
    "規",
  ];
  return fc.assert(
    fc.asyncProperty(frontmatterLines, soup(pieces), async (lines, noise) => {
      const text = `---\n${lines}${noise}\n---\nBody.\n`;
      const paths = [
        ".claude/agents/a.md",
        ".claude/rules/a.md",
        ".claude/skills/a/SKILL.md",
        ".cursor/rules/a.mdc",
        ".windsurf/rules/a.md",
        ".github/instructions/a.instructions.md",
      ];
      const files = {
        ...Object.fromEntries(paths.map((path) => [path, text])),
        ".aider.conf.yml": noise,
        ".codex/config.toml": noise,
      };
      for (const { line, column } of (await fixFiles(files, { unsafe: true })).findings)
        expect(Math.min(line, column)).toBeGreaterThan(0);
    }),
    runs(500),
  );
});

test("any config is accepted, or refused with a message", () => {
  const text = fc.oneof(
    fc.constantFrom("off", "error", "strict", "codex", "max-lines", "fix", "files", "__proto__", "constructor"),
    soup([..."*/.![]{}()\\+@", "a", ".."], 6),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: "small" },
      text,
      fc.integer(),
      fc.constant(null),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(text, tie("value"), { maxKeys: 2 }),
    ),
  }));
  const texts = fc.oneof(fc.array(text, { maxLength: 2 }), value);
  const rules = fc.oneof(
    value,
    texts.map((files) => ({ "override-files-gitignored": ["error", { files, always: true }] })),
  );
  const keys = {
    preset: value,
    agents: texts,
    startDirs: texts,
    ignore: texts,
    payloadDirs: texts,
    rules,
    overrides: fc.array(fc.record({ files: texts, rules }), { maxLength: 1 }),
  };
  const config = fc.oneof(value, ...Object.entries(keys).map(([key, arbitrary]) => fc.record({ [key]: arbitrary })));
  return fc.assert(
    fc.asyncProperty(config, async (generated) => {
      const refusal = await planFor({ value: generated, name: "config", file: "/repo/config" }).then(
        () => undefined,
        (error) => error,
      );
      if (refusal) expect(refusal).toBeInstanceOf(LintInstructionsError);
      else
        expect(
          await lintFiles({ "pkg/AGENTS.md": "Plan.\n", "pkg/CLAUDE.md": "Act.\n" }, { config: generated }),
        ).toBeInstanceOf(Array);
    }),
    runs(1000),
  );
});

test("the short cut for plain frontmatter gives what the parser does", () => {
  const line = fc.tuple(
    fc.constantFrom("name", "a-b", "null", "True", "x_1"),
    soup([..."ab  ,[]{}'\"!&*?-%|>\\@`.1\u00a0\u3000\u2028規", "null", "true", "e3"], 5),
  );
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), fc.constantFrom("\n", "\r\n"), (lines, eol) => {
      const text = lines.map(([key, value]) => `${key}: ${value}${eol}`).join("");
      const result = parseYaml(text);
      if (result.kind === "value") expect(result.value).toEqual(parse(text, { uniqueKeys: false, logLevel: "error" }));
    }),
    runs(2000),
  );
});

test("the short cut for plain Markdown finds the imports that the lexer does", () => {
  const pieces = [
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "@a.md",
    "@./b/c.md",
    "```",
    "```sh",
    "`@x`",
    " ",
    "- ",
    "> ",
    "# ",
    "word",
    "===",
    "---",
    "*",
    "_",
    "[",
    "]",
    "1. ",
  ];
  const imports = (signs) => signs.flatMap(({ offset, paths }) => paths.map((path) => `${offset} ${path}`));
  let decided = 0;
  fc.assert(
    fc.property(fc.oneof(markdown, soup(pieces, 9)), (text) => {
      const quick = quickSigns(text, 0);
      if (quick?.length) decided++;
      if (quick) expect(imports(quick)).toEqual(imports(lexedSigns(text, 0)));
    }),
    runs(4000),
  );
  expect(decided).toBeGreaterThan(200);
});
