// What is run under Wine. There is no git there, so every folder is a plain one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { type FileSpec, isSymlink } from "../../conformance/case.ts";
import { RULES } from "../../rules/index.ts";
import { filesIn, type Machine, type Machines, windowsPath } from "./machines.ts";

export interface Check {
  readonly name: string;
  /** It throws if it fails, and says why if it cannot be made. */
  run(machines: Machines): unknown;
}

const CLI = resolve("dist/cli.js");
const CODER = "日本語 app/.claude/agents/coder.md";
const SOUND = "\uFEFF---\r\nname: coder\r\ndescription: Writes code.\r\n---\r\nWrite.\r\n";
const FAULTY = { [CODER]: SOUND.replace("description", "tools: *\r\ndescription") };

/** A rule's examples must give the same reports, and the same bytes after --fix, as on this system. */
const EXAMPLES = RULES.map(
  ({ name, docs: { bad = {}, good = {}, config } }): Check => ({
    name,
    run(machines) {
      const [badFiles, goodFiles] = [bad, good].map((files) => ({
        ...(files as Record<string, FileSpec>),
        ...(config && { ".lint-instructionsrc.json": JSON.stringify(config) }),
      })) as [Record<string, FileSpec>, Record<string, FileSpec>];
      if ([...Object.values(badFiles), ...Object.values(goodFiles)].some(isSymlink)) return "Wine shows no symlinks";
      if (Object.values(goodFiles).some((spec) => typeof spec === "object" && "executable" in spec))
        return "outside git, Windows has no executable bit";
      const outcomeOn = (machine: Machine) => {
        const folder = machines.folderWith(badFiles);
        return {
          bad: machine(folder, [CLI, "--format", "json"]),
          fixed: machine(folder, [CLI, "--format", "json", "--fix", "--unsafe"]),
          files: filesIn(folder),
          good: machine(machines.folderWith(goodFiles), [CLI, "--format", "json"]),
        };
      };
      const expected = outcomeOn(machines.native);
      if (!expected.bad.stdout.includes(`"rule": "${name}"`)) return "its example gives no finding outside git";
      assert.deepEqual(outcomeOn(machines.windows), expected);
    },
  }),
);

const textOf = (folder: string, path: string): string => readFileSync(join(folder, path), "utf8");

/** Runs --fix while this process has the file open, for so long. */
const HOLDING = `const [cli, file, ms] = process.argv.slice(1);
const descriptor = fs.openSync(file, "r");
const child = child_process.spawn(process.execPath, [cli, "--fix"], { stdio: "inherit" });
child.on("exit", (status) => process.exit(status));
const watch = setInterval(() => {
  if (!fs.readdirSync(".").some((name) => name.startsWith(".lint-instructions-"))) return;
  clearInterval(watch);
  setTimeout(() => fs.closeSync(descriptor), Number(ms));
}, 5);`;

const PLATFORM: Check[] = [
  ...[
    { spelling: "backslashes", operandIn: () => CODER.replaceAll("/", "\\") },
    {
      spelling: "a drive letter in lower case",
      operandIn: (folder: string) => windowsPath(join(folder, CODER)).replace("Z", "z"),
    },
    { spelling: "another letter case", operandIn: () => CODER.toUpperCase() },
  ].map(
    ({ spelling, operandIn }): Check => ({
      name: `--fix of a path with ${spelling} keeps the BOM and CRLF`,
      run(machines) {
        const folder = machines.folderWith(FAULTY);
        assert.equal(machines.windows(folder, [CLI, "--fix", operandIn(folder)]).status, 0);
        assert.equal(textOf(folder, CODER), SOUND);
      },
    }),
  ),
  {
    name: "loads, --diff and SARIF are as on this system",
    run(machines) {
      const folder = machines.folderWith({ ...FAULTY, "AGENTS.md": "Rules.\r\n", "CLAUDE.md": "@AGENTS.md\r\n" });
      for (const args of [["loads", "日本語 app"], ["--diff"], ["--format", "sarif"]])
        assert.deepEqual(machines.windows(folder, [CLI, ...args]), machines.native(folder, [CLI, ...args]));
    },
  },
  {
    name: "a JavaScript config and its plugin load, and --output-file is written",
    run(machines) {
      const folder = machines.folderWith({
        "lint-instructions.config.mjs": 'export default { plugins: ["./team #1.mjs"] };',
        "team #1.mjs": `export default [{ name: "own", severity: "error", docs: { summary: "Own." },
          *check() { yield { path: "AGENTS.md", message: "From the plugin" }; } }];`,
      });
      assert.equal(machines.windows(folder, [CLI, "--output-file", "out\\report.txt"]).status, 1);
      assert.match(textOf(folder, "out/report.txt"), /From the plugin/);
    },
  },
  {
    name: "--fix waits for a file that is briefly open",
    run(machines) {
      const folder = machines.folderWith(FAULTY);
      assert.equal(machines.windows(folder, ["-e", HOLDING, CLI, CODER, "300"]).status, 0);
      assert.equal(textOf(folder, CODER), SOUND);
    },
  },
  {
    name: "--fix says so if the file stays open",
    run(machines) {
      const folder = machines.folderWith(FAULTY);
      assert.match(
        machines.windows(folder, ["-e", HOLDING, CLI, CODER, "60000"]).stderr,
        /another program has it open/,
      );
      assert.deepEqual([Object.keys(filesIn(folder)), textOf(folder, CODER)], [[CODER], FAULTY[CODER]]);
    },
  },
  {
    name: "a git.exe in the repository is not started",
    run(machines) {
      const folder = machines.folderWith({ ".git/HEAD": "", "git.exe": "" });
      assert.match(machines.windows(folder, [CLI]).stderr, /git is not on the PATH/);
    },
  },
  {
    name: "init starts a package manager that is a .cmd file, and not the repository's",
    run(machines) {
      const folder = machines.folderWith({
        "tools/yarn.cmd": "@echo off\r\necho ran %1 %2\r\nexit /b 1\r\n",
        "yarn.cmd": "@echo planted\r\n",
      });
      const outfile = join(folder, "programs.cjs");
      buildSync({ entryPoints: ["src/cli/init/programs.ts"], bundle: true, platform: "node", outfile });
      const start = `process.env.PATH = path.resolve("tools") + ";" + process.env.PATH;
        require("./programs.cjs").runManager({ locate: path.resolve }, { manager: "yarn", manifest: { directory: "." } }, ["add", "husky@9"])`;
      assert.match(machines.windows(folder, ["-p", start]).stdout, /^ran "?add"? "?husky@9/);
    },
  },
];

export const CHECKS: readonly Check[] = [...EXAMPLES, ...PLATFORM];
