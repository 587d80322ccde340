import { spawnSync } from "node:child_process";

export interface Run {
  readonly directory: string;
  readonly env: NodeJS.ProcessEnv;
  /** A script for Node, and its arguments. */
  readonly args: readonly string[];
  /** Throws if the run did not do the work that it is measured for. */
  verify?(stdout: string, status: number | null): void;
  /** Called before each run, off the clock. */
  reset?(): void;
}

export interface Measurement {
  /** The median, over the pairs, of wall time divided by that of `node -e 0` just before. */
  readonly ratio: number;
  readonly milliseconds: number;
  readonly baseline: number;
  readonly peakMegabytes: number;
}

const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error("maxRSS",process.resourceUsage().maxRSS))`;

export function time({ directory, env, args, verify }: Run): { milliseconds: number; stderr: string } {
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

/** Pairs cancel out how fast the machine is, and how busy. The run that measures memory also warms the caches. */
export function measure(run: Run, pairs: number): Measurement {
  run.reset?.();
  const { stderr } = time({ ...run, args: ["--import", REPORT_MEMORY, ...run.args] });
  const samples = Array.from({ length: pairs }, () => {
    run.reset?.();
    const baseline = time({ directory: run.directory, env: run.env, args: ["-e", "0"] }).milliseconds;
    return { baseline, own: time(run).milliseconds };
  });
  return {
    ratio: median(samples.map(({ own, baseline }) => own / baseline)),
    milliseconds: median(samples.map(({ own }) => own)),
    baseline: median(samples.map(({ baseline }) => baseline)),
    peakMegabytes: Number(/maxRSS (\d+)/.exec(stderr)?.[1]) / 1024,
  };
}
