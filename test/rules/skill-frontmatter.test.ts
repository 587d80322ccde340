import { expect, test } from "vitest";
import { lintFiles } from "../support/lint.ts";
import { ruleCases } from "../support/rule-cases.ts";

const SKILL = ".claude/skills/ship/SKILL.md";
const COMMAND = ".claude/commands/ship.md";
const GOOD = "---\ndisable-model-invocation: true\ndescription: Ships it\n---\nShip.\n";
const SHARED = ".agents/skills/ship/SKILL.md";
const named = (fields = "") => `---\nname: ship\ndescription: Ships it\n${fields}---\nShip.\n`;
const forAgents = (agents, before, at, says, after) => ({
  files: { [SHARED]: before },
  config: { agents },
  at: `${SHARED}:${at}`,
  says,
  fixed: after && { [SHARED]: after },
});

test("skills that are past our limits, or strange, are named once and stop nothing", async () => {
  const loops = Array.from({ length: 200 }, (_, index) => [`.agents/skills/group/link${index}`, { symlink: "." }]);
  const files = {
    ...Object.fromEntries(loops),
    ".agents/skills/huge/SKILL.md": { head: named(), fill: "Ship.\n", bytes: 5_000_000, tail: "\n" },
    [SHARED]: "---\nname: ship\ndescription: { toString: 1 }\n---\n",
  };
  const findings = await lintFiles(files, { config: { agents: ["codex", "opencode", "copilot", "amp", "hermes"] } });
  expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual([
    "size-limit .agents/skills/huge/SKILL.md",
    `skill-fields ${SHARED}`,
  ]);
});

ruleCases("skill-frontmatter", {
  silent: {
    "a command without frontmatter": { [COMMAND]: "Ship it.\n" },
    "hints in brackets": { [COMMAND]: "---\nargument-hint: [branch] [message]\n---\nShip.\n" },
    "a template in a command": { [COMMAND]: "Write this:\n\n---\nname: x\n---\n" },
    "what only an agent that is not in use would drop": { [SKILL]: named("argument-hint: [tag]\n") },
    "what Gemini CLI reads line by line": {
      files: { [SHARED]: named("paths: **/*.ts\n") },
      config: { agents: ["gemini"] },
    },
    "a fault whose effect on Cursor is not known": { files: { [SHARED]: "Ship.\n" }, config: { agents: ["cursor"] } },
    "invalid YAML, whose effect on Zed is not known": {
      files: { [SHARED]: named("paths: **/*.ts\n") },
      config: { agents: ["zed"] },
    },
    "a skill among fixtures": { [`test/fixtures/${SHARED}`]: "Ship.\n" },
    "a skill that a skill ships": { [SHARED]: named(), ".agents/skills/ship/assets/new/SKILL.md": "{{body}}\n" },
  },
  reports: {
    "at the item of a nested list that needs quotes": forAgents(
      ["codex"],
      named("metadata:\n  tags:\n    - ship\n    - `sail`\n"),
      "7:1",
      /Put the value in quotes/,
      named('metadata:\n  tags:\n    - ship\n    - "`sail`"\n'),
    ),
    ...Object.fromEntries(
      [" disable-model-invocation: true", "disable-model-invocation = true"].map((line) => [
        `without a fix that would make prose of "${line}"`,
        { files: { [SKILL]: named(`${line}\n`) }, at: `${SKILL}:3:1`, says: /ignores disable-model-invocation/ },
      ]),
    ),
    "a title above a command's frontmatter": {
      files: { [COMMAND]: `# Ship\n${GOOD}` },
      at: `${COMMAND}:1:1`,
      says: /ignores disable-model-invocation/,
      fixed: { [COMMAND]: GOOD.replace("Ship.", "# Ship\n\nShip.") },
    },
    "once for all the agents that it hits": {
      files: { [SHARED]: `\n${named()}`, ".claude/skills/ship": { symlink: "../../.agents/skills/ship" } },
      config: { agents: ["claude-code", "codex", "gemini"] },
      at: `${SHARED}:1:1`,
      says: /^Claude Code describes this skill by its first line, and Codex and Gemini CLI skip it: there is a blank line/,
      fixed: { [SHARED]: named() },
    },
    "in a plugin": {
      files: { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }', "kit/skills/ship/SKILL.md": `\n${named()}` },
      at: "kit/skills/ship/SKILL.md:1:1",
      says: /never tells the model of this skill/,
      fixed: { "kit/skills/ship/SKILL.md": named() },
    },
    "a BOM, for Codex": forAgents(
      ["codex", "opencode"],
      `\uFEFF${named()}`,
      "1:1",
      /^Codex skips.*byte order mark/,
      named(),
    ),
    "metadata as text, for Codex": forAgents(["codex"], named("metadata: ours\n"), "4:11", /must be an object/),
    "a long name": {
      ...forAgents(["codex"], named().replace("ship", "s".repeat(65)), "2:7", /over 64 characters/),
      unsafely: { [SHARED]: named() },
    },
    "no name, for Zed": forAgents(["zed"], named().replace("name: ship\n", ""), "1:1", /^Zed skips/, named()),
    "no name": forAgents(
      ["codex", "gemini", "opencode"],
      named().replace("name: ship\n", ""),
      "1:1",
      /^Gemini CLI and OpenCode skip/,
      named(),
    ),
    "a list for a hint, for Copilot": forAgents(
      ["copilot"],
      named("argument-hint: [tag]\n"),
      "4:16",
      /not as text/,
      named('argument-hint: "[tag]"\n'),
    ),
    "no for false, for Copilot": forAgents(
      ["copilot"],
      named("user-invocable: no\n"),
      "4:17",
      /true or false/,
      named("user-invocable: false\n"),
    ),
    "a value that Copilot refuses and Claude Code misreads": {
      files: { [SKILL]: named("user-invocable: ture\n") },
      config: { agents: ["claude-code", "copilot"] },
      at: `${SKILL}:4:17`,
      says: /^Copilot skips/,
    },
    "capitals in the name, for Amp": {
      unsafely: { [SHARED]: named() },
      ...forAgents(["amp", "copilot"], named().replace("ship", "Ship"), "2:7", /^Amp skips.*lower-case/),
    },
    missing: { files: { [SKILL]: "# Ship\n" }, at: `${SKILL}:1:1`, says: /by its first line/ },
    "a blank line above": {
      files: { [SKILL]: `\n${GOOD}` },
      at: `${SKILL}:1:1`,
      says: /ignores disable-model-invocation/,
      fixed: { [SKILL]: GOOD },
    },
    "broken YAML in a command": {
      files: { [COMMAND]: "---\ndescription: Ships it\nand tags it\n---\nShip.\n" },
      at: `${COMMAND}:2:1`,
      says: /this command/,
      fixed: { [COMMAND]: "---\ndescription: |-\n  Ships it\n  and tags it\n---\nShip.\n" },
    },
  },
});
