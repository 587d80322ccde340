import { describe, expect, test } from "vitest";
import { ruleTests } from "../../src/testing/index.ts";
import { faultsOfJapanese } from "./japanese.ts";
import { exampleOf } from "./memory.ts";

export { BRIDGED, CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";

const rowsOf = (rows = {}) =>
  Object.fromEntries(
    Object.entries(rows).map(([title, row]) => [
      title,
      row.files ? { ...row, files: exampleOf(row.files) } : exampleOf(row),
    ]),
  );

export function ruleCases(rule, { silent, reports }) {
  describe(rule, () => {
    for (const [title, run] of ruleTests(rule, { silent: rowsOf(silent), reports: rowsOf(reports) })) test(title, run);
    test("says it all in Japanese", async () => {
      for (const row of Object.values(rowsOf(reports))) expect(await faultsOfJapanese(row.files, row)).toEqual([]);
    });
  });
}
