// `lint-instructions/testing`: a rule's test is a table of small repositories. Whatever is exported here is kept for good.
import assert from "node:assert/strict";
import type { Example, Rule } from "../engine/rule.ts";
import { type Changed, fixFiles, lintFiles, type RunOptions } from "./run.ts";

export { fixFiles, lintFiles };

export interface SilentRow extends RunOptions {
  readonly files: Example;
}

export interface ReportingRow extends SilentRow {
  /** Where the rule reports, as "path:line:column". */
  readonly at: string | readonly string[];
  /** Tried on the first finding, as "message | label | help". */
  readonly says?: RegExp | string;
  /** The other rules that report. */
  readonly also?: readonly string[];
  /** What `--fix` writes. By default nothing. */
  readonly fixed?: Changed;
  /** What `--fix --unsafe` writes. By default the same. */
  readonly unsafely?: Changed;
}

export interface RuleTable {
  /** Repositories in which nothing at all may be reported. */
  readonly silent?: Readonly<Record<string, SilentRow | Example>>;
  readonly reports?: Readonly<Record<string, ReportingRow>>;
}

/** A name and a function for each row, to hand to any runner's `test`. `rule` is a plugin's, or a built-in one's name. */
export function ruleTests(rule: Rule | string, table: RuleTable): [name: string, run: () => Promise<void>][] {
  const [name, own] = typeof rule === "string" ? [rule, []] : [rule.name, [rule]];
  const withRule = <Row extends SilentRow>(row: Row): Row => ({ ...row, rules: [...own, ...(row.rules ?? [])] });
  const isRow = (row: SilentRow | Example): row is SilentRow => typeof row.files === "object";
  return [
    ...Object.entries(table.silent ?? {}).map(([title, row]): [string, () => Promise<void>] => [
      `is silent: ${title}`,
      () => assertSilent(withRule(isRow(row) ? row : { files: row })),
    ]),
    ...Object.entries(table.reports ?? {}).map(([title, row]): [string, () => Promise<void>] => [
      `reports: ${title}`,
      () => assertReports(name, withRule(row)),
    ]),
  ];
}

async function assertSilent(row: SilentRow): Promise<void> {
  assert.deepEqual(await lintFiles(row.files, row), []);
}

async function assertReports(name: string, row: ReportingRow): Promise<void> {
  const { files, at, says = "", also = [], fixed = {}, unsafely = fixed } = row;
  const findings = await lintFiles(files, row);
  const own = findings.filter(({ rule }) => rule === name);
  assert.deepEqual(
    findings.flatMap(({ rule }) => (rule === name ? [] : [rule])),
    also,
  );
  assert.deepEqual(
    own.map(({ path, line, column }) => `${path}:${line}:${column}`),
    [at].flat(),
  );
  const words = [own[0]?.message, own[0]?.frame?.label, own[0]?.help].join(" | ");
  assert.ok(typeof says === "string" ? words.includes(says) : says.test(words), `"${words}" does not match ${says}`);

  for (const unsafe of [false, true]) {
    const first = await fixFiles(files, { ...row, unsafe });
    assert.deepEqual(first.changed, unsafe ? unsafely : fixed);
    if (!Object.keys(first.changed).length) continue;
    assert.deepEqual((await fixFiles(first.files, { ...row, unsafe })).changed, {}, "a second run must change nothing");
  }
}
