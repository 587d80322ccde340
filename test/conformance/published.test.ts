// Plugins, extensions and commands of agents other than Claude Code, held against their recordings.
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { lintFiles } from "../support/lint.ts";

const cases = readCases().filter(({ agent, topic }) => topic === "plugins" && agent !== "claude-code");
const recorded = (id) => cases.find((each) => each.id === id);
const findingsOf = ({ files, agent }) => lintFiles(files, { config: { agents: [agent] } });

/** The plugins of a case that a finding is about: each has a folder, and an entry of that name. */
async function pluginsReported(recording) {
  const names = (await findingsOf(recording)).map(({ path, line, column }) => {
    if (!path.endsWith("marketplace.json")) return path.split("/")[0];
    const text = recording.files[path].split("\n")[line - 1];
    return /"name": "([^"]+)"/.exec(text.slice(text.lastIndexOf('{"name"', column)))[1];
  });
  return [...new Set(names)].sort();
}

test("Codex: a manifest is reported if the plugin could not be installed", async () => {
  const recording = recorded("codex-plugin-manifests");
  const failed = recording.setup.filter((_, index) => recording.observed.setup[index] !== 0);
  // A plugin.json at the top is not judged.
  const expected = failed.map((step) => step[2].replace("@shop", "")).filter((name) => name !== "top-manifest");
  expect(await pluginsReported(recording)).toEqual(expected.sort());
});

test("Codex: a path is reported if it brings nothing", async () => {
  expect(await pluginsReported(recorded("codex-plugin-paths"))).toEqual(
    "bare file glob missing missing-others outside path-bare skills source-bare source-missing source-untyped source-up".split(
      " ",
    ),
  );
});

test("Codex: a symlink is reported, as none is installed", async () => {
  const recording = recorded("codex-plugin-symlinks");
  expect(recording.observed.skills).toEqual(["standard:a"]);
  expect(await pluginsReported(recording)).toEqual(["folder", "linked-manifest", "named", "skill"]);
});

test("Gemini CLI: an extension is reported if its skill or its guide does not arrive", async () => {
  const recording = recorded("gemini-extension-manifests");
  const all = new Set(Object.keys(recording.files).map((path) => path.split("/")[0]));
  const unloaded = [...all].filter((name) => !recording.observed.skills.includes(name));
  const partly = ["context-list", "context-missing", "context-outside", "plain"];
  expect(await pluginsReported(recording)).toEqual([...unloaded, ...partly].sort());
});

test.for(cases.filter(({ id }) => id.startsWith("codex-marketplace-")))("$id", async (recording) => {
  const skills = Object.keys(recording.files).filter((path) => path.endsWith("SKILL.md"));
  expect(await findingsOf(recording)).toHaveLength(recording.observed.skills.length < skills.length ? 1 : 0);
});

test.for(cases.filter(({ id }) => id.includes("-command-")))("$id", async (recording) => {
  expect(await findingsOf(recording)).toHaveLength(recording.observed.loaded.length ? 0 : 1);
});
