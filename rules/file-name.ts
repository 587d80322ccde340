import { followMove } from "../src/analyses/references/follow-moves.ts";
import { command, defineRule, type Loss, listOf, parentOf, unsafe } from "../src/kit.ts";
import { isReachedByPath } from "../src/loading/audience.ts";
import { acrossAgents } from "./support/agents.ts";
import { NOTES } from "./support/examples.ts";

type Misplaced = Loss<"misplaced">["data"];
type Data = Misplaced & { readonly agents: readonly string[]; readonly isTracked: boolean };

export default defineRule({
  name: "file-name",
  severity: "error",
  fixable: "unsafe",
  supersedes: ["import-resolves", "symlink-resolves", "instructions-shared"],
  docs: {
    summary: "Instructions, skills and subagents have the name and the place that agents look for.",
    bad: { "claude.md": NOTES },
    good: { "CLAUDE.md": NOTES },
    evidence: [
      "lowercase-claude-md",
      "mixed-case-agents-md",
      "rule-other-extensions",
      "skill-lowercase-file-name",
      "mcp-in-dot-claude",
      "listing-skill-flat",
      "listing-skill-doubled-folder",
      "plugin-skill-singular-folder",
      "codex-skills-places",
    ],
  },
  messages: {
    misplaced: (data: Data) => {
      const { agents, mistake, move } = data;
      const where = mistake.kind === "letter-case" && mistake.isLookedUp ? "On Linux, " : "";
      const [verb, what] =
        mistake.kind === "flat-skill" || mistake.kind === "skill-depth" ? ["offer", "skill"] : ["read", "file"];
      return {
        message: `${where}${listOf(agents)} never ${verb}${agents.length > 1 ? "" : "s"} this ${what}: ${whyUnread(mistake)}`,
        help: helpFor(data),
        repair: move && `${parentOf(move.from) === parentOf(move.to) ? "renamed" : "moved"} it to ${move.to}`,
      };
    },
  },
  *check({ project, snapshot }) {
    // A file that the agent is told to open is not lost, except a miscased guide at the root, which should load at start-up.
    const isLost = ({ agent, at, data }: Loss<"misplaced">): boolean =>
      (data.mistake.kind === "letter-case" && !at.path.includes("/")) || !isReachedByPath(project, agent.id, at.path);
    // If a file is also reached through symlinks, report it under its real path.
    const losses = project
      .losses("misplaced")
      .filter(isLost)
      .toSorted((a, b) => Number(!!a.data.real) - Number(!!b.data.real));
    for (const { at, data, agents, fix } of acrossAgents(losses, ({ at, data }) => data.real ?? at.path)) {
      const move = data.real === undefined ? data.move : undefined;
      yield {
        ...at,
        group: JSON.stringify([agents, data.mistake]),
        related: [data.real, data.move && data.proper].flatMap((path) => (path ? { path } : [])),
        say: ["misplaced", { ...data, agents, isTracked: snapshot.entry(at.path)?.tracked ?? false }],
        fix: fix && move && unsafe(...fix.changes, ...followMove(project, move.from, move.to)),
      };
    }
  },
});

function whyUnread(mistake: Misplaced["mistake"]): string {
  switch (mistake.kind) {
    case "letter-case":
      return `the name must be ${mistake.name}, in that letter case`;
    case "name":
      return `the name must be ${mistake.name}`;
    case "extension":
      return `only ${mistake.extension} files are read in ${mistake.folder}`;
    case "link-extension":
      return `it goes by the extension of the symlink's target, ${mistake.target}`;
    case "beside":
      return `${mistake.name} is read beside ${mistake.folder}, not inside it`;
    case "folder-name":
      return `the folder must be called ${mistake.name}, not ${mistake.found}`;
    case "other-file":
      return `its content is read only from ${mistake.file}`;
    case "subfolder":
      return `a subagent must be directly in ${mistake.folder}`;
    case "link":
      return "a subagent that is a symlink is not followed";
    case "link-out-of-plugin":
      return "its symlink leads out of the plugin";
    case "flat-skill":
      return "a skill must be a folder with a SKILL.md";
    case "skill-depth":
      return `a skill's folder must be directly in ${mistake.folder}`;
  }
}

function helpFor({ mistake, proper, real, move, isTracked }: Data): string {
  if (mistake.kind === "link-extension") return "Keep the text in a .md file, and make the other tool's file the link.";
  if (mistake.kind === "link" || mistake.kind === "link-out-of-plugin")
    return `Keep the text here, and make ${real} the link.`;
  if (mistake.kind === "other-file" && !move) return `Move its content into ${mistake.file}.`;
  if (mistake.kind === "extension" && !proper) return `Write it as a ${mistake.extension} file.`;
  if (!move) return proper ? `Move its text into ${proper}.` : "Move it to where it is read.";
  if (real) return `It is ${real}, through a symlink. Link to it under a name that is read: ${move.to}.`;
  return parentOf(move.from) === parentOf(move.to)
    ? `Rename it: ${command(isTracked ? "git mv" : "mv -n", move.from, move.to)}.`
    : `Move ${move.from} to ${move.to}.`;
}
