// The recordings of subagents in plugins and in the other agents: what loads, and whether a lint speaks.
import { describe, expect, test } from "vitest";
import { readDetailedCases } from "../../conformance/case.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";

function itemsOf({ agent, files, cwd, pluginDirs }) {
  const { loader } = AGENTS.find(({ id }) => id === agent);
  return loader.subagents(snapshotOf(files), { start: cwd, plugins: pluginDirs });
}

const offered = (recorded) => itemsOf(recorded).filter(({ status }) => status === "loaded");
const namesOf = (items) => items.map(({ name }) => name).sort();

describe.each(["codex", "gemini", "opencode", "copilot"])("%s", (agent) => {
  const cases = readDetailedCases(agent).filter(({ topic }) => topic === "subagents");

  test.for(cases)("$id lists what was recorded", (recorded) => {
    expect(namesOf(offered(recorded))).toEqual((recorded.observed.subagents ?? []).toSorted());
  });

  test.for(cases)("$id: only a file that is lost is called skipped, and each is reported", async (recorded) => {
    const { files, observed } = recorded;
    const findings = await lintFiles(files, { config: { agents: [agent] } });
    const pathsOf = (pattern) => findings.filter(({ message }) => pattern.test(message)).map(({ path }) => path);
    const loading = new Set(offered(recorded).map(({ path }) => path));
    expect(pathsOf(/skips|never reads/).filter((path) => loading.has(path))).toEqual([]);
    expect(pathsOf(/exits at start-up/).length > 0).toBe(observed.refused === true);
    // A file to which a config has the wrong path is reported there.
    const named = (path) => findings.some((finding) => finding.path === path || finding.message.includes(path));
    expect((observed.warned ?? []).filter((path) => !named(path))).toEqual([]);
  });
});

describe("Claude Code", () => {
  const cases = readDetailedCases("claude-code").filter(({ setup }) => !setup);

  test.for(cases.filter(({ topic, home }) => topic === "plugins" && !home))(
    "$id lists what was recorded",
    (recorded) => {
      const { subagents = [], descriptions, spawn } = recorded.observed;
      const items = offered(recorded);
      expect(namesOf(items)).toEqual(subagents.toSorted());
      for (const { name, description, grant, path } of items) {
        expect(description).toBe(descriptions[name]);
        if (spawn?.[name]) expect(grant.starts).toBe(spawn[name].ok);
        if (spawn?.[name]?.ok) expect(grant.tools).toEqual(spawn[name].tools);
        if (spawn?.[name]?.file) expect(path).toBe(spawn[name].file);
      }
    },
  );

  test.for(cases.filter(({ id, verdict }) => verdict && /^(?:plugin-agent|preload)-/.test(id)))(
    "$id is $verdict",
    async ({ files, verdict }) => {
      expect((await lintFiles(files)).length).toBe(verdict === "fault" ? 1 : 0);
    },
  );
});

describe("each repair gives the files that were recorded, and those work", () => {
  const cases = new Map(AGENTS.flatMap(({ id }) => readDetailedCases(id)).map((recorded) => [recorded.id, recorded]));
  const names = [...cases.keys()].flatMap((id) => /^(subagent-repair-.*)-before$/.exec(id)?.[1] ?? []);

  test.for(names)("%s", async (name) => {
    const [before, after] = [cases.get(`${name}-before`), cases.get(`${name}-after`)];
    const config = { agents: [...new Set(["claude-code", before.agent])] };
    const { files, findings } = await fixFiles(before.files, { config });
    expect(files).toEqual(after.files);
    expect(findings.filter(({ rule }) => rule.startsWith("subagent-"))).toEqual([]);

    const { subagents, probes = {}, spawn = {} } = after.observed;
    expect(after.observed).not.toEqual(before.observed);
    expect(subagents).toHaveLength(1);
    expect(Object.values(probes)).not.toContain(false);
    for (const started of Object.values(spawn)) expect(started).toMatchObject({ ok: true, tools: ["Read"] });
  });
});
