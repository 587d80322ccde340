// What `init` says.
import { phrasebook } from "./language.ts";
import { listOf } from "./wording.ts";

type At = { path: string };

export const INIT = phrasebook("init", {
  notGit: () => "This is not a git repository. Run `git init`, then run init again.",
  inOwnClone: () => "This is the clone of lint-instructions itself. Run init from the project that is to be checked.",
  badManifest: ({ path }: At) => `${path} is not a valid package.json. Nothing was changed.`,
  severalProjects: ({ directories }: { directories: readonly string[] }) =>
    `There is a package.json in ${listOf(directories)}. Run init from the one where the hook should go.`,
  notAFolder: ({ path }: At) => `${path} is not a folder, so nothing was changed. Move it, then run init again.`,

  running: ({ line, where }: { line: string; where?: string }) => `Running \`${line}\`${where ? ` in ${where}` : ""}`,
  notOnPath: ({ program }: { program: string }) => `${program} is not on the PATH.`,
  managerFailed: ({ manager }: { manager: string }) =>
    `${manager} failed, so package.json and the lockfile are as they were before this step. Once \`${manager} install\` works, run init again.`,
  stillNotInstalled: ({ manager }: { manager: string }) =>
    `${manager} did not install lint-instructions, so no hook was added. Have it install development dependencies, then run init again.`,
  addedTarball: ({ name, folder }: { name: string; folder: string }) =>
    `Installed ${name}. It is kept in ${folder}, so every clone installs the same copy.`,
  addedLauncher: ({ name, folder }: { name: string; folder: string }) =>
    `Put ${name} in ${folder}. Every clone can run it, with \`node ${folder}/run.cjs\`.`,
  removed: ({ path }: At) => `Removed ${path}, which it replaces.`,
  ignoredModules: ({ path }: At) => `Added node_modules/ to ${path}.`,
  upToDate: () => "The repository already has this build of lint-instructions.",
  keptSpec: ({ path, spec }: At & { spec: string }) =>
    `${path} asks for lint-instructions as "${spec}", which was left as it is. Upgrade it with your package manager.`,
  keptNewer: ({ version, folder }: { version: string; folder: string }) =>
    `${folder} has the newer lint-instructions ${version}, which was left as it is.`,
  dockerfile: ({ folder }: { folder: string }) =>
    `If your Dockerfile installs the dependencies, have it copy ${folder} along with package.json.`,

  addedTo: ({ path }: At) => `Added lint-instructions to ${path}.`,
  alreadyRuns: ({ path }: At) => `${path} already runs lint-instructions.`,
  inGitConfig: ({ key }: { key: string }) =>
    `No hook was added: ${key} in git's config already runs lint-instructions, though only on this machine.`,
  addedScript: ({ step, name, path }: At & { step: string; name: string }) =>
    `Added \`${step}\` to the ${name} script in ${path}.`,
  turnedOn: ({ manager }: { manager: string }) => `Turned ${manager}'s hooks on.`,
  turnOn: ({ line }: { line: string }) => `The hook is not on in this clone yet. Run \`${line}\`.`,
  eachCloneRuns: ({ line }: { line: string }) => `To turn the hook on in another clone, run \`${line}\` there once.`,
  skipSizeCheck: ({ hook }: { hook: string }) =>
    `If ${hook} refuses the tarball, set SKIP=${hook} for this one commit.`,
  lintStaged: () =>
    "Keep it before lint-staged, and out of its config: lint-staged undoes a failed task's repairs, and runs no task for a deletion.",
  addToHook: ({ path }: At) =>
    `The hook is not set up yet, as init cannot safely edit ${path}. Have it run this first:`,
  addToConfig: ({ path }: At) => `The hook is not set up yet, as init cannot safely edit ${path}. Add this to it:`,
  startCommandWith: ({ manager }: { manager: string }) =>
    `This repository uses ${manager}. Start its pre-commit command with this, unless it already does:`,
  lefthookOutdated: ({ path }: At) =>
    `${path} runs lint-instructions, but under --all-files it checks nothing. Change its command to:`,
  hookIsOff: ({ path }: At) =>
    `The hook is not set up yet: ${path} is not executable, so git skips it. Make it executable or remove it, then run init again.`,
  hookIsLink: ({ path, line }: At & { line: string }) =>
    `${path} is a symlink, so nothing was changed. Make the hook run: ${line}`,
  hookIsNoScript: ({ path, line }: At & { line: string }) =>
    `${path} is not a shell script, so nothing was changed. Make the hook run: ${line}`,
  huskyWouldTurnOff: ({ names, from, to }: { names: readonly string[]; from: string; to: string }) =>
    `Nothing was changed: husky would turn off ${listOf(names)} in ${from}. Move what you need to ${to}, then run init again.`,
  huskyIsDisabled: () => "The hook is not on yet, because HUSKY is 0. Unset it, then run init again.",
  huskyStaysOff: () => "husky did not turn the hook on. Check its install and core.hooksPath, then run init again.",
  commit: ({ add }: { add: string }) => `Commit the changes: ${add}`,
  commitIgnored: ({ add }: { add: string }) => `Git ignores these files, but other clones need them: ${add}`,

  // The hook says these two to a teammate.
  notInstalled: ({ manager, where }: { manager: string; where?: string }) =>
    `lint-instructions is not installed. Run ${manager} install${where ? ` in ${where}` : ""}, then commit again.`,
  needs: ({ program }: { program: string }) => `lint-instructions needs ${program} on the PATH.`,

  addedAgentHook: ({ agent, path }: At & { agent: string }) => `Added the hook for ${agent} to ${path}.`,
  needsApproval: ({ agent }: { agent: string }) =>
    `${agent} skips it until it is reviewed: each person approves it once, in /hooks.`,
  noOwnCopy: () =>
    "The hook works only where lint-instructions is on the PATH. To have it work for everyone, run init, and then this again.",
  noHookableAgent: ({ ids }: { ids: readonly string[] }) =>
    `Nothing was changed: the hook works only in ${listOf(ids)}. Name one of them with --agent.`,
  badJson: ({ path, line }: At & { line: number }) =>
    `${path} is not valid JSON at line ${line}, so nothing was changed. Fix it, then run init again.`,
  wrongType: ({ path, key, type }: At & { key?: string; type: "object" | "list" }) =>
    `${key ? `"${key}" in ${path}` : path} is not ${type === "list" ? "a list" : "an object"}, so nothing was changed. Fix it, then run init again.`,
  notText: ({ path }: At) =>
    `${path} cannot be read as UTF-8 text, so nothing was changed. Fix it, then run init again.`,
  settingsAreLink: ({ path }: At) =>
    `${path} is a symlink, so nothing was changed. Add the hook by hand: see docs/agent-hook.md in the lint-instructions package.`,
});
