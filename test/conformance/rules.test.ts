// Rules, held against the recordings: they report when the real Claude Code lost something, and only then.
import { describe, expect, test } from "vitest";
import { bytesOf, readPlainCases } from "../../conformance/case.ts";
import { KNOWN_DIFFERENCES } from "../support/known-differences.ts";
import { lintFiles } from "../support/lint.ts";

const plain = readPlainCases().filter(
  (recorded) =>
    recorded.agent === "claude-code" &&
    recorded.cwd === "." &&
    !(recorded.id in KNOWN_DIFFERENCES) &&
    !["home", "outside", "args"].some((key) => key in recorded),
);
const only = (recorded, path) =>
  Object.keys(recorded.files)
    .filter((name) => name !== "server.cjs")
    .join() === path;
const textOf = (recorded, path) => bytesOf(recorded.files[path]).toString();
const reports = async (recorded, rule) => (await lintFiles(recorded.files)).some((finding) => finding.rule === rule);

describe("claude-settings", () => {
  const SETTINGS = ".claude/settings.json";
  const deniesWebFetch = (recorded) => {
    const text = textOf(recorded, SETTINGS);
    // Of a repeated key the last counts, and that is no dropped file.
    return /"permissions"[\s\S]*"deny"[^\]]*"WebFetch"/.test(text) && text.match(/"permissions"/g).length === 1;
  };
  test.for(plain.filter((recorded) => only(recorded, SETTINGS) && deniesWebFetch(recorded)))(
    "$id",
    async (recorded) => {
      expect(await reports(recorded, "claude-settings")).toBe(!recorded.observed.toolsRemoved.includes("WebFetch"));
    },
  );

  const hasServer = (recorded) => only(recorded, ".mcp.json") && textOf(recorded, ".mcp.json").includes('"command"');
  test.for(plain.filter(hasServer))("$id", async (recorded) => {
    // Servers under another key are for mcp-server, which can repair them.
    const rule = textOf(recorded, ".mcp.json").includes('"mcpServers"') ? "claude-settings" : "mcp-server";
    expect(await reports(recorded, rule)).toBe(Object.keys(recorded.observed.mcpServers).length === 0);
  });
});

describe("skill-frontmatter", () => {
  const SKILL = ".claude/skills/tidy/SKILL.md";
  const isDescribed = (recorded) =>
    only(recorded, SKILL) && /description: "?(?:Tidies|Use)/.test(textOf(recorded, SKILL));
  test.for(plain.filter((recorded) => isDescribed(recorded) && recorded.observed.skillDescriptions))(
    "$id",
    async (recorded) => {
      const description = recorded.observed.skillDescriptions.tidy;
      const isLost = description !== null && !/^(?:Tidies|Use)/.test(description);
      expect(await reports(recorded, "skill-frontmatter")).toBe(isLost);
    },
  );
});

describe("rule-scope", () => {
  const RULE = ".claude/rules/r.md";
  const scoped = plain.filter(
    ({ id, files, touch }) => id.startsWith("rule-") && touch && /^(?:paths?|globs|applyTo):/im.test(files[RULE] ?? ""),
  );

  test.for(scoped.filter(({ observed }) => observed.loadedLater.includes(RULE)))(
    "$id arrives when it should",
    async (recorded) => {
      // What it imports may still arrive at start-up, outside its scope.
      expect(await reports(recorded, "rule-scope")).toBe(recorded.observed.loaded.includes("a.md"));
    },
  );

  // "**" asks for just that.
  const isAlwaysOn = ({ observed, files }) =>
    observed.loaded.includes(RULE) && !/["' ]\*\*(?:\/\*\*)?["'\]]*\n/.test(files[RULE]);
  test.for(scoped.filter(isAlwaysOn))("$id is always on by mistake", async (recorded) => {
    expect(await reports(recorded, "rule-scope")).toBe(true);
  });

  const NEVER = /space-string|flow-list-unquoted|dot-slash|backslashes|only-negation|bracket-directory|extglob/;
  test.for(scoped.filter(({ id }) => NEVER.test(id)))("$id is never on", async (recorded) => {
    expect(recorded.observed.loadedLater).toEqual([]);
    expect(await reports(recorded, "rule-scope")).toBe(true);
  });
});

describe("the subagent rules", () => {
  const probes = plain.filter((recorded) => only(recorded, ".claude/agents/probe.md") && recorded.observed.subagents);
  test.for(probes.filter(({ observed }) => !observed.subagents.length))(
    "$id is skipped, so it is an error",
    async ({ files }) => {
      expect((await lintFiles(files)).map(({ severity }) => severity)).toContain("error");
    },
  );

  test.for(probes.filter(({ observed }) => observed.subagents.length))(
    "$id is listed, so it is not called skipped",
    async ({ files }) => {
      expect((await lintFiles(files)).filter(({ message }) => message.includes("skips"))).toEqual([]);
    },
  );
});
