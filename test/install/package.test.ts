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

test("it exports only what is kept for good", () => {
  const script = 'import("lint-instructions").then((api) => console.log(Object.keys(api).join(" ")))';
  expect(user.run(process.execPath, ["-e", script]).output).toBe(
    "LintInstructionsError defineConfig defineRule fix lint loads\n",
  );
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
