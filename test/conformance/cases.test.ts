import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";

const cases = readCases();
const idsWhere = (isWrong) => cases.filter(isWrong).map(({ id }) => id);

test("every case has been recorded", () => {
  expect(idsWhere(({ version, observed }) => !version || !observed)).toEqual([]);
});

test("an id names one case, as rules cite them by it", () => {
  const ids = cases.map(({ id }) => id);
  expect(idsWhere(({ id }, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test("no recording holds the path of its sandbox, which would drift on every run", () => {
  expect(idsWhere(({ observed }) => JSON.stringify(observed ?? {}).includes("lint-instructions-record-"))).toEqual([]);
});
