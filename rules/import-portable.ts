import { defineRule, excerpt, listOf } from "../src/kit.ts";
import { acrossAgents, placeOf } from "./support/agents.ts";

const PICKING = { "picking.md": "Pick early.\n" };

export default defineRule({
  name: "import-portable",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "An import that loads here loads for everyone.",
    bad: { ...PICKING, "CLAUDE.md": "Follow @picking.md: it lists the steps.\n" },
    good: { ...PICKING, "CLAUDE.md": "Follow @picking.md : it lists the steps.\n" },
    evidence: ["import-then-colon", "import-outside-repo", "import-root-agents-md-import-started-in-package"],
  },
  messages: {
    absolute: ({ proper }: { proper: string }) => ({
      message: "This import loads only where the repository has exactly this path",
      help: `Write ${proper}.`,
    }),
    outside: ({ written }: { written: string }) => ({
      message: `@${excerpt(written)} is outside the repository: it loads only where that file exists, and each person must approve it`,
      help: "Move the file into the repository, or the import into CLAUDE.local.md.",
    }),
    punctuation: ({ agent, fixedIn, path, mark }: { agent: string; fixedIn: string; path: string; mark: string }) => ({
      message: `${agent} before ${fixedIn} loads nothing for this import: it takes the "${mark}" for a part of the path`,
      help: `Put a space before the "${mark}".`,
      repair: `put a space after @${excerpt(path)}`,
    }),
    start: ({ agent, starts }: { agent: string; starts: readonly string[] }) => ({
      message: `Started in ${listOf(starts, 3, "or")}, ${agent} drops this import until each person approves it`,
      help: "Move the text into this file, or into .claude/rules, which loads from every directory.",
    }),
    unexpanded: ({ agents, target, isTooLong }: { agents: readonly string[]; target: string; isTooLong: boolean }) => ({
      message: `${listOf(agents)} never ${agents.length > 1 ? "get" : "gets"} ${target}: ${agents.length > 1 ? "they expand" : "it expands"} no imports`,
      help: isTooLong
        ? "Its text would take this file past the size limit. Drop the @, and say when to read the file."
        : "Move its text into this file.",
    }),
  },
  *check({ project }) {
    const unexpanded = acrossAgents(project.losses("unexpanded-import"), placeOf);
    for (const { at, data, agents } of unexpanded) {
      const { target } = data;
      yield {
        ...at,
        subject: `unexpanded:${target}`,
        related: [{ path: target }],
        say: ["unexpanded", { agents, ...data }],
      };
    }
    for (const { agent, at, data, fix } of project.losses("unportable-import")) {
      const { written, target } = data;
      const report = { ...at, subject: `path:${written}`, related: data.kind === "outside" ? [] : [{ path: target }] };
      if (data.kind === "absolute") yield { ...report, say: ["absolute", data] };
      else if (data.kind === "outside") yield { ...report, say: ["outside", data] };
      else if (data.kind === "start")
        yield { ...report, subject: `start:${written}`, say: ["start", { ...data, agent: agent.name }] };
      else {
        const path = written.slice(0, -data.mark.length);
        yield {
          ...report,
          subject: `punctuation:${path}`,
          say: ["punctuation", { ...data, agent: agent.name, path }],
          fix,
        };
      }
    }
  },
});
