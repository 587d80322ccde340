// One start of an agent, in a sandbox, against a mock of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Dialect } from "./dialects.ts";
import { type Script, startMock } from "./mock.ts";
import { type Sandbox, writeFile } from "./sandbox.ts";

export const DUMMY_KEY = "dummy-key";
const TIMEOUT_SECONDS = 90;

export type Launch = { args: string[]; env: Record<string, string> };
export type Session<Request> = { exitCode: number; output: string; requests: Request[] };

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
    const { exitCode, output } = await runProcess(setup, setup.launch(mock.url));
    writeFile(join(setup.sandbox.root, "requests.json"), JSON.stringify(mock.requests, null, 1));
    writeFile(join(setup.sandbox.root, "output.log"), output);
    if (mock.errors[0]) throw mock.errors[0];
    if (exitCode === null) throw new Error(`the agent crashed or took over ${TIMEOUT_SECONDS} s`);
    return { exitCode, output, requests: mock.requests };
  } finally {
    mock.close();
  }
}

async function runProcess<Request>({ executable, sandbox, onLine }: Setup<Request>, { args, env }: Launch) {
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
  if (onLine) createInterface({ input: child.stdout }).on("line", onLine);
  const timer = setTimeout(() => child.pid && process.kill(-child.pid, "SIGKILL"), TIMEOUT_SECONDS * 1000);
  try {
    await once(child, "close");
    return { exitCode: child.exitCode, output };
  } finally {
    clearTimeout(timer);
  }
}
