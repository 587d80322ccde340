// The ways by which an agent would be sent a key or a password.
import { type Import, importsIn } from "../model/imports.ts";
import type { AgentModel, Project } from "../model/project.ts";
import type { Location } from "../model/report.ts";
import { inspectedStarts } from "../model/views.ts";
import { leavesRepository, nameOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { isCredential, isSurelyCredential } from "./credentials.ts";

interface CredentialRoute {
  /** The agent's name. */
  readonly agent: string;
  readonly at: Location;
  readonly target: string;
  /** The target as the user would know it. */
  readonly name: string;
  /** "named" is by a setting or a symlink, and the others by an import. */
  readonly kind: "import" | "outside" | "skipped-type" | "named";
}

export function credentialRoutes(project: Project): CredentialRoute[] {
  const imported = importsIn(project).flatMap((found): CredentialRoute[] => {
    const { agent, file, span, written, target, isSkippedType } = found;
    const isOutside = leavesRepository(target);
    if (!importsCredential(project.snapshot, found) || (isOutside && !agent.importsFromOutside)) return [];
    const route = isOutside ? "outside" : "import";
    const kind = isSkippedType ? "skipped-type" : route;
    return [{ agent: agent.name, at: { path: file.path, span }, target, name: isOutside ? written : target, kind }];
  });
  const importers = new Set(imported.map(({ at }) => at.path));
  const named = project.agents.flatMap((agent) => namedCredentials(project, agent));
  return [...imported, ...named.filter(({ at }) => !importers.has(at.path))];
}

function importsCredential(snapshot: Snapshot, { target }: Import): boolean {
  const { kind, path: real } = snapshot.resolve(target);
  if (isSurelyCredential(target)) return kind !== "directory";
  if (!isCredential(target) && !isCredential(real)) return false;
  return kind === "file" || (kind === "missing" && target.includes(".") && snapshot.isIgnored(target));
}

function namedCredentials(project: Project, { id, name: agent }: AgentModel): CredentialRoute[] {
  return inspectedStarts(project)
    .flatMap((start) => project.inventory(id, start).arrivals("instructions"))
    .flatMap(({ path, via }) => {
      if (via === undefined || !isCredential(path)) return [];
      const start = project.snapshot.read(via)?.content.text.indexOf(nameOf(path)) ?? -1;
      const span = start < 0 ? undefined : { start, end: start + nameOf(path).length };
      return [{ agent, at: { path: via, span }, target: path, name: path, kind: "named" }];
    });
}
