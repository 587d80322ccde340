// What a repository publishes, for agents that nothing shows to be in use.
import { ruleCases } from "../support/rule-cases.ts";

const skill = (name, more = "") => `---\nname: ${name}\ndescription: Prunes.\n${more}---\nCut.\n`;
const PRUNE = "skills/prune/SKILL.md";
const GRAFT = { "skills/graft/SKILL.md": skill("graft") };
const NAMELESS = "---\ndescription: Prunes.\n---\nCut.\n";
const CODEX = ".codex-plugin/plugin.json";
const CURSOR = ".cursor-plugin/plugin.json";
const strict = (files) => ({ files, config: { rules: { "skill-fields": ["warn", { specification: true }] } } });

ruleCases("skill-frontmatter", {
  silent: {
    "healthy skills": { ...GRAFT, "skills/.curated/prune/SKILL.md": skill("prune"), "skills/README.md": "# Skills\n" },
    "samples and test data": Object.fromEntries(
      ["skills/template", "skills/_draft", "skills/examples/a", "tests/skills/a", "skills/graft/references/a"]
        .map((folder) => [`${folder}/SKILL.md`, "# Sample\n"])
        .concat(Object.entries(GRAFT)),
    ),
    "a repository that is one skill": { "SKILL.md": skill("prune") },
    "a page at the root": { "SKILL.md": "# Our API\n" },
    "a plugin for Claude Code alone": { ".claude-plugin/plugin.json": '{ "name": "kit" }', [PRUNE]: NAMELESS },
    "agents that the config leaves out": { files: { [PRUNE]: NAMELESS }, config: { agents: ["codex"] } },
  },
  reports: {
    "a skill that only some agents drop": {
      files: { [PRUNE]: NAMELESS },
      at: `${PRUNE}:1:1`,
      says: /^Gemini CLI and OpenCode skip this skill: it has no name/,
      fixed: { [PRUNE]: skill("prune") },
    },
    "a skill of a plugin with no manifest": {
      files: { [`plugins/kit/${PRUNE}`]: `\uFEFF${skill("prune")}` },
      at: `plugins/kit/${PRUNE}:1:1`,
      says: /Codex skips/,
      fixed: { [`plugins/kit/${PRUNE}`]: skill("prune") },
    },
    "a repository that is one skill": {
      files: { "SKILL.md": `\n${skill("prune")}` },
      at: "SKILL.md:1:1",
      says: /blank line/,
      fixed: { "SKILL.md": skill("prune") },
    },
    "a skill at the root, whose folder gives no name": {
      files: { "SKILL.md": NAMELESS },
      at: "SKILL.md:1:1",
      says: /no name/,
    },
    "a skill of an extension": {
      files: { "gemini-extension.json": '{ "name": "kit", "version": "1" }', [PRUNE]: NAMELESS },
      at: `${PRUNE}:1:1`,
      says: /^Gemini CLI skips/,
      fixed: { [PRUNE]: skill("prune") },
    },
    "a command with a byte order mark": {
      files: { ".gemini/commands/ship.toml": '\uFEFFprompt = "Ship."\n' },
      at: ".gemini/commands/ship.toml:1:1",
      says: /skips this command/,
      fixed: { ".gemini/commands/ship.toml": 'prompt = "Ship."\n' },
    },
  },
});

ruleCases("skill-fields", {
  silent: {
    "a name unlike its folder": { [PRUNE]: skill("trim") },
    "a skill that is not published": strict({ [`.claude/${PRUNE}`]: skill("trim") }),
    "every field of the specification": strict({
      [PRUNE]: skill("prune", 'license: MIT\ncompatibility: Needs git\nmetadata:\n  v: "1"\nallowed-tools: Read\n'),
    }),
  },
  reports: {
    "a name unlike its folder": {
      ...strict({ [PRUNE]: skill("trim") }),
      at: `${PRUNE}:2:7`,
      says: /specification: name must be.*prune/,
    },
    "a long compatibility": {
      ...strict({ [PRUNE]: skill("prune", `compatibility: ${"a".repeat(501)}\n`) }),
      at: `${PRUNE}:4:16`,
      says: /over 500/,
    },
  },
});

ruleCases("plugin-manifest", {
  silent: {
    "a folder of skills that a plugin of commands only names": {
      [CODEX]: '{ "skills": "./skills/" }',
      "commands/a.md": "A.\n",
    },
    "Cursor's globs, addresses and bare paths": {
      [CURSOR]: '{ "name": "kit", "rules": "rules/*.mdc", "skills": "skills", "logo": "https://example.com/a.svg" }',
      ...GRAFT,
    },
    "Cursor's prefix of sources": {
      ".cursor-plugin/marketplace.json":
        '{ "name": "shop", "metadata": { "pluginRoot": "all" }, "plugins": [{ "name": "kit", "source": "kit" }] }',
      [`all/kit/${CURSOR}`]: '{ "name": "kit" }',
    },
    "a test's plugin": { [`tests/broken/${CODEX}`]: "{" },
  },
  reports: {
    "Cursor's missing path": {
      files: { [CURSOR]: '{ "name": "kit", "hooks": "h.json" }' },
      at: `${CURSOR}:1:27`,
      says: /^Cursor.*h\.json does not exist/,
    },
    "Codex's bare path": {
      files: { [CODEX]: '{ "skills": "more" }', "more/graft/SKILL.md": skill("graft") },
      at: `${CODEX}:1:13`,
      says: /must start with/,
      fixed: { [CODEX]: '{ "skills": "./more" }' },
    },
    "two plugins of one name": {
      files: {
        ".claude-plugin/marketplace.json":
          '{ "name": "shop", "owner": { "name": "Us" }, "plugins": [\n{ "name": "kit", "source": "./a" },\n{ "name": "kit", "source": "./b" }] }',
        "a/commands/a.md": "---\ndescription: A.\n---\nA.\n",
        "b/commands/b.md": "---\ndescription: B.\n---\nB.\n",
      },
      at: ".claude-plugin/marketplace.json:3:11",
      says: /an earlier one is called "kit"/,
    },
  },
});

const command = (agent) => ({ ".opencode/commands/ship.md": `---\nagent: ${agent}\n---\nShip.\n` });

ruleCases("skill-loads", {
  silent: {
    "an agent of the config": { ...command("shipper"), "opencode.json": '{ "agent": { "shipper": {} } }' },
    "an agent that a plugin may bring": { ...command("shipper"), "opencode.json": '{ "plugin": ["crew"] }' },
  },
  reports: {
    "a command of the config": {
      files: { "opencode.json": '{ "command": { "ship": { "template": "Ship.", "agent": "Build" } } }' },
      at: "opencode.json:1:56",
      says: /Write "build"/,
    },
  },
});

const extension = (fields) => ({ "gemini-extension.json": JSON.stringify({ name: "kit", version: "1", ...fields }) });

ruleCases("import-resolves", {
  silent: { "an extension's import": { ...extension(), "GEMINI.md": "@./docs/a.md\n", "docs/a.md": "A.\n" } },
  reports: {
    "an extension's import": {
      files: { ...extension(), "GEMINI.md": "@./docs/a.md\n" },
      at: "GEMINI.md:1:1",
      says: /Gemini CLI/,
    },
  },
});

ruleCases("mcp-server", {
  reports: {
    "an extension's missing script": {
      files: extension({ mcpServers: { a: { command: "node", args: [`$\{extensionPath}/a.js`] } } }),
      at: "gemini-extension.json:1:73",
      says: /a\.js/,
    },
  },
});

const HELPER = "---\nname: a\ndescription: Helps.\n---\nHelp.\n";
const KIT = { ".claude-plugin/plugin.json": '{ "name": "kit" }' };

ruleCases("file-name", {
  silent: { "a copy for OpenCode": { ...KIT, "agents/a.md": HELPER, "agent/a.md": HELPER } },
  reports: {
    "a plugin's folder in the singular": {
      files: { ...KIT, "agent/a.md": HELPER },
      at: "agent/a.md:1:1",
      unsafely: { "agent/a.md": null, "agents/a.md": HELPER },
    },
    "a plugin's subagent with another extension": {
      files: { ...KIT, "agents/a.markdown": HELPER },
      at: "agents/a.markdown:1:1",
      unsafely: { "agents/a.markdown": null, "agents/a.md": HELPER },
    },
    "a published skill in lower case": {
      files: { ...GRAFT, "skills/prune/skill.md": skill("prune") },
      at: "skills/prune/skill.md:1:1",
      unsafely: { "skills/prune/skill.md": null, [PRUNE]: skill("prune") },
    },
  },
});

ruleCases("skill-loads", {
  silent: {
    "one name in two groups": {
      "skills/old/prune/SKILL.md": skill("prune"),
      "skills/new/prune/SKILL.md": `${skill("prune")}Low.\n`,
    },
  },
  reports: {
    "a copy that kept the name": {
      files: { ...GRAFT, [PRUNE]: `${skill("graft")}Low.\n` },
      at: `${PRUNE}:1:1`,
      says: /graft/,
    },
  },
});

ruleCases("file-name", {
  silent: { "a page about a skill": { "skills/prune/skill.md": "# Pruning\n" } },
  reports: {
    "the only skill, in lower case": {
      files: { "skills/prune/skill.md": skill("prune") },
      at: "skills/prune/skill.md:1:1",
      says: /must be SKILL.md/,
      unsafely: { "skills/prune/skill.md": null, [PRUNE]: skill("prune") },
    },
  },
});
