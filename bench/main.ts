// npm run bench [-- --only <pattern>] [--pairs 21] [--keep <folder>] [--cli <file>]. See docs/performance.md.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { measureKeystrokes } from "./keystrokes.ts";
import { type Measurement, measure, median, type Run } from "./measure.ts";
import {
  addHistory,
  addStartDirs,
  bareEnvironment,
  createRepository,
  git,
  SHAPES,
  type ShapeName,
} from "./repositories.ts";

const { values } = parseArgs({
  options: {
    only: { type: "string", default: "" },
    pairs: { type: "string", default: "21" },
    keep: { type: "string" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
const pairs = Number(values.pairs);
const fewPairs = Math.ceil(pairs / 4);
const cli = resolve(values.cli);
const scratch = resolve(values.keep ?? mkdtempSync(join(tmpdir(), "lint-instructions-bench-")));
const env = bareEnvironment(scratch);

const HOOK_LINE = ["--staged", "--fix", "--restage"];
const SOURCE_FILE = "src/area-0/module-0.ts";
const COMMITS = 10_000;

const isSilent = (stdout: string, status: number | null): void => assert.deepEqual([stdout, status], ["", 0]);

function repository(shape: ShapeName, use = "", prepare?: (directory: string) => void): string {
  const directory = join(scratch, shape + use);
  if (!existsSync(directory)) {
    createRepository(directory, env, SHAPES[shape]);
    prepare?.(directory);
  }
  return directory;
}

function stageEdit(directory: string, path: string): void {
  appendFileSync(join(directory, path), "\n");
  git(directory, env, "add", path);
}

function hook(shape: ShapeName, path: string, forgets = false): Run {
  const directory = repository(shape);
  const reset = (): void => {
    git(directory, env, "commit", "-q", "--allow-empty", "-m", "Edit");
    stageEdit(directory, path);
    if (forgets) rmSync(join(directory, ".git/lint-instructions-watch"), { force: true });
  };
  return { directory, env, args: [cli, ...HOOK_LINE], verify: isSilent, reset };
}

function fullLint(shape: ShapeName, prepare?: (directory: string) => void): Run {
  const verify = (stdout: string, status: number | null): void => {
    assert.equal(status, 0);
    assert.match(stdout, /^AGENTS\.md loads.*\n$/);
  };
  return { directory: repository(shape, "", prepare), env, args: [cli], verify };
}

function withStartDirs(shape: ShapeName): Run {
  return fullLint(shape, (made) => addStartDirs(made, env));
}

function justInstalled(run: Run): Run {
  const reset = (): void => {
    run.reset?.();
    rmSync(join(dirname(cli), "compiled"), { recursive: true, force: true });
  };
  return { ...run, reset };
}

function fullFix(): Run {
  const [directory, { packages, subagents }] = [repository("faulty"), SHAPES.faulty];
  const verify = (stdout: string): void => assert.equal(stdout.match(/^fixed/gm)?.length, packages + 2 * subagents);
  return { directory, env, args: [cli, "--fix"], verify, reset: () => git(directory, env, "checkout", "-q", ".") };
}

function history(): Run {
  const directory = repository("medium", "-old", (made) => addHistory(made, env, COMMITS));
  const verify = (stdout: string): void => assert.equal(JSON.parse(stdout).findings.length, 1);
  return { directory, env, args: [cli, "--history", "--format", "json"], verify };
}

/** The command of claude-code-lint, another linter for the same files, if it is on the PATH. */
const peer = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "claudelint"))
  .find(existsSync);

function peerLint(shape: ShapeName): Measurement | undefined {
  if (!peer) return undefined;
  const verify = (stdout: string, status: number | null): void => assert.ok(status === 0 || status === 1, stdout);
  // It would otherwise keep a cache, and ask the registry for a newer version.
  const args = [realpathSync(peer), "check-all", "--no-cache"];
  return measure({ directory: repository(shape), env: { ...env, NO_UPDATE_NOTIFIER: "1" }, args, verify }, fewPairs);
}

const ROWS: Record<string, () => Measurement | Promise<Measurement> | undefined> = {
  "Hook, nothing relevant staged, small": () => measure(hook("small", SOURCE_FILE), pairs),
  "Hook, nothing relevant staged, large": () => measure(hook("large", SOURCE_FILE), pairs),
  "The same without its cache, as in a fresh clone": () => measure(hook("large", SOURCE_FILE, true), fewPairs),
  "Hook, `AGENTS.md` staged, small": () => measure(hook("small", "AGENTS.md"), pairs),
  "The same on the first run after installing": () => measure(justInstalled(hook("small", "AGENTS.md")), fewPairs),
  "Hook, a package's `AGENTS.md` staged, large": () => measure(hook("large", "packages/part-7/AGENTS.md"), pairs),
  "Full lint, large": () => measure(fullLint("large"), pairs),
  "Full lint, ten times as large": () => measure(fullLint("huge"), fewPairs),
  "`--fix`, large, 500 findings": () => measure(fullFix(), fewPairs),
  "Full lint, 240 start directories": () => measure(withStartDirs("starts"), fewPairs),
  "Full lint, 2,400 start directories": () => measure(withStartDirs("manyStarts"), fewPairs),
  "Full lint, 200 subagents and 180 skills": () => measure(fullLint("skills"), pairs),
  "The same, shared out among 20 plugins": () => measure(fullLint("plugins"), pairs),
  "`--history`, 2,000 files and 10,000 commits": () => measure(history(), fewPairs),
  "Editor, from a keystroke to its findings, large": () => measureKeystrokes(cli, repository("large"), env),
  "claude-code-lint, small": () => peerLint("small"),
  "claude-code-lint, large": () => peerLint("large"),
};

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  console.log("| Run | Wall time | Ratio | Peak memory |\n| --- | --- | --- | --- |");
  const baselines = [];
  for (const [title, take] of Object.entries(ROWS)) {
    const result = new RegExp(values.only).test(title) && (await take());
    if (!result) continue;
    const { ratio, milliseconds, baseline, peakMegabytes } = result;
    const wallTime = Math.round(milliseconds).toLocaleString("en");
    console.log(
      `| ${title} | ${wallTime} ms | ${ratio.toFixed(ratio < 20 ? 1 : 0)}× | ${peakMegabytes.toFixed(0)} MB |`,
    );
    baselines.push(baseline);
  }
  if (baselines.length) console.log(`\n\`node -e 0\` takes ${median(baselines).toFixed(0)} ms.`);
} finally {
  if (!values.keep) rmSync(scratch, { recursive: true, force: true });
}
