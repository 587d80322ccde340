// References that led somewhere once, and no longer do.
import { lineAt, type Span } from "../formats/text.ts";
import { isProse, namePattern } from "../loading/names.ts";
import { groupBy } from "../model/group-by.ts";
import type { AgentFile, Project, Step } from "../model/project.ts";
import type { Fix } from "../model/report.ts";
import type { Edit } from "../snapshot/change.ts";
import { oncePer } from "../snapshot/memo.ts";
import { nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { type CommandReference, type Runner, rename } from "./commands.ts";
import { isDeadLink } from "./dead-links.ts";
import { linksIn, type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, governedBy, type Holder, isIgnored, mayResolve } from "./places.ts";
import { type Reference, referencesIn } from "./references.ts";
import { MANIFESTS, type Manifest, manifestsFor, successorOf } from "./tasks.ts";
import { formerPathOf, type Moment, Timeline } from "./timeline.ts";

export interface StaleReference {
  readonly path: string;
  readonly span: Span;
  readonly written: string;
  /** "displaced" is a target that has stayed while the file that names it has moved. */
  readonly cause: "moved" | "displaced" | "deleted" | "dead-link" | "unadded" | "task-renamed" | "task-removed";
  /** The path that it led to, or the manifest that had the task. */
  readonly target: string;
  readonly runner?: Runner;
  /** The new path, or the task's new name. */
  readonly successor?: string;
  /** The commit that did it, unless that is yet to be made. */
  readonly commit?: Step["commit"];
  readonly repair?: { readonly text: string; readonly edits: Edit[]; readonly safety: Fix["safety"] };
}

type Verdict = Omit<StaleReference, "path" | "span" | "written">;

interface Subject extends Holder {
  readonly now: Snapshot;
  readonly file: AgentFile;
}

/** The changes that are looked at, and how to tell when a reference stood before them. */
interface Past {
  readonly timeline: Timeline;
  momentOf(file: AgentFile, reference: Reference): Moment | undefined;
}

const MANIFEST_PATH = namePattern(MANIFESTS);

export function* staleReferencesOf(project: Project): Generator<StaleReference> {
  const pasts = pastsOf(project);
  for (const file of project.files.filter(isProse)) {
    const holder = { now: project.snapshot, file, path: file.path, governed: governedBy(project, file) };
    const isDead = (link: PathReference): boolean => isDeadLink(holder.now, file, link, basesOf(holder, link));
    const telling = pasts.filter(({ timeline }) => mayConcern(timeline, file));
    // Only now is the Markdown parsed.
    if (!telling.length && !linksIn(file.content.text).some(isDead)) continue;
    for (const reference of referencesIn(file.content)) {
      let verdict: Verdict | undefined;
      for (const past of telling)
        verdict ??=
          reference.kind === "command" ? lostTask(holder, reference, past) : lostPath(holder, reference, past);
      if (!verdict && reference.kind === "link" && isDead(reference)) verdict = deadLink(holder, reference);
      if (verdict) yield { path: file.path, span: reference.span, written: reference.written, ...verdict };
    }
  }
}

function pastsOf({ diff, history }: Project): Past[] {
  const pasts: Past[] = [];
  if (diff) {
    const before = (): Snapshot => diff.base.snapshot;
    const textBefore = (path: string): string | undefined => before().read(path)?.content.text;
    const step = { paths: diff.paths, renames: diff.renames, before, textBefore };
    pasts.push({ timeline: Timeline.of([step]), momentOf: (file, reference) => ifItStood(step, file, reference) });
  }
  if (history) {
    const timeline = Timeline.of(history);
    const momentOf: Past["momentOf"] = ({ path, content }, { span, written }) =>
      timeline.birthOf(path, content.text, span.start, written);
    pasts.push({ timeline, momentOf });
  }
  return pasts;
}

function ifItStood(step: Step, { path }: AgentFile, { kind, written }: Reference): Moment | undefined {
  const holder = formerPathOf(step, path);
  const content = step.before().read(holder)?.content;
  const stood = content && referencesIn(content).some((old) => old.kind === kind && old.written === written);
  return stood ? { index: 0, holder } : undefined;
}

const touchesManifest = oncePer(({ steps }: Timeline): boolean =>
  steps.some(({ paths }) => [...paths.keys()].some((path) => MANIFEST_PATH.test(path))),
);

function mayConcern(timeline: Timeline, { path, content: { text } }: AgentFile): boolean {
  if (timeline.steps.length > 1 || timeline.mayHaveMoved(path)) return true;
  if (touchesManifest(timeline) && /\b(?:p?npm|yarn|bun|make|just)[ \t]/.test(text)) return true;
  return [...timeline.goneNames].some((name) => text.includes(name) || text.includes(encodeURI(name)));
}

function lostPath(holder: Subject, reference: PathReference, { timeline, momentOf }: Past): Verdict | undefined {
  const { now, file, governed } = holder;
  const mayHaveGone = timeline.goneNames.has(nameOf(targetOf(reference, ROOT))) || timeline.mayHaveMoved(file.path);
  const bases = basesOf(holder, reference);
  if (!mayHaveGone || mayResolve(now, reference, bases)) return undefined;
  const moment = momentOf(file, reference);
  const then = moment && timeline.steps[moment.index]?.before();
  if (!moment || !then) return undefined;
  const base = basesOf({ path: moment.holder, governed }, reference).find((each) =>
    /file|directory/.test(then.resolve(targetOf(reference, each)).kind),
  );
  if (base === undefined) return undefined;
  const { kind, path: target } = then.resolve(targetOf(reference, base));
  if (isIgnored(now, target) || isCommonName(then, reference, base, target)) return undefined;

  const { step, move } = timeline.fateOf(target, moment.index, now);
  if (!move)
    return kind === "file" || reference.kind === "link"
      ? { cause: "deleted", target, commit: step?.commit }
      : undefined;
  const hasFollowedHolder =
    !reference.path.startsWith("/") && (base === parentOf(moment.holder) || !bases.includes(base));
  const text = rewrite(reference, hasFollowedHolder ? parentOf(file.path) : base, move.to);
  if (text !== undefined && tellsOfMove(file, reference, text)) return undefined;
  return {
    cause: move.to === target ? "displaced" : "moved",
    target,
    successor: move.to,
    commit: step?.commit,
    repair: repairOf(reference, text, move.safety),
  };
}

/** A bare name in code, such as `index.ts` or `build`, is one file's only if it is a file and has no namesake. */
function isCommonName(then: Snapshot, { kind, path }: PathReference, base: string, target: string): boolean {
  if (kind === "link" || path.includes("/")) return false;
  return !then.entry(target) || namesakesOf(then, base, target).length > 1;
}

/** A line that has the new name beside the old one is about the change. */
function tellsOfMove({ content }: AgentFile, { kind, span }: Reference, successor: string): boolean {
  const { start, end } = lineAt(content.text, span.start);
  return referencesIn(content).some(
    (other) =>
      other.kind === kind && other.written === successor && start <= other.span.start && other.span.start < end,
  );
}

function lostTask(holder: Subject, command: CommandReference, { timeline, momentOf }: Past): Verdict | undefined {
  const { now, file, governed } = holder;
  const { written, runner } = command;
  const has = (name: string) => (manifest: Manifest) => manifest.tasks.has(name);
  const present = touchesManifest(timeline) ? manifestsFor(now, command, basesOf(holder, command)) : undefined;
  if (!present || present.some((manifest) => manifest.tasks.has(written) || manifest.mayRun(written))) return undefined;
  const moment = momentOf(file, command);
  const then = moment && timeline.steps[moment.index]?.before();
  const manifestsIn = (snapshot: Snapshot): Manifest[] =>
    manifestsFor(snapshot, command, basesOf({ path: moment?.holder ?? file.path, governed }, command));
  const first = then && manifestsIn(then).find(has(written));
  if (!moment || !first) return undefined;

  const versionAfter = (index: number): Manifest | undefined =>
    manifestsIn(timeline.steps[index - 1]?.before() ?? now).find(({ path }) => path === first.path);
  let [name, before, step]: [string, Manifest, Step?] = [written, first];
  for (const index of new Set([...timeline.touchesOf(first.path, moment.index), 0])) {
    const after = versionAfter(index) ?? { ...first, tasks: new Map() };
    if (before.tasks.has(name) && !after.tasks.has(name)) {
      if (name === written) step = timeline.steps[index];
      name = successorOf(name, before, after) ?? name;
    }
    before = after;
  }
  const facts = { target: first.path, runner, commit: step?.commit };
  if (name === written || !before.tasks.has(name)) return { cause: "task-removed", ...facts };
  if (tellsOfMove(file, command, name)) return undefined;
  return { cause: "task-renamed", ...facts, successor: name, repair: repairOf(command, rename(command, name), "safe") };
}

function deadLink({ now, file }: Subject, link: PathReference): Verdict {
  const folder = parentOf(file.path);
  const target = targetOf(link, folder);
  if (now.absence(target) === "untracked") return { cause: "unadded", target };
  const [successor, ...rivals] = namesakesOf(now, folder, target).filter((path) => path !== file.path);
  const text = successor && !rivals.length ? rewrite(link, folder, successor) : undefined;
  return { cause: "dead-link", target, repair: repairOf(link, text, "unsafe") };
}

function namesakesOf(snapshot: Snapshot, folder: string, path: string): string[] {
  const byName = snapshot.memo(`names in ${folder}`, () => {
    const groups = groupBy(snapshot.walk(folder), nameOf);
    return new Map(groups.map((paths) => [nameOf(paths[0]), paths]));
  });
  return byName.get(nameOf(path)) ?? [];
}

function repairOf(reference: Reference, text: string | undefined, safety: Fix["safety"]): Verdict["repair"] {
  const spans = reference.kind === "link" && reference.echo ? [reference.echo, reference.span] : [reference.span];
  return text === undefined ? undefined : { text, edits: spans.map((span) => ({ ...span, text })), safety };
}
