import { describe, expect, test } from "vitest";
import { fixFiles, lintFiles } from "./lint.ts";

export { BRIDGED, CODER, GUIDE, NOTES, subagentFile } from "../../rules/support/examples.ts";

const filesAndOptions = (row) => (row.files ? row : { files: row });

/**
 * A rule's table. Nothing at all may be reported in a `silent` repository. In a `reports` one, only this rule may
 * report, unless `also` names others. Each row states what `--fix` writes (`fixed`) and what `--unsafe` does
 * (`unsafely`); left out, they must write nothing more. Every fix must converge.
 */
export function ruleCases(rule, { silent = {}, reports }) {
  describe(rule, () => {
    test.for(Object.entries(silent))("is silent: %s", async ([, row]) => {
      const { files, ...options } = filesAndOptions(row);
      expect(await lintFiles(files, options)).toEqual([]);
    });

    test.for(Object.entries(reports))("reports: %s", async ([, row]) => {
      const { files, at, says, also = [], fixed = {}, unsafely = fixed, ...options } = row;
      const findings = await lintFiles(files, options);
      const own = findings.filter((finding) => finding.rule === rule);
      expect(findings.filter((finding) => finding.rule !== rule).map((finding) => finding.rule)).toEqual(also);
      expect(own.map(({ path, line, column }) => `${path}:${line}:${column}`)).toEqual([at].flat());
      expect(`${own[0].message} | ${own[0].frame?.label ?? ""} | ${own[0].help}`).toMatch(says);

      for (const [unsafe, expected] of [
        [false, fixed],
        [true, unsafely],
      ]) {
        const first = await fixFiles(files, { ...options, unsafe });
        expect(first.changed).toEqual(expected);
        expect((await fixFiles(first.files, { ...options, unsafe })).changed).toEqual({});
      }
    });
  });
}
