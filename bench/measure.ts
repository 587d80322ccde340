import { spawnSync } from "node:child_process";

export interface Run {
  readonly directory: string;
  readonly env: NodeJS.ProcessEnv;
  readonly args: readonly string[];
  /** Throws if the run did not do the work that it is measured for. */
  verify?(stdout: string, status: number | null): void;
  /** Called before each run, off the clock. */
  reset?(): void;
}

export interface Measurement {
  /** The median, over the pairs, of wall time divided by that of the baseline just before. */
  readonly ratio: number;
  readonly milliseconds: number;
  readonly baseline: number;
  readonly peakMegabytes: number;
}

const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error("maxRSS",process.resourceUsage().maxRSS))`;

export function time({ directory, env, args, verify, reset }: Run): { milliseconds: number; stderr: string } {
  reset?.();
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: directory,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const milliseconds = performance.now() - start;
  verify?.(stdout, status);
  return { milliseconds, stderr };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

export function nodeStart({ directory, env }: Pick<Run, "directory" | "env">): Run {
  return { directory, env, args: ["-e", "0"] };
}

/** Pairs cancel out how fast the machine is, and how busy. One run before them warms the caches. */
export function measure(run: Run, pairs: number): Measurement {
  time(run);
  const samples = Array.from({ length: pairs }, () => ({
    base: time(nodeStart(run)).milliseconds,
    own: time(run).milliseconds,
  }));
  const memory = time({ ...run, args: ["--import", REPORT_MEMORY, ...run.args] }).stderr;
  return {
    ratio: median(samples.map(({ own, base }) => own / base)),
    milliseconds: median(samples.map(({ own }) => own)),
    baseline: median(samples.map(({ base }) => base)),
    peakMegabytes: Number(/maxRSS (\d+)/.exec(memory)?.[1]) / 1024,
  };
}
