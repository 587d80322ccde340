// Every agent's hooks, held against the recordings of a guard at work.
import { describe, expect, test } from "vitest";
import { readHookCases } from "../../conformance/case.ts";
import { agentCalled } from "../../src/engine/project.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";

const cases = readHookCases();
const only = (agent) => ({ config: { agents: [agent] } });
const rulesIn = async ({ files, agent }) => (await lintFiles(files, only(agent))).map(({ rule }) => rule);

test.for(cases.filter(({ verdict }) => verdict === "healthy"))("$id draws no finding", async (recorded) => {
  expect(await rulesIn(recorded)).toEqual([]);
});

const faults = cases.filter(({ verdict }) => verdict === "fault");

test.for(faults)("$id draws one finding", async (recorded) => {
  expect(await rulesIn(recorded)).toHaveLength(1);
});

describe("loads lists a hook as running if the real one ran", () => {
  const guards = cases.filter(
    ({ id, drive }) => drive.kind === "guard" && !/-after-cd$|-timeout-(?!string|fraction)/.test(id),
  );
  test.for(guards)("$id", ({ agent, files, drive, observed }) => {
    const plugins = drive.args.includes("--plugin-dir") ? [drive.args.at(-1)] : [];
    const items = agentCalled(agent).loader.hooks(snapshotOf(files), { start: ".", plugins });
    expect(items.some(({ status }) => status === "loaded")).toBe(observed.ran === true);
  });
});

describe("each repair gives what was recorded, and that stops the call and no other", () => {
  test.for(cases.filter(({ id }) => id.endsWith("-repaired")))("$id", async (after) => {
    const before = cases.find(({ id }) => `${id}-repaired` === after.id);
    const { files } = await fixFiles(before.files, { ...only(after.agent), unsafe: true });
    expect(files).toEqual(after.files);
    expect(before.observed.blocked && !before.observed.blockedHarmlessCallToo).toBeFalsy();
    expect(after.observed.blocked).toBe(true);
    expect(after.observed.blockedHarmlessCallToo).toBeUndefined();
  });
});
