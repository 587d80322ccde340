import { ruleCases } from "../support/rule-cases.ts";

const SKILL = ".claude/skills/ship/SKILL.md";
const COMMAND = ".claude/commands/ship.md";
const PLUGIN = { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }' };
const skill = (fields = "", body = "Ship.\n") => `---\nname: ship\ndescription: Ships it.\n${fields}---\n${body}`;
const fenced = (command) => `Like this:\n\n\`\`\`md\nState: !\`${command}\`\n\`\`\`\n`;

ruleCases("skill-loads", {
  silent: {
    "a package's skill with the name of the root's": { [SKILL]: skill(), [`app/${SKILL}`]: skill("", "Other.\n") },
    "a command that links to the skill": { [SKILL]: skill(), [COMMAND]: { symlink: "../skills/ship/SKILL.md" } },
    "a command that serves until a scoped skill arrives": { [SKILL]: skill("paths: src/**\n"), [COMMAND]: "Ship.\n" },
    "a name that only starts like a reserved one": { ".claude/skills/synced-docs/SKILL.md": skill() },
    "a command in prose, which is meant to run": { [SKILL]: skill("", "State: !`npm test`\n") },
    "a fenced command that only reads": { [SKILL]: skill("", fenced("git status")) },
    "a fenced command that the skill may run": {
      [SKILL]: skill("allowed-tools: Bash(npm test)\n", fenced("npm test")),
    },
    "a copy for another agent": {
      files: { ".github/skills/ship/SKILL.md": skill("", "For Copilot.\n"), [SKILL]: skill() },
    },
    "a link to the folder, for Codex": {
      [SKILL]: skill(),
      ".agents/skills/ship": { symlink: "../../.claude/skills/ship" },
    },
  },
  reports: {
    "a reserved folder": {
      files: { ".claude/skills/Synced/SKILL.md": skill() },
      at: ".claude/skills/Synced/SKILL.md:1:1",
      says: /Synced is reserved/,
    },
    "a command that a skill hides": {
      files: { [SKILL]: skill(), [COMMAND]: "Ship.\n" },
      at: `${COMMAND}:1:1`,
      says: /never loads this command: .claude\/skills\/ship\/SKILL.md is called ship too/,
    },
    "a plugin's skill that a command hides": {
      files: { ...PLUGIN, "kit/skills/ship/SKILL.md": skill(), "kit/commands/ship.md": skill("", "Other.\n") },
      at: "kit/skills/ship/SKILL.md:1:1",
      says: /never loads this skill: kit\/commands\/ship.md is called kit:ship too/,
    },
    "a command that stands in for a manual skill": {
      files: { [SKILL]: skill("disable-model-invocation: true\n"), [COMMAND]: "Ship.\n" },
      at: `${SKILL}:1:1`,
      says: /lets the model call ship after all/,
    },
    "both ways of calling switched off": {
      files: { [SKILL]: skill("user-invocable: false\ndisable-model-invocation: true\n") },
      at: `${SKILL}:4:1`,
      says: /neither the model nor people/,
    },
    "a fenced example": {
      files: { [SKILL]: skill("", fenced("your-command")) },
      at: `${SKILL}:8:8`,
      says: /runs your-command/,
    },
    "a fenced example with a placeholder": {
      files: { [SKILL]: skill("", fenced("git diff <file>")) },
      at: `${SKILL}:8:8`,
      says: /runs git diff <file>/,
    },
    "a link to the file, for Codex": {
      files: { [SKILL]: skill(), ".agents/skills/ship/SKILL.md": { symlink: `../../../${SKILL}` } },
      at: ".agents/skills/ship/SKILL.md:1:1",
      says: /Codex never loads this skill: its SKILL.md is a symlink/,
    },
    "a plugin's command that links out of it": {
      files: { ...PLUGIN, "kit/commands/ship.md": { symlink: "../../docs/ship.md" }, "docs/ship.md": skill() },
      at: "kit/commands/ship.md:1:1",
      says: /outside its plugin/,
    },
    "two of one name, once for all the agents": {
      files: { ".agents/skills/a/SKILL.md": skill(), ".agents/skills/b/SKILL.md": skill("", "Other.\n") },
      config: { agents: ["codex", "gemini", "opencode"] },
      at: ".agents/skills/b/SKILL.md:1:1",
      says: /^Gemini CLI and OpenCode offer only one of two skills called ship/,
    },
    "a SKILL.md above the others, for Copilot": {
      files: { ".github/skills/SKILL.md": skill(), ".github/skills/tag/SKILL.md": skill() },
      config: { agents: ["copilot"] },
      at: ".github/skills/SKILL.md:1:1",
      says: /hides 1 skill/,
    },
  },
});
