// Whom a file is meant for, and which agents a team uses. Both are judged by places and names, never by what prose means.

import { cached, oncePer } from "../collections.ts";
import type { AgentId, Descriptor } from "../model/descriptor.ts";
import type { Project } from "../model/project.ts";
import { reachedPaths, startsWithin } from "../model/views.ts";
import type { Content } from "../snapshot/content.ts";
import { namePattern } from "../snapshot/names.ts";
import { chainTo, childOf, homeOfFile, isWithin, joinPath, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import { fencedBlock } from "../text/frontmatter.ts";
import { withoutComments } from "../text/markdown.ts";
import { holdsMostOf, repeatsMuchOf } from "./guides/copy.ts";
import { AGENTS_MD, COMMON_SKILLS, GENERATORS, isProse } from "./names.ts";
import { filesIn } from "./walk.ts";

export type Audience =
  /** An agent that works in this repository. */
  | "agent"
  /** The users of what this repository builds: a template, a sample, a part of a plugin. */
  | "shipped"
  /** A page of documentation. */
  | "people"
  /** Nobody: a fixture, a dependency, a generator's source, or what the config ignores. */
  | "data";

/** `assets`, `embed_templates`, `project-template`, `examples/shop`. A plain `templates` is up to `payloadDirs`. */
const SHIPPED_FOLDER = /(?:^|\/)(?:assets|template|[^/]*[-_]templates?|(?:example|sample)s?\/[^/]+)\//;
const DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation|wiki)\//i;
/** `docs/ja`, `i18n/zh-CN`. */
const LANGUAGE_FOLDER = /(?:^|\/)(?:docs|i18n|locales|translations)\/[a-z]{2}(?:[-_][A-Z][A-Za-z]{1,3})?$/;
/** A front page, or the settings of VitePress, VuePress or Jekyll. */
const SITE_FILE = /^(?:_?index\.mdx?|\.v(?:ite|ue)press|_config\.yml)$/;
const README_NAME = /^(?:README|(?:[Rr]eadme|index|[^a-z.]*[A-Z][^a-z.]*)\.)/;

/** Whom a guide is for. No agent is said to miss one that is not for an "agent". */
export function audienceOf(project: Project, path: string): Audience {
  const { snapshot, knownAgents, trustedBase } = project;
  if (trustedBase?.snapshot.entry(path) && audienceOf(trustedBase, path) === "agent") return "agent";
  const home = homeOfFile(path);
  if (isBesideManifest(snapshot, knownAgents, path)) return "shipped";
  if (project.isPayload(path)) return "data";
  if (isOrdinaryPage(path)) return "people";
  if (home === ROOT || startsWithin(project, home).length) return agentFolderAudience(project, path);
  if (LANGUAGE_FOLDER.test(home) || isAmongPages(project, path)) return "people";
  if (SHIPPED_FOLDER.test(path) || isCopyOfRootGuide(snapshot, path)) return "shipped";
  return definitionFolders(project).has(home) ? "shipped" : agentFolderAudience(project, path);
}

/** Whether a folder of skills, or a plugin, only shows or tests how one is written. */
export function isSampleOrTest(folder: string): boolean {
  return (
    /(?:^|\/)(?:tests?|__tests__|test[-_]?data|e2e|(?:example|sample)s?)\//.test(`${folder}/`) ||
    SHIPPED_FOLDER.test(`${parentOf(folder)}/`)
  );
}

/** A guide in a folder such as `.codex` is there to be copied to people's homes, unless an agent looks for it there. */
function agentFolderAudience({ knownAgents }: Project, path: string): Audience {
  const isLookedFor = knownAgents.some(
    ({ bridge }) => bridge?.link && parentOf(bridge.link) === nameOf(parentOf(path)),
  );
  return agentFolders(knownAgents).test(parentOf(path)) && !isLookedFor ? "shipped" : "agent";
}

const agentFolders = oncePer((agents: readonly Descriptor[]): RegExp => {
  const own = agents.flatMap(({ signs }) => signs.filter((sign) => sign.endsWith("/")));
  return namePattern([`${parentOf(COMMON_SKILLS)}/`, ...own]);
});

/** In a plugin's folder of subagents or commands, each Markdown file is shipped as one. */
const definitionFolders = oncePer((project: Project): Set<string> => {
  const definitions = project.agents.flatMap(({ loader }) => [...(loader.definitions?.(project) ?? [])]);
  return new Set(definitions.filter(({ kind }) => kind !== "skill").map(({ path }) => parentOf(path)));
});

/** An extension's own guide, such as the GEMINI.md beside a gemini-extension.json. */
function isBesideManifest(snapshot: Snapshot, agents: readonly Descriptor[], path: string): boolean {
  const manifests = agents.find(({ bridge }) => bridge?.name === nameOf(path))?.shipsGuideWith ?? [];
  return manifests.some((manifest) => snapshot.entry(childOf(parentOf(path), manifest)));
}

/** Files that only import AGENTS.md are identical too, but too short to count as copies. */
function isCopyOfRootGuide(snapshot: Snapshot, path: string): boolean {
  const own = snapshot.read(path);
  const root = snapshot.read(nameOf(path));
  if (!own || !root || own.path === root.path) return false;
  return copyTestFor(root.content)(own.content);
}

const copyTestFor = oncePer((root: Content) =>
  oncePer((own: Content) => holdsMostOf(root, own) && repeatsMuchOf(own, root)),
);

/** docs/AGENTS.md is a page about agents if the root has no guide of that name, or other pages are named in capitals too. */
function isAmongPages({ snapshot, knownAgents }: Project, path: string): boolean {
  if (nameOf(path) !== AGENTS_MD || !DOCS_FOLDER.test(path)) return false;
  const others = snapshot.namesIn(parentOf(path)).filter((name) => name !== AGENTS_MD);
  if (knownAgents.some(({ bridge }) => bridge && others.includes(bridge.name))) return false;
  const inCapitals = others.filter((name) => /^(?!README)[A-Z][A-Z\d_-]+\.md$/.test(name));
  return inCapitals.length > 1 || !snapshot.entry(AGENTS_MD);
}

/** Some agents load `docs/agents.md` too, since they ignore letter case, but it was not written for them. */
export function isOrdinaryPage(path: string): boolean {
  return /\/(?:[Aa]gents?|[Cc]laude|[Gg]emini)\.md$/.test(path);
}

/**
 * A README or the like, which is about the files beside it rather than one of them. It is named so, or in capitals, and
 * does not start with a block that has one of `keys`.
 */
export function isReadme(path: string, { text }: Content, keys: readonly string[]): boolean {
  if (!README_NAME.test(nameOf(path))) return false;
  const top = text.trimStart();
  const header = top.startsWith("---") ? top.slice(0, fencedBlock(top)?.end) : "";
  return !keys.some((key) => header.includes(`\n${key}`));
}

/** The other agent that a guide's title names, as in "Orchard: notes for Codex", unless it names this agent too. */
export function otherAgentInTitle(project: Project, id: AgentId, guide: Content): AgentId | undefined {
  const named = agentsInTitle(project, guide);
  if (!named.length || named.includes(id)) return undefined;
  // The project itself may be called after an agent.
  const inProjectName = agentsInTitle(project, project.snapshot.read("README.md")?.content);
  return named.find((other) => !inProjectName.includes(other));
}

/** Whether a team keeps `guide` for another agent that it uses, and `own` for this one. */
export function areKeptApart(project: Project, id: AgentId, guide: TextFile, own: Content): boolean {
  const other = otherAgentInTitle(project, id, guide.content);
  if (!other || !project.isSurelyInUse(other)) return false;
  const { trustedBase } = project;
  const earlier = trustedBase?.snapshot.read(guide.path);
  if (trustedBase && earlier && !areKeptApart(trustedBase, id, earlier, own)) return false;
  return !own.text.includes(AGENTS_MD) && !agentsInTitle(project, own).includes(other);
}

/** By the first word of their names, since people say "Claude" for Claude Code. */
function agentsInTitle({ knownAgents }: Project, content: Content | undefined): AgentId[] {
  const words = /^\s*# .*/.exec(content?.text ?? "")?.[0].split(/[^A-Za-z]+/) ?? [];
  return knownAgents.filter(({ name }) => words.includes(name.replace(/ .*/, ""))).map(({ id }) => id);
}

/** Whether a site's generator may make a page of a new Markdown file at this path. */
export function mayBePublished(snapshot: Snapshot, path: string): boolean {
  const isSite = (folder: string): boolean => snapshot.namesIn(folder).some((name) => SITE_FILE.test(name));
  return DOCS_FOLDER.test(path) || chainTo(parentOf(path)).slice(1).some(isSite);
}

/** Tells the paths that no rule looks at: data, a skill's supporting files, and the guide that an extension ships. */
export function payloadTest(
  snapshot: Snapshot,
  agents: readonly Descriptor[],
  config: { readonly payloadDirs: readonly string[]; isIgnored(path: string): boolean },
): (path: string) => boolean {
  const names = [...config.payloadDirs, ...GENERATORS.filter((name) => name.endsWith("/"))];
  const folders = namePattern(names.map((name) => `${name.replace(/\/$/, "")}/`));
  const inSkill = new Map<string, boolean>();
  const isInSkill = (path: string): boolean => {
    const parent = parentOf(path);
    if (parent === ROOT || !parent) return false;
    return cached(inSkill, parent, () => snapshot.entry(`${parent}/SKILL.md`) !== undefined || isInSkill(parent));
  };
  const answers = new Map<string, boolean>();
  return (path) =>
    cached(answers, path, () => {
      // Inside a folder such as .claude/skills, a subfolder's name does not matter: judge by where that folder itself
      // stands.
      const installed = path.search(installedPaths(agents));
      // A SKILL.md is the skill itself, so it is judged by where its folder stands.
      const own = path.endsWith("/SKILL.md") ? childOf(parentOf(parentOf(path)), "SKILL.md") : path;
      const place = installed < 0 ? own : path.slice(0, path.indexOf("/", installed + 1));
      if (config.isIgnored(path) || folders.test(place)) return true;
      return isInSkill(place) || isBesideManifest(snapshot, agents, path);
    });
}

const installedPaths = oncePer((agents: readonly Descriptor[]): RegExp => {
  const names = agents.flatMap(({ installed = [] }) => installed);
  return namePattern(names, "i");
});

/** Whether a file that the agent loads names this text by its path. The agent then opens it when it is needed. */
export function isReachedByPath(project: Project, id: AgentId, path: string): boolean {
  return isProse({ path }) && cached(namedPaths(project), id, () => pathsNamedFor(project, id)).has(path);
}

const namedPaths = oncePer((_: Project) => new Map<AgentId, Set<string>>());

/** A word, up to a space, a quote, a bracket or Markdown's punctuation. Japanese puts no space around a path. */
const WORDS = [/[^\s`'"()<>[\]*|,;=#、。（）「」]+/g, /[\w.~$@:{}/-]+/g];
/** `@`, `~/` or `$CLAUDE_PROJECT_DIR/` before a path, and punctuation or a line number after it. */
const AROUND_PATH = /^@|^(?:~|\$\{?\w+\}?)\/|[.:!?][\d.:-]{0,12}$/g;

function pathsNamedFor(project: Project, id: AgentId): Set<string> {
  const { snapshot } = project;
  const named = new Set<string>();
  // What a package's guide names is within reach only of those who work in that package.
  const guides = [...reachedPaths(project, id, ROOT).values()].map(({ path, status, scope }) => ({
    path,
    reach: status === "loaded" || scope ? ROOT : homeOfFile(path),
  }));
  const definitions = project.knownAgents.find((agent) => agent.id === id)?.loader.definitions?.(project) ?? [];
  for (const { path, reach } of [...guides, ...[...definitions].map(({ path }) => ({ path, reach: ROOT }))]) {
    const text = withoutComments(snapshot.read(path)?.content.text ?? "");
    for (const word of new Set(WORDS.flatMap((pattern) => text.match(pattern) ?? []))) {
      const written = word.replace(AROUND_PATH, "");
      if (!isProse({ path: written })) continue;
      // People write a path from the file's folder, from the root, or from a folder in between.
      const targets = chainTo(parentOf(path)).map((base) => joinPath(base, written));
      const target = targets.findLast((each) => snapshot.resolve(each).kind === "file");
      if (target && target !== path && isWithin(target, reach)) named.add(target);
    }
  }
  return named;
}

/** The agents whose own files are present. In doubt an agent is not in use: a warning about someone else's tool is noise. */
export function agentsWithSigns<Agent extends Descriptor>(
  snapshot: Snapshot,
  agents: readonly Agent[],
  isPayload: (path: string) => boolean,
): Agent[] {
  const guides = agents.flatMap((agent) => (agent.isDefault ? agent.guides : []));
  return agents.filter(({ signs, nestedSigns = [], falseSigns = [] }) => {
    // Further down, most names mean something else: `docs/GEMINI.md` is a page, and `examples/x/.zed` is a sample.
    const countsBelowRoot = (path: string, name: string): boolean =>
      nestedSigns.some((sign) => {
        if (sign.endsWith("/")) return name.startsWith(sign);
        return name === sign && filesIn(snapshot, parentOf(path), guides).length > 0;
      });
    const paths = snapshot.matchingNames(signs, "i");
    if (!paths.length) return false;
    const own = namePattern(signs);
    return paths.some((path) => {
      const at = path.search(own);
      if (at < 0 || isPayload(path) || isLeftByInstaller(snapshot, path)) return false;
      if (at === 0) return !namePattern(falseSigns).test(path);
      return countsBelowRoot(path, path.slice(at + 1)) && !SHIPPED_FOLDER.test(path);
    });
  });
}

/** An installer puts a skill in .agents/skills, and a link or a copy in the folder of every agent that it knows. */
function isLeftByInstaller(snapshot: Snapshot, path: string): boolean {
  const [, name] = /^\.[^/]+\/skills\/([^/]+)/.exec(path) ?? [];
  if (name === undefined) return false;
  const original = childOf(COMMON_SKILLS, name);
  const target = snapshot.linkTarget(path);
  if (target !== undefined) return joinPath(parentOf(path), target) === original;
  return snapshot.entry(`${original}/SKILL.md`) !== undefined;
}

/** Whether to ask for a file that only this agent needs. Not in a repository that shows others, and nothing of this one. */
export function isWorthServing(project: Project, id: AgentId): boolean {
  if (project.isSurelyInUse(id) || (project.trustedBase && isWorthServing(project.trustedBase, id))) return true;
  const showsOthers = project.agents.some((agent) => project.isSurelyInUse(agent.id));
  return !showsOthers && !project.snapshot.namesIn(COMMON_SKILLS).length;
}

/** Whether a missing file is ignored by git, and so is made in each clone. An untrusted change cannot say so of one that it deletes. */
export function isLeftToEachClone(snapshot: Snapshot, path: string, project?: Project): boolean {
  const base = project?.trustedBase?.snapshot;
  return (base?.entry(path) ? base : snapshot).isIgnored(path);
}
