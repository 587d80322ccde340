import { homeOf } from "../src/agents/claude-code/homes.ts";
import { findInAnyCase } from "../src/agents/claude-code/instructions/import-guess.ts";
import { importsOf } from "../src/agents/claude-code/instructions/imports.ts";
import { isAwaited } from "../src/agents/claude-code/misplaced.ts";
import { AGENT_PATH } from "../src/agents/names.ts";
import { defineRule } from "../src/engine/rule.ts";
import { namePattern } from "../src/loading/names.ts";
import { excerpt } from "../src/messages/wording.ts";
import type { Project } from "../src/model/project.ts";
import type { Report } from "../src/model/report.ts";
import { usesClaudeCode } from "../src/model/views.ts";
import { safe, unsafe } from "../src/repairs/fixes.ts";
import { childOf, joinPath, leavesRepository, nameOf, parentOf, ROOT, relativePath } from "../src/snapshot/paths.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";
import { GUIDE } from "./support/examples.ts";

export default defineRule({
  name: "symlink-resolves",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Each instruction symlink leads to something.",
    why: "A link that dangles or loops is passed over in silence, and one loop makes Codex lose every project file. Editing a checked-out link as if it were text leaves a newline in its target. A link to a gitignored path, into a submodule or out of the repository is not judged, unless it names an `AGENTS.md` out there while one stands beside it.",
    fix: "Safe where exactly one target is meant: points the link at it.",
    bad: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": { symlink: "AGENTS.md" }, "CLAUDE.md": "@AGENTS.md\n" },
    good: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": { symlink: "../AGENTS.md" }, "CLAUDE.md": "@AGENTS.md\n" },
    evidence: ["dangling-claude-md-with-agents-md", "looping-claude-md-with-agents-md", "codex-symlink-loop-in-chain"],
  },
  *check({ project, snapshot }) {
    for (const path of instructionLinks(project)) {
      const target = snapshot.linkTarget(path) ?? "";
      const { kind, path: end } = snapshot.resolve(path);
      const hasNewline = /[\r\n]/.test(target);
      if (kind === "outside") yield* meantForInside(snapshot, path, target);
      if (
        kind !== "loop" &&
        (kind !== "missing" || isAwaited(snapshot, end) || (!hasNewline && isMadeLocally(snapshot, end)))
      )
        continue;
      const proper = meantTarget(snapshot, path, target);
      const problem = hasNewline
        ? "its target holds a newline"
        : kind === "loop"
          ? "it is part of a loop"
          : `there is no ${excerpt(end, 120)}`;
      yield {
        path,
        related: kind === "missing" && !hasNewline ? [{ path: end }] : [],
        message: `Nothing loads through this symlink: ${problem}`,
        help: proper
          ? `Point it at ${proper}. A target is relative to the link's own folder.`
          : "Point it at a file that exists, or delete it.",
        fix: proper ? safe(`pointed it at ${proper}`, { kind: "symlink", path, target: proper }) : undefined,
      };
    }
  },
});

/** We never look outside. But a committed link to an AGENTS.md out there, beside one in here, was written wrongly. */
function* meantForInside(snapshot: Snapshot, path: string, target: string): Generator<Report> {
  const beside = childOf(homeOf(path), "AGENTS.md");
  if (nameOf(target) !== "AGENTS.md" || !snapshot.entry(path)?.tracked || snapshot.entry(beside)?.kind !== "file")
    return;
  const proper = relativePath(parentOf(path), beside);
  yield {
    path,
    related: [{ path: beside }],
    message: `This symlink leads out of the repository, to ${excerpt(target, 120)}, so it dangles wherever that is missing`,
    help: `If it means this repository's AGENTS.md, point it at ${proper}.`,
    fix: unsafe(`pointed it at ${proper}`, { kind: "symlink", path, target: proper }),
  };
}

/** The paths, and the folders, that Claude Code reads. */
const CLAUDE_PATH =
  /(?:^|\/)(?:CLAUDE(?:\.local)?\.md$|\.mcp\.json$|\.claude(?:$|\/(?:agents|commands|rules|skills)(?:\/|$)|\/settings(?:\.local)?\.json$))/;

function instructionLinks(project: Project): Set<string> {
  const { snapshot, agents } = project;
  const usesClaude = usesClaudeCode(project);
  const own = namePattern([
    "AGENTS.md",
    "AGENTS.*.md",
    ...agents.flatMap(({ isDefault, signs }) => (isDefault ? [] : signs)),
  ]);
  const named = snapshot
    .matching(AGENT_PATH)
    .filter((path) => own.test(path) || (usesClaude && CLAUDE_PATH.test(path)));
  const imported = (usesClaude ? importsOf(project) : []).flatMap(({ target, refusal }) => (refusal ? [target] : []));
  return new Set(
    [...named, ...imported].filter((path) => snapshot.entry(path)?.kind === "symlink" && !project.isPayload(path)),
  );
}

/** The target may be a file or a folder, and a pattern may name only the folder. */
function isMadeLocally(snapshot: Snapshot, path: string): boolean {
  return snapshot.isIgnored(path) || snapshot.isIgnored(`${path}/anything`);
}

function meantTarget(snapshot: Snapshot, link: string, written: string): string | undefined {
  const target = written.trim().replaceAll("\\", "/");
  const find = (base: string, path: string): string[] => {
    const joined = joinPath(base, path);
    if (leavesRepository(joined) || joined === link) return [];
    const { kind } = snapshot.resolve(joined);
    return kind === "file" || kind === "directory" ? [joined] : [findInAnyCase(snapshot, joined) ?? []].flat();
  };
  const own = find(parentOf(link), target);
  const bare = target.replace(/^(?:\.\.?\/)+/, "");
  const bases = bare.includes("/") ? [homeOf(link), ROOT, parentOf(parentOf(link))] : [homeOf(link)];
  const found = new Set(own.length ? own : bases.flatMap((base) => find(base, bare)));
  return found.size === 1 ? relativePath(parentOf(link), [...found][0] as string) : undefined;
}
