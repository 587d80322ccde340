// Lints and fixes a repository that is written inline, in memory.

import { isDeepStrictEqual } from "node:util";
import { planFor } from "../../src/api/core.ts";
import { byPlace, findingOf } from "../../src/engine/finding.ts";
import { fixAll } from "../../src/engine/fix.ts";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { offer } from "../../src/engine/offer.ts";
import { snapshotOf } from "./memory.ts";
import { planned } from "./project.ts";

/** With `base`, the files are a change to it. `renames` are what git would find: { from: to } or { from: [to, per cent] }. */
async function planOf(config, files, { base, renames = {} }) {
  const plan = await planFor(config && { value: config, name: "config", file: "/repo/config" });
  if (!base) return plan;
  const changed = Object.keys({ ...base, ...files }).filter((path) => !isDeepStrictEqual(base[path], files[path]));
  const kindOf = (path) => (path in files ? (path in base ? "modified" : "added") : "deleted");
  const found = Object.entries(renames).map(([from, rename]) => {
    const [to, similarity = 100] = [rename].flat();
    return [from, { to, similarity }];
  });
  const before = snapshotOf(base);
  const paths = new Map(changed.map((path) => [path, kindOf(path)]));
  return { ...plan, revision: { paths, base: () => before, renames: () => new Map(found) } };
}

export async function lintFiles(files, { config, ...where } = {}) {
  const plan = await planOf(config, files, where);
  const { issues } = lintSnapshot(snapshotOf(files, where), plan);
  return issues.map((issue) => findingOf(offer(issue, plan, false))).sort(byPlace);
}

/** `changed` holds each file that differs afterwards, and null for one that is gone. `files` is the whole result. */
export async function fixFiles(files, { config, unsafe = false, rules = [], ...where } = {}) {
  const configured = await planOf(config, files, where);
  const plan = { ...configured, rules: [...configured.rules, ...rules.map(planned)] };
  const snapshot = snapshotOf(files, where);
  const { evaluation, fixed, remaining } = await fixAll(lintSnapshot(snapshot, plan), {
    plan,
    allowsUnsafe: unsafe,
    wants: () => true,
    settle: async (compute) => compute(),
    select: async ({ issues }) => issues.map((issue) => offer(issue, plan, false)),
  });
  const changed = {};
  for (const { path, from, after } of evaluation.project.snapshot.changesSince(snapshot)) {
    changed[from] = null;
    if (!after) continue;
    const { text } = after.content;
    changed[path] = after.kind === "symlink" ? { symlink: text } : after.executable ? { executable: text } : text;
  }
  return {
    changed,
    files: Object.fromEntries(Object.entries({ ...files, ...changed }).filter(([, spec]) => spec !== null)),
    fixed: fixed.map(findingOf),
    findings: remaining.map(findingOf).sort(byPlace),
  };
}
