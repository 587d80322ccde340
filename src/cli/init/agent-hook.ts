// `init --agent-hook`: adds `--agent-hook` to the settings of the agents in use.
import { Buffer } from "node:buffer";
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import type { Repository } from "../../git/repository.ts";
import { shellPath } from "../../messages/command.ts";
import { listOf } from "../../messages/wording.ts";
import type { Descriptor, EditHook } from "../../model/descriptor.ts";
import type { Project } from "../../model/project.ts";
import { openSessionAt } from "../../session/session.ts";
import { chainTo, joinPath } from "../../snapshot/paths.ts";
import { parseJson } from "../../text/json.ts";
import { locator } from "../../text/text.ts";
import { isRecord } from "../../text/values.ts";
import { withValue } from "./json-text.ts";
import { dependsOn } from "./manifest.ts";
import { binaryOf, type NodeProject } from "./project.ts";
import { writeSafely } from "./write-file.ts";

const MANUAL = "docs/agent-hook.md in the lint-instructions package";

/** To a POSIX shell that target is /dev/null, and to PowerShell an unset variable. Windows PowerShell has no `||`. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is a shell's variable
const QUIETLY_IN_EITHER_SHELL = "2>${null:-/dev/null}; exit 0";

type Hookable = Descriptor & { readonly editHook: EditHook };

/** Gives what it has to tell. `named` are the agents that the user asked for. */
export async function addAgentHooks(
  repository: Repository,
  project: NodeProject | undefined,
  named: readonly string[],
): Promise<string[]> {
  const session = await openSessionAt({
    cwd: repository.directory,
    config: named.length ? { agents: named } : undefined,
  });
  const agents = await session.inspect(agentsToHook);
  const binary = project && ownCopyOf(repository, project);
  const disk = new Disk(repository);
  // Every file is checked before any is written.
  const steps = agents.map((agent) => ({ agent, text: withHook(disk, agent.editHook, binary ?? "lint-instructions") }));

  const lines: string[] = [];
  for (const { agent, text } of steps) {
    const { file, needsApproval } = agent.editHook;
    if (text === undefined) lines.push(`${file} already runs lint-instructions --agent-hook.`);
    else {
      await writeSafely(repository, disk, file, Buffer.from(text));
      lines.push(`Added the hook for ${agent.name} to ${file}.`);
      if (needsApproval)
        lines.push(`${agent.name} skips it until it is reviewed: each person approves it once, in /hooks.`);
    }
  }
  return binary ? lines : [...lines, "", "The hook does nothing until lint-instructions is on the PATH."];
}

/** Those whose own files are present, or failing that, those that are checked in any repository. */
function agentsToHook({ agents, knownAgents, isSurelyInUse }: Project): Hookable[] {
  const isHookable = <Agent extends Descriptor>(agent: Agent): agent is Agent & Hookable => Boolean(agent.editHook);
  const hookable = agents.filter(isHookable);
  const sure = hookable.filter(({ id }) => isSurelyInUse(id));
  if (hookable.length) return sure.length ? sure : hookable;
  const ids = knownAgents.filter(isHookable).map(({ id }) => id);
  throw new LintInstructionsError(
    `Nothing was changed: the hook works only in ${listOf(ids)}. Name one of them with --agent.`,
  );
}

/** The project's copy of us, from the root, whether or not it has been installed yet. */
function ownCopyOf(repository: Repository, project: NodeProject): string | undefined {
  const { manifest } = project;
  const expected = shellPath(joinPath(manifest.directory, "node_modules/.bin/lint-instructions"));
  return binaryOf(repository, project) ?? (dependsOn(manifest, "lint-instructions") ? expected : undefined);
}

/** The settings with our hook, or undefined if they have it. */
function withHook(disk: Disk, hook: EditHook, binary: string): string | undefined {
  const { file, event, root, blank = {} } = hook;
  // Where we are not installed, or in a release that has no such option, the agent hears nothing.
  const quietly = hook.usesPowerShell ? QUIETLY_IN_EITHER_SHELL : "2>/dev/null || true";
  const entry = hook.entry(`${root ? `cd "${root}" && ` : ""}${binary} --agent-hook ${quietly}`);
  const text = settingsText(disk, hook);
  if (!text.trim()) return `${text}${JSON.stringify({ ...blank, hooks: { [event.name]: [entry] } }, undefined, 2)}\n`;

  const { value, mistakes } = parseJson(text);
  const mistake = mistakes.find(({ kind }) => kind !== "comment" || !hook.allowsComments);
  if (mistake) throw refusal(`${file} is not valid JSON at line ${locator(text)(mistake.start).line}`);
  if (!isRecord(value)) throw refusal(`${file} does not hold an object`);
  const { hooks = {} } = value;
  if (!isRecord(hooks)) throw refusal(`"hooks" in ${file} is not an object`);
  const { [event.name]: entries = [] } = hooks;
  if (!Array.isArray(entries)) throw refusal(`"hooks.${event.name}" in ${file} is not a list`);
  if (entries.some((other) => /lint-instructions.*--agent-hook/.test(JSON.stringify(other)))) return undefined;
  return withValue(text, ["hooks", event.name, entries.length], entry);
}

function settingsText(disk: Disk, { file }: EditHook): string {
  const link = chainTo(file).find((path) => disk.stat(path)?.isSymbolicLink());
  if (link)
    throw new LintInstructionsError(
      `${link} is a symlink, so nothing was changed. Add the hook by hand: see ${MANUAL}.`,
    );
  const content = disk.content(file);
  if (disk.stat(file) && (!content?.isText || content.isTooLarge))
    throw refusal(`${file} cannot be read as UTF-8 text`);
  return content?.text ?? "";
}

function refusal(problem: string): LintInstructionsError {
  return new LintInstructionsError(`${problem}, so nothing was changed. Mend it, then run init again.`);
}
