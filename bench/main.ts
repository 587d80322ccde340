// npm run bench [-- --only <pattern>] [--pairs 21] [--keep <folder>] [--cli <file>]. See docs/performance.md.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { measureKeystrokes } from "./keystrokes.ts";
import { type Measurement, measure, type Run } from "./measure.ts";
import { addHistory, bareEnvironment, createRepository, git, SHAPES, type ShapeName } from "./repositories.ts";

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

function commit(shape: ShapeName, path: string, hookName: string, line: string): Run {
  const [directory, hooks] = [repository(shape), join(scratch, hookName)];
  mkdirSync(hooks, { recursive: true });
  writeFileSync(join(hooks, "pre-commit"), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  const args = ["-c", `core.hooksPath=${hooks}`, "commit", "-q", "-m", "Edit"];
  return { directory, env, program: "git", args, verify: isSilent, reset: () => stageEdit(directory, path) };
}

function wholeCommit(shape: ShapeName, path: string): Measurement {
  const line = `'${process.execPath}' '${cli}' ${HOOK_LINE.join(" ")}`;
  return measure(commit(shape, path, "our-hooks", line), pairs, commit(shape, path, "empty-hooks", ""));
}

function fullLint(shape: ShapeName): Run {
  const verify = (stdout: string, status: number | null): void => {
    assert.equal(status, 0);
    assert.match(stdout, /^AGENTS\.md loads.*\n$/);
  };
  return { directory: repository(shape), env, args: [cli], verify };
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
  "The same without a note": () => measure(hook("large", SOURCE_FILE, true), fewPairs),
  "Hook, `AGENTS.md` staged, small": () => measure(hook("small", "AGENTS.md"), pairs),
  "Hook, `AGENTS.md` staged, large": () => measure(hook("large", "AGENTS.md"), fewPairs),
  "Full lint, large": () => measure(fullLint("large"), pairs),
  "Full lint, ten times as large": () => measure(fullLint("huge"), fewPairs),
  "`--fix`, large, 500 findings": () => measure(fullFix(), fewPairs),
  "Full lint, own skills and subagents": () => measure(fullLint("skills"), pairs),
  "Full lint, as many in plugins": () => measure(fullLint("plugins"), pairs),
  "`--history`, 10,000 commits": () => measure(history(), fewPairs),
  "Editor, from a keystroke to its findings, large": () => measureKeystrokes(cli, repository("large"), env),
  "`git commit` against an empty hook, nothing relevant, small": () => wholeCommit("small", SOURCE_FILE),
  "`git commit` against an empty hook, nothing relevant, large": () => wholeCommit("large", SOURCE_FILE),
  "`git commit` against an empty hook, `AGENTS.md`, small": () => wholeCommit("small", "AGENTS.md"),
  "claude-code-lint, small": () => peerLint("small"),
  "claude-code-lint, large": () => peerLint("large"),
};

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  console.log("| Run | Ratio | Wall time | Baseline | Peak memory |\n| --- | --- | --- | --- | --- |");
  for (const [title, take] of Object.entries(ROWS)) {
    const result = new RegExp(values.only).test(title) && (await take());
    if (!result) continue;
    const { ratio, milliseconds, baseline, peakMegabytes } = result;
    const memory = peakMegabytes ? `${peakMegabytes.toFixed(0)} MB` : "";
    console.log(
      `| ${title} | ${ratio.toFixed(1)}× | ${milliseconds.toFixed(0)} ms | ${baseline.toFixed(0)} ms | ${memory} |`,
    );
  }
} finally {
  if (!values.keep) rmSync(scratch, { recursive: true, force: true });
}
