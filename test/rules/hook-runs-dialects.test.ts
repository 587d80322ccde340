// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell variables
// What hook-runs makes of the other agents' hooks, and of files that several agents read.
import { expect, test } from "vitest";
import { lintChange } from "../support/change.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { ruleCases } from "../support/rule-cases.ts";

const CLAUDE = ".claude/settings.json";
const CODEX = ".codex/hooks.json";
const GEMINI = ".gemini/settings.json";
const COPILOT = ".github/hooks/guard.json";
const CURSOR = ".cursor/hooks.json";
const IN_PLUGIN = "kit/hooks/hooks.json";
const SCRIPT =
  "#!/bin/sh\n# Stops a forced push, which would lose the work of others.\n! grep -q 'push --force' || { echo 'No forced push.' >&2; exit 2; }\n";

const json = (value) => JSON.stringify(value, null, 2);
const nested = (event, matcher, command = "true", top = {}) =>
  json({ ...top, hooks: { [event]: [{ matcher, hooks: [{ type: "command", command }] }] } });
const flat = (event, handler, top = { version: 1 }) => json({ ...top, hooks: { [event]: [handler] } });
const manifests = (...paths) =>
  Object.fromEntries(paths.map((path) => [`kit/${path}`, '{ "name": "kit", "version": "1.0.0" }']));
const FOR_CLAUDE = ".claude-plugin/plugin.json";
const toml = (matcher, command) =>
  `\uFEFF# 見張り\r\n[[hooks.PreToolUse]]\r\nmatcher = ${matcher} # ours\r\nhooks = [{ type = "command", command = ${command} }]\r\n`;

ruleCases("hook-runs", {
  silent: {
    "Cursor's events in a plugin for both": {
      ...manifests(FOR_CLAUDE, ".cursor-plugin/plugin.json"),
      [IN_PLUGIN]: flat("sessionStart", { command: "true" }),
    },
    "Gemini's events in a plugin for both": {
      ...manifests(FOR_CLAUDE, "gemini-extension.json"),
      [IN_PLUGIN]: nested("BeforeTool", "write_file", "sh ${extensionPath}/guard.sh"),
      "kit/guard.sh": SCRIPT,
    },
    "Claude Code's hook in a plugin for both": {
      ...manifests(FOR_CLAUDE, "gemini-extension.json"),
      [IN_PLUGIN]: nested("SessionStart", "startup|clear", "sh ${CLAUDE_PLUGIN_ROOT}/greet.sh"),
      "kit/greet.sh": SCRIPT,
    },
    "Codex's tool in a plugin for both": {
      ...manifests(FOR_CLAUDE, ".codex-plugin/plugin.json"),
      [IN_PLUGIN]: nested("PreToolUse", "apply_patch"),
    },
    "another agent's names beside its own": { [GEMINI]: nested("BeforeTool", "Bash|run_shell_command|Edit|replace") },
    "a tool that the agent has no name for": { [CODEX]: nested("PreToolUse", "Bash|Read") },
    "another agent's variable as a fallback": {
      [CODEX]: nested("Stop", undefined, 'sh "${CLAUDE_PROJECT_DIR:-.}/stop.sh"'),
      "stop.sh": SCRIPT,
    },
    "a test for another agent": {
      [CODEX]: nested("Stop", undefined, '[ -f "$CLAUDE_PROJECT_DIR/a" ] && exit 0; true'),
    },
    "PowerShell for Gemini CLI": { [GEMINI]: nested("AfterTool", undefined, "./gone.ps1 $env:GEMINI_CWD") },
    "Gemini's settings beside the events": { [GEMINI]: json({ hooks: { enabled: true, disabled: ["guard"] } }) },
    "a handler for VS Code": { [COPILOT]: flat("PreToolUse", { type: "command", linux: "true" }, {}) },
    "a script's data among Copilot's hooks": { ".github/hooks/words.json": '["rm", "dd"]' },
    "a directory that only the machine knows": { [COPILOT]: flat("agentStop", { bash: "./gone.sh", cwd: "$HOME" }) },
    "Copilot's event in settings that it reads too": {
      [CLAUDE]: flat("agentStop", { bash: "true" }, {}),
      [COPILOT]: flat("agentStop", { bash: "true" }),
    },
    "a script of Cursor's, of which nothing is recorded": { [CURSOR]: flat("stop", { command: "./gone.sh" }) },
    "hooks in Codex's manifest, which is no plugin.json of Copilot's": {
      "kit/.codex-plugin/plugin.json": `{ "hooks": ${nested("Stop", undefined, 'sh "$PLUGIN_ROOT/stop.sh"')} }`,
      "kit/stop.sh": SCRIPT,
    },
    "an empty file, from which nothing is lost": { [CODEX]: "" },
    "another product's plugin.json": { "kit/plugin.json": "{}", "kit/hooks.json": "{ broken" },
  },
  reports: {
    "in TOML with a BOM and CRLF": {
      files: { ".codex/config.toml": toml("'bash'", "'./guard.sh'"), "guard.sh": SCRIPT },
      at: [".codex/config.toml:3:11", ".codex/config.toml:4:40"],
      says: /^Codex never runs/,
      fixed: { ".codex/config.toml": toml('"Bash"', "'./guard.sh'"), "guard.sh": { executable: SCRIPT } },
    },
    "a block that is pasted whole from Claude Code": {
      files: { [GEMINI]: nested("PreToolUse", "^(Bash|Write)$") },
      at: [`${GEMINI}:3:5`, `${GEMINI}:5:20`],
      says: /is for Claude Code/,
      unsafely: { [GEMINI]: nested("BeforeTool", "^(Bash|run_shell_command|Write|write_file)$") },
    },
    "only unsafely, where Copilot has two dialects for the event": {
      files: { [COPILOT]: flat("pre_tool_use", { bash: "true" }) },
      at: `${COPILOT}:4:5`,
      says: /under "preToolUse"/,
      unsafely: { [COPILOT]: flat("preToolUse", { bash: "true" }) },
    },
    "only unsafely, where Copilot runs the hook as it is": {
      files: { [CLAUDE]: nested("preToolUse"), [COPILOT]: flat("agentStop", { bash: "true" }) },
      at: `${CLAUDE}:3:5`,
      says: /spelling is for Copilot/,
      unsafely: { [CLAUDE]: nested("PreToolUse") },
    },
    "a spelling is added where another product reads the file": {
      files: { ...manifests(FOR_CLAUDE, ".cursor-plugin/plugin.json"), [IN_PLUGIN]: nested("PreToolUse", "^bash$") },
      at: `${IN_PLUGIN}:5:20`,
      says: /letter case/,
      fixed: { [IN_PLUGIN]: nested("PreToolUse", "^(bash|Bash)$") },
    },
    "a script from Copilot's cwd": {
      files: { [COPILOT]: flat("sessionStart", { bash: "./gone.sh", cwd: "tools" }) },
      at: `${COPILOT}:6:17`,
      says: /tools\/gone\.sh does not exist/,
    },
    "once, in a plugin for two": {
      files: {
        ...manifests(FOR_CLAUDE, ".codex-plugin/plugin.json"),
        [IN_PLUGIN]: nested("Stop", undefined, "sh ${CLAUDE_PLUGIN_ROOT}/gone.sh"),
      },
      at: `${IN_PLUGIN}:8:24`,
      says: /kit\/gone\.sh does not exist/,
    },
    "in an extension for an agent that the team does not use": {
      files: {
        ...manifests("gemini-extension.json"),
        [IN_PLUGIN]: nested("AfterAgent", undefined, "sh run.sh"),
        "kit/run.sh": SCRIPT,
      },
      at: `${IN_PLUGIN}:8:24`,
      says: /user's project.*\$\{extensionPath\}/,
      unsafely: { [IN_PLUGIN]: nested("AfterAgent", undefined, 'sh "${extensionPath}/run.sh"') },
    },
    "without a fix, a key that Cursor needs in the same file": {
      files: {
        ...manifests(".codex-plugin/plugin.json", ".cursor-plugin/plugin.json"),
        [IN_PLUGIN]: nested("Stop", undefined, "true", { version: 1 }),
      },
      at: `${IN_PLUGIN}:2:3`,
      says: /^Codex runs no hook.*"version"/,
    },
    "Cursor's file without its version": {
      files: { [CURSOR]: flat("stop", { command: "true" }, {}) },
      at: `${CURSOR}:1:1`,
      says: /^Cursor runs no hook.*"version"/,
      fixed: { [CURSOR]: flat("stop", { command: "true" }) },
    },
    "Claude Code's form in Cursor's file": {
      files: { [CURSOR]: nested("stop", undefined, "true", { version: 1 }) },
      at: `${CURSOR}:5:7`,
      says: /form is for Claude Code/,
    },
    "broken JSON at its place, which hides nothing in the next file": {
      files: {
        ".github/hooks/a.json": '{ "hooks": {\n  "agentStop" [] } }',
        [COPILOT]: flat("agentStop", { bash: "./gone.sh" }),
      },
      at: [".github/hooks/a.json:2:15", `${COPILOT}:6:17`],
      says: /not valid JSON/,
    },
  },
});

test("a script of any agent follows a rename, but not out of service", async () => {
  const before = { [CODEX]: nested("PreToolUse", "Bash", "sh tools/guard.sh"), "tools/guard.sh": SCRIPT };
  const movedTo = (path) => lintChange(before, { "tools/guard.sh": null, [path]: SCRIPT });
  expect(await movedTo("bin/guard.sh")).toMatchObject([{ rule: "hook-runs", fix: "safe" }]);
  expect(await movedTo("tools/guard.sh.disabled")).not.toMatchObject([{ fix: "safe" }]);
});

test("a plugin is not checked for an agent that the team's list leaves out", async () => {
  const files = { ...manifests("gemini-extension.json"), [IN_PLUGIN]: nested("beforeTool") };
  expect(await lintFiles(files, { config: { agents: ["codex"] } })).toEqual([]);
  expect((await fixFiles(files, { unsafe: true })).files[IN_PLUGIN]).toBe(nested("BeforeTool"));
});

test("hooks in a file that Gemini CLI never reads are misplaced", async () => {
  expect(await lintFiles({ ".gemini/hooks.json": nested("BeforeTool") })).toMatchObject([{ rule: "file-name" }]);
});

test("a malformed guard is reported once, and still is with claude-settings off", async () => {
  const files = { [CLAUDE]: flat("PreToolUse", { command: "true" }, {}) };
  expect(await lintFiles(files)).toMatchObject([{ rule: "claude-settings" }]);
  const config = { rules: { "claude-settings": "off" } };
  expect(await lintFiles(files, { config })).toMatchObject([{ rule: "hook-runs" }]);
});

test("a hook file that is too large to read does not pass in silence", async () => {
  const files = { [CODEX]: nested("Stop") + " ".repeat(9 * 1024 * 1024) };
  expect(await lintFiles(files)).toMatchObject([{ rule: "size-limit", path: CODEX }]);
});
