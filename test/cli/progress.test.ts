import { afterEach, expect, test, vi } from "vitest";
import { withProgress } from "../../src/cli/progress.ts";
import { ENGLISH } from "../../src/messages/language.ts";

const { ora } = vi.hoisted(() => ({ ora: vi.fn(() => ({ start: () => ({ stop() {} }), stop() {} })) }));
vi.mock("ora", () => ({ default: ora }));
afterEach(() => [vi.useRealTimers(), vi.unstubAllGlobals()]);

test.each([
  [0, 0],
  [80, 1],
])("a slow run on a terminal %i wide has %i spinners", async (columns, count) => {
  vi.stubGlobal("process", { ...process, env: {}, stderr: { isTTY: true, columns } });
  vi.useFakeTimers();
  const work = new Promise((resolve) => setTimeout(resolve, 5000));
  const done = withProgress("lint", { reader: { language: async () => ENGLISH } }, work);
  await vi.runAllTimersAsync();
  await done;
  expect(ora).toHaveBeenCalledTimes(count);
});
