import { AGENTS as MODELS } from "../agents/index.ts";
import { withSharing } from "../analyses/sharing/index.ts";
import { cached, once } from "../collections.ts";
import { agentsWithSigns, payloadTest } from "../loading/audience.ts";
import { directoriesMatching } from "../loading/directories.ts";
import { AGENTS_MD } from "../loading/names.ts";
import { pathsNamed } from "../loading/walk.ts";
import { workspacePackages } from "../loading/workspace.ts";
import { TranslatableError } from "../messages/errors.ts";
import type { AgentId } from "../model/descriptor.ts";
import { inventoryOf, lossesOf } from "../model/inventory.ts";
import type { Cause, Loss } from "../model/losses/index.ts";
import type { AgentFile, AgentModel, Diff, Inventory, Project } from "../model/project.ts";
import { agentFilesOf } from "../model/views.ts";
import { nameOf, ROOT } from "../snapshot/paths.ts";
import { oncePerSnapshot, type Snapshot } from "../snapshot/snapshot.ts";
import { nearest } from "../text/fuzzy.ts";
import type { Plan, Revision } from "./plan.ts";

const AGENTS = MODELS.map(withSharing);

export function agentCalled(id: AgentId): AgentModel {
  const found = AGENTS.find((agent) => agent.id === id);
  if (found) return found;
  const ids = AGENTS.map((agent) => agent.id);
  throw new TranslatableError((say) => say.unknownAgent({ name: id, meant: String(nearest(id, ids)), choices: ids }));
}

/** A project caches its answers, so make a new one whenever the snapshot has fetched more files from git. */
export const projectOf = oncePerSnapshot(newProject);

function newProject(snapshot: Snapshot, plan: Plan): Project {
  const diff = once(() => plan.revision && diffOf(plan.revision, plan));
  const trustedBase = plan.isUntrusted ? diff()?.base : undefined;
  const looksLikePayload = payloadTest(snapshot, AGENTS, plan);
  const wasChecked = (path: string): boolean => !!trustedBase?.snapshot.entry(path) && !trustedBase.isPayload(path);
  const isPayload = (path: string): boolean => looksLikePayload(path) && !wasChecked(path);
  const withSigns = once(() => [
    ...agentsWithSigns(snapshot, AGENTS, isPayload),
    ...AGENTS.filter(({ id }) => trustedBase?.isSurelyInUse(id)),
  ]);
  const isNamed = (id: AgentId): boolean => plan.agents?.includes(id) ?? false;
  const agents = AGENTS.filter((agent) =>
    plan.agents ? isNamed(agent.id) : agent.isDefault || withSigns().includes(agent),
  );
  const installers = plan.agents ? agents : AGENTS;
  const startDirs = directoriesMatching(snapshot, plan.startDirs);
  const isAgentsMd = (path: string): boolean => nameOf(path) === AGENTS_MD && !isPayload(path);
  const files = once(() => agentFilesOf(project, pathsNamed(snapshot, [AGENTS_MD]).filter(isAgentsMd)));
  const packageDirs = once(() => workspacePackages(snapshot).filter((directory) => !isPayload(directory)));
  const inventories = new Map<string, Inventory>();
  const losses = new Map<Cause, Loss[]>();

  const project: Project = {
    snapshot,
    agents,
    installers,
    knownAgents: AGENTS,
    startDirs: startDirs.length ? startDirs : [ROOT],
    get packageDirs(): string[] {
      return packageDirs();
    },
    get files(): AgentFile[] {
      return files();
    },
    get diff(): Diff | undefined {
      return diff();
    },
    trustedBase,
    history: plan.history,
    isPayload,
    isNamed,
    isSurelyInUse: (id) => (plan.agents ? isNamed(id) : withSigns().some((agent) => agent.id === id)),
    inventory: (id, start = ROOT, plugins = []) =>
      cached(inventories, [id, start, ...plugins].join("\0"), () =>
        inventoryOf(project, agentCalled(id), { start, plugins }, () =>
          projectOf(snapshot, { ...plan, agents: [id], startDirs: [start] }),
        ),
      ),
    losses: <Of extends Cause>(...causes: Of[]) =>
      causes.flatMap((cause) =>
        cached(losses, cause, () => [
          ...agents.flatMap((agent) => lossesOf(project, agent, cause)),
          ...installers.flatMap((agent) => lossesOf(project, agent, cause, agent.loader.published ?? {})),
        ]),
      ) as Loss<Of>[],
    with: (changes) => project.on(snapshot.with(changes)),
    on: (other) => projectOf(other, plan),
  };
  return project;
}

function diffOf({ base, ...change }: Revision, plan: Plan): Diff {
  const before = once(() => projectOf(base(), { ...plan, revision: undefined, history: undefined }));
  return {
    ...change,
    get base(): Project {
      return before();
    },
  };
}
