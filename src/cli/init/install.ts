// Gives the repository its own copy of lint-instructions, or brings that copy up to date.
import { existsSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, posix, sep } from "node:path";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { joinPath, leavesRepository } from "../../snapshot/paths.ts";
import { VERSION } from "../../version.ts";
import { FOLDER, LAUNCHER, launcherFor } from "./launcher.ts";
import { specOf } from "./manifest.ts";
import { runManager } from "./programs.ts";
import { isInstalled, LOCKFILES, type NodeProject, whereToRun } from "./project.ts";
import { type Setup, say, writeSafely } from "./setup.ts";
import { ownManifest, pack, packageRoot, TARBALL_NAME } from "./tarball.ts";

const NAME = "lint-instructions";

/** They undo a `*.tgz` or a `* text` further up, and keep the tarball out of a package that the project publishes. */
const SUPPORT_FILES = {
  ".gitattributes": "*.tgz binary\n",
  ".gitignore": "!*.tgz\n!*.cjs\n!.git*\n!.npmignore\nnode_modules/\n",
  ".npmignore": "*\n",
};

export async function installLauncher(setup: Setup): Promise<void> {
  const hasLauncher = existsSync(setup.repository.locate(LAUNCHER));
  if (hasLauncher && (isRunningOwnCopy(setup) || holdsNewerVersion(setup, FOLDER))) return;
  const name = await addTarball(setup, FOLDER);
  await writeSafely(setup, LAUNCHER, launcherFor(name));
  say(setup.written.size ? setup.phrases.addedLauncher({ name, folder: FOLDER }) : setup.phrases.upToDate());
  removeTarballs(setup, FOLDER, (other) => other !== name);
}

export async function installInProject(setup: Setup, project: NodeProject): Promise<void> {
  const { repository, phrases } = setup;
  const folder = joinPath(project.manifest.directory, FOLDER);
  const spec = specOf(project.manifest, NAME);
  const installAsDeclared = (): void => {
    if (!isInstalled(repository, project)) changePackages(setup, project, `${project.manager} install`);
  };
  if (spec !== undefined && !mayReplace(setup, project, spec)) return installAsDeclared();

  // The release workflow sets this. Without it, a package of our name on the registry may be a stranger's.
  if (ownManifest().isPublished) {
    changePackages(setup, project, `${project.add} ${NAME}@${VERSION}`);
    return removeTarballs(setup, folder, () => true);
  }

  const name = await addTarball(setup, folder);
  if (spec?.endsWith(`${FOLDER}/${name}`)) {
    say(phrases.upToDate());
    return installAsDeclared();
  }
  try {
    changePackages(setup, project, `${project.add} ${NAME}@file:./${FOLDER}/${name}`);
  } catch (thrown) {
    for (const path of setup.written) rmSync(repository.locate(path));
    if (!readdirSync(repository.locate(folder)).length) rmdirSync(repository.locate(folder));
    throw thrown;
  }
  say(phrases.addedTarball({ name, folder }));
  removeTarballs(setup, folder, (other) => other !== name);
  const hasDockerfile = existsSync(repository.locate(joinPath(project.manifest.directory, "Dockerfile")));
  if (hasDockerfile && !spec?.includes(FOLDER)) say(phrases.dockerfile({ folder }));
}

/** Runs the package manager. If it fails, package.json and the lockfile are put back. */
export function changePackages(setup: Setup, project: NodeProject, line: string): void {
  const { repository, phrases } = setup;
  const lockfiles = project.upwards.flatMap((directory) => LOCKFILES.map(([name]) => joinPath(directory, name)));
  const files = [project.manifest.path, ...lockfiles].map((path) => repository.locate(path)).filter(existsSync);
  const backups = files.map((file) => ({ file, bytes: readFileSync(file) }));
  say(phrases.running({ line, where: whereToRun(project) }));
  const output = runManager(setup, project, line.split(" ").slice(1));
  if (output === undefined) return;
  for (const { file, bytes } of backups) writeFileSync(file, bytes);
  throw new LintInstructionsError(output + phrases.managerFailed({ manager: project.manager }));
}

/** A registry, a git URL or a workspace is the project's own choice, and works for everyone. */
function mayReplace(setup: Setup, { manifest }: NodeProject, spec: string): boolean {
  const path = /^(?:file:|link:|portal:|(?=\.{1,2}\/|\/|~\/))(.*)/.exec(spec)?.[1];
  const isOutside =
    path !== undefined &&
    (isAbsolute(path) || path.startsWith("~") || leavesRepository(posix.join(manifest.directory, path)));
  if (isOutside) return true;
  if (isRunningOwnCopy(setup)) return false;
  if (path?.endsWith(".tgz")) return !holdsNewerVersion(setup, joinPath(manifest.directory, FOLDER));
  say(setup.phrases.keptSpec({ path: manifest.path, spec }));
  return false;
}

/** What is installed may be older than what was just pulled, so it never replaces that. */
function isRunningOwnCopy({ repository }: Setup): boolean {
  const root = packageRoot();
  const isInside = realpathSync.native(root).startsWith(repository.directory + sep);
  return "pnp" in process.versions || (isInside && root.split(sep).includes("node_modules"));
}

function holdsNewerVersion(setup: Setup, folder: string): boolean {
  const version = tarballsIn(setup, folder)
    .map((name) => TARBALL_NAME.exec(name)?.[1] ?? "")
    .find((other) => other.localeCompare(VERSION, "en", { numeric: true }) > 0);
  if (version) say(setup.phrases.keptNewer({ version, folder }));
  return version !== undefined;
}

async function addTarball(setup: Setup, folder: string): Promise<string> {
  const disk = new Disk(setup.repository);
  if (disk.stat(folder)?.isDirectory() === false)
    throw new LintInstructionsError(setup.phrases.notAFolder({ path: folder }));
  const { name, bytes } = pack();
  // Another Node may compress the same files to other bytes, which the lockfile would refuse.
  for (const [file, data] of Object.entries({ ...SUPPORT_FILES, [name]: bytes })) {
    if (!disk.stat(joinPath(folder, file))) await writeSafely(setup, joinPath(folder, file), data);
  }
  return name;
}

function removeTarballs(setup: Setup, folder: string, isUnused: (name: string) => boolean): void {
  for (const name of tarballsIn(setup, folder).filter(isUnused)) {
    const path = joinPath(folder, name);
    rmSync(setup.repository.locate(path));
    say(setup.phrases.removed({ path }));
  }
}

function tarballsIn({ repository }: Setup, folder: string): string[] {
  if (!new Disk(repository).stat(folder)?.isDirectory()) return [];
  return readdirSync(repository.locate(folder)).filter((name) => TARBALL_NAME.test(name));
}
