import { describe, expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { claudeCode } from "../../src/agents/claude-code/index.ts";
import { rosterOf } from "../../src/agents/claude-code/roster.ts";
import { snapshotOf } from "../support/memory.ts";

// The model assumes default user settings, and looks outside the repository only for a CLAUDE file above it.
const NEEDS_MORE_THAN_A_REPOSITORY = ["home", "args", "env", "runs", "touchTool"];
const isReplayable = (recorded) =>
  recorded.agent === "claude-code" &&
  !NEEDS_MORE_THAN_A_REPOSITORY.some((key) => key in recorded) &&
  Object.keys(recorded.outside ?? {}).every((path) => path === "CLAUDE.md");

const unique = (list) => [...new Set(list)];
// The order of rules is that of a directory listing.
const inOrder = (paths, recorded) => (recorded.orderDependent ? unique(paths).sort() : unique(paths));
const builtIn = (tools) => (tools === "all" ? tools : tools.filter((tool) => !tool.startsWith("mcp__")));

describe("the model says what Claude Code did", () => {
  test.for(readCases().filter(isReplayable))("$id", (recorded) => {
    const { observed, cwd, touch } = recorded;
    const above = Object.entries(recorded.outside ?? {}).map(([path, spec]) => [`../${path}`, spec]);
    const snapshot = snapshotOf({ ...recorded.files, ...Object.fromEntries(above) });
    const files = claudeCode.load(snapshot, { start: cwd, read: touch });
    const withStatus = (wanted) => files.filter(({ status }) => status === wanted).map(({ path }) => path);
    const { subagents, skills } = rosterOf(snapshot, cwd);

    expect.hasAssertions();
    if (observed.loaded) expect(inOrder(withStatus("loaded"), recorded)).toEqual(inOrder(observed.loaded, recorded));
    if (touch) expect(withStatus("later")).toEqual(unique(observed.loadedLater));
    if (recorded.id.startsWith("size-") && touch) {
      expect(files.some((file) => file.keptBytes !== undefined)).toBe("droppedMarkers" in observed);
    }
    if (observed.skills) {
      expect(skills.map(({ name }) => name).sort()).toEqual([...observed.skills, ...observed.commands].sort());
    }
    if (observed.subagents) expect(subagents.map(({ name }) => name).sort()).toEqual(observed.subagents.toSorted());
    for (const subagent of subagents) {
      const spawn = observed.spawn?.[subagent.name];
      if (!spawn) continue;
      expect(subagent.description).toBe(observed.descriptions[subagent.name]);
      expect(subagent.starts).toBe(spawn.ok);
      // Permission rules also take tools away, but from the whole session.
      if (spawn.ok && !observed.toolsRemoved?.length) expect(builtIn(subagent.tools)).toEqual(builtIn(spawn.tools));
      if (spawn.file && !recorded.orderDependent) expect(subagent.path).toBe(spawn.file);
    }
  });
});
