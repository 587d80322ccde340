import { defineRule, excerpt, type Loss } from "../src/kit.ts";
import { RULE_MISTAKES } from "./support/permission-rules.ts";

const denying = (rule: string): Record<string, string> => ({
  ".claude/settings.json": `{ "permissions": { "deny": ["${rule}"] } }\n`,
});

const CONSEQUENCES = { allow: "does not allow", ask: "does not ask about", deny: "does not deny" };

export default defineRule({
  name: "permission-rule",
  severity: "warn",
  fixable: "unsafe",
  agents: ["claude-code"],
  docs: {
    summary: "Each `deny`, `ask` and `allow` rule matches what it names.",
    bad: denying("Write(migrations/**)"),
    good: denying("Edit(migrations/**)"),
    evidence: [
      "deny-write-by-write",
      "deny-read-lowercase",
      "deny-read-forms",
      "deny-bash-forms",
      "deny-bash-across-commands",
      "allow-rule-trusted",
    ],
  },
  messages: {
    dead: ({ list, written, mistake, proper }: Loss<"dead-permission">["data"]) => {
      const { why, quoted } = RULE_MISTAKES.english;
      return {
        message: `Claude Code ${CONSEQUENCES[list]} what "${excerpt(written)}" names: ${why(mistake)}`,
        help: proper
          ? `Write ${quoted(proper)}.`
          : mistake === "across-commands"
            ? "Name only one of the commands, or check the whole line in a PreToolUse hook."
            : 'Write it like "Read(secrets/**)" or "Bash(git push *)".',
        repair: proper && `changed ${quoted([written])} to ${quoted(proper)}`,
      };
    },
  },
  *check({ project }) {
    for (const { at, data, fix } of project.losses("dead-permission")) {
      const { list, written } = data;
      yield { ...at, subject: `${list}:${written}`, say: ["dead", data], fix };
    }
  },
});
