// Files that look meant for Claude Code, but that it never reads because of their name or their place.
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { claudePaths, homeOf, homesOf } from "./homes.ts";

export interface Misplaced {
  readonly path: string;
  readonly reason: string;
  /** Where it would be read. Set only if the file is surely meant for Claude Code. */
  readonly proper?: string;
}

const PROPER_NAMES = ["CLAUDE.md", "AGENTS.md", "CLAUDE.local.md"];

export function misplacedFiles(snapshot: Snapshot): Misplaced[] {
  return snapshot.memo(misplacedFiles, () => [
    ...claudePaths(snapshot).flatMap((path) => byName(path) ?? []),
    ...homesOf(snapshot).flatMap((home) => [...inFolders(snapshot, childOf(home, ".claude"))]),
  ]);
}

function byName(path: string): Misplaced | undefined {
  const [name, parent] = [nameOf(path), parentOf(path)];
  const isInDotClaude = nameOf(parent) === ".claude";
  const proper = PROPER_NAMES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (isInDotClaude && name === ".mcp.json") {
    return { path, reason: ".mcp.json is read beside .claude, not inside it", proper: childOf(homeOf(path), name) };
  }
  if (isInDotClaude && proper === "CLAUDE.local.md")
    return { path, reason: `${proper} is read beside .claude, not inside it` };
  // Deeper down, docs/agents.md is a page about agents.
  if (proper && proper !== name && (parent === ROOT || isInDotClaude)) {
    return { path, reason: `the name must be ${proper}, in that letter case`, proper: childOf(parent, proper) };
  }
  if (/^AGENT(?:S\.local|S\.override)?\.md$/.test(name)) return { path, reason: `Claude Code does not read ${name}` };
  const isStrayFolder = /(?:^|\/)\.claude\/(?:agent|subagents|Agents|skill|rule|command)\/.*\.md$/.test(path);
  return isStrayFolder ? { path, reason: "the folders are agents, commands, rules and skills" } : undefined;
}

function* inFolders(snapshot: Snapshot, dotClaude: string): Generator<Misplaced> {
  if (snapshot.resolve(dotClaude).kind !== "directory") return;
  for (const folder of ["agents", "commands", "rules"]) {
    for (const path of snapshot.walk(`${dotClaude}/${folder}`)) {
      const extension = /\.(?:mdc?|mdx|markdown|txt)$/i.exec(path)?.[0];
      if (!extension || extension === ".md") continue;
      const isSure = extension.toLowerCase() === ".md" || (folder === "rules" && extension === ".mdc");
      const proper = isSure ? `${path.slice(0, -extension.length)}.md` : undefined;
      yield { path, reason: `only .md files are read in .claude/${folder}`, proper };
    }
  }
  const skills = `${dotClaude}/skills`;
  for (const name of snapshot.namesIn(skills)) {
    const folder = `${skills}/${name}`;
    if (/^(?!README).*\.md$/.test(name)) yield { path: folder, reason: "a skill must be a folder with a SKILL.md" };
    if (snapshot.resolve(`${folder}/SKILL.md`).kind !== "missing") continue;
    for (const path of snapshot.walk(folder).filter((found) => nameOf(found).toLowerCase() === "skill.md")) {
      yield parentOf(path) !== folder
        ? { path, reason: "a skill's folder must stand directly in .claude/skills" }
        : { path, reason: "the name must be SKILL.md, in that letter case", proper: `${folder}/SKILL.md` };
    }
  }
}

/** Whether a file that is meant to be at `path` stands under a wrong name. That is then the fault to mend. */
export function isAwaited(snapshot: Snapshot, path: string | undefined): boolean {
  return path !== undefined && misplacedFiles(snapshot).some(({ proper }) => proper === path);
}
