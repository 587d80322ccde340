// A change, in memory.
import { planFor } from "../../src/api/core.ts";
import { findingOf } from "../../src/engine/finding.ts";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { snapshotOf } from "./memory.ts";

/** `changed` holds null for a file that goes. A text that goes from one path and comes to another is a rename. */
export async function changeOf(before, changed, config) {
  const after = Object.fromEntries(Object.entries({ ...before, ...changed }).filter(([, spec]) => spec !== null));
  const kindOf = (path) => (path in after ? (path in before ? "modified" : "added") : "deleted");
  const renames = Object.keys(before).flatMap((from) => {
    const to = from in after ? undefined : Object.keys(changed).find((path) => changed[path] === before[from]);
    return to ? [[from, { to, similarity: 100 }]] : [];
  });
  const base = snapshotOf(before);
  const revision = {
    paths: new Map(Object.keys(changed).map((path) => [path, kindOf(path)])),
    base: () => base,
    renames: () => new Map(renames),
  };
  const plan = await planFor(config && { value: config, name: "config", file: "/repo/config" });
  return { snapshot: snapshotOf(after), plan: { ...plan, revision } };
}

export async function lintChange(before, changed, config) {
  const { snapshot, plan } = await changeOf(before, changed, config);
  return lintSnapshot(snapshot, plan).issues.map(findingOf);
}
