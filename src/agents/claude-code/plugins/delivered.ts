// Which files of a plugin matter to the people who installed it. Its folder also holds what only its authors need.
import { childOf, isWithin, joinPath, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { pluginSkills } from "../skills/skills.ts";
import type { Plugin } from "./plugins.ts";

/** What Claude Code looks for in every plugin, besides its skills. */
const USUAL_PARTS = ["agents", "commands", "hooks", "output-styles", "bin", ".mcp.json", ".lsp.json", "settings.json"];
const ROOTED_PATH = /\$\{?CLAUDE_PLUGIN_ROOT\}?\\?"?\/([\w./-]+)/g;
const UPWARD_PATH = /(?<![\w./-])\.\.\/[\w./-]*\w/g;
const FOR_AUTHORS = [
  /(?:^|\/)(?:README|CHANGELOG|LICEN[CS]E|NOTICE|CONTRIBUTING)(?:[._-][\w.-]*)?$/,
  /(?:^|\/)(?:tests?|__tests__|evals|\.github)\//,
  /(?:^|\/)(?:test_[^/]*\.py|[^/]*[._](?:test|spec)\.\w+|\.gitignore|\.gitkeep)$/,
  // Codex's settings for a skill.
  /(?:^|\/)agents\/openai\.yaml$/,
];

/** Its parts, and the folders of the files that those name, as a script needs its neighbours. */
export function deliveredPaths(snapshot: Snapshot, plugin: Plugin): (path: string) => boolean {
  const { root, agents, commands, hookFiles, declarations } = plugin;
  const definitions = pluginSkills(snapshot, plugin);
  const listsSkills = declarations.some(({ fields }) => fields.skills !== undefined);
  const parts = [
    ...[...USUAL_PARTS, ...(listsSkills ? [] : ["skills"])].map((name) => childOf(root, name)),
    // At the repository's root, these are as often the authors' own.
    ...(root === ROOT ? [] : [childOf(root, "scripts")]),
    ...plugin.skills,
    ...[...agents, ...commands, ...hookFiles].map(({ path }) => path),
    // A skill may be a link to a folder elsewhere.
    ...definitions.map(({ kind, path }) => (kind === "skill" ? parentOf(path) : path)),
  ];
  const agentFiles = agents.flatMap(({ path, isFolder }) => (isFolder ? snapshot.walk(path) : [path]));
  const texts = [
    ...[...definitions, ...hookFiles].map(({ content }) => content.text),
    ...[...agentFiles, childOf(root, ".mcp.json")].map((path) => snapshot.read(path)?.content.text ?? ""),
    ...declarations.map(({ fields }) => JSON.stringify(fields)),
  ];
  const named = [
    ...texts.flatMap((text) => [...text.matchAll(ROOTED_PATH)].map(([, path = ""]) => joinPath(root, path))),
    ...definitions
      .flatMap(({ path, content }) => (content.text.match(UPWARD_PATH) ?? []).map((to) => joinPath(parentOf(path), to)))
      .filter((path) => isWithin(path, root) && snapshot.entry(path) && !isForAuthors(path, root)),
  ];
  const around = named.map((path) => (snapshot.entry(path) && parentOf(path) !== root ? parentOf(path) : path));
  const places = [...new Set([...parts, ...around.filter((path) => path !== root)])];
  const loaded = new Set([...named, ...definitions.map(({ path }) => path)]);
  return (path) => loaded.has(path) || places.some((place) => isWithin(path, place) && !isForAuthors(path, place));
}

function isForAuthors(path: string, place: string): boolean {
  return FOR_AUTHORS.some((pattern) => pattern.test(relativePath(place, path))) && !path.endsWith("/SKILL.md");
}
