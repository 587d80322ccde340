// Two ways to run Node on a folder: this system's own, and Node for Windows under Wine.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { bytesOf, type FileSpec } from "../../conformance/case.ts";

export interface Run {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export type Machine = (cwd: string, args: readonly string[]) => Run;

export class Machines {
  readonly #scratch: string;
  readonly #nodeExe: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(scratch: string, nodeExe: string) {
    this.#scratch = scratch;
    this.#nodeExe = nodeExe;
    this.#env = {
      PATH: process.env.PATH,
      HOME: scratch,
      LANG: "C.UTF-8",
      WINEPREFIX: join(scratch, "wine"),
      WINEDEBUG: "-all",
      WINEPATH: windowsPath(dirname(nodeExe)),
    };
  }

  readonly native: Machine = (cwd, args) => this.#run(process.execPath, args, { cwd });
  readonly windows: Machine = (cwd, args) => this.#run("wine", [this.#nodeExe, ...args], { cwd });

  /** Node refuses to start on the Windows that Wine plays by default. */
  boot(): void {
    this.#run("wine", ["winecfg", "-v", "win10"]);
  }

  /** Wine's server outlives its last program by a few seconds, and then writes to its folder. */
  shutDown(): void {
    spawnSync("wineserver", ["--wait"], { env: this.#env });
  }

  folderWith(files: Readonly<Record<string, FileSpec>>): string {
    const folder = mkdtempSync(join(this.#scratch, "case-"));
    for (const [path, spec] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      const mode = typeof spec === "object" && "executable" in spec ? 0o755 : 0o644;
      writeFileSync(join(folder, path), bytesOf(spec), { mode });
    }
    return folder;
  }

  /** Through files, since Node under Wine cannot write to a pipe of this system. */
  #run(program: string, args: readonly string[], options: SpawnSyncOptions = {}): Run {
    const [out, err] = [join(this.#scratch, "stdout"), join(this.#scratch, "stderr")];
    const descriptors = [openSync(out, "w"), openSync(err, "w")];
    const { status, error } = spawnSync(program, args, {
      ...options,
      env: this.#env,
      stdio: ["ignore", ...descriptors],
    });
    for (const descriptor of descriptors) closeSync(descriptor);
    if (error) throw new Error(`Could not start ${program}: ${error.message}`);
    return { status, stdout: readFileSync(out, "utf8"), stderr: readFileSync(err, "utf8") };
  }
}

/** Wine shows this system's root as drive Z. */
export function windowsPath(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}
