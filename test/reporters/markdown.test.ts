import { marked } from "marked";
import { expect, test } from "vitest";
import { loadsMarkdown } from "../../src/loads/report/markdown.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { markdown } from "../../src/reporters/markdown.ts";
import { planFor } from "../../src/session/core.ts";
import { snapshotOf } from "../support/memory.ts";

const HOSTILE = [
  "<img src=x onerror=alert(1)>",
  "@octocat, @team/all #12 GH-12 :tada:",
  "[a](https://example.com) ![b](c) www.example.com a@example.com",
  "a|b\\|c\\\\|d |",
  "`a` ``b ` <b>c</b> `` `<i>`x`@d",
  "(`a`)`b`.`<u>` `c`,`d`",
  "**a** _b_ ~~c~~ $d$ &lt; \\",
  "a\n\n# b\r\n| c |",
  "日本語@octocat。<b>太字</b>`あ`<i>",
];

const finding = (text, more) => ({
  rule: "a-rule",
  severity: "warn",
  path: text,
  line: 1,
  message: text,
  help: text,
  ...more,
});

/** Outside code, the one table has its four cells in each row, and nothing that GitHub would make more of. */
function expectInert(report, rowCount) {
  const [, , table, ...rest] = marked.lexer(report);
  expect(rest).toEqual([]);
  expect(table.rows).toHaveLength(rowCount);
  for (const line of table.raw.trim().split("\n")) expect(line.match(/(?<!\\)\|/g)).toHaveLength(5);
  const tokens = table.rows.flat().flatMap((cell) => cell.tokens);
  const outside = tokens.filter(({ type, text }) => type !== "codespan" && !text.startsWith("tokens at start-up"));
  expect(outside.filter(({ type, raw }) => type !== "text" || /[@#<>&$`\\]|:\w+:|GH-/.test(raw))).toEqual([]);
}

test.for(HOSTILE)("in a lint, %j stays text", (text) => {
  expectInert(markdown({ findings: [finding(text)], fixed: [finding(text, { repair: text })] }), 2);
});

test.for(HOSTILE)("in loads, %j stays text", async (text) => {
  const name = text.replaceAll("/", "_");
  const files = { [`.claude/rules/${name}.md`]: `---\npaths: ${JSON.stringify(text)}\n---\nBe brief.\n` };
  const view = viewLoads(snapshotOf(files), await planFor(undefined), { start: ".", agents: ["claude-code"] });
  expectInert(loadsMarkdown(view), 1);
});

test("a report fits a comment, keeps its errors, and says what it leaves out", () => {
  const warnings = Array.from({ length: 3000 }, (_, at) => finding(`${at} ${"長".repeat(5000)}`));
  const report = markdown({ findings: [...warnings, finding("last", { severity: "error" })], fixed: [] });
  expect(Buffer.byteLength(report)).toBeLessThan(65_536);
  expect(report).toMatch(/1 error, 3,000 warnings.*`last:1`.*more lines did not fit/s);
});

test("a clean run says so", () => {
  expect(markdown({ findings: [], fixed: [] })).toBe("**lint-instructions**: No findings.\n");
});
