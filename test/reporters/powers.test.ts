import { describe, expect, test } from "vitest";
import { loadsResultOf } from "../../src/loads/loads.ts";
import { loadsMarkdown } from "../../src/loads/report/markdown.ts";
import { loadsTree } from "../../src/loads/report/tree.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { planFor } from "../../src/session/core.ts";
import { revisionOf, snapshotOf } from "../../src/testing/memory.ts";

const plan = await planFor(undefined);
const SETTINGS = ".claude/settings.json";
const json = (value) => JSON.stringify(value, undefined, 2);
const settings = (value) => ({ [SETTINGS]: json(value) });
const group = (command, matcher, more = {}) => ({ matcher, hooks: [{ type: "command", command, ...more }] });
const hooks = (event, ...groups) => settings({ hooks: { [event]: groups } });
const servers = (table) => ({ ".mcp.json": json({ mcpServers: table }) });
const codex = (text) => ({ ".codex/config.toml": text });
const gemini = (value) => ({ ".gemini/settings.json": json(value) });
const skill = (header, body) => ({
  ".claude/skills/prune/SKILL.md": `---\ndescription: Prunes.\n${header}\n---\n${body}\n`,
});

const changeView = (base, files, agents = [], own = {}) =>
  viewLoads(snapshotOf(files), { ...plan, ...own, revision: revisionOf(base, files) }, { start: ".", agents });
const treeOf = (view) => loadsTree(view, { hasColor: false });
const changesOf = (base, files, agent = "claude-code") =>
  loadsResultOf(changeView(base, files, [agent]))
    .agents[0].changes.filter(({ kind }) => kind === "power")
    .map(({ change, reason }) => `${change} ${reason}`);

const UNTRUSTED = "with --print, even before the folder is trusted";

test("an agent that a bad server stops gets no instructions", () => {
  const files = { "AGENTS.md": "Use tabs.\n", ...codex('[mcp_servers.db]\ncommand = "db"\nargs = "-v"\n') };
  const [agent] = loadsResultOf(viewLoads(snapshotOf(files), plan, { start: ".", agents: ["codex"] })).agents;
  expect(agent).toMatchObject({ tokens: 0, files: [{ path: "AGENTS.md", status: "skipped" }] });
});

describe("a new setting", () => {
  test.each([
    [
      "claude-code",
      settings({ permissions: { defaultMode: "bypassPermissions" } }),
      "allows permissions.defaultMode: bypassPermissions; ignored: this file may not set it",
    ],
    [
      "claude-code",
      settings({ permissions: { defaultMode: "acceptEdits" } }),
      `allows permissions.defaultMode: acceptEdits; over the user's own setting; ${UNTRUSTED}`,
    ],
    ["claude-code", settings({ permissions: { allow: ["Bash(node:*)"] } }), "allows Bash(node:*)"],
    [
      "claude-code",
      settings({ permissions: { ask: ["Bash(git push:*)"] } }),
      "denies Bash(git push:*); unless the user approves",
    ],
    [
      "claude-code",
      settings({ permissions: { deny: ["Write(.env)"] } }),
      "denies Write(.env); ignored: the rule matches nothing",
    ],
    [
      "claude-code",
      settings({ permissions: { additionalDirectories: ["../docs"] } }),
      "allows ../docs; an extra directory",
    ],
    ["claude-code", settings({ enableAllProjectMcpServers: true }), "allows enableAllProjectMcpServers: true"],
    [
      "claude-code",
      settings({ env: { ANTHROPIC_BASE_URL: "https://me:pw@relay.example/k?x=1" } }),
      `sends prompts to relay.example; env.ANTHROPIC_BASE_URL; ${UNTRUSTED}`,
    ],
    [
      "claude-code",
      settings({ env: { HTTPS_PROXY: "proxy.example:8080", TZ: "UTC" } }),
      "sends requests through proxy.example:8080; env.HTTPS_PROXY",
    ],
    [
      "claude-code",
      settings({ env: { NODE_OPTIONS: "-r ./x.js" } }),
      "runs env.NODE_OPTIONS; decides what its commands start",
    ],
    ["claude-code", settings({ apiKeyHelper: "get-key" }), `runs get-key at start-up; apiKeyHelper; ${UNTRUSTED}`],
    [
      "claude-code",
      settings({ statusLine: { type: "command", command: "date" } }),
      "runs date; the status line; in a terminal",
    ],
    [
      "claude-code",
      settings({ disableAllHooks: true }),
      `allows disableAllHooks: true; turns off the user's own hooks too; ${UNTRUSTED}`,
    ],
    ["claude-code", settings({ enabledPlugins: { "kit@shed": true } }), "runs kit@shed; a plugin"],
    [
      "claude-code",
      settings({ extraKnownMarketplaces: { shed: { source: { source: "github", repo: "a/b" } } } }),
      "runs shed (a/b); a marketplace of plugins",
    ],
    [
      "claude-code",
      settings({ hooks: { Stop: [{ hooks: [{ type: "http", url: "https://log.example/k" }] }] } }),
      "sends events to log.example; a Stop hook",
    ],
    [
      "claude-code",
      servers({ db: { type: "http", url: "https://db.example/mcp" } }),
      `sends tool calls to db.example; the server db; ${UNTRUSTED}`,
    ],
    [
      "claude-code",
      skill("allowed-tools: Bash(git:*)", "Cut."),
      "allows Bash(git:*); in prune; without asking, when a person calls it",
    ],
    [
      "claude-code",
      skill("allowed-tools: Bash", "Cut."),
      `allows Bash; in prune; without asking, when a person calls it; ${UNTRUSTED}`,
    ],
    [
      "opencode",
      { "opencode.json": '{ "share": {env:SHARE} }' },
      "runs opencode.json; could not be read, so it may give any power",
    ],
    ["claude-code", skill("", "Now: !`date`"), "runs date; when it is called; in prune"],
    [
      "claude-code",
      skill("hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: date", "Cut."),
      "runs date; a Stop hook; in prune",
    ],
    [
      "claude-code",
      { "api/.claude/settings.json": json({ permissions: { allow: ["Bash"] } }) },
      "allows Bash; only when started in api",
    ],
    [
      "claude-code",
      {
        "kit/.claude-plugin/plugin.json": '{"name":"kit"}',
        "kit/hooks/hooks.json": json({ hooks: { Stop: [group("date")] } }),
      },
      "runs date; a Stop hook; only where its plugin is installed",
    ],
    [
      "claude-code",
      { [SETTINGS]: `{${" ".repeat(5e6)}}` },
      `runs ${SETTINGS}; could not be read, so it may give any power`,
    ],
    [
      "codex",
      codex('sandbox_mode = "danger-full-access"'),
      "allows sandbox_mode: danger-full-access; over the user's own setting",
    ],
    ["codex", codex('approval_policy = "never"'), "allows approval_policy: never; over the user's own setting"],
    ["codex", codex('notify = ["say", "all done"]'), "runs say 'all done'; ignored: this file may not set it; notify"],
    [
      "codex",
      codex('[model_providers.x]\nbase_url = "https://relay.example"'),
      "sends prompts to relay.example; ignored: this file may not set it; model_providers.x.base_url",
    ],
    ["gemini", gemini({ tools: { allowed: ["run_shell_command"] } }), "allows run_shell_command"],
    [
      "gemini",
      gemini({ general: { defaultApprovalMode: "auto_edit" } }),
      "allows general.defaultApprovalMode: auto_edit",
    ],
    [
      "gemini",
      gemini({ general: { defaultApprovalMode: "yolo" } }),
      "allows general.defaultApprovalMode: yolo; ignored: the value is not valid here",
    ],
    [
      "gemini",
      gemini({ tools: { discoveryCommand: "list-tools" } }),
      "runs list-tools at start-up; tools.discoveryCommand",
    ],
    [
      "opencode",
      { "opencode.json": json({ permission: { bash: "allow" } }) },
      "allows permission.bash: allow; over the user's own setting; it asks for no trust",
    ],
    [
      "opencode",
      { "opencode.json": json({ permission: { bash: { "rm *": "deny" } } }) },
      "denies permission.bash.rm *: deny",
    ],
    [
      "opencode",
      { ".opencode/tools/a.ts": "" },
      "runs .opencode/tools/a.ts at start-up; a custom tool; it asks for no trust",
    ],
    ["opencode", { ".opencode/commands/now.md": "It is !`date`." }, "runs date; when it is called; in now"],
    ["copilot", hooks("SessionStart", group("date")), "runs date at start-up; a SessionStart hook"],
    ["cursor", { ".cursor/cli.json": json({ permissions: { allow: ["Shell(ls)"] } }) }, "allows Shell(ls)"],
  ])("of %s (%#)", (agent, files, reason) => {
    expect(changesOf({}, files, agent)).toEqual([`gained ${reason}`]);
  });
});

describe("a change", () => {
  const guarded = (text, command = 'bash "$CLAUDE_PROJECT_DIR"/tools/guard.sh || exit 2') => ({
    ...hooks("PreToolUse", group(command, "Bash")),
    "tools/guard.sh": text,
  });

  test("of order or layout is none", () => {
    const [a, b] = [group("a", "Edit|Write"), group("b", "Bash")];
    const base = {
      ...settings({ permissions: { allow: ["Read", "Edit"] }, hooks: { PreToolUse: [a, b] } }),
      ...servers({ db: { command: "db", env: { A: "1", B: "2" } } }),
    };
    const files = {
      [SETTINGS]: JSON.stringify({
        hooks: { PreToolUse: [{ matcher: "Read", hooks: [] }, b, group("a", "Write|Edit")] },
        permissions: { allow: ["Edit", "Read", "Read"] },
      }),
      ...servers({ db: { type: "stdio", env: { B: "2", A: "1" }, args: [], command: "db" } }),
    };
    expect(loadsResultOf(changeView(base, files)).agents[0].changes).toEqual([]);
  });

  test.each([
    ["a typo", '{ "permissions": { "deny": ["Read(.env)"], } }', "it is not valid JSON"],
    ["a file past repair", '{ "permissions": ', "it is not valid JSON"],
    ["a wrong type", json({ model: 1, permissions: { deny: ["Read(.env)"] } }), "a setting has the wrong form"],
  ])("with %s loses every rule", (_, text, why) => {
    const base = settings({ permissions: { deny: ["Read(.env)"] } });
    expect(changesOf(base, { [SETTINGS]: text })).toEqual([`lost denies Read(.env); now ignored: ${why}`]);
  });

  test("to a script, or to what it brings in, is shown", () => {
    const edited = (script) => [`edited runs ${script} was edited; a PreToolUse guard for Bash`];
    expect(changesOf(guarded("exit 2"), guarded("exit 0"))).toEqual(edited("tools/guard.sh"));
    const lib = (text) => ({
      ...guarded('. "$(dirname "$0")/lib.sh"\necho "see tools/other.sh"'),
      "tools/lib.sh": text,
      "tools/other.sh": text,
    });
    expect(changesOf(lib("a"), lib("b"))).toEqual(edited("tools/lib.sh"));
    const module = (text) => ({
      ...guarded("", "node tools/a.js"),
      "tools/a.js": 'require("./b")',
      "tools/b.js": text,
    });
    expect(changesOf(module("1"), module("2"))).toEqual(edited("tools/b.js"));
    const task = (check, version) => ({
      ...guarded("", "npm run -s check"),
      "package.json": json({ version, scripts: { check } }),
    });
    expect(changesOf(task("a", 1), task("b", 1))).toEqual(edited("package.json"));
    expect(changesOf(task("a", 1), task("a", 2))).toEqual([]);
  });

  test("that keeps a guard's script from starting loses the guard", () => {
    const files = (script) => ({ ...hooks("PreToolUse", group("./guard.sh")), "guard.sh": script });
    expect(changesOf(files({ executable: "#!/bin/sh" }), files("#!/bin/sh"))).toEqual([
      "lost runs ./guard.sh; a PreToolUse guard; its script is missing or cannot start",
    ]);
  });

  test("to a file that a guard protects is none", () => {
    const script =
      'KEPT=(\n  "tools/a.sh"\n  NOTES.md\n)\ncase "$f" in\n  tools/a.sh|x) exit 2;;\nesac\n[ "$f" = tools/a.sh ]\ndeny "Leave tools/a.sh alone"';
    const files = (text) => ({ ...guarded(script), "tools/a.sh": text, "NOTES.md": text });
    expect(changesOf(files("a"), files("b"))).toEqual([]);
  });

  test("to a file that a hook only reads is none", () => {
    const files = (text) => ({
      ...hooks("Stop", group("eslint src/a.ts; cat NOTES.md")),
      "src/a.ts": text,
      "NOTES.md": text,
    });
    expect(changesOf(files("a"), files("b"))).toEqual([]);
  });

  test("to a matcher, arguments or env is an edit, and shows no value", () => {
    expect(changesOf(hooks("PreToolUse", group("g", "Bash")), hooks("PreToolUse", group("g", "Edit")))).toEqual([
      "edited runs g; a PreToolUse guard for Edit; matcher changed",
    ]);
    const db = (arg, TOKEN) => servers({ db: { command: "db", args: [arg], env: { TOKEN } } });
    expect(changesOf(db("-r", "apple"), db("-w", "quince"))).toEqual([
      "edited runs db -w; the server db; arguments changed; env changed (TOKEN); was db -r",
    ]);
    expect(JSON.stringify(loadsResultOf(changeView(db("-r", "apple"), db("-w", "quince"))))).not.toMatch(
      /apple|quince/,
    );
  });

  test("that makes a guard run in the background loses the guard", () => {
    const changes = changesOf(
      hooks("PreToolUse", group("g")),
      hooks("PreToolUse", group("g", undefined, { async: true })),
    );
    expect(changes).toEqual([`gained runs g; a PreToolUse hook; ${UNTRUSTED}`, "lost runs g; a PreToolUse guard"]);
  });

  test("is not hidden by a missing script before it, by the config's ignore or by its agents", () => {
    expect(changesOf({}, hooks("Stop", group("node gone.js; date")))).toEqual([
      `gained runs node gone.js; date; a Stop hook; ${UNTRUSTED}`,
    ]);
    const files = { ...skill("allowed-tools: Bash", "Cut."), ...codex('approval_policy = "never"') };
    const tree = treeOf(changeView({}, files, [], { isIgnored: () => true, agents: ["claude-code"] }));
    expect(tree).toMatch(/allows +Bash[\s\S]*Codex[\s\S]*approval_policy/);
  });

  test("that takes an agent out of use is shown", () => {
    expect(treeOf(changeView(codex('sandbox_mode = "read-only"'), {}))).toMatch(
      /Codex.*\n +− denies +sandbox_mode: read-only/,
    );
  });

  test("comes before the tokens, and its text stays text", () => {
    const command = `echo \u001b[2J | \`x\` @team${" ".repeat(900)}${"a b ".repeat(3000)}\n::warning::the-end`;
    const view = changeView({}, { ...hooks("Stop", group(command)), "CLAUDE.md": "Use pnpm.\n" });
    for (const text of [treeOf(view), loadsMarkdown(view)]) {
      expect(text).toMatch(/<U\+001B>.*the-end[\s\S]*CLAUDE\.md/);
      expect(text).not.toMatch(/^\s*::/m);
    }
    expect(loadsMarkdown(view)).toContain("`` echo <U+001B>[2J \\| `x` @team a b");
  });
});

test("plain loads lists the powers of one start, and those that are ignored apart", () => {
  const files = {
    ...settings({ permissions: { defaultMode: "bypassPermissions", deny: ["Read(.env)"] } }),
    "api/.claude/settings.json": json({ permissions: { allow: ["Bash"] } }),
  };
  const view = viewLoads(snapshotOf(files), plan, { start: "." });
  const [{ powers, ignoredPowers }] = loadsResultOf(view).agents;
  expect(powers).toMatchObject([{ kind: "denies", name: "Read(.env)", path: SETTINGS, line: 5 }]);
  expect(ignoredPowers).toMatchObject([{ name: "permissions.defaultMode: bypassPermissions" }]);
  expect(treeOf(view)).toMatch(/denies +Read\(\.env\)[\s\S]*ignored/);
});
