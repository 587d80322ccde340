// A change, in memory.
import { planFor } from "../../src/session/core.ts";
import { revisionOf } from "../../src/testing/memory.ts";
import { lintFiles } from "./lint.ts";
import { exampleOf, snapshotOf } from "./memory.ts";

/** `changed` holds null for a file that goes. A text that goes from one path and comes to another is a rename. */
export const afterChange = (before, changed) =>
  Object.fromEntries(Object.entries({ ...before, ...changed }).filter(([, spec]) => spec !== null));

export async function changeOf(before, changed, config) {
  const after = afterChange(before, changed);
  const plan = await planFor(config && { value: config, name: "config", file: "/repo/config" });
  return { snapshot: snapshotOf(after), plan: { ...plan, revision: revisionOf(exampleOf(before), exampleOf(after)) } };
}

export const lintChange = (before, changed, config) =>
  lintFiles(afterChange(before, changed), { config, base: exampleOf(before) });
