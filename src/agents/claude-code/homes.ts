// The names that Claude Code looks for, and the directories of a repository that hold them.
import { AGENTS_MD } from "../../loading/names.ts";
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { BRIDGE, descriptor } from "./descriptor.ts";

export const CLAUDE_MD = BRIDGE.name;
export const DOT_CLAUDE_MD = ".claude/CLAUDE.md";
export const LOCAL_MD = "CLAUDE.local.md";
/** The team's guides and one person's, in the order in which they load. */
export const CLAUDE_MDS = descriptor.guides.filter((name) => nameOf(name) !== AGENTS_MD);
export const LOCAL_MDS = (descriptor.personal ?? []).filter((name) => name.endsWith(".md"));
/** Read only where there is none of those. */
export const AGENTS_MDS = [AGENTS_MD, `.claude/${AGENTS_MD}`];

/** With other agents' names, so that `loads` can say why those are skipped. */
const GUIDE_NAMES = [
  ...CLAUDE_MDS,
  ...LOCAL_MDS,
  ...["CLAUDE", "AGENT", "AGENTS"].flatMap((stem) => [".md", ".local.md", ".override.md"].map((end) => stem + end)),
];

/** Every path that has one of Claude Code's names, in any letter case. */
export function claudePaths(snapshot: Snapshot): string[] {
  return snapshot.memo(claudePaths, () => snapshot.matchingNames([...GUIDE_NAMES, ".mcp.json", ".claude/"], "i"));
}

/** The directory to which an instruction file belongs. */
export function homeOf(path: string): string {
  const parent = parentOf(path);
  return nameOf(parent) === ".claude" ? parentOf(parent) : parent;
}

/** The directories that hold an instruction file or a `.claude`, parents first. */
export function homesOf(snapshot: Snapshot): string[] {
  return snapshot.memo(homesOf, () => {
    const homes = new Set<string>();
    for (const path of claudePaths(snapshot)) {
      const at = `/${path}/`.lastIndexOf("/.claude/");
      if (at >= 0) homes.add(at === 0 ? ROOT : path.slice(0, at - 1));
      if (at < 0 || /\/(?:CLAUDE|AGENTS)\.md$/.test(path)) homes.add(homeOf(path));
    }
    return [...homes].sort((a, b) => (a === ROOT ? -1 : b === ROOT || a > b ? 1 : -1));
  });
}

/** Those of the homes that hold more than instructions. A start in any other gets the skills and subagents from above. */
export function configuredHomes(snapshot: Snapshot): string[] {
  return homesOf(snapshot).filter((home) =>
    [".claude", ".mcp.json"].some((name) => snapshot.resolve(childOf(home, name)).kind !== "missing"),
  );
}
