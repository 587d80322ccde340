import { defineRule, type Loss } from "../src/kit.ts";
import type { ConfigMistake } from "../src/model/losses/settings.ts";
import { CONFIG_MISTAKES, subjectOf } from "./support/config-mistakes.ts";

const PATH = ".claude/settings.json";

export default defineRule({
  name: "claude-settings",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  supersedes: ["hook-runs"],
  docs: {
    summary: "Claude Code keeps `.claude/settings.json` and `.mcp.json`.",
    bad: { [PATH]: '{ "permissions": { "deny": ["WebFetch"], } }\n' },
    good: { [PATH]: '{ "permissions": { "deny": ["WebFetch"] } }\n' },
    evidence: [
      "settings-trailing-comma",
      "settings-wrong-type-model",
      "settings-pre-tool-hook-flat-shape",
      "mcp-comment",
    ],
  },
  messages: {
    refused: ({ holds, mistake }: { holds: Loss<"dropped-settings">["data"]["holds"]; mistake: ConfigMistake }) => {
      const { why, ...rest } = CONFIG_MISTAKES.english.describe(mistake);
      const loss =
        holds === "servers" ? "loads no server from this file" : "drops this whole file, deny rules included";
      return { message: `Claude Code ${loss}: ${why}`, ...rest };
    },
    noServers: () => ({
      message: 'Claude Code loads no server from this file: it has no "mcpServers" object',
      help: 'Write { "mcpServers": { "name": { … } } }.',
    }),
  },
  *check({ project }) {
    for (const { at, data, fix } of project.losses("dropped-settings")) {
      const { holds, mistake } = data;
      if (mistake.kind === "no-servers") yield { ...at, subject: "mcpServers", say: ["noServers"] };
      else yield { ...at, subject: subjectOf(mistake), say: ["refused", { holds, mistake }], fix };
    }
  },
});
