// The names that Claude Code looks for, and the directories of a repository that hold them.
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

export const CLAUDE_MD = "CLAUDE.md";
export const DOT_CLAUDE_MD = ".claude/CLAUDE.md";
export const LOCAL_MD = "CLAUDE.local.md";
export const AGENTS_MDS = ["AGENTS.md", ".claude/AGENTS.md"];

const GUIDE_NAMES = ["CLAUDE", "AGENT", "AGENTS"].flatMap((stem) =>
  [".md", ".local.md", ".override.md"].map((ending) => stem + ending),
);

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
