// npm run bench [-- --pairs 21] [--skip-huge] [--inherit-env] [--keep <folder>]. See docs/performance.md.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Measurement, measure, type Run } from "./measure.ts";
import { createRepository, git, LARGE, type Shape, write } from "./repositories.ts";

const { values } = parseArgs({
  options: {
    pairs: { type: "string", default: "21" },
    "skip-huge": { type: "boolean" },
    "inherit-env": { type: "boolean" },
    keep: { type: "string" },
  },
});
const pairs = Number(values.pairs);
const cli = resolve("dist/cli.js");
const scratch = values.keep ?? mkdtempSync(join(tmpdir(), "lint-instructions-bench-"));
mkdirSync(scratch, { recursive: true });

// A variable such as NODE_EXTRA_CA_CERTS slows every start of Node, which would flatter each ratio.
const inherited = Object.entries(process.env).filter(
  ([key]) => key === "PATH" || (values["inherit-env"] && !key.startsWith("GIT_")),
);
const env = { ...Object.fromEntries(inherited), HOME: scratch };

const SMALL: Shape = { sourceFiles: 200, packages: 1, subagents: 5 };
const HUGE: Shape = { sourceFiles: 196_000, packages: 1000, subagents: 2000 };

function repository(name: string, shape: Shape): string {
  const directory = join(scratch, name);
  return existsSync(directory) ? directory : createRepository(directory, env, shape);
}

function hook(name: string, shape: Shape, path: string): Run {
  const directory = repository(name, shape);
  write(directory, { [path]: `${readFileSync(join(directory, path), "utf8")}\nOne more line.\n` });
  git(directory, env, "add", path);
  const verify = (stdout: string, status: number | null): void => assert.deepEqual([stdout, status], ["", 0]);
  return { directory, env, args: [cli, "--staged", "--fix", "--restage"], verify };
}

function fullLint(name: string, shape: Shape): Run {
  const count = shape.subagents.toLocaleString("en-US");
  const expected = `AGENTS.md loads; ${count} of ${count} subagents load.\n`;
  return { directory: repository(name, shape), env, args: [cli], verify: (stdout) => assert.equal(stdout, expected) };
}

function fullFix(name: string, shape: Shape): Run {
  const directory = repository(name, { ...shape, isFaulty: true });
  const verify = (stdout: string): void =>
    assert.equal(stdout.match(/^fixed/gm)?.length, shape.packages + 2 * shape.subagents);
  return { directory, env, args: [cli, "--fix"], verify, reset: () => git(directory, env, "checkout", "-q", ".") };
}

function row(title: string, target: string, run: Run, count = pairs): Measurement {
  const result = measure(run, count);
  const { ratio, milliseconds, baseline, peakMegabytes } = result;
  console.log(
    `| ${title} | ${ratio.toFixed(1)}× | ${target} | ${milliseconds.toFixed(0)} ms | ${baseline.toFixed(0)} ms | ${peakMegabytes.toFixed(0)} MB |`,
  );
  return result;
}

/** The command of claude-code-lint, another linter for the same files, if it is on the PATH. */
function findPeer(): string | undefined {
  const bin = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "claudelint"))
    .find(existsSync);
  return bin && realpathSync(bin);
}

function peerLint(peer: string, name: string, shape: Shape): Run {
  const verify = (stdout: string, status: number | null): void => assert.ok(status === 0 || status === 1, stdout);
  // It would otherwise keep a cache, and ask the registry for a newer version.
  const args = [peer, "check-all", "--no-cache"];
  return { directory: repository(name, shape), env: { ...env, NO_UPDATE_NOTIFIER: "1" }, args, verify };
}

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  console.log(
    "| Run | Ratio | At most | Wall time | `node -e 0` | Peak memory |\n| --- | --- | --- | --- | --- | --- |",
  );
  const few = Math.ceil(pairs / 4);
  row("Hook, small repository, nothing relevant staged", "2×", hook("small-source", SMALL, "src/area-0/module-0.ts"));
  row("Hook, small repository, AGENTS.md staged", "3.5×", hook("small-agents", SMALL, "AGENTS.md"));
  row("Hook, large repository, nothing relevant staged", "", hook("large-source", LARGE, "src/area-0/module-0.ts"));
  const large = row("Full lint, large repository", "8×, 150 MB", fullLint("large", LARGE));
  row("`--fix` there, 500 findings", `${(4 * large.ratio).toFixed(0)}×`, fullFix("large-faulty", LARGE), few);
  if (!values["skip-huge"]) {
    const target = `${(10 * large.ratio).toFixed(0)}×, ${(10 * large.peakMegabytes).toFixed(0)} MB`;
    row("Full lint, ten times as large", target, fullLint("huge", HUGE), few);
  }
  const peer = findPeer();
  if (peer) {
    row("claude-code-lint, small repository", "", peerLint(peer, "small-agents", SMALL), few);
    row("claude-code-lint, large repository", "", peerLint(peer, "large", LARGE), few);
  }
} finally {
  if (!values.keep) rmSync(scratch, { recursive: true, force: true });
}
