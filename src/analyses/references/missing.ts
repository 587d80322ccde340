// Finds paths and tasks, written as code, that do not exist. Git's history is not used here, so only those that are surely
// about this repository are reported.

import { lineOf } from "../../edits/lines.ts";
import { INTERPRETERS } from "../../loading/scripts.ts";
import type { Project } from "../../model/project.ts";
import { isWithin, joinPath, leavesRepository, nameOf, parentOf, ROOT, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { CommandReference } from "./commands.ts";
import { BLANK, isInBlock, isSample } from "./dead-paths.ts";
import { type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, isIgnored, mayResolve, namesakesOf, type Referrer, referrersOf } from "./places.ts";
import { isInLog, rewritten, type StaleReference } from "./repair.ts";
import { manifestsFor, mayWork } from "./tasks.ts";

export type MissingReference = Pick<
  StaleReference,
  "path" | "span" | "written" | "target" | "runner" | "proper" | "fix"
> & {
  /** It leads into a folder that the skill brings with it, so it is about no other repository. */
  readonly isSkillsOwn?: boolean;
};

/** Undefined where we cannot tell. */
type Outcome = "exists" | Omit<MissingReference, "path" | "span" | "written"> | undefined;

/** A path with a folder in it, and an extension or a final "/". This rules out `origin/main` and `tools/list`. */
const FULL_PATH = /^[^\s/]+\/(?:\S*\.[a-z][a-z\d]*|\S+\/)$/;
/** The names that programmers give to an example. */
const STAND_IN = /(?:^|[/_-])(?:my[-_]?[a-z]|your[-_]|(?:foo|bar|baz|xxx|name)\b)/i;

export function* missingReferencesOf(project: Project): Generator<MissingReference> {
  for (const file of referrersOf(project)) {
    const missing: MissingReference[] = [];
    const existing = new Set<string>();
    for (const reference of file.references()) {
      const { span, written, isInRemark } = reference;
      const outcome = reference.kind === "command" ? lookUpTask(file, reference) : lookUpPath(file, reference);
      if (!outcome || isInRemark || isSample(file, reference) || isInLog(file, reference)) continue;
      if (outcome === "exists") existing.add(written);
      else missing.push({ path: file.path, span, written, ...outcome });
    }
    // A skill, a command or a subagent is often written for any repository. Report it only if most of its references exist
    // here.
    const missingCount = new Set(missing.map(({ written }) => written)).size;
    const isAboutHere = file.kind === "instructions" || existing.size >= 2 * missingCount;
    // A skill that lacks several files of its own is usually giving examples.
    yield* missing.filter(({ isSkillsOwn }) => isAboutHere || (isSkillsOwn && missingCount === 1));
  }
}

function lookUpTask(file: Referrer, command: CommandReference): Outcome {
  // `bun run main.ts` runs a file.
  if (file.isShipped || /\/|\.\w+$/.test(command.written)) return undefined;
  const manifests = manifestsFor(file.now, command, basesOf(file, command));
  const [target] = manifests[0]?.paths ?? [];
  if (target === undefined) return undefined;
  return mayWork(manifests, command.written) ? "exists" : { target, runner: command.runner };
}

function lookUpPath(file: Referrer, reference: PathReference): Outcome {
  const { now } = file;
  const { kind, path, anchor, isOutput } = reference;
  if (kind === "link" || anchor || isOutput || !FULL_PATH.test(path)) return undefined;
  const bases = basesOf(file, reference);
  if (mayResolve(now, reference, bases)) return "exists";
  if (BLANK.test(path) || STAND_IN.test(path) || existsFromAnotherFolder(now, path)) return undefined;

  // In a block, what a command is given is usually an example. What it runs is not.
  if (isInBlock(file, reference) && !isRun(file, reference)) return undefined;

  const firstFolder = { ...reference, path: /^(?:\.\.?\/)*[^/]*/.exec(path)?.[0] ?? "" };
  const isEvidence = (folder: string): boolean =>
    !leavesRepository(folder) && now.resolve(folder).kind === "directory" && !isAgentsOwn(file, folder);
  const base = bases.find((each) => isEvidence(targetOf(firstFolder, each)));
  if (base === undefined || (file.isShipped && base !== parentOf(file.path))) return undefined;
  const target = targetOf(reference, base);
  if (isIgnored(now, target) || now.isIgnored(`${target}/anything`)) return undefined;
  const namesakes = namesakesOf(now, base, target);
  // A line that also names the file where it really is tells the two places apart.
  const line = lineOf(file.content, reference.span.start).text;
  if (namesakes.some((each) => parentOf(each) !== base && line.includes(relativePath(base, each)))) return undefined;
  const [meant, ...rivals] = namesakes;
  const text = meant && !rivals.length ? rewrite(reference, base, meant) : undefined;
  const isSkillsOwn = file.kind === "skill" && base === parentOf(file.path) && isWithin(target, base);
  return { target, isSkillsOwn, ...rewritten(file, reference, text) };
}

/**
 * A folder such as `.claude` exists in any repository, so it does not show that a path is about this one. A skill's own
 * subfolders do.
 */
function isAgentsOwn({ path, kind }: Referrer, folder: string): boolean {
  const isInSkill = kind === "skill" && isWithin(parentOf(folder), parentOf(path));
  return !isInSkill && /(?:^|\/)\./.test(folder);
}

/** The path may be relative to a folder that the text named earlier, or to each package of a monorepo. */
function existsFromAnotherFolder(snapshot: Snapshot, path: string): boolean {
  const ending = `/${joinPath(ROOT, path).replace(/^(?:\.\.\/)+/, "")}`;
  if (!path.endsWith("/")) return snapshot.named(nameOf(ending)).some((each) => `/${each}`.endsWith(ending));
  const all = snapshot.memo(existsFromAnotherFolder, () => `/${snapshot.matching(/\//).join("\n/")}`);
  return all.includes(`${ending}/`);
}

function isRun({ content }: Referrer, { span, isProgram }: PathReference): boolean {
  const before = ` ${content.text.slice(lineOf(content, span.start).start, span.start)}`;
  return Boolean(isProgram) || INTERPRETERS.some((interpreter) => before.endsWith(` ${interpreter} `));
}
