// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
// What the other rules, and a change, make of MCP servers.
import { expect, test } from "vitest";
import { planFor } from "../../src/session/core.ts";
import { recordWatch } from "../../src/watch/record.ts";
import { touches } from "../../src/watch/watch.ts";
import { lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";
import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const CODEX = ".codex/config.toml";
const mcp = (fields, name = "db", key = "mcpServers") => `{ "${key}": { "${name}": {\n${fields} } } }\n`;
const one = (fields, name) => ({ ".mcp.json": mcp(`"command": "db",\n${fields}`, name) });
const opencode = (fields) => ({ "opencode.json": mcp(`"type": "local",\n${fields}`, "db", "mcp") });
const codex = (lines) => ({ [CODEX]: `[mcp_servers.db]\n${lines}\n` });
const named = (name) => one('"args": []', name);
const denying = (rule) => ({ [SETTINGS]: `{ "permissions": { "deny": [\n"${rule}"] } }\n` });
const running = (script) => one(`"args": ["${script}"]`)[".mcp.json"].replace('"db",', '"node",');

ruleCases("no-ignored-setting", {
  silent: {
    "its own variables": one('"env": { "A": "${A}", "B": "${B:-b}", "C": "${CLAUDE_PROJECT_DIR:-.}" }'),
    "a dollar sign in a password": one('"env": { "A": "pa$WORD", "B": "$2b$10$abc" }'),
    "a shell fills in its own": codex('command = "bash"\nargs = ["-lc", "db --token ${TOKEN}"]'),
    "so does mcp-remote": opencode('"command": ["npx", "mcp-remote@1", "--header", "Key: ${TOKEN}"]'),
    "keys that ask for what happens anyway": one('"disabled": false, "enabled": true, "cwd": "."'),
    "a mode that a project may set": { [SETTINGS]: '{ "permissions": { "defaultMode": "acceptEdits" } }' },
  },
  reports: {
    "an editor's form": {
      files: one('"env": { "A": "x ${env:A}" }'),
      at: ".mcp.json:3:15",
      says: /Write \$\{A\} instead/,
      fixed: one('"env": { "A": "x ${A}" }'),
    },
    "a bare name may be meant as it is": {
      files: one('"env": { "A": "$HUNTER2" }'),
      at: ".mcp.json:3:15",
      says: /^(?!.*HUNTER2).*\$NAME/s,
      unsafely: one('"env": { "A": "${HUNTER2}" }'),
    },
    "a default is never quoted": {
      files: codex('command = "db"\nenv = { A = "${A:-hunter2}" }'),
      at: `${CODEX}:3:13`,
      says: /^(?!.*hunter2).*env_vars = \["A"\]/s,
    },
    "Codex's token": {
      files: codex('url = "https://a.example"\nhttp_headers = { Authorization = "Bearer ${T}" }'),
      at: `${CODEX}:3:34`,
      says: /bearer_token_env_var = "T"/,
    },
    "an input of VS Code": { files: one('"args": ["${input:token}"]'), at: ".mcp.json:3:10", says: /Write \$\{NAME\}/ },
    "another agent's key": {
      files: opencode('"env": { "A": "1" }, "command": ["db"]'),
      at: "opencode.json:3:1",
      says: /"environment".*Claude Code/s,
      fixed: opencode('"environment": { "A": "1" }, "command": ["db"]'),
    },
    "a switch that does nothing": {
      files: one('"disabled": true'),
      at: ".mcp.json:3:1",
      says: /disabledMcpjsonServers/,
    },
    bypassPermissions: {
      files: { [SETTINGS]: '{ "permissions": {\n"defaultMode": "bypassPermissions" } }' },
      at: `${SETTINGS}:2:1`,
      says: /ignores bypassPermissions/,
    },
    "Codex's personal keys": {
      files: { [CODEX]: 'notify = ["say"]\n[model_providers.own]\nname = "own"\n' },
      at: [`${CODEX}:1:1`, `${CODEX}:2:2`],
      says: /~\/\.codex/,
    },
  },
});

const misspelt = (name, written, proper) => ({
  files: { ...named(name), ...denying(written) },
  at: `${SETTINGS}:2:1`,
  says: /does not deny/,
  unsafely: denying(proper),
});

ruleCases("permission-rule", {
  silent: {
    "the spelling that the agent uses": { ...named("a.b"), ...denying("mcp__a_b__drop") },
    "a server of the user's own": { ...named("github"), ...denying("mcp__github_enterprise__drop") },
    "a subagent that has other tools": { ...named("db"), [CODER]: subagentFile("tools: Read, mcp__chat__send\n") },
    "a subagent with a plugin's server": { ...named("db"), [CODER]: subagentFile("tools: mcp__plugin_kit_chat\n") },
    "another number": { ...named("store1"), ...denying("mcp__store2") },
    "a server that is removed": { base: { ...named("db"), ...denying("mcp__db") }, files: denying("mcp__db") },
  },
  reports: {
    "a dot": misspelt("a.b", "mcp__a.b__drop", "mcp__a_b__drop"),
    "letter case": misspelt("Up", "mcp__up", "mcp__Up"),
    "Gemini CLI's form": misspelt("one", "mcp_one_drop_all", "mcp__one__drop_all"),
    "a renamed server": {
      ...misspelt("store", "mcp__db__drop", "mcp__store__drop"),
      base: { ...named("db"), ...denying("mcp__db__drop") },
      says: /now called "store"/,
    },
    "a subagent's only server is not the project's": {
      files: { ...named("db"), [CODER]: subagentFile("tools: mcp__chat__send\n") },
      at: `${CODER}:4:8`,
      says: /own config has the server "chat"/,
    },
    "a subagent's tool": {
      files: { ...named("my-db"), [CODER]: subagentFile("tools: Read, mcp__my_db__query\n") },
      at: `${CODER}:4:14`,
      unsafely: { [CODER]: subagentFile("tools: Read, mcp__my-db__query\n") },
    },
  },
});

ruleCases("plugin-manifest", {
  reports: {
    "a plugin's servers do not parse": {
      files: { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }', "kit/.mcp.json": '{ "mcpServers":\n] }' },
      at: "kit/.mcp.json:2:1",
      says: /starts none of these servers/,
    },
  },
});

ruleCases("mcp-server", {
  reports: {
    "a script follows a rename": {
      base: { ".mcp.json": running("tools/db.js"), "tools/db.js": "serve();\n" },
      files: { ".mcp.json": running("tools/db.js"), "bin/db.js": "serve();\n" },
      at: ".mcp.json:3:10",
      fixed: { ".mcp.json": running("bin/db.js") },
    },
  },
});

test("a task that a server runs is checked like any other reference", async () => {
  const files = (task) => ({
    ".mcp.json": mcp('"command": "npm", "args": ["run", "serve"]'),
    "package.json": `{ "scripts": { "${task}": "node db.js" } }`,
  });
  const findings = await lintFiles(files("mcp"), { base: files("serve") });
  expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual(["no-stale-reference .mcp.json"]);
});

test("a broken file hides nothing in another, and one mistake for two readers is one finding", async () => {
  const files = { [CODEX]: "[mcp_servers\n", ".mcp.json": running("gone.js") };
  const findings = await lintFiles(files, { config: { agents: ["claude-code", "codex", "copilot"] } });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Codex does not start/),
    expect.stringMatching(/^Claude Code and Copilot do not start/),
  ]);
});

test("the hook wakes for each server's file and script, and for nothing beside them", async () => {
  const files = {
    ".mcp.json": running("tools/a.js"),
    ...codex('command = "./tools/b.sh"'),
    ...opencode('"command": ["python3", "tools/c.py"]'),
    ".gemini/settings.json": running("tools/d.js"),
    ...Object.fromEntries(["a.js", "c.py", "d.js"].map((name) => [`tools/${name}`, ""])),
    "tools/b.sh": { executable: "#!/bin/sh\n" },
  };
  const watch = recordWatch(snapshotOf({ ...files, "tools/e.js": "" }).place, await planFor(undefined));
  const wakes = (path, status) => touches(watch, new Map([[path, { status }]]));
  expect(Object.keys(files).filter((path) => !wakes(path, "D"))).toEqual([]);
  expect(["pkg/.mcp.json", ".claude/mcp.json"].filter((path) => !wakes(path, "A"))).toEqual([]);
  expect(wakes("tools/e.js", "D")).toBe(false);
});
