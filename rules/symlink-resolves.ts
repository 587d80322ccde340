import { type BrokenLink, brokenLinksOf, command, defineRule, excerpt } from "../src/kit.ts";
import { acrossAgents } from "./support/agents.ts";
import { GUIDE } from "./support/examples.ts";

const retargeted = (from: string, to: string | undefined): string =>
  `changed the target "${excerpt(from, 120)}" to "${to}"`;
const broken = (why: string, { target, proper }: BrokenLink): { message: string; help: string; repair: string } => ({
  message: `Nothing loads through this symlink: ${why}`,
  help: proper
    ? `Point it at ${proper}. A target is relative to the link's own folder.`
    : "Point it at a file that exists, or delete it.",
  repair: retargeted(target, proper),
});

export default defineRule({
  name: "symlink-resolves",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Each instruction symlink leads to something.",
    bad: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": { symlink: "AGENTS.md" }, "CLAUDE.md": "@AGENTS.md\n" },
    good: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": { symlink: "../AGENTS.md" }, "CLAUDE.md": "@AGENTS.md\n" },
    evidence: ["dangling-claude-md-with-agents-md", "looping-claude-md-with-agents-md", "codex-symlink-loop-in-chain"],
  },
  messages: {
    missing: (link: BrokenLink) => broken(`there is no ${excerpt(link.end, 120)}`, link),
    loop: (link: BrokenLink) => broken("it is part of a loop", link),
    newline: (link: BrokenLink) => broken("its target contains a newline", link),
    outside: ({ target, proper }: BrokenLink) => ({
      message: `This symlink leads out of the repository, to ${excerpt(target, 120)}, so it is broken wherever that is missing`,
      help: `If it means this repository's AGENTS.md, point it at ${proper}.`,
      repair: retargeted(target, proper),
    }),
    flattened: ({ path, target }: BrokenLink) => ({
      message: `Agents in this checkout get only the text "${excerpt(target, 120)}": git checked this symlink out as a plain file`,
      help: `Run \`git config core.symlinks true\` (on Windows, in Developer Mode), then ${command("git checkout --", path)}.`,
    }),
    text: ({ target }: { target: string }) => ({
      message: `Nothing loads through this file: it is not a symlink, but plain text that says ${excerpt(target, 120)}`,
      help: `Replace it with a symlink to ${excerpt(target, 120)}.`,
    }),
  },
  *check({ project }) {
    for (const link of brokenLinksOf(project)) {
      const { path, cause, related, fix } = link;
      yield { path, related, say: [cause, link], fix };
    }
    for (const { at, data } of acrossAgents(project.losses("link-as-text"), ({ at }) => at.path)) {
      yield { ...at, say: ["text", data] };
    }
  },
});
