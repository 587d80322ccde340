// Hooks, permission rules and plugins, held against the recordings of the real Claude Code.
import { describe, expect, test } from "vitest";
import { readDetailedCases } from "../../conformance/case.ts";
import { launchedPlugins } from "../../src/agents/claude-code/plugins/plugins.ts";
import { agentCalled } from "../../src/engine/project.ts";
import { valueAt } from "../../src/text/values.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";

const SETTINGS = ".claude/settings.json";
const cases = readDetailedCases("claude-code").filter(({ topic }) => topic === "settings" || topic === "plugins");
const caseCalled = (id) => cases.find((recorded) => recorded.id === id);
const rulesIn = async (files) => (await lintFiles(files)).map(({ rule }) => rule);

test.for(cases.filter(({ verdict }) => verdict))("$id is $verdict", async ({ files, verdict }) => {
  const rules = await rulesIn(files);
  if (verdict === "healthy") expect(rules).toEqual([]);
  else expect(rules).not.toEqual([]);
});

describe("a plugin loads if the real one did", () => {
  // A folder with no component at all is not listed as a plugin. Either way it brings nothing.
  test.for(cases.filter(({ id, pluginDirs }) => pluginDirs && id !== "marketplace-root-as-plugin-dir"))(
    "$id",
    (recorded) => {
      const plugins = launchedPlugins(snapshotOf(recorded.files), { start: ".", plugins: recorded.pluginDirs });
      expect(plugins.filter(({ skipped }) => !skipped).map(({ name }) => name)).toEqual(
        recorded.observed.plugins ?? [],
      );
    },
  );
});

test.for(cases.filter(({ id }) => id.startsWith("settings-skill-")))("$id", async ({ files, observed }) => {
  const isKept = observed.toolsRemoved?.includes("WebFetch") ?? false;
  expect(await rulesIn(files)).toEqual(isKept ? [] : ["claude-settings"]);
});

describe("a marketplace is faulted if it installed nothing, or lost its hooks", () => {
  test.for(cases.filter(({ id }) => id.startsWith("market-")))("$id", async ({ id, files, observed }) => {
    const losesHooks = id.includes("-hooks-") && !observed.hooksRan.length;
    expect((await rulesIn(files)).includes("plugin-manifest")).toBe(!observed.plugins?.length || losesHooks);
  });
});

describe("a hook in frontmatter is reported if it did not run", () => {
  const recordings = readDetailedCases("claude-code").filter(({ id }) => id.startsWith("frontmatter-hook-scripts-"));
  test.for(recordings)("$id", async ({ id, files, observed }) => {
    // Of a plugin's skill, a path may be meant for its user's project. Only a project's skill has a name for its folder.
    const sparedInSkill = id.endsWith("plugin-skill") ? 3 : 0;
    const spared = id.endsWith("skill") ? sparedInSkill : 1;
    const written = Object.values(files)
      .join("")
      .match(/type: command/g).length;
    expect(await rulesIn(files)).toEqual(Array(written - observed.hooksRan.length - spared).fill("hook-runs"));
  });
});

describe("of many forms in one file", () => {
  // Each is dead in the recording, and might be meant as it is written.
  test.for([
    ["hook-matcher-forms", ["regex-lower", "all", "blank", "start-mixed", "trailing-pipe"]],
    ["hook-if-forms", ["inner-pipe"]],
    ["hook-post-shapes", []],
  ])("%s: a hook is skipped only if it did not run", ([id, spared]) => {
    const { files, observed } = caseCalled(id);
    const { hooks } = JSON.parse(files[SETTINGS]);
    const items = agentCalled("claude-code").loader.hooks(snapshotOf(files), { start: "." });
    const wordOf = ({ name }) => valueAt(hooks, name.match(/\w+/g)).command.split(" ")[1];
    const expected = items.filter(({ status }) => status === "loaded").map(wordOf);
    expect(expected.sort()).toEqual([...observed.hooksRan, ...spared].sort());
  });

  test.for([
    ["deny-read-forms", ["tool-glob"]],
    ["deny-bash-forms", ["regex", "padded-prefix", "quoted", "prefix", "colon-stars"]],
    ["deny-bash-across-commands", ["prefix"]],
    ["deny-bash-within-a-command", ["redirect"]],
  ])("%s: a rule is reported only if it denied nothing", async ([id, spared]) => {
    const { files, calls, observed } = caseCalled(id);
    const { deny } = JSON.parse(files[SETTINGS]).permissions;
    for (const [index, label] of Object.keys(calls).entries()) {
      const rules = await rulesIn({ [SETTINGS]: JSON.stringify({ permissions: { deny: [deny[index]] } }) });
      expect(rules, deny[index]).toEqual(
        observed.calls[label] === "ok" && !spared.includes(label) ? ["permission-rule"] : [],
      );
    }
  });
});

describe("each repair gives what was recorded, and that works", () => {
  const gainsOf = ({ observed: { calls = {}, hooksRan = [], plugins = [], subagents = [], listing } }) => [
    ...Object.keys(calls).filter((label) => calls[label] === "denied"),
    ...[hooksRan, plugins, subagents, Object.keys(listing)].flat(),
  ];
  test.for(cases.filter(({ id }) => /^repair-.*-before$/.test(id)))("$id", async (before) => {
    const after = caseCalled(before.id.replace(/before$/, "after"));
    const { files, findings } = await fixFiles(before.files, { unsafe: before.id.includes("unsafe") });
    expect(files).toEqual(after.files);
    expect(findings).toEqual([]);
    expect(gainsOf(after)).toEqual(expect.arrayContaining(gainsOf(before)));
    expect(gainsOf(after).length).toBeGreaterThan(gainsOf(before).length);
    expect(Object.values(after.observed.calls ?? {})).not.toContain("ok");
    expect(after.observed.pluginErrors ?? []).toEqual([]);
  });
});
