// The subagent rules beyond a project's own .claude/agents: in plugins, and for the other agents.
import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const CODEX = ".codex/agents/coder.toml";
const GEMINI = ".gemini/agents/coder.md";
const OPENCODE = ".opencode/agents/coder.md";
const COPILOT = ".github/agents/coder.agent.md";
const KIT = "kit/agents/coder.md";
const PRUNE = ".claude/skills/prune/SKILL.md";

const GOOD = subagentFile("");
const PLUGIN = { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }\n' };
const WITH_COPILOT = { ".github/agents/scout.agent.md": "---\ndescription: Scouts.\n---\nScout.\n" };
const described = (text, rest = "") => subagentFile(rest, `name: coder\ndescription: ${text}\n`);
const toml = (rest = "", prompt = 'developer_instructions = "Write code."\n') =>
  `name = "coder"\ndescription = "Writes code."\n${prompt}${rest}`;
const skill = (rest = "") => `---\ndescription: Prunes trees.\n${rest}---\nPrune.\n`;

ruleCases("subagent-frontmatter", {
  silent: {
    "healthy files of every agent": { [CODEX]: toml(), [GEMINI]: GOOD, [OPENCODE]: GOOD, [COPILOT]: GOOD },
    "a BOM and CRLF in TOML": { [CODEX]: `\uFEFF${toml().replaceAll("\n", "\r\n")}` },
    "a layer that Codex's config names and describes": {
      ".codex/config.toml": '[agents.coder]\ndescription = "Writes code."\nconfig_file = "agents/coder.toml"\n',
      [CODEX]: 'model_reasoning_effort = "high"\n',
    },
    "notes, and pages in a subfolder": {
      ...PLUGIN,
      "kit/agents/README.md": "# Agents\n",
      ".opencode/agents/README.md": "# Agents\n",
      ".github/agents/triage-prompt.md": "Label the issue.\n",
      ".github/agents/notes/style.md": "Be brief.\n",
    },
    "one that is turned off for Gemini CLI": { ".gemini/agents/_draft.md": "To do.\n" },
    "remote agents of Gemini CLI": {
      [GEMINI]: "---\nname: far\nagent_card_url: https://example.com/card\n---\n",
      ".gemini/agents/more.md": "---\n- name: one\n  agent_card_url: https://example.com/card\n---\n",
    },
    "a colon that OpenCode repairs": { [OPENCODE]: described("Use when: asked.") },
    "one that is meant for VS Code only": { [COPILOT]: "---\ntarget: vscode\n---\nPlan.\n" },
    "one with handoffs, which only VS Code has": { [COPILOT]: "---\nhandoffs:\n  - agent: agent\n---\nPlan.\n" },
    "a collection that is no agent's folder and no plugin": { "agents/coder.md": "No frontmatter.\n" },
    "a key twice, where Copilot is not in use": { [CODER]: subagentFile("description: Again.\n") },
  },
  reports: {
    "a plugin's gets every tool": {
      files: { ...PLUGIN, [KIT]: `\n${subagentFile("tools: Read\n")}` },
      at: `${KIT}:1:1`,
      says: /every tool and no description: there is a blank line/,
      fixed: { [KIT]: subagentFile("tools: Read\n") },
    },
    "one finding names both agents": {
      files: { ...WITH_COPILOT, [CODER]: `\n${GOOD}` },
      at: `${CODER}:1:1`,
      says: /^Claude Code and Copilot skip this/,
      fixed: { [CODER]: GOOD },
    },
    "a key twice, which only Copilot refuses": {
      files: { ...WITH_COPILOT, [CODER]: subagentFile("description: Again.\n") },
      at: `${CODER}:4:1`,
      says: /^Copilot skips.*is repeated/,
    },
    "broken TOML, which hides nothing beside it": {
      files: { [CODEX]: toml("model = \n"), ".codex/agents/other.toml": 'name = "other"\ndescription = "Helps."\n' },
      at: [`${CODEX}:4:9`, ".codex/agents/other.toml:1:1"],
      says: /Codex skips this subagent: it is not valid TOML/,
    },
    "no repair of a path in which a backslash may be an escape": {
      files: { [CODEX]: toml("", 'developer_instructions = "See C:\\dev\\new"\n') },
      at: `${CODEX}:3:34`,
      says: /each backslash twice/,
    },
    "a full-width space in TOML": {
      files: { [CODEX]: toml().replace("name = ", "name =\u3000") },
      at: `${CODEX}:1:7`,
      says: /U\+3000/,
    },
    ...Object.fromEntries(
      ["warn", "off"].map((severity) => [
        `YAML that only Claude Code repairs is lost to Copilot, with subagent-strict-yaml at ${severity}`,
        {
          files: { ...WITH_COPILOT, [CODER]: described("Use when: asked.") },
          config: { rules: { "subagent-strict-yaml": severity } },
          at: `${CODER}:3:1`,
          says: /^Copilot skips this subagent/,
          fixed: { [CODER]: described('"Use when: asked."') },
        },
      ]),
    ),
    "a role whose fields stand in a table": {
      files: {
        ".codex/config.toml": '[agents.coder]\ndescription = "Writes code."\nconfig_file = "agents/coder.toml"\n',
        [CODEX]: `[agent]\n${toml()}`,
      },
      at: `${CODEX}:1:2`,
      says: /not read under agent.*Move them out of agent/,
    },
    "a colour that stops OpenCode": {
      files: { [OPENCODE]: subagentFile("color: blue\n") },
      at: `${OPENCODE}:4:8`,
      says: /OpenCode exits at start-up/,
    },
  },
});

ruleCases("subagent-tools-wildcard", {
  silent: {
    "a star that Copilot and Gemini CLI document": {
      [COPILOT]: subagentFile('tools: ["*"]\n'),
      [GEMINI]: subagentFile('tools: ["*"]\n'),
    },
  },
  reports: {
    "speaks for Copilot too": {
      files: { ...WITH_COPILOT, [CODER]: subagentFile("tools: *\n") },
      at: `${CODER}:4:8`,
      says: /Copilot skips/,
      fixed: { [CODER]: GOOD },
    },
  },
});

ruleCases("subagent-name", {
  silent: {
    "none, where the file's name will do": {
      ...PLUGIN,
      ...Object.fromEntries(
        [KIT, OPENCODE, COPILOT].map((path) => [path, subagentFile("", "description: Writes code.\n")]),
      ),
    },
  },
  reports: {
    "a layer that no config names is one fault": {
      files: { [CODEX]: 'model_reasoning_effort = "high"\n' },
      at: `${CODEX}:1:1`,
      says: /Codex skips this subagent: it has no name/,
    },
    "capitals for Gemini CLI": {
      files: { [GEMINI]: GOOD.replace("coder", "Code Writer") },
      at: `${GEMINI}:2:7`,
      says: /lower-case.*name: code-writer/,
      unsafely: { [GEMINI]: GOOD.replace("coder", "code-writer") },
    },
  },
});

ruleCases("subagent-description", {
  silent: {
    "OpenCode's primary and built-in agents": {
      [OPENCODE]: "---\nmode: primary\n---\nLead.\n",
      ".opencode/agents/plan.md": "Plan briefly.\n",
    },
    "when-to-use in a plugin": { ...PLUGIN, [KIT]: "---\nwhen-to-use: When stuck\n---\nHelp.\n" },
  },
  reports: {
    "in a plugin": {
      files: { ...PLUGIN, [KIT]: "---\nname: coder\n---\nHelp.\n" },
      at: `${KIT}:1:1`,
      says: /cannot tell the model/,
    },
    "blank in TOML": {
      files: { [CODEX]: toml().replace("Writes code.", " ") },
      at: `${CODEX}:2:15`,
      says: /Codex skips.*empty/,
    },
  },
});

ruleCases("subagent-unique-name", {
  silent: {
    "one name for two agents": { [GEMINI]: GOOD, [CODER]: GOOD, [COPILOT]: GOOD },
    "Copilot lists both": { [COPILOT]: GOOD, ".github/agents/other.md": GOOD },
    "a plugin's has its own prefix": { ...PLUGIN, [KIT]: GOOD, [CODER]: GOOD },
  },
  reports: {
    "in TOML": {
      files: { [CODEX]: toml(), ".codex/agents/other.toml": toml() },
      at: ".codex/agents/other.toml:1:8",
      says: /Codex loads only one/,
      unsafely: { ".codex/agents/other.toml": toml().replace('"coder"', '"other"') },
    },
  },
});

ruleCases("subagent-tools", {
  reports: {
    "a string for OpenCode": {
      files: { [OPENCODE]: subagentFile("tools: Read, Grep\n") },
      at: `${OPENCODE}:4:8`,
      says: /exits at start-up.*write: false/,
    },
    "a list for Codex": { files: { [CODEX]: toml('tools = ["Read"]\n') }, at: `${CODEX}:4:9`, says: /sandbox_mode/ },
  },
});

ruleCases("subagent-unknown-tool", {
  silent: {
    "a removed tool beside its successor, in a plugin": {
      ...PLUGIN,
      [KIT]: subagentFile("tools: Edit, MultiEdit, TodoRead\n"),
    },
    "a name that is allowed": {
      files: { [GEMINI]: subagentFile("tools: [sow_seeds]\n") },
      config: { rules: { "subagent-unknown-tool": ["warn", { allow: ["sow_seeds"] }] } },
    },
  },
  reports: {
    "Claude Code's names for Gemini CLI are one warning": {
      files: { [GEMINI]: subagentFile("tools: [Read, Glob, Bash]\n") },
      at: `${GEMINI}:4:9`,
      says: /skips this subagent for Read, Glob and Bash/,
    },
    "a blank field names Copilot too": {
      files: { ...WITH_COPILOT, [CODER]: subagentFile("tools:\n") },
      at: `${CODER}:4:1`,
      says: /no tools.*Copilot skips/,
    },
  },
});

ruleCases("subagent-fields", {
  silent: {
    "a skill that may come from elsewhere": { [CODER]: subagentFile("skills: [kit:graft, sow]\n") },
    "a colour in a plugin": { ...PLUGIN, [KIT]: subagentFile("color: magenta\n") },
  },
  reports: {
    ...Object.fromEntries(
      Object.entries({ description: "---\nname: Planner\n---\nPlan.\n", frontmatter: "Plan.\n" }).map(
        ([part, text]) => [
          `no ${part} is only a warning where VS Code needs none`,
          { files: { [COPILOT]: text }, at: `${COPILOT}:1:1`, says: /offers this subagent in VS Code, but skips it/ },
        ],
      ),
    ),
    "unknown keys are one warning": {
      files: { [CODEX]: toml('color = "blue"\nowner = "ops"\n') },
      at: `${CODEX}:4:1`,
      says: /Codex skips this subagent.*color or owner/,
    },
    "a cut description names both agents": {
      files: { ...WITH_COPILOT, [CODER]: described("Fixes #12.") },
      at: `${CODER}:3:20`,
      says: /Claude Code and Copilot send only part.*"Fixes"/,
      fixed: { [CODER]: described('"Fixes #12."') },
    },
    "a skill that only people may call": {
      files: { [PRUNE]: skill("disable-model-invocation: true\n"), [CODER]: subagentFile("skills: [prune]\n") },
      at: `${CODER}:4:10`,
      says: /without the skill prune.*disable-model-invocation/,
    },
    "a skill by its path": {
      files: { [PRUNE]: skill(), [CODER]: subagentFile(`skills:\n  - ${PRUNE}\n`) },
      at: `${CODER}:5:5`,
      says: /Write prune/,
      fixed: { [CODER]: subagentFile("skills:\n  - prune\n") },
    },
  },
});

ruleCases("no-ignored-setting", {
  reports: {
    "a permission mode in a plugin's subagent": {
      files: { ...PLUGIN, [KIT]: subagentFile("permissionMode: plan\n") },
      at: `${KIT}:4:1`,
      says: /ignores permissionMode in a plugin's subagent/,
    },
  },
});

ruleCases("file-name", {
  silent: { "Markdown beside the TOML that is made from it": { [CODEX]: toml(), ".codex/agents/coder.md": GOOD } },
  reports: {
    "Markdown for Codex": {
      files: { ".codex/agents/coder.md": GOOD },
      at: ".codex/agents/coder.md:1:1",
      says: /only \.toml files/,
    },
    "a subfolder for Gemini CLI": {
      files: { ".gemini/agents/team/coder.md": GOOD },
      at: ".gemini/agents/team/coder.md:1:1",
      says: /directly in \.gemini\/agents/,
      unsafely: { ".gemini/agents/team/coder.md": null, [GEMINI]: GOOD },
    },
    "a symlink for Gemini CLI": {
      files: { [CODER]: GOOD, [GEMINI]: { symlink: `../../${CODER}` } },
      at: `${GEMINI}:1:1`,
      says: /symlink is not followed/,
    },
  },
});
