import { ruleCases } from "../support/rule-cases.ts";

const SKILL = ".claude/skills/ship/SKILL.md";
const SHARED = ".agents/skills/ship/SKILL.md";
const COMMAND = ".claude/commands/ship.md";
const ABOUT = "description: Ships it.\n";
const skill = (fields) => `---\n${fields}---\nShip.\n`;
const row = (before, at, says, after) => ({
  files: { [SKILL]: skill(before) },
  at: `${SKILL}:${at}`,
  says,
  fixed: after && { [SKILL]: skill(after) },
});
const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

ruleCases("skill-fields", {
  silent: {
    "unknown keys": { [SKILL]: skill(`${ABOUT}version: 2\ntriggers: [ship]\n`) },
    "a command without a description": { [COMMAND]: skill("model: haiku\n") },
    "a skill for people without a description": { [SKILL]: skill("disable-model-invocation: true\n") },
    "a misspelt key that asks for the default": { [SKILL]: skill(`${ABOUT}user-invokable: true\n`) },
    "a misspelt key beside the right one": { [SKILL]: skill(`${ABOUT}user-invokable: false\nuser-invocable: false\n`) },
    "a comment after a switch": { [SKILL]: skill(`${ABOUT}disable-model-invocation: yes # people only\n`) },
    "a long description, with the cap raised": {
      [SKILL]: skill(`description: ${"ship ".repeat(400)}it\n`),
      ".claude/settings.json": '{ "skillListingMaxDescChars": 3000 }',
    },
    "a description that is cut, where Codex sends none": {
      files: { [SHARED]: skill("description: Fixes #12\n") },
      config: { agents: ["codex"] },
    },
    "a key that the only agent does not heed anyway": {
      [SHARED]: skill(`${ABOUT}disable_model_invocation: true\n`),
    },
  },
  reports: {
    "a misspelt guard": row(
      `${ABOUT}disableModelInvocation: true\n`,
      "3:1",
      /lets the model run this skill/,
      `${ABOUT}disable-model-invocation: true\n`,
    ),
    "a guard with another ending": row(
      `${ABOUT}disable-model-invoke: true\n`,
      "3:1",
      /lets the model run this skill/,
      `${ABOUT}disable-model-invocation: true\n`,
    ),
    "a guard with spaces": row(
      `${ABOUT}disable model invocation: true\n`,
      "3:1",
      /lets the model run this skill/,
      `${ABOUT}disable-model-invocation: true\n`,
    ),
    "a guard under metadata": row(
      `${ABOUT}metadata:\n  disable-model-invocation: true\n`,
      "4:3",
      /not read under metadata/,
    ),
    "a guard that is neither true nor false": row(
      `${ABOUT}disable-model-invocation: ture\n`,
      "3:27",
      /must be true or false/,
    ),
    "a guard that is lost to the repair of another line": row(
      "description: Use when: asked\ndisable-model-invocation: true # people only\n",
      "3:27",
      /takes the comment/,
      'description: "Use when: asked"\ndisable-model-invocation: true # people only\n',
    ),
    "user-invokable": row(
      `${ABOUT}user-invokable: false\n`,
      "3:1",
      /keeps this skill in the slash menu/,
      `${ABOUT}user-invocable: false\n`,
    ),
    "an empty user-invocable": row(`${ABOUT}user-invocable:\n`, "3:1", /out of the slash menu/),
    "when-to-use": row(
      `${ABOUT}when-to-use: On Fridays\n`,
      "3:1",
      /when-to-use to when_to_use/,
      `${ABOUT}when_to_use: On Fridays\n`,
    ),
    "no description": row("name: ship\n", "1:1", /by its first line: it has no description/),
    Description: row("Description: Ships it.\n", "2:1", /Description to description/, ABOUT),
    "a description in brackets": row(
      "description: [Ships it]\n",
      "2:14",
      /read as a list, not as text/,
      'description: "[Ships it]"\n',
    ),
    "a description that starts with #": row(
      "description: #1 way\n",
      "2:14",
      /for a comment/,
      'description: "#1 way"\n',
    ),
    "a reminder in place of the description": row("description: # to do\n", "2:14", /for a comment/),
    "a description that is cut at #, as Windows saves it": {
      files: { [SKILL]: windows(skill("description: 課題 #12 を直す\n")) },
      at: `${SKILL}:2:17`,
      says: /the rest for a comment/,
      fixed: { [SKILL]: windows(skill('description: "課題 #12 を直す"\n')) },
    },
    "a description that is too long": row(`description: ${"x".repeat(1537)}\n`, "2:14", /over 1,536 characters/),
    "one fault for agents that each make something else of it": {
      files: { [SHARED]: skill("name: ship\n"), ".claude/skills": { symlink: "../.agents/skills" } },
      config: { agents: ["claude-code", "codex", "opencode"] },
      at: `${SHARED}:1:1`,
      says: /^Claude Code describes this skill by its first line, and Codex and OpenCode skip it: it has no description/,
    },
    "a plugin's skill without a description": {
      files: {
        "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
        "kit/skills/templates/SKILL.md": skill("name: x\n"),
      },
      at: "kit/skills/templates/SKILL.md:1:1",
      says: /never tells the model of this skill/,
    },
    "a description that is cut, where Codex is set to send it": {
      files: {
        [SHARED]: skill("description: Fixes #12\n"),
        ".codex/config.toml": "[features]\nomit_skill_descriptions = false\n",
      },
      config: { agents: ["codex"] },
      at: `${SHARED}:2:20`,
      says: /^Codex sends only part/,
      fixed: { [SHARED]: skill('description: "Fixes #12"\n') },
    },
    "too long for Copilot": {
      ...row(`description: ${"x".repeat(1025)}\n`, "2:14", /^Copilot skips this skill: its description is over 1,024/),
      config: { agents: ["claude-code", "copilot"] },
    },
  },
});
