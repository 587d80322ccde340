// The JavaScript project that the hook belongs to, and its package manager.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { listManifests } from "../../git/hooks.ts";
import type { Repository } from "../../git/repository.ts";
import { shellPath } from "../../messages/command.ts";
import { chainTo, joinPath, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Program } from "./hook-text.ts";
import { LAUNCHER } from "./launcher.ts";
import { dependsOn, type PackageJson, readManifest } from "./manifest.ts";
import type { Setup } from "./setup.ts";

export const LOCKFILES = [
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

/** The Node project to install into. Undefined if there is none, or if the repository already has our launcher script. */
export async function findProject(setup: Setup, start: string): Promise<NodeProject | undefined> {
  const disk = new Disk(setup.repository);
  if (disk.stat(LAUNCHER)) return undefined;
  const manifest = manifestAbove(setup, disk, start) ?? (await manifestBelow(setup, disk));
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
  const hasModernLock = upwards.some((at) => disk.content(joinPath(at, "yarn.lock"))?.text.includes("\n__metadata:"));
  const isModernYarn = manager === "yarn" && (Number(declared?.[2]) > 1 || has(".yarnrc.yml") || hasModernLock);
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

/** On Windows, Bun installs an .exe, which the hook's shell finds under the bare name. */
function installedBinary(repository: Repository, project: NodeProject): string | undefined {
  const paths = ["", ".exe"].map((end) => findInstalled(repository, project, `.bin/lint-instructions${end}`));
  return paths.find(Boolean)?.replace(/\.exe$/, "");
}

export function isInstalled(repository: Repository, project: NodeProject): boolean {
  if (project.isPnp) return dependsOn(project.manifest, "lint-instructions");
  return installedBinary(repository, project) !== undefined;
}

/** How to call the repository's copy of lint-instructions, whether or not it has been installed yet. */
export function programOf({ repository, phrases }: Setup, project: NodeProject | undefined): Program {
  if (!project) return { call: `node ${LAUNCHER}`, needs: "node", advice: phrases.needs({ program: "Node.js" }) };
  const { directory } = project.manifest;
  if (project.isPnp) {
    // Yarn itself says so if the project is not installed.
    const call = `yarn ${directory === ROOT ? "" : `--cwd ${shellPath(directory)} `}lint-instructions`;
    return { call, needs: "yarn", advice: phrases.needs({ program: "Yarn" }) };
  }
  const path = installedBinary(repository, project) ?? joinPath(directory, "node_modules/.bin/lint-instructions");
  const advice = phrases.notInstalled({ manager: project.manager, where: directory === ROOT ? undefined : directory });
  return { call: shellPath(path), needs: shellPath(path), advice };
}

/** The project's directory, relative to the user's. Undefined if they are the same. */
export function whereToRun({ manifest: { directory }, start }: NodeProject): string | undefined {
  return directory === start ? undefined : posix.relative(`/${start}`, `/${directory}`);
}

/** Hooks serve the whole repository, so a workspace's root wins over its packages. */
function manifestAbove({ phrases }: Setup, disk: Disk, start: string): PackageJson | undefined {
  const manifests = chainTo(start).flatMap((directory) => readManifest(disk, directory, phrases) ?? []);
  return (
    manifests.find((manifest) => dependsOn(manifest, "lint-instructions")) ??
    manifests.find(({ directory }) => managerIn(disk, directory)) ??
    manifests[0]
  );
}

/**
 * A package.json in a subfolder counts only if it has lint-instructions or husky. One for the docs, say, is not installed by
 * most who commit.
 */
async function manifestBelow({ repository, phrases }: Setup, disk: Disk): Promise<PackageJson | undefined> {
  const paths = await listManifests(repository);
  const having = (name: string): string[] =>
    paths.filter((path) => disk.content(path)?.text.includes(`"${name}":`)).map(parentOf);
  const ours = having("lint-instructions");
  const all = new Set(ours.length ? ours : having("husky").filter((at) => disk.stat(joinPath(at, ".husky"))));
  const outermost = [...all].filter((directory) => !chainTo(parentOf(directory)).some((above) => all.has(above)));
  if (outermost.length > 1) throw new LintInstructionsError(phrases.severalProjects({ directories: outermost }));
  return outermost[0] === undefined ? undefined : readManifest(disk, outermost[0], phrases);
}

function managerIn(disk: Disk, directory: string): Manager | undefined {
  return LOCKFILES.find(([name]) => disk.stat(joinPath(directory, name)))?.[1];
}
