// `lint-instructions init`: gives the repository its own copy of the program, and has git run it at each commit.
import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { loadLanguage } from "../../config/resolve.ts";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { readHooks } from "../../git/hooks.ts";
import { Repository } from "../../git/repository.ts";
import { shellPath } from "../../messages/command.ts";
import { INIT } from "../../messages/init.ts";
import { joinPath, ROOT } from "../../snapshot/paths.ts";
import { type Arguments, languageOptions, namedAgents, usageError } from "../arguments.ts";
import { setUpGitHook } from "./git-hook.ts";
import { mentionsUs, type Program } from "./hook-text.ts";
import { activeHuskyFolder, assertHuskyFits, idleHuskyFolder, setUpHusky } from "./husky.ts";
import { installInProject, installLauncher } from "./install.ts";
import { LAUNCHER } from "./launcher.ts";
import { dependsOn } from "./manifest.ts";
import { adviseOn, findHookManager, managerInManifest, setUpHookManager } from "./other-managers.ts";
import { findProject, isInstalled, type NodeProject, programOf } from "./project.ts";
import { type Setup, say } from "./setup.ts";
import { unstagedFiles, whatToCommit } from "./to-commit.ts";

export async function initCommand(args: Arguments): Promise<number> {
  const { values } = args;
  if (values.agent && !values["agent-hook"]) throw usageError((say) => say.agentAlone());
  const { lang, defaultLang } = languageOptions(args);
  const phrases = INIT.in(await loadLanguage(lang ?? defaultLang));
  const repository = await Repository.open(process.cwd());
  if (!repository.isGit) throw new LintInstructionsError(phrases.notGit());
  const setup: Setup = { repository, phrases, written: new Set() };
  const start = relative(repository.directory, realpathSync.native(process.cwd())).replaceAll(sep, "/") || ROOT;
  const project = await findProject(setup, start);
  if (values["agent-hook"]) {
    const { addAgentHooks } = await import("./agent-hook.ts");
    await addAgentHooks(setup, project, namedAgents(args) ?? []);
    return 0;
  }

  const before = await unstagedFiles(repository);
  const addHook = await chooseHook(setup, project);
  await (project ? installInProject(setup, project) : installLauncher(setup));
  // Only an install shows whether Yarn uses Plug'n'Play.
  const installed = project && (await findProject(setup, start));
  // A hook that calls a missing program would block every commit.
  if (installed && !isInstalled(repository, installed))
    throw new LintInstructionsError(phrases.stillNotInstalled({ manager: installed.manager }));
  await addHook(programOf(setup, installed), installed);
  say(...(await whatToCommit(setup, before, start)));
  return 0;
}

type AddHook = (program: Program, installed?: NodeProject) => Promise<void> | void;

/**
 * Chooses where our hook goes, keeping whichever hook manager is in use. If that cannot work, it throws before anything is
 * changed.
 */
async function chooseHook(setup: Setup, project: NodeProject | undefined): Promise<AddHook> {
  const { repository, phrases } = setup;
  const disk = new Disk(repository);
  const hooks = await readHooks(repository);
  const [key] = [...hooks.commands].find(([, line]) => mentionsUs(line)) ?? [];
  if (key) return () => say(phrases.inGitConfig({ key }));

  const active = activeHuskyFolder(disk, hooks);
  const manager = active ? undefined : findHookManager(disk);
  if (manager) return (program, installed) => setUpHookManager(setup, manager, program, installed);
  const other = active ? undefined : project && managerInManifest(disk, project.manifest);
  if (other) return (program) => adviseOn(setup, other, program);

  const idle = project && !hooks.isConfigured ? idleHuskyFolder(disk, project) : undefined;
  const hasOwnHooks = hooks.isConfigured || hooks.names.length > 0;
  const fresh = project && !hasOwnHooks ? joinPath(project.manifest.directory, ".husky") : undefined;
  const folder = active ?? idle ?? fresh;
  const sign = shellPath(project?.manifest.path ?? LAUNCHER);
  if (!folder) return (program) => setUpGitHook(setup, hooks, program, sign);

  assertHuskyFits(setup, hooks, folder, programOf(setup, project));
  return async (program, installed) => {
    await setUpHusky(setup, installed, program, folder);
    if (project && dependsOn(project.manifest, "lint-staged")) say(phrases.lintStaged());
  };
}
