// Adds our line to husky's hook, and sets up as much of husky as is missing.

import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { type GitHooks, readHooks } from "../../git/hooks.ts";
import type { Repository } from "../../git/repository.ts";
import { command, shellPath } from "../../messages/command.ts";
import { listOf } from "../../messages/wording.ts";
import { MAX_FILE_BYTES } from "../../snapshot/content.ts";
import { chainTo, joinPath, ROOT } from "../../snapshot/paths.ts";
import { HOOK_OPTIONS, isShellScript, mentionsUs, withLine } from "./hook-text.ts";
import { dependsOn, type PackageJson, readManifest, scriptsOf, withScriptStep } from "./manifest.ts";
import { failureOf, runManager } from "./programs.ts";
import { findInstalled, type NodeProject, whereToRun } from "./project.ts";
import { writeSafely } from "./write-file.ts";

interface Setup {
  readonly repository: Repository;
  readonly project: NodeProject;
  readonly hooks: GitHooks;
  /** How a hook calls us. */
  readonly binary: string;
  /** Each step is told as it is done, so that a later failure hides none. */
  say(...lines: string[]): void;
}

interface Husky {
  /** Its executable, on disk. Under Plug'n'Play there is none. */
  readonly script?: string;
  /** Before 9, it is run as `husky install`, and git runs the hook's file itself. */
  readonly isOld: boolean;
  /** From 9.1, hooks have the root's node_modules/.bin on their PATH. */
  readonly setsPath: boolean;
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

export async function setUpHusky(setup: Setup, folder: string): Promise<void> {
  const { repository, hooks, binary } = setup;
  if (!hooks.isConfigured && hooks.names.length)
    throw new LintInstructionsError(
      `Nothing was changed: husky would turn off ${listOf(hooks.names)} in ${hooks.folder}. Move what you need to ${folder}, then run init again.`,
    );
  const hook = `${folder}/pre-commit`;
  assertEditable(new Disk(repository), hook, binary);
  const isRunning = await runsHooksOf(repository, folder);
  // If husky works, how it is installed is its owner's business, and may be another package's.
  const husky = findHusky(setup) ?? (isRunning ? { isOld: false, setsPath: false } : installHusky(setup));
  await addLine(setup, husky, hook);
  if (isRunning) return;
  await addScript(setup, husky, folder);
  await activate(setup, husky, folder);
}

function assertEditable(disk: Disk, hook: string, binary: string): void {
  const text = disk.content(hook)?.text ?? "";
  const link = chainTo(hook).find((path) => disk.stat(path)?.isSymbolicLink());
  const isScript = isShellScript(text) && !text.includes("\0") && (disk.stat(hook)?.size ?? 0) <= MAX_FILE_BYTES;
  if (!link && (isScript || mentionsUs(text))) return;
  throw new LintInstructionsError(
    `${link ? `${link} is a symlink` : `${hook} is not a shell script`}, so nothing was changed. Make the hook run: ${binary} ${HOOK_OPTIONS}`,
  );
}

/** A new clone has no core.hooksPath, and a new worktree has it but lacks the `_` folder, which is not committed. */
async function runsHooksOf(repository: Repository, folder: string): Promise<boolean> {
  const { folder: active, names } = await readHooks(repository);
  if (active === folder) return new Disk(repository).stat(`${folder}/_/husky.sh`) !== undefined;
  return active === `${folder}/_` && names.includes("pre-commit");
}

function findHusky(setup: Setup): Husky | undefined {
  const { repository, project } = setup;
  if (project.isPnp) {
    const manifest = currentManifest(setup);
    const isOld = /"husky":\s*"\D?[5-8]\b/.test(manifest.text);
    return dependsOn(manifest, "husky") ? { isOld, setsPath: false } : undefined;
  }
  const path = findInstalled(repository, project, "husky/package.json");
  // A copy that only another package asks for may not be there tomorrow.
  if (!path || !manifestsOf(setup).some((manifest) => dependsOn(manifest, "husky"))) return undefined;
  const { version, bin } = JSON.parse(readFileSync(repository.locate(path), "utf8"));
  const [major = 0, minor = 0] = String(version).split(".").map(Number);
  const script = repository.locate(posix.join(path, "..", typeof bin === "string" ? bin : (bin?.husky ?? "")));
  return { script, isOld: major < 9, setsPath: major > 9 || (major === 9 && minor > 0) };
}

function installHusky(setup: Setup): Husky {
  const { repository, project } = setup;
  const isDeclared = manifestsOf(setup).some((manifest) => dependsOn(manifest, "husky"));
  const line = isDeclared ? `${project.manager} install` : `${project.add} husky@9`;
  setup.say(`Installing husky with ${command(line)}.`);
  const failure = runManager(repository, project, line.split(" ").slice(1));
  const husky = failure === undefined ? findHusky(setup) : undefined;
  if (husky) return husky;
  throw new LintInstructionsError(
    `${failure ?? ""}Could not install husky. Run ${command(line)}${whereToRun(project)}, then run init again.`,
  );
}

async function addLine({ repository, binary, say }: Setup, husky: Husky, hook: string): Promise<void> {
  const disk = new Disk(repository);
  const old = disk.content(hook);
  if (old && mentionsUs(old.text)) return say(`${hook} already runs lint-instructions.`);
  const program = husky.setsPath && binary === "node_modules/.bin/lint-instructions" ? "lint-instructions" : binary;
  // Only husky 9 stops every hook at its first failure.
  const line = `${program} ${HOOK_OPTIONS}${husky.isOld && !old?.text.includes("husky.sh") ? " || exit" : ""}`;
  // Latin-1 gives back every byte, whatever the hook's encoding.
  const asBytes = (bytes: Uint8Array): string => Buffer.from(bytes).toString("latin1");
  const text = old ? asBytes(old.bytes) : husky.isOld ? "#!/usr/bin/env sh\n" : "";
  await writeSafely(
    repository,
    disk,
    hook,
    Buffer.from(withLine(text, asBytes(Buffer.from(line))), "latin1"),
    !old && husky.isOld,
  );
  say(`Added ${command(line)} to ${hook}.`);
}

/** Has every clone turn the hooks on when it installs. */
async function addScript(setup: Setup, husky: Husky, folder: string): Promise<void> {
  const { repository, project, say } = setup;
  const scripts = manifestsOf(setup).flatMap((each) => Object.values(scriptsOf(each)));
  if (scripts.some((script) => /\bhusky\b/.test(String(script)))) return;
  const manifest = currentManifest(setup);
  // Modern Yarn runs no `prepare`, and a published `postinstall` would run for everyone who installs the package.
  const name = project.isModernYarn && manifest.fields.private === true ? "postinstall" : "prepare";
  const step = stepFor(project, husky, folder);
  await writeSafely(repository, new Disk(repository), manifest.path, Buffer.from(withScriptStep(manifest, name, step)));
  say(`Added ${command(step)} to the ${name} script in ${manifest.path}.`);
  if (project.isModernYarn && name === "prepare")
    say("Yarn does not run it unasked: in a new clone, run `yarn prepare`.");
}

async function activate({ repository, project, say }: Setup, husky: Husky, folder: string): Promise<void> {
  if (process.env.HUSKY === "0")
    throw new LintInstructionsError("The hook is not on yet, because HUSKY is 0. Unset it, then run init again.");
  const failure = husky.script
    ? failureOf(process.execPath, [husky.script, ...(husky.isOld ? ["install"] : []), folder], repository.directory)
    : runManager(repository, project, ["exec", stepFor(project, husky, folder)]);
  // husky exits 0 when it does nothing.
  if (!(await runsHooksOf(repository, folder)))
    throw new LintInstructionsError(
      `${failure ?? ""}husky did not turn the hook on. Check core.hooksPath, then run init again.`,
    );
  say("Turned husky's hooks on.");
}

/** From the project's directory. husky does nothing unless it runs at the root. */
function stepFor({ manifest: { directory } }: NodeProject, { isOld }: Husky, folder: string): string {
  const up = directory === ROOT ? "" : `cd ${directory.replace(/[^/]+/g, "..")} && `;
  return `${up}husky${isOld ? " install" : ""}${folder === ".husky" ? "" : ` ${shellPath(folder)}`}`;
}

/** Read afresh, for the package manager rewrites them. */
function manifestsOf({ repository, project }: Setup): PackageJson[] {
  const disk = new Disk(repository);
  return project.upwards.flatMap((directory) => readManifest(disk, directory) ?? []);
}

function currentManifest(setup: Setup): PackageJson {
  return manifestsOf(setup)[0] ?? setup.project.manifest;
}
