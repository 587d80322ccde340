// `npm run wine` tries this over a file that is really open.
import { expect, test } from "vitest";
import { retryWhileBusy } from "../../src/git/write-failure.ts";

test.each([
  ["EPERM", 2, 3, true],
  ["EBUSY", 9, 4, false],
  ["ENOENT", 2, 1, false],
])("%s %d times: %d tries", (code, failures, tries, succeeds) => {
  let count = 0;
  const attempt = () => {
    if (++count <= failures) throw Object.assign(new Error(code), { code });
  };
  if (succeeds) retryWhileBusy(attempt, [1, 1, 1]);
  else expect(() => retryWhileBusy(attempt, [1, 1, 1])).toThrow(code);
  expect(count).toBe(tries);
});
