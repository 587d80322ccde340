// One start of an agent, in a sandbox, against a mock of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Dialect } from "./dialects.ts";
import { type Script, startMock } from "./mock.ts";
import { type Sandbox, writeFile } from "./sandbox.ts";

export const DUMMY_KEY = "dummy-key";
const TIMEOUT_SECONDS = 240;

export type Launch = {
  args: string[];
  env: Record<string, string>;
  /** What runs first, with the same environment: the agent with these arguments, or a line of shell. */
  setup?: (string[] | string)[];
};

/** `output` is stdout and stderr together. */
export type Exit = { exitCode: number; output: string; stderr: string };
export type Session<Request> = Exit & { setupCodes: number[]; requests: Request[] };

type Setup<Request> = {
  executable: string;
  sandbox: Sandbox;
  dialect: Dialect;
  script: Script<Request>;
  launch(mockUrl: string): Launch;
  onLine?(line: string): void;
};

export async function runSession<Request>(setup: Setup<Request>): Promise<Session<Request>> {
  const mock = await startMock(setup.dialect, setup.script);
  try {
    const launch = setup.launch(mock.url);
    const earlier: Exit[] = [];
    for (const step of launch.setup ?? []) {
      const isShell = typeof step === "string";
      const executable = isShell ? "/bin/sh" : setup.executable;
      earlier.push(await runProcess({ ...setup, executable }, { ...launch, args: isShell ? ["-c", step] : step }));
    }
    const exit = await runProcess(setup, launch);
    if (mock.errors[0]) throw mock.errors[0];
    return { ...exit, setupCodes: earlier.map(({ exitCode }) => exitCode), requests: mock.requests };
  } finally {
    mock.close();
    writeFile(join(setup.sandbox.root, "requests.json"), JSON.stringify(mock.requests, null, 1));
  }
}

async function runProcess<Request>(
  { executable, sandbox, onLine }: Setup<Request>,
  { args, env }: Launch,
): Promise<Exit> {
  const child = spawn(executable, args, {
    cwd: sandbox.cwd,
    env: { ...env, ...sandbox.env, PWD: sandbox.cwd, LANG: "C.UTF-8", NO_COLOR: "1" },
    stdio: ["ignore", "pipe", "pipe"],
    // A group of its own, so that a timeout also ends the children that hold its pipes.
    detached: true,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
    });
  }
  let stderr = "";
  child.stderr.on("data", (text: string) => {
    stderr += text;
  });
  if (onLine) createInterface({ input: child.stdout }).on("line", onLine);
  const timer = setTimeout(() => child.pid && process.kill(-child.pid, "SIGKILL"), TIMEOUT_SECONDS * 1000);
  try {
    await once(child, "close");
    appendFileSync(join(sandbox.root, "output.log"), output);
    if (child.exitCode === null) throw new Error(`the agent crashed or took over ${TIMEOUT_SECONDS} s`);
    return { exitCode: child.exitCode, output, stderr };
  } finally {
    clearTimeout(timer);
  }
}
