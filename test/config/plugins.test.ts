import { readFileSync } from "node:fs";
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
  ["export default {};", /must be an array of rules/],
  [ruleWith("").replace("team/x", "max-lines"), /max-lines already/],
])("a faulty plugin is named, with no stack trace: %s", ([source, message]) => {
  const { status, stderr } = withPlugin(source).cli();
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |bug/m);
});
