import { ruleCases } from "../support/rule-cases.ts";

const config = { rules: { "no-new-power": "warn" } };
const SETTINGS = ".claude/settings.json";
const settings = (value) => ({ [SETTINGS]: `${JSON.stringify(value)}\n` });
const permissions = (value) => settings({ permissions: value });
const hook = (event, command) => settings({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } });
const change = (base, files) => ({ base, files, config });
const greeting = (text) => ({ ...hook("Stop", 'sh "$CLAUDE_PROJECT_DIR"/greet.sh'), "greet.sh": text });

ruleCases("no-new-power", {
  silent: {
    "without a change": { files: permissions({ allow: ["Bash"] }), config },
    "unless it is turned on": { base: {}, files: permissions({ allow: ["Bash"] }) },
    "a new deny rule, and an allow rule that goes": change(
      permissions({ allow: ["Bash"] }),
      permissions({ deny: ["Bash"] }),
    ),
    "a hook that goes, and was no guard": change(hook("Stop", "date"), settings({})),
    "a stricter sandbox, and more approvals": change(
      { ".codex/config.toml": 'sandbox_mode = "danger-full-access"\napproval_policy = "on-request"\n' },
      { ".codex/config.toml": 'sandbox_mode = "workspace-write"\napproval_policy = "untrusted"\n' },
    ),
    "another order": change(permissions({ allow: ["Read", "Edit"] }), permissions({ allow: ["Edit", "Read"] })),
  },
  reports: {
    "a wider sandbox": {
      ...change(
        { ".codex/config.toml": 'sandbox_mode = "workspace-write"\n' },
        { ".codex/config.toml": 'sandbox_mode = "danger-full-access"\n' },
      ),
      at: ".codex/config.toml:1:16",
    },
    "a permission in OpenCode's config": {
      ...change({ "opencode.json": "{}\n" }, { "opencode.json": '{"permission":{"edit":"allow"}}\n' }),
      at: "opencode.json:1:23",
      says: "OpenCode",
    },
    "a shell line in one of OpenCode's commands": {
      ...change(
        { "opencode.json": "{}\n" },
        { "opencode.json": "{}\n", ".opencode/commands/ship.md": "Ship !`make dist`\n" },
      ),
      at: ".opencode/commands/ship.md:1:6",
      says: "make dist",
    },
    "an allow rule": {
      ...change(settings({}), permissions({ allow: ["Bash(python:*)"] })),
      at: `${SETTINGS}:1:26`,
      says: "This change lets Claude Code use Bash(python:*)",
    },
    "a deny rule whose file is deleted": {
      ...change(permissions({ deny: ["Read(.env)"] }), {}),
      at: `${SETTINGS}:1:1`,
      says: "removes a restriction on Claude Code: Read(.env)",
    },
    "a guard that goes": {
      ...change(hook("PreToolUse", "guard"), settings({})),
      at: `${SETTINGS}:1:1`,
      says: "a PreToolUse guard",
    },
    "an edited script": {
      ...change(greeting("date\n"), greeting("id\n")),
      at: `${SETTINGS}:1:57`,
      says: "greet.sh was edited",
    },
  },
});
