import { describe, expect, test } from "vitest";
import { lint, openSession } from "../../src/index.ts";
import { BRIDGED, CODER, config, conflict, expectRefusal, HOPELESS, NOTES, SHADOWED } from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";

const SCRIPT = 'import fs from "node:fs"; fs.writeFileSync(new URL("ran", import.meta.url), ""); export default {};';
const OFF = { rules: { "agents-md-imported": "off" } };
const DISABLED = `<!-- lint-instructions-disable -->\n${NOTES}`;
const NEXT_LINE = "<!-- lint-instructions-disable-next-line import-resolves -->\n";
const HIDING = ["agents-md-imported"];

const rulesOf = async (repo, options) =>
  (await lint({ cwd: repo.directory, untrusted: true, ...options })).findings.map(({ rule }) => rule);

describe.each([[{ staged: true }], [{ since: "HEAD" }]])("with %j", (change) => {
  test.each([
    ["a new config", {}, config(OFF), HIDING],
    ["an ignore list", config({}), config({ ignore: ["**"] }), HIDING],
    ["a key in package.json", {}, { "package.json": JSON.stringify({ "lint-instructions": OFF }) }, HIDING],
    [
      "an extended file",
      { "p.json": "{}", ...config({ extends: "./p.json" }) },
      { "p.json": JSON.stringify(OFF) },
      HIDING,
    ],
    ["a directive", {}, { "CLAUDE.md": DISABLED }, HIDING],
    ["a directive in a file that is moved here", { "a.md": DISABLED }, { "a.md": null, "CLAUDE.md": DISABLED }, HIDING],
    [".gitignore", {}, { ".gitignore": "*.md\n" }, HIDING],
    [
      "ignoring an import that it deletes",
      { "CLAUDE.md": "@AGENTS.md\n@docs/a.md\n", "docs/a.md": NOTES },
      { "CLAUDE.md": "@AGENTS.md\n@docs/a.md\n", "docs/a.md": null, ".gitignore": "a.md\n" },
      ["import-resolves"],
    ],
    [
      "ignoring a server's script that it deletes",
      { ".mcp.json": '{ "mcpServers": { "db": { "command": "node", "args": ["db.js"] } } }', "db.js": "" },
      { ...BRIDGED, "db.js": null, ".gitignore": "db.js\n" },
      ["mcp-server"],
    ],
    [
      "making a skill of a package",
      { "api/AGENTS.md": "Use tabs.\n", "api/CLAUDE.md": "@AGENTS.md\n" },
      { ...BRIDGED, "api/CLAUDE.md": NOTES, "api/SKILL.md": "---\nname: api\ndescription: Calls it.\n---\nCall.\n" },
      HIDING,
    ],
    [
      "giving the guide to another agent",
      { ".codex/config.toml": "" },
      { "AGENTS.md": "# For Codex\n\nPrune.\n" },
      HIDING,
    ],
    [
      "deleting an agent's only file",
      { "GEMINI.md": "@AGENTS.md\n" },
      { ...BRIDGED, "GEMINI.md": null },
      ["agents-md-loaded"],
    ],
    ["a script", {}, { "lint-instructions.config.mjs": SCRIPT }, HIDING],
    [
      "a new line under an old directive",
      { "CLAUDE.md": `@AGENTS.md\n\n${NEXT_LINE}@docs/a.md\n` },
      { "CLAUDE.md": `@AGENTS.md\n\n${NEXT_LINE}@docs/a.md\n\n${NEXT_LINE}@docs/b.md\n` },
      ["import-resolves"],
    ],
  ])("the change cannot silence a finding by %s", async (_, base, staged, rules) => {
    const repo = Repo.create({ committed: { ...BRIDGED, ...base }, staged: { "CLAUDE.md": NOTES, ...staged } });
    expect([await rulesOf(repo, change), repo.onDisk("ran")]).toEqual([rules, null]);
  });

  test.each([
    ["config, though the change deletes it", config(OFF), { ...SHADOWED, ".lint-instructionsrc.json": null }],
    ["directive", { "CLAUDE.md": DISABLED }, { "CLAUDE.md": `More.\n\n${DISABLED}` }],
  ])("the base's %s still holds", async (_, base, staged) => {
    expect(await rulesOf(Repo.create({ committed: { ...BRIDGED, ...base }, staged }), change)).toEqual([]);
  });
});

test("the config is the ref's, not that of an old commit from which the change starts", async () => {
  const repo = Repo.create({ committed: { ...BRIDGED, ...config(OFF) } });
  repo.stage(config({})).commit();
  repo.git("checkout", "-qb", "change", "HEAD~1");
  expect(await rulesOf(repo.stage(SHADOWED), { since: "main" })).toEqual(HIDING);
});

test("a merge is not excused by the other side", async () => {
  const repo = conflict(Repo.create({ committed: BRIDGED }), "a.txt", { [CODER]: HOPELESS }).stage({ "a.txt": "" });
  expect(await rulesOf(repo, { staged: true })).toEqual(["subagent-description"]);
});

test.each([
  ["lint-instructions.config.mjs", { "lint-instructions.config.mjs": SCRIPT }],
  ["./x.mjs", { "x.mjs": SCRIPT, ...config({ plugins: ["./x.mjs"], rules: { "team/x": "error" } }) }],
])("the base's %s is not run, and the user is told", (name, files) => {
  const repo = Repo.create({ committed: { ...BRIDGED, ...files }, staged: { "a.txt": "" } });
  for (const args of [["--staged"], ["loads", "--since", "HEAD"]]) {
    const { status, stderr } = repo.cli([...args, "--untrusted"]);
    expect([status, stderr, repo.onDisk("ran")]).toEqual([0, expect.stringContaining(`${name} was not run`), null]);
  }
});

test("in a fresh clone, no config or directive counts", () => {
  const repo = Repo.create({
    committed: { ...SHADOWED, "CLAUDE.md": DISABLED, "lint-instructions.config.mjs": SCRIPT },
  });
  expect(repo.json(["--untrusted"]).rules).toEqual(HIDING);
  expect([repo.cli(["loads", "--untrusted"]).stderr, repo.onDisk("ran")]).toEqual([
    expect.stringContaining("not used"),
    null,
  ]);
});

test("a file that the change hides behind a filter is not passed", () => {
  const repo = Repo.create({ committed: BRIDGED, staged: { ...SHADOWED, ".gitattributes": "CLAUDE.md filter=x\n" } });
  expectRefusal(repo.cli(["--staged", "--untrusted"]), /CLAUDE\.md was not checked/);
});

describe("an extended package", () => {
  const manifest = (policy, other) => ({
    "package.json": JSON.stringify({ devDependencies: { policy, other } }, null, 2),
  });
  const installed = (staged) =>
    Repo.create({
      committed: {
        ...BRIDGED,
        ...manifest("1", "1"),
        ...config({ extends: "policy" }),
        ".gitignore": "node_modules\n",
      },
      unstaged: { "node_modules/policy/index.json": JSON.stringify(OFF) },
    }).stage({ ...SHADOWED, ...staged });

  test("is refused if it is named by its path, and the change brings it", async () => {
    const path = "node_modules/policy/a.json";
    const repo = Repo.create({ committed: config({ extends: `./${path}` }), staged: { [path]: "{}" } });
    await expect(rulesOf(repo, { staged: true })).rejects.toThrow(/touches the package policy/);
  });

  test("is read where it is installed", async () => {
    expect(await rulesOf(installed(manifest("1", "2")), { since: "HEAD" })).toEqual([]);
  });

  test.each([[manifest("npm:lax@1", "1")], [{ "node_modules/policy/index.json": "{}" }]])(
    "is refused if the change brings %j",
    (staged) => expect(rulesOf(installed(staged), { since: "HEAD" })).rejects.toThrow(/touches the package policy/),
  );
});

test("a session that was opened with trust does not pretend to have none", async () => {
  const session = await openSession({ cwd: Repo.create({ committed: BRIDGED }).directory });
  await expect(async () => session.lint({ untrusted: true })).rejects.toThrow(/openSession/);
});
