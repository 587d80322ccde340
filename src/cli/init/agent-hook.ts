// `init --agent-hook`: adds `--agent-hook` to the settings of the agents in use.
import { LintInstructionsError } from "../../errors.ts";
import { Disk } from "../../git/disk.ts";
import type { Descriptor, EditHook } from "../../model/descriptor.ts";
import type { Project } from "../../model/project.ts";
import { openSessionAt } from "../../session/session.ts";
import { chainTo } from "../../snapshot/paths.ts";
import { parseJson } from "../../text/json.ts";
import { locator } from "../../text/text.ts";
import { isRecord } from "../../text/values.ts";
import { withValue } from "./json-text.ts";
import { LAUNCHER } from "./launcher.ts";
import { dependsOn } from "./manifest.ts";
import { isInstalled, type NodeProject, programOf } from "./project.ts";
import { type Phrases, type Setup, say, writeSafely } from "./setup.ts";

const ON_THE_PATH = "lint-instructions";

/**
 * Hides errors in both shells: the redirect's target is /dev/null in a POSIX shell, and an unset variable in PowerShell. It
 * ends in `exit 0` because Windows PowerShell has no `||`.
 */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is a shell's variable
const QUIETLY_IN_EITHER_SHELL = "2>${null:-/dev/null}; exit 0";

type AgentWithEditHook = Descriptor & { readonly editHook: EditHook };

/** `named` are the agents that the user asked for. */
export async function addAgentHooks(
  setup: Setup,
  project: NodeProject | undefined,
  named: readonly string[],
): Promise<void> {
  const { repository, phrases } = setup;
  const session = await openSessionAt({
    cwd: repository.directory,
    config: named.length ? { agents: named } : undefined,
  });
  const agents = await session.inspect((found) => agentsToHook(found, phrases));
  const disk = new Disk(repository);
  const hasOwnCopy = project
    ? dependsOn(project.manifest, "lint-instructions") || isInstalled(repository, project)
    : disk.stat(LAUNCHER);
  const call = hasOwnCopy ? programOf(setup, project).call : ON_THE_PATH;
  // Every file is checked before any is written.
  const steps = agents.map((agent) => ({ agent, text: withHook(disk, agent.editHook, call, phrases) }));

  for (const { agent, text } of steps) {
    const { file: path, needsApproval } = agent.editHook;
    if (text === undefined) say(phrases.alreadyRuns({ path }));
    else {
      await writeSafely(setup, path, text, { disk });
      say(phrases.addedAgentHook({ agent: agent.name, path }));
      if (needsApproval) say(phrases.needsApproval({ agent: agent.name }));
    }
  }
  if (!hasOwnCopy) say("", phrases.noOwnCopy());
}

/** The agents that get a hook: those whose own files are present, or else those that are checked by default. */
function agentsToHook({ agents, knownAgents, isSurelyInUse }: Project, phrases: Phrases): AgentWithEditHook[] {
  const isHookable = <Agent extends Descriptor>(agent: Agent): agent is Agent & AgentWithEditHook =>
    Boolean(agent.editHook);
  const hookable = agents.filter(isHookable);
  const sure = hookable.filter(({ id }) => isSurelyInUse(id));
  if (hookable.length) return sure.length ? sure : hookable;
  const ids = knownAgents.filter(isHookable).map(({ id }) => id);
  throw new LintInstructionsError(phrases.noHookableAgent({ ids }));
}

/** The settings with our hook, or undefined if they have it. */
function withHook(disk: Disk, hook: EditHook, call: string, phrases: Phrases): string | undefined {
  const { file: path, event, root, blank = {} } = hook;
  // If lint-instructions is not installed, or is too old for this option, the hook must fail silently.
  const quietly = hook.usesPowerShell ? QUIETLY_IN_EITHER_SHELL : "2>/dev/null || true";
  const commandFor = (program: string): string => `${root ? `cd "${root}" && ` : ""}${program} --agent-hook ${quietly}`;
  const entry = hook.entry(commandFor(call));
  const text = settingsText(disk, path, phrases);
  if (!text.trim()) return `${text}${JSON.stringify({ ...blank, hooks: { [event.name]: [entry] } }, undefined, 2)}\n`;

  const { value, mistakes } = parseJson(text);
  const mistake = mistakes.find(({ kind }) => kind !== "comment" || !hook.allowsComments);
  if (mistake) throw new LintInstructionsError(phrases.badJson({ path, line: locator(text)(mistake.start).line }));
  const wrongType = (key: string | undefined, type: "object" | "list"): Error =>
    new LintInstructionsError(phrases.wrongType({ path, key, type }));
  if (!isRecord(value)) throw wrongType(undefined, "object");
  const { hooks = {} } = value;
  if (!isRecord(hooks)) throw wrongType("hooks", "object");
  const { [event.name]: entries = [] } = hooks;
  if (!Array.isArray(entries)) throw wrongType(`hooks.${event.name}`, "list");
  if (!entries.some((other) => /lint-instructions.*--agent-hook/.test(JSON.stringify(other))))
    return withValue(text, ["hooks", event.name, entries.length], entry);
  // The repository may have got its own copy since the hook was added.
  const updated = text.replaceAll(JSON.stringify(commandFor(ON_THE_PATH)), () => JSON.stringify(commandFor(call)));
  return updated === text ? undefined : updated;
}

function settingsText(disk: Disk, path: string, phrases: Phrases): string {
  const link = chainTo(path).find((step) => disk.stat(step)?.isSymbolicLink());
  if (link) throw new LintInstructionsError(phrases.settingsAreLink({ path: link }));
  const content = disk.content(path);
  if (disk.stat(path) && (!content?.isText || content.isTooLarge))
    throw new LintInstructionsError(phrases.notText({ path }));
  return content?.text ?? "";
}
