// MCP servers, held against the recordings of the real agents.
import { describe, expect, test } from "vitest";
import { readServerCases } from "../../conformance/case.ts";
import { agentCalled } from "../../src/engine/project.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";

const cases = readServerCases();
const optionsFor = ({ agent }) => ({ config: { agents: [agent] } });

/** We model a project that the user trusts. Copilot's `--trust-folder` covers only the folder in which it starts. */
const isTrusted = ({ id }) => !/-trust-unset$|-without-approval$|^mcp-copilot-started-in-subfolder$/.test(id);

test.for(cases.filter(isTrusted))("$id: the same servers start", ({ agent, files, cwd, pluginDirs, observed }) => {
  const snapshot = snapshotOf(JSON.parse(JSON.stringify(files).replaceAll("{{REPO}}", "/repo")));
  const items = agentCalled(agent).loader.servers(snapshot, { start: cwd, plugins: pluginDirs });
  const started = items.filter(({ status }) => status === "loaded").map(({ name }) => name);
  expect(started.sort()).toEqual(observed.servers.toSorted());
});

test.for(cases.filter(({ verdict }) => verdict))("$id is $verdict", async (recorded) => {
  const rules = (await lintFiles(recorded.files, optionsFor(recorded))).map(({ rule }) => rule);
  if (recorded.verdict === "healthy") expect(rules).toEqual([]);
  else expect(rules).not.toEqual([]);
});

describe("a fix gives the files that were recorded, with which the agent does better", () => {
  test.for(cases.filter(({ id }) => id.endsWith("-repaired")))("$id", async (repaired) => {
    const broken = cases.find(({ id }) => `${id}-repaired` === repaired.id);
    const { files } = await fixFiles(broken.files, { ...optionsFor(broken), unsafe: true });
    expect(files).toEqual(repaired.files);
    const { servers, tools } = repaired.observed;
    expect(repaired.observed).not.toEqual(broken.observed);
    expect(tools).toHaveLength(servers.length);
    expect(Object.values(repaired.observed.mcpServers ?? {})).not.toContain("failed");
  });
});
