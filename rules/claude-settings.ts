import { defineRule, type Loss } from "../src/kit.ts";
import { type FileFlaw, FLAWS, fixOf, subjectOf } from "./support/flaws.ts";

const PATH = ".claude/settings.json";

export default defineRule({
  name: "claude-settings",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code keeps `.claude/settings.json` and `.mcp.json`.",
    bad: { [PATH]: '{ "permissions": { "deny": ["WebFetch"], } }\n' },
    good: { [PATH]: '{ "permissions": { "deny": ["WebFetch"] } }\n' },
    evidence: [
      "settings-trailing-comma",
      "settings-wrong-type-model",
      "settings-pre-tool-hook-flat-shape",
      "mcp-servers-key",
    ],
  },
  messages: {
    flaw: ({ holds, flaw }: { holds: Loss<"dropped-settings">["data"]["holds"]; flaw: FileFlaw }) => {
      const { problem, ...rest } = FLAWS.english.describe(flaw);
      const loss =
        holds === "servers" ? "loads no server from this file" : "drops this whole file, deny rules included";
      return { message: `Claude Code ${loss}: ${problem}`, ...rest };
    },
    noServers: () => ({
      message: 'Claude Code loads no server from this file: it has no "mcpServers" object',
      help: 'Write { "mcpServers": { "name": { … } } }.',
    }),
  },
  *check({ project }) {
    for (const { at, data } of project.losses("dropped-settings")) {
      const { holds, flaw } = data;
      if (flaw.kind === "no-servers") yield { ...at, subject: "mcpServers", say: ["noServers"] };
      else yield { ...at, subject: subjectOf(flaw), say: ["flaw", { holds, flaw }], fix: fixOf(at.path, flaw) };
    }
  },
});
