// Gives the repository its own copy of lint-instructions, or brings that copy up to date.
import { Buffer } from "node:buffer";
import { existsSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, posix } from "node:path";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { joinPath, leavesRepository, parentOf, ROOT } from "../../snapshot/paths.ts";
import { lineEndOf } from "../../text/text.ts";
import { VERSION } from "../../version.ts";
import { FOLDER, LAUNCHER, launcherFor } from "./launcher.ts";
import { specOf } from "./manifest.ts";
import { runManager } from "./programs.ts";
import { findInstalled, isInstalled, LOCKFILES, type NodeProject, whereToRun } from "./project.ts";
import { type Setup, say, writeSafely } from "./setup.ts";
import { ownManifest, pack, packageRoot, TARBALL_NAME } from "./tarball.ts";

const NAME = "lint-instructions";

/**
 * Files beside the tarball. They override a `*.tgz` ignore rule or a `* text` attribute further up, and keep the tarball out
 * of a package that the project publishes.
 */
const SUPPORT_FILES = {
  ".gitattributes": "*.tgz binary\n",
  ".gitignore": "!*.tgz\n!*.cjs\n!.git*\n!.npmignore\nnode_modules/\n",
  ".npmignore": "*\n",
};

export async function installLauncher(setup: Setup): Promise<void> {
  const hasLauncher = existsSync(setup.repository.locate(LAUNCHER));
  const isOwnCopy = isSameFolder(setup, dirname(packageRoot()), `${FOLDER}/node_modules`);
  if (hasLauncher && (isOwnCopy || holdsNewerVersion(setup, FOLDER))) return;
  const name = await addTarball(setup, FOLDER);
  await writeSafely(setup, LAUNCHER, launcherFor(name));
  say(setup.written.size ? setup.phrases.addedLauncher({ name, folder: FOLDER }) : setup.phrases.upToDate());
  removeTarballs(setup, FOLDER, (other) => other !== name);
}

export async function installInProject(setup: Setup, project: NodeProject): Promise<void> {
  if (isSameFolder(setup, packageRoot(), ROOT)) throw new LintInstructionsError(setup.phrases.inOwnClone());
  const modules = joinPath(project.manifest.directory, "node_modules");
  const hadModules = existsSync(setup.repository.locate(modules));
  await addDependency(setup, project);
  if (!hadModules) await keepOutOfGit(setup, modules);
}

/** Adds node_modules to .gitignore if needed. A project that never had a dependency may not ignore it yet. */
async function keepOutOfGit(setup: Setup, modules: string): Promise<void> {
  const { repository, phrases } = setup;
  const disk = new Disk(repository);
  const path = joinPath(parentOf(modules), ".gitignore");
  const list = ["ls-files", "--others", "--exclude-standard", "--directory", "--no-empty-directory"];
  if (!(await repository.ask([...list, `:(literal)${modules}`])) || disk.stat(path)?.isFile() === false) return;
  const { bytes = Buffer.alloc(0), text = "" } = disk.content(path) ?? {};
  const line = `${text && !text.endsWith("\n") ? "\n" : ""}node_modules/\n`.replaceAll("\n", lineEndOf(text));
  await writeSafely(setup, path, Buffer.concat([bytes, Buffer.from(line)]), { disk });
  say(phrases.ignoredModules({ path }));
}

async function addDependency(setup: Setup, project: NodeProject): Promise<void> {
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
    removeTarballs(setup, folder, () => true);
    return removeFiles(
      setup,
      folder,
      Object.keys(SUPPORT_FILES).map((file) => joinPath(folder, file)),
    );
  }

  const name = await addTarball(setup, folder);
  if (spec?.endsWith(`${FOLDER}/${name}`)) {
    say(phrases.upToDate());
    return installAsDeclared();
  }
  try {
    changePackages(setup, project, `${project.add} ${NAME}@file:./${FOLDER}/${name}`);
  } catch (thrown) {
    removeFiles(setup, folder, [...setup.written]);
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
  const files = [project.manifest.path, ...lockfiles].map((path) => repository.locate(path));
  const backups = files.map((file) => ({ file, bytes: existsSync(file) ? readFileSync(file) : undefined }));
  say(phrases.running({ line, where: whereToRun(project) }));
  const output = runManager(setup, project, line.split(" ").slice(1));
  if (output === undefined) return;
  for (const { file, bytes } of backups) {
    if (bytes) writeFileSync(file, bytes);
    else rmSync(file, { force: true });
  }
  throw new LintInstructionsError(output + phrases.managerFailed({ manager: project.manager }));
}

/**
 * Whether init may replace the project's dependency on lint-instructions. One on a registry, a git URL or a workspace is
 * kept, since it works for everyone.
 */
function mayReplace(setup: Setup, project: NodeProject, spec: string): boolean {
  const { manifest } = project;
  const path = /^(?:(?:git\+)?file:|link:|portal:|(?=\.{1,2}\/|\/|~\/))(.*)/.exec(spec)?.[1];
  const isOutside =
    path !== undefined &&
    (isAbsolute(path) || path.startsWith("~") || leavesRepository(posix.join(manifest.directory, path)));
  if (isOutside) return true;
  // The installed copy may be older than a tarball that was just pulled, so it never replaces that tarball.
  const installed = findInstalled(setup.repository, project, NAME);
  if ("pnp" in process.versions || isSameFolder(setup, packageRoot(), installed)) return false;
  if (path?.endsWith(".tgz")) return !holdsNewerVersion(setup, joinPath(manifest.directory, FOLDER));
  say(setup.phrases.keptSpec({ path: manifest.path, spec }));
  return false;
}

function isSameFolder({ repository }: Setup, folder: string, path: string | undefined): boolean {
  const other = path && repository.locate(path);
  return Boolean(other && existsSync(other) && realpathSync.native(other) === realpathSync.native(folder));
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
  // Never overwrites a file. Another Node may compress the same files to other bytes, which the lockfile would refuse.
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

/** Removes the files, and the folder too if it is then empty. */
function removeFiles({ repository }: Setup, folder: string, paths: readonly string[]): void {
  if (!new Disk(repository).stat(folder)?.isDirectory()) return;
  for (const path of paths) rmSync(repository.locate(path), { force: true });
  if (!readdirSync(repository.locate(folder)).length) rmdirSync(repository.locate(folder));
}

function tarballsIn({ repository }: Setup, folder: string): string[] {
  if (!new Disk(repository).stat(folder)?.isDirectory()) return [];
  return readdirSync(repository.locate(folder)).filter((name) => TARBALL_NAME.test(name));
}
