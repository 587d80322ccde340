// The names that Claude Code looks for, and the directories of a repository that hold them.
import { AGENTS_MD } from "../../loading/names.ts";
import type { ItemKind } from "../../model/item.ts";
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { BRIDGE, descriptor, RULE_FOLDERS } from "./descriptor.ts";

export const CLAUDE_MD = BRIDGE.name;
export const DOT_CLAUDE_MD = ".claude/CLAUDE.md";
/** The team's guides and one person's, in the order in which they load. */
export const CLAUDE_MDS = descriptor.guides.filter((name) => nameOf(name) !== AGENTS_MD);
export const LOCAL_MDS = (descriptor.personal ?? []).filter((name) => name.endsWith(".md"));
/** Read only where there is no CLAUDE file. */
export const AGENTS_MDS = [AGENTS_MD, `.claude/${AGENTS_MD}`];

/** With other agents' names, so that `loads` can say why those are skipped. */
const GUIDE_NAMES = [
  ...CLAUDE_MDS,
  ...LOCAL_MDS,
  ...["CLAUDE", "AGENT", "AGENTS"].flatMap((stem) => [".md", ".local.md", ".override.md"].map((end) => stem + end)),
];

/** The folders that it looks for in each directory, with what their Markdown files are. */
export const FOLDERS: ReadonlyMap<string, ItemKind> = new Map([
  ...RULE_FOLDERS.map((folder) => [folder, "instructions"] as const),
  ...(descriptor.subagents?.folders ?? []).map((folder) => [folder, "subagent"] as const),
  ...(descriptor.commands?.folders ?? []).map((folder) => [folder, "command"] as const),
  ...(descriptor.skills?.folders ?? []).map((folder) => [folder, "skill"] as const),
]);

/** The first segments of the paths in `FOLDERS`, such as `.claude`. */
export const TOP_FOLDERS = [...new Set([...FOLDERS.keys()].map((folder) => folder.replace(/\/.*/, "")))];

/** Every path that has one of Claude Code's names, in any letter case. */
export function claudePaths(snapshot: Snapshot): string[] {
  const names = [...GUIDE_NAMES, ".mcp.json", ...TOP_FOLDERS.map((folder) => `${folder}/`)];
  return snapshot.memo(claudePaths, () => snapshot.matchingNames(names, "i"));
}

/** The directory to which an instruction file belongs. */
export function homeOf(path: string): string {
  const parent = parentOf(path);
  return TOP_FOLDERS.includes(nameOf(parent)) ? parentOf(parent) : parent;
}

/** The directories that hold an instruction file or a `.claude`, parents first. */
export function homesOf(snapshot: Snapshot): string[] {
  return snapshot.memo(homesOf, () => {
    const homes = new Set<string>();
    for (const path of claudePaths(snapshot)) {
      const at = Math.max(...TOP_FOLDERS.map((folder) => `/${path}/`.lastIndexOf(`/${folder}/`)));
      if (at >= 0) homes.add(at === 0 ? ROOT : path.slice(0, at - 1));
      if (at < 0 || /\/(?:CLAUDE|AGENTS)\.md$/.test(path)) homes.add(homeOf(path));
    }
    const root = homes.delete(ROOT) ? [ROOT] : [];
    return [...root, ...[...homes].sort()];
  });
}

/** Those of the homes that hold more than instructions. A start in any other gets the skills and subagents from above. */
export function configuredHomes(snapshot: Snapshot): string[] {
  return homesOf(snapshot).filter((home) =>
    [...TOP_FOLDERS, ".mcp.json"].some((name) => snapshot.resolve(childOf(home, name)).kind !== "missing"),
  );
}
