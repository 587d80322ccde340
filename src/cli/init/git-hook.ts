// Adds our lines to git's own hook: where there is no package.json for husky, or husky would turn off other hooks.
import { Buffer } from "node:buffer";
import { lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { Disk } from "../../git/disk.ts";
import type { GitHooks } from "../../git/hooks.ts";
import { chainTo } from "../../snapshot/paths.ts";
import { hookLines, hookWith, isShellScript, mentionsUs, type Program } from "./hook-text.ts";
import { type Setup, say } from "./setup.ts";

/** `sign` is a file that mentions lint-instructions on every branch that has it set up. The hook tests for that first. */
export function setUpGitHook(setup: Setup, hooks: GitHooks, program: Program, sign: string): void {
  const { repository, phrases } = setup;
  const path = `${hooks.folder}/pre-commit`;
  const file = resolve(repository.directory, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  const old = stats?.isFile() ? readFileSync(file) : Buffer.from("#!/bin/sh\n");
  const isInGitDirectory = !hooks.isConfigured || path.startsWith(".git/");
  // A hook in .git also runs on older branches, where lint-instructions is not set up, so it checks first.
  const lines = isInGitDirectory
    ? [`if grep -qs lint-instructions ${sign}; then`, ...hookLines(program).map((line) => `  ${line}`), "fi"]
    : hookLines(program);
  const bytes = hookWith(old, lines);

  const disk = new Disk(repository);
  const isShared = hooks.isConfigured && isAbsolute(path);
  const isLinked = stats?.isSymbolicLink() || chainTo(hooks.folder).some((step) => disk.stat(step)?.isSymbolicLink());
  const isTurnedOff = stats?.isFile() && process.platform !== "win32" && !(stats.mode & 0o100);
  const isNotOursToEdit = isShared || isLinked || !isShellScript(old.toString()) || stats?.isDirectory();
  if (isTurnedOff) say(phrases.hookIsOff({ path }));
  else if (!bytes || (isNotOursToEdit && mentionsUs(textOf(file)))) say(phrases.alreadyRuns({ path }));
  else if (isNotOursToEdit) say(phrases.addToHook({ path }), "", ...lines, "");
  else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, bytes, { mode: stats?.mode ?? 0o755 });
    renameSync(`${file}.${process.pid}`, file);
    say(phrases.addedTo({ path }));
    if (isInGitDirectory) say(phrases.eachCloneRuns({ line: `${program.call} init` }));
    else setup.written.add(path);
  }
}

/** The file's text, following symlinks, or "" if it cannot be read. */
export function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
