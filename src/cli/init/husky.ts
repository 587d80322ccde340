// Adds our line to husky's hook, and sets up as much of husky as is missing.

import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { type GitHooks, readHooks } from "../../git/hooks.ts";
import type { Repository } from "../../git/repository.ts";
import { shellPath } from "../../messages/command.ts";
import { chainTo, joinPath, ROOT } from "../../snapshot/paths.ts";
import { HOOK_OPTIONS, hookLines, hookWith, isShellScript, mentionsUs, type Program } from "./hook-text.ts";
import { changePackages } from "./install.ts";
import { dependsOn, type PackageJson, readManifest, scriptsOf, withScriptStep } from "./manifest.ts";
import { failureOf, runManager } from "./programs.ts";
import { findInstalled, type NodeProject } from "./project.ts";
import { type Setup, say, writeSafely } from "./setup.ts";

interface ProjectSetup extends Setup {
  readonly project: NodeProject;
}

interface Husky {
  /** Its executable, on disk. Under Plug'n'Play there is none. */
  readonly script?: string;
  /** Before 9, it is run as `husky install`. */
  readonly isOld: boolean;
}

/** The folder of husky's hooks, if it is husky that git is pointed at. */
export function activeHuskyFolder(disk: Disk, { folder, isConfigured }: GitHooks): string | undefined {
  if (!isConfigured || isAbsolute(folder)) return undefined;
  const owner = folder.replace(/\/_$/, "");
  return posix.basename(owner) === ".husky" || disk.stat(`${owner}/_/husky.sh`) ? owner : undefined;
}

/** A `.husky` that is committed but not turned on in this clone. */
export function idleHuskyFolder(disk: Disk, { upwards }: NodeProject): string | undefined {
  return upwards.map((directory) => joinPath(directory, ".husky")).find((path) => disk.stat(path));
}

export function assertHuskyFits(
  { repository, phrases }: Setup,
  hooks: GitHooks,
  folder: string,
  { call }: Program,
): void {
  if (!hooks.isConfigured && hooks.names.length)
    throw new LintInstructionsError(phrases.huskyWouldTurnOff({ names: hooks.names, from: hooks.folder, to: folder }));
  const disk = new Disk(repository);
  const path = `${folder}/pre-commit`;
  const content = disk.content(path);
  const line = `${call} ${HOOK_OPTIONS}`;
  const link = chainTo(path).find((step) => disk.stat(step)?.isSymbolicLink());
  if (link) throw new LintInstructionsError(phrases.hookIsLink({ path: link, line }));
  if (content && !mentionsUs(content.text) && (content.isTooLarge || !isShellScript(content.text)))
    throw new LintInstructionsError(phrases.hookIsNoScript({ path, line }));
}

export async function setUpHusky(
  base: Setup,
  project: NodeProject | undefined,
  program: Program,
  folder: string,
): Promise<void> {
  // If husky already works, leave its installation alone. It may belong to another package.
  if (!project || (await runsHooksOf(base.repository, folder))) {
    const { folder: active } = await readHooks(base.repository);
    return addLines(base, program, folder, active === folder);
  }
  const setup = { ...base, project };
  const husky = findHusky(setup) ?? installHusky(setup);
  await addLines(setup, program, folder, husky.isOld);
  await addScript(setup, husky, folder);
  await activate(setup, husky, folder);
}

/** A new clone has no core.hooksPath, and a new worktree has it but lacks the `_` folder, which is not committed. */
async function runsHooksOf(repository: Repository, folder: string): Promise<boolean> {
  const { folder: active, names } = await readHooks(repository);
  if (active === folder) return new Disk(repository).stat(`${folder}/_/husky.sh`) !== undefined;
  return active === `${folder}/_` && names.includes("pre-commit");
}

function findHusky(setup: ProjectSetup): Husky | undefined {
  const { repository, project } = setup;
  if (project.isPnp) {
    const manifest = currentManifest(setup);
    const isOld = /"husky":\s*"\D?[5-8]\b/.test(manifest.text);
    return dependsOn(manifest, "husky") ? { isOld } : undefined;
  }
  const path = findInstalled(repository, project, "husky/package.json");
  // A copy that only another package asks for may not be there tomorrow.
  if (!path || !manifestsOf(setup).some((manifest) => dependsOn(manifest, "husky"))) return undefined;
  const { version, bin } = JSON.parse(readFileSync(repository.locate(path), "utf8"));
  const script = repository.locate(posix.join(path, "..", typeof bin === "string" ? bin : (bin?.husky ?? "")));
  return { script, isOld: Number.parseInt(version, 10) < 9 };
}

function installHusky(setup: ProjectSetup): Husky {
  const { project, phrases } = setup;
  const isDeclared = manifestsOf(setup).some((manifest) => dependsOn(manifest, "husky"));
  changePackages(setup, project, isDeclared ? `${project.manager} install` : `${project.add} husky@9`);
  const husky = findHusky(setup);
  if (!husky) throw new LintInstructionsError(phrases.huskyStaysOff());
  return husky;
}

/** Before husky 9, git runs the hook's file itself. */
async function addLines(setup: Setup, program: Program, folder: string, isRunByGit: boolean): Promise<void> {
  const disk = new Disk(setup.repository);
  const path = `${folder}/pre-commit`;
  const old = disk.content(path)?.bytes;
  const bytes = hookWith(old ?? Buffer.from(isRunByGit ? "#!/usr/bin/env sh\n" : ""), hookLines(program));
  if (!bytes) return say(setup.phrases.alreadyRuns({ path }));
  await writeSafely(setup, path, bytes, { disk, isProgram: !old && isRunByGit });
  say(setup.phrases.addedTo({ path }));
}

/** Adds a package.json script that turns the hooks on in each clone when it installs. */
async function addScript(setup: ProjectSetup, husky: Husky, folder: string): Promise<void> {
  const { project, phrases } = setup;
  const scripts = manifestsOf(setup).flatMap((each) => Object.values(scriptsOf(each)));
  if (scripts.some((script) => /\bhusky\b/.test(String(script)))) return;
  const manifest = currentManifest(setup);
  // Modern Yarn runs no `prepare`, and a published `postinstall` would run for everyone who installs the package.
  const name = project.isModernYarn && manifest.fields.private === true ? "postinstall" : "prepare";
  // An install for production has no husky, and must still succeed.
  const step = `${stepFor(project, husky, folder)} || true`;
  await writeSafely(setup, manifest.path, withScriptStep(manifest, name, step));
  say(phrases.addedScript({ step, name, path: manifest.path }));
  if (project.isModernYarn && name === "prepare") say(phrases.eachCloneRuns({ line: "yarn prepare" }));
}

async function activate(setup: ProjectSetup, husky: Husky, folder: string): Promise<void> {
  const { repository, project, phrases } = setup;
  if (process.env.HUSKY === "0") throw new LintInstructionsError(phrases.huskyIsDisabled());
  const output = husky.script
    ? failureOf(process.execPath, [husky.script, ...(husky.isOld ? ["install"] : []), folder], repository.directory)
    : runManager(setup, project, ["exec", stepFor(project, husky, folder)]);
  // husky exits 0 when it does nothing.
  if (!(await runsHooksOf(repository, folder)))
    throw new LintInstructionsError((output ?? "") + phrases.huskyStaysOff());
  say(phrases.turnedOn({ manager: "husky" }));
}

/** The command that turns husky on, as run from the project's directory. husky does nothing unless it runs at the root. */
function stepFor({ manifest: { directory } }: NodeProject, { isOld }: Husky, folder: string): string {
  const up = directory === ROOT ? "" : `cd ${directory.replace(/[^/]+/g, "..")} && `;
  return `${up}husky${isOld ? " install" : ""}${folder === ".husky" ? "" : ` ${shellPath(folder)}`}`;
}

/** The project's package.json and those above it. They are read afresh, since the package manager rewrites them. */
function manifestsOf({ repository, project, phrases }: ProjectSetup): PackageJson[] {
  const disk = new Disk(repository);
  return project.upwards.flatMap((directory) => readManifest(disk, directory, phrases) ?? []);
}

function currentManifest(setup: ProjectSetup): PackageJson {
  return manifestsOf(setup)[0] ?? setup.project.manifest;
}
