import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PACKAGE, Repo } from "../support/repo.ts";

const EXAMPLE = readFileSync("docs/examples/team-rules.mjs", "utf8");

function withPlugin(source, rules = {}, files = {}) {
  const config = JSON.stringify({ plugins: ["./team-rules.mjs"], rules });
  return Repo.create({
    committed: { ".gitignore": "node_modules\n", "team-rules.mjs": source, ".lint-instructionsrc.json": config },
    staged: files,
    unstaged: { "node_modules/lint-instructions": { symlink: PACKAGE } },
  });
}

const ruleWith = (body) =>
  `export default [{ name: "team/x", severity: "error", docs: { summary: "X." }, *check({ snapshot }) { ${body} } }];`;

test("the example from the manual repairs a commit, with its option", () => {
  const files = { "CLAUDE.md": "@docs/tests.md\n", "docs/tests.md": "Run `npm install`, then `npm test`.\n" };
  const repo = withPlugin(EXAMPLE, { "team/package-manager": ["error", { use: "bun" }] }, files).installHook();
  expect(repo.commit().output).toContain("fixed[team/package-manager] docs/tests.md: wrote bun for npm");
  expect(repo.inHead("docs/tests.md")).toBe("Run `bun install`, then `bun test`.\n");
  expect(repo.cli(["explain", "team/package-manager"]).stdout).toContain("the team's package manager");
});

test("a plugin's options are checked", () => {
  const { status, stderr } = withPlugin(EXAMPLE, { "team/package-manager": ["error", { use: "pnmp" }] }).cli();
  expect(status).toBe(2);
  expect(stderr).toMatch(/team\/package-manager\.use must be one of.*Did you mean "pnpm"/);
});

test("a plugin sees any staged file, and may choke on one that is not fetched yet", () => {
  const body =
    'if (JSON.parse(snapshot.read("data.json").content.text).bad) yield { path: "data.json", message: "Bad" };';
  expect(withPlugin(ruleWith(body), {}, { "data.json": '{ "bad": true }' }).json(["--staged"]).rules).toEqual([
    "team/x",
  ]);
});

test.for([
  [ruleWith('throw new Error("boom");'), /The rule team\/x of the plugin \.\/team-rules\.mjs failed: boom/],
  [ruleWith('yield { path: "a" };'), /team-rules\.mjs failed: a report needs a message/],
  [
    ruleWith('yield { path: "a", message: "m", fix: { safety: "safe", summary: "", changes: [{}] } };'),
    /a list of changes/,
  ],
  ["throw new Error('at load');", /the plugin \.\/team-rules\.mjs could not be loaded: at load/],
  [
    ruleWith("").replace("docs:", 'agents: ["claude"], docs:'),
    /\["claude"\], must be a list with one of claude-code, codex/,
  ],
  ["export default {};", /must be an array of rules/],
  [ruleWith("").replace("team/x", "max-lines"), /max-lines already/],
])("a faulty plugin is named, with no stack trace: %s", ([source, message]) => {
  const { status, stderr } = withPlugin(source).cli();
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |bug/m);
});

test.for([
  ["only an import export", { type: "module", exports: { import: "./index.js" } }, "export default"],
  ["only a require export", { exports: { require: "./index.js" } }, "module.exports ="],
  ["a main file", { main: "index" }, "module.exports ="],
])("a package with %s loads", ([, manifest, exporting]) => {
  const repo = Repo.create({
    committed: { ".gitignore": "node_modules\n", ".lint-instructionsrc": "plugins: [team]\n", "a.txt": "" },
    unstaged: {
      "node_modules/team/package.json": JSON.stringify({ name: "team", ...manifest }),
      "node_modules/team/index.js": ruleWith('yield { path: "a.txt", message: "A" };').replace(
        "export default",
        exporting,
      ),
    },
  });
  expect(repo.json().rules).toEqual(["team/x"]);
});

test.for([
  ["mjs", "export default"],
  ["cjs", "module.exports ="],
])(
  "a second lint() sees an edited .%s config and plugin, and imports neither again if unedited",
  ([type, exporting]) => {
    const counted = (source) => `globalThis.imports++; ${source.replace("export default", exporting)}`;
    const config = (severity) =>
      counted(`export default { plugins: ["./team.${type}"], rules: { "team/x": "${severity}" } };`);
    const plugin = (message) => counted(ruleWith(`yield { path: "a.txt", message: "${message}" };`));
    const [configFile, pluginFile] = [`lint-instructions.config.${type}`, `team.${type}`];
    const steps = [
      { [configFile]: config("error"), [pluginFile]: plugin("A") },
      {},
      { [configFile]: config("warn") },
      { [pluginFile]: plugin("B") },
    ];
    const script = `
    import { writeFileSync } from "node:fs";
    import { lint } from ${JSON.stringify(pathToFileURL(`${PACKAGE}/dist/index.mjs`))};
    globalThis.imports = 0;
    for (const files of ${JSON.stringify(steps)}) {
      for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
      const [{ severity, message }] = (await lint()).findings;
      console.log(severity, message, globalThis.imports);
    }`;
    const { directory } = Repo.create({ staged: { "a.txt": "" } });
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd: directory,
      encoding: "utf8",
    });
    expect(stdout + stderr).toBe("error A 2\nerror A 2\nwarn A 3\nwarn B 4\n");
  },
);
