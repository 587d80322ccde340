// A change that does not touch the watch alters no finding. The repositories are made of the rules' own examples, so
// a new rule or a new kind of item is covered as soon as it has one.
import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { projectOf } from "../../src/engine/project.ts";
import { ITEM_KINDS } from "../../src/model/item.ts";
import { docsWithProse } from "../../src/reporters/rule-prose.ts";
import { planFor } from "../../src/session/core.ts";
import { BUILT_IN_TRIGGERS } from "../../src/session/triggers.built.ts";
import { revisionOf, snapshotOf } from "../../src/testing/memory.ts";
import { isAnyMentioned } from "../../src/watch/mentions.ts";
import { recordWatch } from "../../src/watch/record.ts";
import { isTriggered, pathsToLookFor, touches } from "../../src/watch/watch.ts";
import { runs } from "./repositories.ts";

const EXAMPLES = await Promise.all(
  RULES.map(async (rule) => {
    const { good, bad, config } = docsWithProse(rule);
    return { name: rule.name, good, bad, plan: await planFor(config && { name: "config", value: config }) };
  }),
);
const DEFAULT_PLAN = await planFor(undefined);

const watchOf = (files, plan = DEFAULT_PLAN) => recordWatch(snapshotOf(files).place, plan);
const modeOf = (file) => (typeof file === "string" || "base64" in file ? "file" : Object.keys(file)[0]);
const withChanges = (files, changed) =>
  Object.fromEntries(Object.entries({ ...files, ...changed }).filter(([, file]) => file !== null));

function changesOf(before, after) {
  const status = { added: "A", modified: "M", deleted: "D" };
  const changeOf = (path, kind) => ({
    status: status[kind],
    changesMode: kind === "modified" && modeOf(before[path]) !== modeOf(after[path]),
  });
  return new Map([...revisionOf(before, after).paths].map(([path, kind]) => [path, changeOf(path, kind)]));
}

function leavesEarly(watch, before, after) {
  const changes = changesOf(before, after);
  if (touches(watch, changes) || isTriggered(BUILT_IN_TRIGGERS, changes)) return false;
  const paths = pathsToLookFor(BUILT_IN_TRIGGERS, changes);
  return !paths.length || !isAnyMentioned(snapshotOf(after), watch, paths);
}

/** Each file becomes a symlink to a name that no agent knows, so that only the recording can lead to it. */
function behindSymlinks(files) {
  const entries = Object.entries(files).flatMap(([path, file], index) => {
    if (modeOf(file) === "symlink") return [[path, file]];
    const real = `store/${index}${posix.extname(path)}`;
    return [
      [real, file],
      [path, { symlink: posix.relative(posix.dirname(path), real) }],
    ];
  });
  return Object.fromEntries(entries);
}

function itemsIn(files, plan) {
  const project = projectOf(snapshotOf(files), plan);
  return project.agents.flatMap(({ id, loader }) => {
    const { items } = project.inventory(id, ".", loader.plugins?.(project));
    return items.filter(({ status }) => status !== "skipped");
  });
}

test.for(ITEM_KINDS)("each file from which a loader takes a %s is watched", (kind) => {
  let count = 0;
  for (const { name, good, plan } of EXAMPLES.filter(({ good, plan }) =>
    itemsIn(good, plan).some((item) => item.kind === kind),
  )) {
    const files = behindSymlinks(good);
    const watch = watchOf(files, plan);
    for (const { path } of itemsIn(files, plan).filter((item) => item.kind === kind)) {
      expect(touches(watch, new Map([[path, { status: "M" }]])), `${path} in the example of ${name}`).toBe(true);
      count++;
    }
  }
  expect(count, "no rule's good example has an item of this kind").toBeGreaterThan(0);
});

test("a change that leaves early alters no finding, and is involved in none", () => {
  const allFiles = EXAMPLES.flatMap(({ good, bad }) => [...Object.entries(good), ...Object.entries(bad)]);
  const repository = fc
    .tuple(fc.constantFrom(...EXAMPLES), fc.constantFrom(...EXAMPLES), fc.constantFrom("good", "bad"), fc.boolean())
    .map(([first, second, side, isLinked]) => {
      const files = { ...second.good, ...first[side] };
      return { plan: first.plan, files: { ...(isLinked ? behindSymlinks(files) : files), "lib/x.c": "1\n" } };
    });
  const newFile = fc.constantFrom(...allFiles);
  let skipped = 0;
  const property = fc.property(
    repository,
    fc.array(newFile, { minLength: 4, maxLength: 4 }),
    ({ files, plan }, added) => {
      const watch = watchOf(files, plan);
      const verdicts = (drafts) => drafts.map(({ id, message }) => `${id} ${message}`);
      const old = verdicts(lintSnapshot(snapshotOf(files), plan).drafts);
      const edits = [
        ...Object.keys(files).flatMap((path) => [
          { [path]: null },
          { [path]: "\n---\r\n@gone.md\r\n" },
          { [path]: { executable: "#!/bin/sh\r\n" } },
          { [posix.join(posix.dirname(path), "new.md")]: added[0][1] },
        ]),
        ...added.flatMap(([path, file]) => [{ [path]: file }, { [`lib/${path}`]: file }]),
      ];
      for (const after of edits.map((edit) => withChanges(files, edit))) {
        if (!leavesEarly(watch, files, after)) continue;
        skipped++;
        const revision = { ...revisionOf(files, after), isSinceRef: false };
        const { drafts } = lintSnapshot(snapshotOf(after), { ...plan, revision });
        expect(old).toEqual(expect.arrayContaining(verdicts(drafts)));
        const involved = drafts.flatMap(({ path, related = [] }) => [path, ...related.map((other) => other.path)]);
        expect(involved.filter((path) => revision.paths.has(path))).toEqual([]);
      }
    },
  );
  fc.assert(property, runs(60));
  expect(skipped).toBeGreaterThan(100);
});

const PROJECT = {
  "AGENTS.md": "See [the orchard](docs/orchard.md), and [the sources](src/).\n",
  "CLAUDE.md": "@AGENTS.md\n@docs/style.md\n",
  "docs/orchard.md": "Design.\n",
  "docs/style.md": "Style.\n",
  "src/a.ts": "a\n",
  "src/b.ts": "b\n",
};

test.for([
  [{ "src/a.ts": "changed\n" }, true],
  [{ "src/new/c.ts": "c\n" }, true],
  [{ "main.c": "c\n", "lib/d.c": "d\n" }, true],
  [{ "src/b.ts": null }, true],
  [{ "docs/orchard.md": "Changed.\n", "docs/other.md": "Other.\n" }, true],
  [{ "docs/orchard.md": null }, false],
  [{ "docs/style.md": "Changed.\n" }, false],
  [{ "src/a.ts": null, "src/b.ts": null }, false],
  [{ "src/AGENTS.md": "New.\n" }, false],
])("whether %j leaves early: %s", ([changed, expected]) => {
  expect(leavesEarly(watchOf(PROJECT), PROJECT, withChanges(PROJECT, changed))).toBe(expected);
});

test("a watch does not grow with files that no agent reads", () => {
  const sources = Array.from({ length: 5000 }, (_, index) => [`src/part${index % 500}/${index}.ts`, ""]);
  const large = watchOf({ ...PROJECT, ...Object.fromEntries(sources) });
  expect(JSON.stringify(large).length).toBeLessThan(JSON.stringify(watchOf(PROJECT)).length + 100);
});
