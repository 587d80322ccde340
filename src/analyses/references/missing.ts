// Paths and tasks in code that are not there now, whatever their history. With no evidence from git, only those count
// that are surely about this repository.

import type { Project } from "../../model/project.ts";
import { leavesRepository, parentOf } from "../../snapshot/paths.ts";
import type { CommandReference } from "./commands.ts";
import { BLANK, isSample } from "./dead-paths.ts";
import { type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, isIgnored, mayResolve, namesakesOf, type Referrer, referrersOf } from "./places.ts";
import { referencesIn } from "./references.ts";
import { isInLog, rewritten, type StaleReference } from "./repair.ts";
import { manifestsFor, mayWork } from "./tasks.ts";

export type MissingReference = Pick<
  StaleReference,
  "path" | "span" | "written" | "target" | "runner" | "proper" | "fix"
>;
type Missing = Omit<MissingReference, "path" | "span" | "written">;

export function* missingReferencesOf(project: Project): Generator<MissingReference> {
  for (const file of referrersOf(project)) {
    for (const reference of referencesIn(file.content)) {
      const { span, written, isInRemark } = reference;
      const missing = reference.kind === "command" ? missingTask(file, reference) : missingPath(file, reference);
      if (!missing || isInRemark || isSample(file, reference) || isInLog(file, reference)) continue;
      yield { path: file.path, span, written, ...missing };
    }
  }
}

function missingTask(file: Referrer, command: CommandReference): Missing | undefined {
  if (file.isShipped) return undefined;
  const manifests = manifestsFor(file.now, command, basesOf(file, command));
  const [target] = manifests[0]?.paths ?? [];
  return target === undefined || mayWork(manifests, command.written) ? undefined : { target, runner: command.runner };
}

function missingPath(file: Referrer, reference: PathReference): Missing | undefined {
  const { now } = file;
  const { kind, path, anchor, isOutput } = reference;
  if (kind === "link" || anchor || isOutput || BLANK.test(path) || !/^[^/]\S*\/./.test(path)) return undefined;
  const bases = basesOf(file, reference);
  if (mayResolve(now, reference, bases)) return undefined;
  const firstFolder = { ...reference, path: /^(?:\.\.?\/)*[^/]*/.exec(path)?.[0] ?? "" };
  const isFolder = (folder: string): boolean => !leavesRepository(folder) && now.resolve(folder).kind === "directory";
  const base = bases.find((each) => isFolder(targetOf(firstFolder, each)));
  if (base === undefined || (file.isShipped && base !== parentOf(file.path))) return undefined;
  const target = targetOf(reference, base);
  if (isIgnored(now, target)) return undefined;
  const [meant, ...rivals] = namesakesOf(now, base, target);
  const text = meant && !rivals.length ? rewrite(reference, base, meant) : undefined;
  return { target, ...rewritten(file, reference, text) };
}
