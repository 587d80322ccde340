// The JavaScript project that the hook belongs to, and its package manager.
import { existsSync } from "node:fs";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { listManifests } from "../../git/hooks.ts";
import type { Repository } from "../../git/repository.ts";
import { shellPath } from "../../messages/command.ts";
import { listOf } from "../../messages/wording.ts";
import { chainTo, joinPath, parentOf, ROOT } from "../../snapshot/paths.ts";
import { dependsOn, type PackageJson, readManifest } from "./manifest.ts";

const LOCKFILES = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["package-lock.json", "npm"],
  ["npm-shrinkwrap.json", "npm"],
] as const;

type Manager = (typeof LOCKFILES)[number][1];

export interface NodeProject {
  readonly manifest: PackageJson;
  /** Its directory and those above it, nearest first: a workspace installs into any of them. */
  readonly upwards: readonly string[];
  readonly manager: Manager;
  /** Yarn 2 or later. */
  readonly isModernYarn: boolean;
  /** Yarn's Plug'n'Play, which has no node_modules. */
  readonly isPnp: boolean;
  /** The command that adds a development dependency, less the package. */
  readonly add: string;
  /** The directory in which init was started. */
  readonly start: string;
}

export async function findProject(repository: Repository, start: string): Promise<NodeProject | undefined> {
  const disk = new Disk(repository);
  const manifest = manifestAbove(disk, start) ?? (await manifestBelow(repository, disk));
  if (!manifest) return undefined;

  const upwards = chainTo(manifest.directory).toReversed();
  const has = (name: string): boolean => upwards.some((directory) => disk.stat(joinPath(directory, name)));
  const declared = /^(npm|pnpm|yarn|bun)@(\d+)/.exec(String(manifest.fields.packageManager));
  const manager =
    (declared?.[1] as Manager | undefined) ??
    upwards.map((directory) => managerIn(disk, directory)).find(Boolean) ??
    (/^(?:pnpm|yarn|bun)(?=\/)/.exec(process.env.npm_config_user_agent ?? "")?.[0] as Manager | undefined) ??
    "npm";
  const isPnp = manager === "yarn" && (has(".pnp.cjs") || has(".pnp.js"));
  const isModernYarn = manager === "yarn" && (Number(declared?.[2]) > 1 || has(".pnp.cjs") || has(".yarnrc.yml"));
  const isPnpmRoot = disk.stat(joinPath(manifest.directory, "pnpm-workspace.yaml"));
  const add = {
    npm: "npm install --save-dev",
    pnpm: `pnpm add --save-dev${isPnpmRoot ? " --workspace-root" : ""}`,
    yarn: `yarn add --dev${manifest.fields.workspaces && !isModernYarn ? " -W" : ""}`,
    bun: "bun add --dev",
  }[manager];
  return { manifest, upwards, manager, isModernYarn, isPnp, add, start };
}

/** Where something in the project's node_modules is, from the root. It may be a symlink, or lie behind one. */
export function findInstalled(repository: Repository, { upwards }: NodeProject, name: string): string | undefined {
  return upwards
    .map((directory) => joinPath(directory, `node_modules/${name}`))
    .find((path) => existsSync(repository.locate(path)));
}

/** How a hook, which starts at the root, calls the project's copy of us. Undefined if it has none. */
export function binaryOf(repository: Repository, project: NodeProject): string | undefined {
  const { manifest, isPnp } = project;
  if (!isPnp) {
    // On Windows, Bun installs an .exe, which the hook's shell finds under the bare name.
    const path = ["", ".exe"]
      .map((end) => findInstalled(repository, project, `.bin/lint-instructions${end}`))
      .find(Boolean);
    return path && shellPath(path.replace(/\.exe$/, ""));
  }
  if (!dependsOn(manifest, "lint-instructions")) return undefined;
  return `yarn ${manifest.directory === ROOT ? "" : `--cwd ${shellPath(manifest.directory)} `}lint-instructions`;
}

/** Words that say where to run a command, if that is not where the user stands. */
export function whereToRun({ manifest: { directory }, start }: NodeProject): string {
  if (directory === start) return "";
  return directory === ROOT ? " at the root" : ` in ${directory}`;
}

/** Hooks serve the whole repository, so a workspace's root wins over its packages. */
function manifestAbove(disk: Disk, start: string): PackageJson | undefined {
  const manifests = chainTo(start).flatMap((directory) => readManifest(disk, directory) ?? []);
  return (
    manifests.find((manifest) => dependsOn(manifest, "lint-instructions")) ??
    manifests.find(({ directory }) => managerIn(disk, directory)) ??
    manifests[0]
  );
}

async function manifestBelow(repository: Repository, disk: Disk): Promise<PackageJson | undefined> {
  const paths = (await listManifests(repository)).filter((path) => disk.stat(path));
  const ours = paths.filter((path) => disk.content(path)?.text.includes('"lint-instructions"'));
  const all = new Set((ours.length ? ours : paths).map(parentOf));
  const outermost = [...all].filter((directory) => !chainTo(parentOf(directory)).some((above) => all.has(above)));
  if (outermost.length > 1)
    throw new LintInstructionsError(
      `There is a package.json in ${listOf(outermost)}. Run init from the one that is to hold the hook.`,
    );
  return outermost[0] === undefined ? undefined : readManifest(disk, outermost[0]);
}

function managerIn(disk: Disk, directory: string): Manager | undefined {
  return LOCKFILES.find(([name]) => disk.stat(joinPath(directory, name)))?.[1];
}
