// Each safe fix, recorded before and after with the real Claude Code.
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { RULE_GROUPS } from "../../rules/index.ts";
import { docsWithProse } from "../../src/reporters/rule-prose.ts";
import { fixFiles } from "../support/lint.ts";

const cases = new Map(readCases().map((recorded) => [recorded.id, recorded]));
const pairs = [...cases.keys()].flatMap((id) => {
  const name = /^fix-(.*)-before$/.exec(id)?.[1];
  return name ? [{ name, before: cases.get(id), after: cases.get(`fix-${name}-after`) }] : [];
});

const arrived = ({ observed }) => [...observed.loaded, ...(observed.loadedLater ?? [])];

test.for(pairs)("$name: the fix gives what was recorded, and that works", async ({ name, before, after }) => {
  // It creates several files for one warning, and so waits for --unsafe.
  const unsafe = name === "fallback-bridges";
  expect((await fixFiles(before.files, { unsafe })).files).toEqual(after.files);
  if (before.topic === "subagents") {
    const { ok, tools } = after.observed.spawn.coder;
    const text = Object.values(before.files)[0];
    expect(ok).toBe(true);
    expect(after.observed.descriptions.coder).toContain(before.observed.descriptions?.coder ?? "");
    expect(tools === "all").toBe(!/tools:/.test(text) || text.includes("*"));
  } else {
    const agentsFiles = Object.keys(before.files).filter((path) => path.endsWith("AGENTS.md"));
    expect(arrived(after)).toEqual(expect.arrayContaining([...arrived(before), ...agentsFiles]));
    expect(after.observed.droppedMarkers).toEqual(before.observed.droppedMarkers);
  }
});

test("every AGENTS.md and subagent rule that has a safe fix has a recording of it", async () => {
  const results = await Promise.all(pairs.map(({ before }) => fixFiles(before.files, { unsafe: true })));
  const recorded = new Set(results.flatMap(({ fixed }) => fixed.map(({ rule }) => rule)));
  const rules = [...RULE_GROUPS["AGENTS.md and Claude Code"], ...RULE_GROUPS.Subagents];
  const withSafeFix = rules.filter((rule) => docsWithProse(rule).fix.startsWith("Safe")).map(({ name }) => name);
  expect([...recorded].sort()).toEqual(withSafeFix.sort());
});
