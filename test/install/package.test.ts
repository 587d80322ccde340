// The package as a user gets it: packed, and installed outside the checkout.
import { cpSync, readFileSync, realpathSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { PACKAGE, Repo } from "../support/repo.ts";
import { FAULTY, REPAIRED } from "./consumer.ts";

let tarball = "";
let user = new Repo();

beforeAll(() => {
  const source = new Repo();
  cpSync(PACKAGE, source.directory, { recursive: true });
  for (const name of ["docs", "LICENSE"]) cpSync(name, source.path(name), { recursive: true });
  // It is built already, and npm 10 runs `prepare` even with --ignore-scripts.
  source.write({ "scripts/prepare.mjs": "" });
  const env = { npm_config_cache: source.path(".cache"), npm_config_update_notifier: "false" };
  tarball = source.path(JSON.parse(source.run("npm", ["pack", "--json"], { env }).stdout)[0].filename);

  user = Repo.create({ committed: { "package.json": '{"type":"module"}', "AGENTS.md": "Use tabs.\n" } });
  const { status, output } = user.run("npm", ["install", "--offline", "--no-audit", tarball], { env });
  expect(status, output).toBe(0);
});

test("it brings no other package, and leaves the hooks alone", () => {
  const { packages } = JSON.parse(readFileSync(user.path("package-lock.json"), "utf8"));
  expect(Object.keys(packages)).toEqual(["", "node_modules/lint-instructions"]);
  expect(user.onDisk(".git/config")).not.toMatch(/hooksPath/i);
});

test("its command repairs a repository", () => {
  user.write({ "CLAUDE.md": FAULTY });
  expect(user.run(user.path("node_modules/.bin/lint-instructions"), ["--fix"]).status).toBe(0);
  expect(user.onDisk("CLAUDE.md")).toBe(REPAIRED);
});

test("it exports what the release did, and nothing that the manual does not name", () => {
  const script = 'import("lint-instructions").then((api) => console.log(Object.keys(api).join(" ")))';
  const names = user.run(process.execPath, ["-e", script]).output.trim().split(" ");
  expect(names).toEqual(
    expect.arrayContaining("LintInstructionsError defineConfig defineRule fix lint loads".split(" ")),
  );
  const manual = ["writing-rules", "config"].map((page) => readFileSync(`docs/${page}.md`, "utf8")).join();
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});

test("the manual's plugin passes the manual's test, through lint-instructions/testing", () => {
  const [, example] = /### Testing it[\s\S]*?```js\n([\s\S]*?)```/.exec(readFileSync("docs/writing-rules.md", "utf8"));
  user.write({
    "team-rules.mjs": readFileSync("docs/examples/team-rules.mjs", "utf8"),
    "team-rules.test.mjs": example,
  });
  const { status, output } = user.run(process.execPath, ["--test-reporter=tap", "team-rules.test.mjs"]);
  expect([status, output]).toEqual([0, expect.stringContaining("# pass 2")]);
});

test("publint has nothing to say", async () => {
  const { publint } = await import("publint");
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
    level: "warning",
  });
  expect(messages).toEqual([]);
});

test.each([
  ["nodenext", "nodenext"],
  ["bundler", "esnext"],
])("its types stand alone under %s resolution", (moduleResolution, module) => {
  const compilerOptions = { module, moduleResolution, lib: ["es2022"], types: [], strict: true, skipLibCheck: false };
  user.write({
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.ts"] }),
    "use.ts": `
      import { defineConfig, defineRule, fix, lint, LintInstructionsError, loads } from "lint-instructions";
      export const paths: string[] = (await lint({ staged: true })).findings.map(({ path }) => path);
      export const others = [defineConfig({ preset: "strict" }), defineRule, fix, loads, LintInstructionsError];
      // @ts-expect-error The types are not "any".
      lint({ staged: "yes" });`,
  });
  const { status, output } = user.run(process.execPath, [realpathSync("node_modules/typescript/bin/tsc"), "--noEmit"]);
  expect([status, output]).toEqual([0, ""]);
});
