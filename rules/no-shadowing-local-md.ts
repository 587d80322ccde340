import { LOCAL_MD } from "../src/agents/claude-code/homes.ts";
import { addImport, importLine } from "../src/agents/claude-code/instructions/bridges.ts";
import { type AgentsFile, shadowsOf } from "../src/agents/claude-code/instructions/shadowing.ts";
import type { Loaded } from "../src/agents/claude-code/instructions/stage.ts";
import { defineRule } from "../src/engine/rule.ts";
import { listOf } from "../src/messages/wording.ts";
import type { Report } from "../src/model/report.ts";
import { unsafe } from "../src/repairs/fixes.ts";
import { cached } from "../src/snapshot/memo.ts";
import { BRIDGED, GUIDE } from "./support/examples.ts";

const PERSONAL = { ".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "Answer briefly.\n" };

export default defineRule({
  name: "no-shadowing-local-md",
  severity: "warn",
  fixable: "unsafe",
  agents: ["claude-code"],
  docs: {
    summary: "No file on this machine alone hides `AGENTS.md`.",
    why: "A `CLAUDE.local.md`, or a CLAUDE file in a folder above the repository, turns the `AGENTS.md` fallback off for one person, and nobody else can reproduce it. `~/.claude/CLAUDE.md` does not count.",
    fix: "Unsafe, because the file is personal: adds the import to `CLAUDE.local.md`.",
    bad: { "AGENTS.md": GUIDE, ...PERSONAL },
    good: { ...BRIDGED, ...PERSONAL },
    evidence: [
      "agents-md-with-claude-local-md",
      "agents-md-with-claude-md-above-repo",
      "import-bridge-from-claude-local-md",
    ],
  },
  personalFiles: () => [LOCAL_MD],
  *check({ project }) {
    const byHider = new Map<Loaded | string, AgentsFile[]>();
    for (const { by, agents } of shadowsOf(project, "local")) cached(byHider, by, () => []).push(agents);
    for (const [by, hidden] of byHider) yield report(by, hidden);
  },
});

function report(by: Loaded | string, hidden: readonly AgentsFile[]): Report {
  const paths = hidden.map(({ seenAs }) => seenAs).sort((a, b) => a.length - b.length);
  const lost = `On this machine Claude Code never reads ${listOf(paths, 3)}`;
  const them = paths.length > 1 ? "them" : "it";
  const forEveryone = `A CLAUDE.md beside ${paths.length > 1 ? "each" : "it"} that holds @AGENTS.md mends this for everyone.`;
  const related = paths.map((path) => ({ path }));
  if (typeof by === "string") {
    return {
      path: paths[0] as string,
      related,
      message: `${lost}: ${by}, above the repository, hides ${them}`,
      help: forEveryone,
    };
  }
  const beside = hidden.filter(({ home }) => home === by.home);
  const line = beside.map((agents) => importLine(by.path, agents)).join(" ");
  return {
    path: by.seenAs,
    subject: paths[0],
    related,
    message: `${lost}: this file hides ${them}`,
    help: line ? `${forEveryone} Or add ${line} here.` : forEveryone,
    fix: line && by.path === by.seenAs ? unsafe(`added ${line}`, addImport(by, line)) : undefined,
  };
}
