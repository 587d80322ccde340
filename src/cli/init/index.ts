// `lint-instructions init`: sets up the hook with husky, or says what to add where something else runs the hooks.

import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import { readHooks } from "../../git/hooks.ts";
import { Repository } from "../../git/repository.ts";
import { command } from "../../messages/command.ts";
import { plain } from "../../messages/display/plain-text.ts";
import { joinPath, ROOT } from "../../snapshot/paths.ts";
import { type Arguments, namedAgents, usageError } from "../arguments.ts";
import { print } from "../output.ts";
import { mentionsUs } from "./hook-text.ts";
import { activeHuskyFolder, idleHuskyFolder, setUpHusky } from "./husky.ts";
import { lintStagedAdvice, managerAdvice, plainHookAdvice } from "./other-managers.ts";
import { binaryOf, findProject, type NodeProject, whereToRun } from "./project.ts";

export async function initCommand(args: Arguments): Promise<number> {
  const { values } = args;
  const repository = await Repository.open(process.cwd());
  if (!repository.isGit)
    throw new LintInstructionsError("This is not a git repository. Run `git init`, then run init again.");
  const start = relative(repository.directory, realpathSync.native(process.cwd())).replaceAll(sep, "/") || ROOT;
  const [project, hooks] = await Promise.all([findProject(repository, start), readHooks(repository)]);
  if (values["agent-hook"]) {
    const { addAgentHooks } = await import("./agent-hook.ts");
    say(...(await addAgentHooks(repository, project, namedAgents(args) ?? [])));
    return 0;
  }
  if (values.agent) throw usageError("init takes --agent only with --agent-hook");
  const [ownKey] = [...hooks.commands].find(([, line]) => mentionsUs(line)) ?? [];
  if (ownKey) {
    say(`Nothing was changed: ${ownKey} in git's config already runs lint-instructions, though only on this machine.`);
    return 0;
  }
  const disk = new Disk(repository);
  const binary = project && binaryOf(repository, project);
  // A hook that calls a missing program would block every commit.
  if (project && !binary) throw notInstalled(project);

  const program = binary ?? "lint-instructions";
  const active = activeHuskyFolder(disk, hooks);
  const idle = project && !hooks.isConfigured ? idleHuskyFolder(disk, project) : undefined;
  const hasOwnHooks = hooks.isConfigured || hooks.names.length > 0;
  const advice = active ? undefined : managerAdvice(disk, program, project?.manifest);
  if (advice) say(...advice);
  else if (project && (active || idle || !hasOwnHooks)) {
    const folder = active ?? idle ?? joinPath(project.manifest.directory, ".husky");
    await setUpHusky({ repository, project, hooks, binary: program, say }, folder);
  } else say(...plainHookAdvice(disk, active ? { ...hooks, folder: active } : hooks, binary));

  const notes = lintStagedAdvice(project?.manifest);
  if (notes.length) say("", ...notes);
  return 0;
}

function notInstalled(project: NodeProject): LintInstructionsError {
  // We cannot tell where this copy came from, and a package of the same name on a registry may be another's.
  return new LintInstructionsError(
    "lint-instructions is not installed in this project, so a hook could not call it. Nothing was changed.\n" +
      `Run ${command(`${project.add} <its tarball or git URL>`)}${whereToRun(project)}, then run init again.`,
  );
}

function say(...lines: string[]): void {
  print(lines.map((line) => `${plain(line)}\n`).join(""));
}
