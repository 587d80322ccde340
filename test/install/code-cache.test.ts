// The compiled code that a run keeps beside the bundle may never change a result.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { PACKAGE, Repo } from "../support/repo.ts";

const INSTALLED = "node_modules/lint-instructions";
const COMPILED = `${INSTALLED}/dist/compiled`;

const lint = (repo) => repo.run(process.execPath, [`${INSTALLED}/dist/cli.js`, "CLAUDE.md"]);
const filesIn = (repo, folder) => readdirSync(repo.path(folder)).map((name) => repo.path(`${folder}/${name}`));
const codeOf = (repo) => filesIn(repo, COMPILED).filter((file) => !/\.(?:gitignore|seen)$/.test(file));
const versionsOf = (repo) => codeOf(repo).map((file) => statSync(file).ino);

function installed() {
  const repo = Repo.create({ committed: { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Plan first.\n" } });
  cpSync(PACKAGE, repo.path(INSTALLED), { recursive: true, filter: (path) => !/(?:compiled|types)$/.test(path) });
  return repo;
}

let uncached = {};
beforeAll(() => {
  uncached = lint(installed());
  expect([uncached.status, uncached.stdout]).toEqual([1, expect.stringContaining("agents-md-imported")]);
});

test("the first run leaves code that git does not see, and the second uses it", () => {
  const repo = installed();
  repo.git("add", "-A");
  const before = repo.status();
  lint(repo);
  const versions = versionsOf(repo);
  // The rule that reported is in it, so the chunks that the first file requires are kept too.
  expect(codeOf(repo).some((file) => readFileSync(file).includes("agents-md-imported"))).toBe(true);
  expect(lint(repo)).toEqual(uncached);
  expect([versionsOf(repo), repo.status()]).toEqual([versions, before]);
});

test.each([
  ["empty", () => Buffer.alloc(0)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["overwritten in the middle", (bytes) => bytes.fill(0xff, 64, bytes.length - 64)],
])("code that is %s is replaced", (_, damage) => {
  const repo = installed();
  lint(repo);
  for (const file of codeOf(repo)) writeFileSync(file, damage(readFileSync(file)));
  const damaged = codeOf(repo).map((file) => readFileSync(file));
  expect(lint(repo)).toEqual(uncached);
  expect(codeOf(repo).filter((file, at) => readFileSync(file).equals(damaged[at]))).toEqual([]);
});

test("a patch to the package takes effect, though it keeps every file's length", () => {
  const repo = installed();
  lint(repo);
  for (const file of filesIn(repo, `${INSTALLED}/dist`).filter((name) => name.endsWith(".js")))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("agents-md-imported", "agents-md-IMPORTED"));
  expect(lint(repo).stdout).toContain("agents-md-IMPORTED");
});

test("where nothing can be kept, nothing is said of it", () => {
  const repo = installed().write({ [COMPILED]: "" });
  expect([lint(repo), lint(repo)]).toEqual([uncached, uncached]);
});

test("a plugin can import the package", () => {
  const repo = installed().write({
    ".lint-instructionsrc.json": '{ "plugins": ["./team.mjs"] }',
    "team.mjs": `import { defineRule, ROOT } from "lint-instructions";
      const check = function* () { yield { path: "CLAUDE.md", message: \`Root is \${ROOT}\` }; };
      export default [defineRule({ name: "team/root", severity: "warn", docs: { summary: "Says so.", why: "To try." }, check })];`,
  });
  expect([lint(repo).output, lint(repo).output]).toEqual(Array(2).fill(expect.stringContaining("Root is .")));
});
