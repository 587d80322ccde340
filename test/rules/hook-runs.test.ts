// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell variables
import { expect, test } from "vitest";
import { lintChange } from "../support/change.ts";
import { fixFiles } from "../support/lint.ts";
import { ruleCases } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const SCRIPT = "#!/bin/sh\nexit 2\n";
const RUNS = { type: "command", command: "true" };

const settings = (hooks, more = {}) => ({ [SETTINGS]: JSON.stringify({ hooks, ...more }, null, 2) });
const group = (fields, event = "PreToolUse") => settings({ [event]: [{ ...fields, hooks: [RUNS] }] });
const matching = (matcher, event) => group({ matcher }, event);
const handler = (fields, event = "PreToolUse") => settings({ [event]: [{ hooks: [{ ...RUNS, ...fields }] }] });
const running = (command, event) => handler({ command }, event);
const inPlugin = (command) => ({
  "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
  "kit/hooks/hooks.json": running(command, "Stop")[SETTINGS],
});
const SKILL = ".claude/skills/ship/SKILL.md";
const SUBAGENT = ".claude/agents/ship.md";
const withHooks = (yaml) => `---\nname: ship\ndescription: Ships.\nhooks:\n${yaml}---\nShip.\n`;
const inFrontmatter = (matcher, command, event = "PreToolUse") =>
  withHooks(
    `  ${event}:\n    - matcher: ${matcher} # ours\n      hooks:\n        - type: command\n          command: ${command}\n`,
  );
const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const each = (values, filesOf) => Object.fromEntries(values.map((value) => [value, filesOf(value)]));

const [EVENT, GROUP_KEY, MATCHER, COMMAND, HANDLER_KEY, IF] = ["3:5", "5:9", "5:20", "8:24", "9:13", "9:19"].map(
  (place) => `${SETTINGS}:${place}`,
);

ruleCases("hook-runs", {
  silent: {
    "settings for a repository that is made from their folder": {
      [`starter/${SETTINGS}`]: running('sh "$(git rev-parse --show-toplevel)/tools/guard.sh"')[SETTINGS],
      "starter/tools/guard.sh": SCRIPT,
    },
    "a batch file that is only that": { ...running("./guard.cmd"), "guard.cmd": "@echo off\nexit /b 2\n" },
    ...each(
      [
        "Edit|MultiEdit|Write",
        "Bash|bash",
        "Harvest",
        "mcp__db__(read|write)",
        "Task(Create|Get)",
        "Bash(.*)",
        "^(?!Read).*",
        "Bash|Bash(git:*)",
        "mcp__.*|read.*",
      ],
      matching,
    ),
    ...each(
      [
        "[ -f ./gone.sh ] && ./gone.sh",
        "npm run build && ./gone.sh",
        "./gone.sh || ./other.sh",
        "[ -d tools ] && tools/gone.sh",
        "pushd tools; ./gone.sh",
        "if [ -d tools ]; then cd tools; fi; ./gone.sh",
        "echo true > gone.sh; sh gone.sh",
        "/usr/bin/true",
        "cd $SOMEWHERE && ./gone.sh",
        "~/.claude/hooks/gone.sh",
        "/usr/local/bin/guard",
        "$HOME/gone.sh",
        "./hooks/$NAME.sh",
        "./hooks/*.sh",
        "python3 -m hooks.guard",
        "node --import tsx gone.ts",
        "bun run lint",
        "./node_modules/.bin/prettier --write .",
        "%CLAUDE_PROJECT_DIR%/gone.cmd",
        "./gone.sh 'unclosed",
        'TOOL_INPUT=$(cat); echo "$TOOL_INPUT"',
        'read TOOL_NAME; echo "$TOOL_NAME"',
        '. ./env.sh; echo "$TOOL_NAME"',
        'echo "${CLAUDE_FILE_PATHS:-.}"',
        "echo '$CLAUDE_FILE_PATHS'",
      ],
      running,
    ),
    "a script that an interpreter runs": { ...running("sh guard.sh"), "guard.sh": SCRIPT },
    "a script that is made executable first": { ...running("chmod +x *.sh && ./guard.sh"), "guard.sh": SCRIPT },
    "a script that is tested for first": { ...running("[ -x guard.sh ] && ./guard.sh"), "guard.sh": SCRIPT },
    "CRLF after an option, which env passes over": {
      ...running("./guard.py"),
      "guard.py": { executable: "#!/usr/bin/env -S uv run\r\n" },
    },
    "a skill's own script": {
      [SKILL]: inFrontmatter("Bash", "$CLAUDE_PLUGIN_ROOT/guard.sh"),
      ".claude/skills/ship/guard.sh": { executable: SCRIPT },
    },
    "a plugin's skill that the project links to": {
      ...inPlugin("true"),
      "kit/skills/ship/SKILL.md": inFrontmatter("Bash", "sh $CLAUDE_PLUGIN_ROOT/guard.sh"),
      "kit/guard.sh": SCRIPT,
      ".claude/skills/ship": { symlink: "../../kit/skills/ship" },
    },
    "a script that is built": { ...running("node dist/guard.js"), ".gitignore": "dist/\n" },
    "a script for Windows": { ...running("./guard.cmd"), "guard.cmd": "exit 2\n" },
    PowerShell: handler({ command: "./gone.ps1", shell: "powershell" }),
    "a variable that the settings set": settings(
      { Stop: [{ hooks: [{ ...RUNS, command: "echo $CLAUDE_PROJECT_ROOT" }] }] },
      { env: { CLAUDE_PROJECT_ROOT: "." } },
    ),
    "a removed tool beside its successor": settings({
      PreToolUse: ["Edit", "MultiEdit"].map((matcher) => ({ matcher, hooks: [RUNS] })),
    }),
    "a type of handler that may be new": settings({ Stop: [{ hooks: [{ type: "harvest" }] }] }),
    "a command that nests past all reason": running(`./${"$(".repeat(3000)}$TOOL_NAME${")".repeat(3000)}`),
    "a wildcard on Stop": matching("*", "Stop"),
    "a matcher of another kind": matching("general-purpose", "SubagentStop"),
    "a plugin that runs its user's script": inPlugin("./scripts/lint.sh"),
    "a template": { "templates/app/.claude/settings.json": running("./gone.sh")[SETTINGS] },
  },
  reports: {
    "settings in a package, whose script is nowhere": {
      files: { [`api/${SETTINGS}`]: running('sh "$(git rev-parse --show-toplevel)/tools/guard.sh"')[SETTINGS] },
      at: `api/${COMMAND}`,
      says: /tools\/guard\.sh does not exist/,
    },
    "a guard that is not executable": {
      files: { ...running('"$CLAUDE_PROJECT_DIR"/見張り/guard.sh --strict'), "見張り/guard.sh": SCRIPT },
      at: COMMAND,
      says: /lets the tool call through: 見張り\/guard\.sh is not executable.*chmod \+x/,
      fixed: { "見張り/guard.sh": { executable: SCRIPT } },
    },
    "without a fix, if a shell would then run Python": {
      files: { ...running("./guard.py"), "guard.py": "import sys\n" },
      at: COMMAND,
      says: /not executable/,
    },
    ...each(
      [
        'bash "${CLAUDE_PROJECT_DIR:-.}/gone.sh"',
        'cd "$CLAUDE_PROJECT_DIR" && ./gone.sh',
        '"$(git rev-parse --show-toplevel)/gone.sh"',
        "jq -r .tool_input.command | LEVEL=2 ./gone.sh >&2",
        'cd "$CLAUDE_PROJECT_DIR"; exec ./gone.sh',
        "/bin/bash gone.sh",
      ],
      (command) => ({ files: running(command), at: COMMAND, says: /call through: gone\.sh does not exist/ }),
    ),
    ...each(
      ["echo checking && ./gone.sh", "INPUT=$(cat); echo $INPUT | ./gone.sh", "cd a && cd .. || exit 2\nsh gone.sh"],
      (command) => ({ files: running(command), at: COMMAND, says: /its script: gone\.sh does not exist/ }),
    ),
    "a later script that is not executable": {
      files: { ...running("npm test && ./guard.sh"), "guard.sh": SCRIPT },
      at: COMMAND,
      says: /its script: guard\.sh is not executable/,
      fixed: { "guard.sh": { executable: SCRIPT } },
    },
    ...(process.platform !== "win32" && {
      "a script with CRLF": {
        files: { ...running("./guard.sh"), "guard.sh": { executable: "#!/usr/bin/env bash\r\nexit 2\r\n" } },
        at: COMMAND,
        says: /call through: the #! line of guard\.sh ends in CRLF/,
      },
    }),
    "a subagent's hooks, in CRLF with a BOM": {
      files: { [SUBAGENT]: windows(inFrontmatter("bash", "./guard.sh", "preToolUse")), "guard.sh": SCRIPT },
      at: ["5:3", "6:16", "9:20"].map((place) => `${SUBAGENT}:${place}`),
      says: /not spelt/,
      fixed: {
        [SUBAGENT]: windows(inFrontmatter('"Bash"', "./guard.sh", '"PreToolUse"')),
        "guard.sh": { executable: SCRIPT },
      },
    },
    "a skill's folder by the variable for its text": {
      files: {
        [SKILL]: inFrontmatter("Bash", ">-\n            sh ${CLAUDE_SKILL_DIR}/guard.sh\n            --strict"),
        ".claude/skills/ship/guard.sh": SCRIPT,
      },
      at: `${SKILL}:9:20`,
      says: /\$CLAUDE_SKILL_DIR.*Write \$CLAUDE_PLUGIN_ROOT/,
      unsafely: { [SKILL]: inFrontmatter("Bash", '"sh ${CLAUDE_PLUGIN_ROOT}/guard.sh --strict"') },
    },
    "a skill's guard without its list of handlers": {
      files: { [SKILL]: withHooks("  PreToolUse:\n    - command: ls\n") },
      at: `${SKILL}:6:7`,
      says: /lets the tool call through: PreToolUse\[0\] must have "hooks"/,
    },
    "without a fix that would lose a comment": {
      files: { [SKILL]: inFrontmatter("Bash", "| # why\n            ls $CLAUDE_PROJECT_ROOT") },
      at: `${SKILL}:1:1`,
      says: /CLAUDE_PROJECT_ROOT/,
      unsafely: {},
    },
    "a full-width bar": { files: matching("Edit｜Write"), at: MATCHER, says: /no name looks like this/ },
    "a missing script in args": {
      files: handler({ command: "node", args: ["${CLAUDE_PROJECT_DIR}/gone.js"] }),
      at: `${SETTINGS}:10:15`,
      says: /gone\.js does not exist/,
    },
    "a guard that fails closed": { files: running("python3 gone.py"), at: COMMAND, says: /blocks every call/ },
    "a guard of which that is not known": {
      files: running("uv run --frozen gone.py"),
      at: COMMAND,
      says: /cannot start its script: gone/,
    },
    "a guard that blocks when its script fails": {
      files: running("./gone.sh || exit 2"),
      at: COMMAND,
      says: /its script: gone/,
    },
    "settings that a package links to, from their own place": {
      files: { ...running("./guard.sh"), "guard.sh": SCRIPT, "api/.claude": { symlink: "../.claude" } },
      at: COMMAND,
      says: /is not executable/,
      fixed: { "guard.sh": { executable: SCRIPT } },
    },
    "a package's script, from the package": {
      files: {
        "api/.claude/settings.json": running("$CLAUDE_PROJECT_DIR/guard.sh")[SETTINGS],
        "guard.sh": { executable: SCRIPT },
      },
      at: `api/${COMMAND}`,
      says: /api\/guard\.sh does not exist/,
    },
    "a plugin's script by a relative path": {
      files: { ...inPlugin("sh ./run.sh now"), "kit/run.sh": SCRIPT },
      at: "kit/hooks/hooks.json:8:24",
      says: /user's project/,
      unsafely: { "kit/hooks/hooks.json": inPlugin('sh "${CLAUDE_PLUGIN_ROOT}/run.sh" now')["kit/hooks/hooks.json"] },
    },
    "a variable inside bash -c": {
      files: running("bash -c 'echo \"$CLAUDE_TOOL_INPUT\"'"),
      at: COMMAND,
      says: /\$CLAUDE_TOOL_INPUT.*stdin/,
    },
    "a name in lower case, which stays because Devin has it, in CRLF with a BOM": {
      files: { [SETTINGS]: `\uFEFF${matching("edit|Write")[SETTINGS].replaceAll("\n", "\r\n")}` },
      at: MATCHER,
      says: /hook for "edit"/,
      fixed: { [SETTINGS]: `\uFEFF${matching("edit|Edit|Write")[SETTINGS].replaceAll("\n", "\r\n")}` },
    },
    "a removed tool": { files: matching("MultiEdit"), at: MATCHER, says: /no such tool/, unsafely: matching("Edit") },
    "a rule for a matcher": { files: matching("Bash(git commit:*)"), at: MATCHER, says: /only the tool's name.*"if"/ },
    "a file pattern for a matcher": { files: matching("\\.(ts|js)$"), at: MATCHER, says: /no name looks like this/ },
    "an empty choice": { files: matching("Edit.*||Write"), at: MATCHER, says: /matches everything/ },
    "a matcher on Stop": { files: matching("Write", "Stop"), at: MATCHER, says: /on every Stop/ },
    "a source in capitals": {
      files: matching("Startup", "SessionStart"),
      at: MATCHER,
      says: /letter case/,
      fixed: matching("startup", "SessionStart"),
    },
    "if on the group": { files: group({ if: "Bash(git *)" }), at: GROUP_KEY, says: /each handler/ },
    "two rules in one if": { files: handler({ if: "Bash(a *)|Bash(b *)" }), at: IF, says: /a handler of its own/ },
    "if without a tool": { files: handler({ if: "Bash" }, "Stop"), at: IF, says: /has none/ },
    "a switch that there is not": { files: handler({ enabled: false }), at: HANDLER_KEY, says: /still runs/ },
    "an event and a matcher at once": {
      files: matching("bash", "pre_tool_use"),
      at: [EVENT, MATCHER],
      says: /not spelt "pre_tool_use"/,
      fixed: matching("Bash"),
    },
    "without a fix, if the file would then be dropped": {
      files: settings({ preToolUse: [RUNS] }),
      at: EVENT,
      says: /not spelt/,
    },
    "the last of a repeated event, at its own place": {
      files: { [SETTINGS]: '{ "hooks": { "Stop": [1],\n"Stop": [{ "hooks": [{ "command": "true" }] }] } }' },
      at: [`${SETTINGS}:1:14`, `${SETTINGS}:2:22`],
      says: /the last one counts/,
      fixed: {
        [SETTINGS]: '{ "hooks": { "Stop": [1],\n"Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] } }',
      },
    },
    "in a file that a comma drops": {
      files: { [SETTINGS]: matching("bash")[SETTINGS].replace(/\n\}$/, ",\n}") },
      at: MATCHER,
      also: ["claude-settings"],
      says: /letter case/,
      fixed: matching("Bash"),
    },
  },
});

test("of two spellings of one event only one is corrected, as a repeated key would lose the other's hooks", async () => {
  const groups = [{ hooks: [RUNS] }];
  const { files, findings } = await fixFiles(settings({ stop: groups, STOP: groups }));
  expect(files).toEqual(settings({ Stop: groups, STOP: groups }));
  expect(findings).toHaveLength(1);
});

test("a script after another command is missed by the change that removes or moves it", async () => {
  const before = { ...running("npm test && sh guard.sh"), "guard.sh": SCRIPT };
  expect(await lintChange(before, { "guard.sh": null })).toMatchObject([
    { message: expect.stringMatching(/guard\.sh does not exist/) },
  ]);
  const [moved] = await lintChange(before, { "guard.sh": null, "bin/guard.sh": SCRIPT });
  expect(moved.message).toMatch(/has moved to bin\/guard\.sh/);
});
