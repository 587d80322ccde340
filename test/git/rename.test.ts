// No system here refuses to rename over an open file, so Windows's refusal is played.
import { renameSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { renamePatiently } from "../../src/git/rename.ts";

vi.mock("node:fs", () => ({ renameSync: vi.fn() }));

test.each([
  ["win32", "EPERM", 2, 3, true],
  ["win32", "EBUSY", Infinity, 8, false],
  ["win32", "ENOENT", 2, 1, false],
  ["linux", "EPERM", 2, 1, false],
])("on %s, %s %d times: %d tries", (platform, code, failures, tries, succeeds) => {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => vi.restoreAllMocks());
  let count = 0;
  renameSync.mockImplementation(() => {
    if (++count <= failures) throw Object.assign(new Error(code), { code });
  });
  if (succeeds) renamePatiently("a", "b");
  else expect(() => renamePatiently("a", "b")).toThrow(code);
  expect(count).toBe(tries);
});
