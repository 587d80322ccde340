import { describe, expect, test } from "vitest";
import { readPlainCases } from "../../conformance/case.ts";
import { claudeCode } from "../../src/agents/claude-code/index.ts";
import { sessionOf } from "../../src/agents/claude-code/instructions/session.ts";
import {
  LOCAL_SETTINGS,
  mcpServersFor,
  SETTINGS,
  SETTINGS_READER,
} from "../../src/agents/claude-code/settings/settings.ts";
import { loadsResultOf } from "../../src/loads/loads.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { KNOWN_DIFFERENCES } from "../support/known-differences.ts";
import { snapshotOf } from "../support/memory.ts";
import { PLAN } from "../support/project.ts";

const rosterOf = (snapshot, start) =>
  loadsResultOf(viewLoads(snapshot, PLAN, { start, agents: ["claude-code"] })).agents[0];

// The model assumes default user settings, and looks outside the repository only for a CLAUDE file above it.
const NEEDS_MORE_THAN_A_REPOSITORY = ["home", "args", "env", "runs", "touchTool"];
const isReplayable = (recorded) =>
  recorded.agent === "claude-code" &&
  !NEEDS_MORE_THAN_A_REPOSITORY.some((key) => key in recorded) &&
  Object.keys(recorded.outside ?? {}).every((path) => path === "CLAUDE.md");

const cases = readPlainCases().filter(isReplayable);
const unique = (list) => [...new Set(list)];
// The order of rules is that of a directory listing.
const inOrder = (paths, recorded) => (recorded.orderDependent ? unique(paths).sort() : unique(paths));
const builtIn = (tools) => (tools === "all" ? tools : tools.filter((tool) => !tool.startsWith("mcp__")));

function replay(recorded) {
  const { observed, cwd, touch } = recorded;
  const above = Object.entries(recorded.outside ?? {}).map(([path, spec]) => [`../${path}`, spec]);
  const snapshot = snapshotOf({ ...recorded.files, ...Object.fromEntries(above) });
  const files = claudeCode.load(snapshot, { start: cwd, read: touch });
  const withStatus = (wanted) => files.filter(({ status }) => status === wanted).map(({ path }) => path);
  const { subagents, skills } = rosterOf(snapshot, cwd);

  expect.hasAssertions();
  if (observed.loaded) expect(inOrder(withStatus("loaded"), recorded)).toEqual(inOrder(observed.loaded, recorded));
  if (touch) expect(withStatus("later")).toEqual(unique(observed.loadedLater));
  const items = claudeCode.loader.instructions(snapshot, { start: cwd, arrivalsOnly: true });
  const repeated = items.filter(({ isRepeated }) => isRepeated).map(({ path }) => path);
  const sentAgain = observed.loaded?.filter((path) => observed.loadedLater?.includes(path)) ?? [];
  expect(repeated).toEqual(expect.arrayContaining(sentAgain));
  if (recorded.id.startsWith("size-") && touch) {
    expect(files.some((file) => file.keptBytes !== undefined)).toBe("droppedMarkers" in observed);
  }
  if (observed.mcpServers) expect(mcpServersFor(snapshot, cwd).sort()).toEqual(Object.keys(observed.mcpServers).sort());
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
}

describe("the model says what Claude Code did", () => {
  test.for(cases.filter(({ id }) => !(id in KNOWN_DIFFERENCES)))("$id", replay);

  test.for(Object.entries(KNOWN_DIFFERENCES))("but for %s: %s", ([id]) => {
    const recorded = cases.find((candidate) => candidate.id === id);
    expect(() => replay(recorded)).toThrow(/^expected /);
  });
});

describe("a settings file is dropped exactly when its deny rule was lost", () => {
  const probes = cases.flatMap(({ id, topic, files, cwd, observed }) => {
    if (topic !== "settings") return [];
    const snapshot = snapshotOf(files);
    const file = snapshot.read(`${cwd}/${SETTINGS}`) ?? snapshot.read(LOCAL_SETTINGS);
    const settings = file && SETTINGS_READER.parse(file.content);
    // A rule can also be lost from a file that is kept: by standing under the wrong key, or under one that is repeated.
    const isProbe =
      settings &&
      (settings.syntaxMistakes.some(({ mistake }) => ["syntax", "wide-character"].includes(mistake.kind)) ||
        /"permissions":.*Web/.test(JSON.stringify(settings.meant)));
    return isProbe ? [{ id, settings, wasLost: observed.toolsRemoved.length === 0 }] : [];
  });

  test.for(probes)("$id", ({ settings: { syntaxMistakes, valueMistakes, applied }, wasLost }) => {
    expect(syntaxMistakes.length + valueMistakes.length > 0).toBe(wasLost);
    expect(Object.keys(applied).length === 0).toBe(wasLost);
  });

  test("a misplaced hook is reported at its key", () => {
    const { content } = snapshotOf({ "s.json": '{"hook": {"PreToolUse": [{}]}}' }).read("s.json");
    expect(SETTINGS_READER.parse(content).valueMistakes).toMatchObject([
      { requirement: { kind: "under-hooks" }, path: ["hook", "PreToolUse"] },
    ]);
  });
});

test("an AGENTS.md that is skipped for its text counts as arrived", () => {
  const { startup } = sessionOf(snapshotOf({ ".claude/rules/r.md": "Same.\n", "AGENTS.md": "Same.\n" }), ".");
  expect(startup.refusals).toMatchObject([{ path: "AGENTS.md", cause: "same-text" }]);
  expect(startup.has("AGENTS.md")).toBe(true);
});

describe("hostile input ends within the test's time limit", () => {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const rule = (yaml) => ({ ".claude/rules/r.md": `---\n${yaml}\n---\nText\n` });
  const subagent = (yaml) => ({ ".claude/agents/a.md": `---\nname: a\ndescription: b\n${yaml}\n---\n` });
  const importingEachOther = (count, folder, head) =>
    Object.fromEntries(times(count, (i) => [`${folder}/${i}.md`, head + times(count, (j) => `@${j}.md\n`).join("")]));

  test.for([
    ["a paths list that holds itself", rule(`paths: &a [${times(40, () => "[*a]")}]`)],
    ["hooks that hold themselves", subagent(`note: &a [${times(90, () => "*a")}]`)],
    ["braces that multiply", rule(`paths:\n${times(500, () => `  - "${"{a,b,c,d}".repeat(40)}"\n`).join("")}`)],
    ["a pattern that backtracks", rule(`paths: "${"*a".repeat(30)}*b"`)],
    ["a pattern of many double stars", rule(`paths: "${"**/a/".repeat(20)}b"`)],
    ["a long value to repair", subagent(`a: b: c\r\nb: [${" ".repeat(200_000)}x\r\nc:${" ".repeat(50_000)}\r`)],
    ["imports that multiply at each hop", { "CLAUDE.md": "@d/0.md\n", ...importingEachOther(100, "d", "") }],
    ["scoped rules that import each other", importingEachOther(100, ".claude/rules", "---\npaths: a\n---\n")],
  ])("%s", ([, files]) => {
    const snapshot = snapshotOf(files);
    expect(
      claudeCode.loader.instructions(snapshot, {
        arrivalsOnly: true,
        start: ".",
        read: "a/".repeat(40) + "a".repeat(80),
      }),
    ).toBeInstanceOf(Array);
    expect(rosterOf(snapshot, ".").skills).toEqual([]);
  });
});
