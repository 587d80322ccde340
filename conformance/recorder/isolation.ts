// New network and PID namespaces: an agent can reach no host but the mock's, and cannot outlive the run.
import { spawnSync } from "node:child_process";
import { networkInterfaces, tmpdir } from "node:os";
import { fileURLToPath } from "node:url";

/** Runs a TypeScript file with `input` on its stdin and none of our environment. Returns its exit code. */
export function runIsolated(script: URL, input: string): number {
  const user = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  const namespaces = [...user, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
  // The `exit` keeps the shell as process 1, where it reaps what the agents leave behind.
  const shell = ["sh", "-c", 'ip link set lo up || exit 2; "$@"; exit', "sh"];
  const node = [process.execPath, "--import", import.meta.resolve("tsx"), fileURLToPath(script)];
  const { status, error } = spawnSync("unshare", [...namespaces, ...shell, ...node], {
    input,
    stdio: ["pipe", "inherit", "inherit"],
    env: { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", TMPDIR: tmpdir() },
  });
  if (error) throw new Error(`could not isolate the agents with unshare: ${error.message}`);
  return status ?? 2;
}

export function assertLoopbackOnly(): void {
  if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("the network is not loopback-only");
}
