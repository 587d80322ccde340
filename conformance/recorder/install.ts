// The recorder's own copies of the agents. One that is already on the machine may be signed in, so is never used.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentId } from "../case.ts";
import { ADAPTERS } from "./agents/index.ts";
import type { Installed } from "./plan.ts";

export function install(agent: AgentId, release: string): Installed {
  const adapter = ADAPTERS[agent];
  const version = release === "latest" ? npm("view", adapter.npmPackage, "version") : release;
  // npm would also take a range, a path or a URL here.
  if (!/^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(version)) throw new Error(`"${version}" is not an exact version`);

  const prefix = join(installsDir(), `${agent}-${version}`);
  const executable = join(prefix, "node_modules", adapter.executable);
  // npm writes the lockfile last, so an interrupted install has none.
  if (!existsSync(join(prefix, "package-lock.json")) || !existsSync(executable)) {
    const spec = `${adapter.npmPackage}@${version}`;
    console.error(`Installing ${spec}`);
    npm("install", "--prefix", prefix, "--ignore-scripts", "--save-exact", "--no-audit", "--no-fund", spec);
    if (!existsSync(executable)) throw new Error(`${spec} did not bring ${adapter.executable}`);
  }
  return { agent, version, executable };
}

function installsDir(): string {
  const dir = join(tmpdir(), "lint-instructions-agents");
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  // The name is predictable, and what is in it gets run.
  if (lstatSync(dir).uid !== process.getuid?.()) throw new Error(`${dir} belongs to another user; set TMPDIR`);
  return dir;
}

function npm(...args: string[]): string {
  return execFileSync("npm", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}
