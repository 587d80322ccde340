import { defineRule, excerpt, type Loss } from "../src/kit.ts";
import { RULE_MISTAKES } from "./support/permission-rules.ts";

const denying = (rule: string): Record<string, string> => ({
  ".claude/settings.json": `{ "permissions": { "deny": ["${rule}"] } }\n`,
});

const CONSEQUENCES = {
  allow: "does not allow",
  ask: "does not ask about",
  deny: "does not deny",
  tools: "does not give this subagent",
  disallowedTools: "does not deny this subagent",
};

const HELP: Partial<Record<Loss<"dead-permission">["data"]["mistake"], string>> = {
  "across-commands": "Name only one of the commands, or check the whole line in a PreToolUse hook.",
  "not-domain": 'Write it like "WebFetch(domain:example.com)".',
};

export default defineRule({
  name: "permission-rule",
  severity: "warn",
  fixable: "unsafe",
  agents: ["claude-code"],
  triggers: { mentioned: true },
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
      "hooks-claude-code-deny-write-beside-edit",
      "hooks-claude-code-deny-web-fetch-url-exact",
    ],
  },
  messages: {
    dead: ({ list, written, mistake, proper }: Loss<"dead-permission">["data"]) => {
      const { why, quoted } = RULE_MISTAKES.english;
      return {
        message: `Claude Code ${CONSEQUENCES[list]} what "${excerpt(written)}" names: ${why(mistake)}`,
        help: proper
          ? `Write ${quoted(proper)}.`
          : (HELP[mistake] ?? 'Write it like "Read(secrets/**)" or "Bash(git push *)".'),
        repair: proper && `changed ${quoted([written])} to ${quoted(proper)}`,
      };
    },
    needless: ({ written, mistake }: Loss<"dead-permission">["data"]) => ({
      message: `Claude Code warns at every start that "${excerpt(written)}" never matches: ${RULE_MISTAKES.english.why(mistake)}`,
      help: "Remove it: another rule already does what it means.",
      repair: `removed "${excerpt(written)}"`,
    }),
    moved: ({ list, written, from, to, proper }: Loss<"moved-from-rule">["data"]) => ({
      message: `Claude Code ${CONSEQUENCES[list]} what "${excerpt(written)}" protected: ${from} has moved to ${to}`,
      help: `Write "${excerpt(proper, 100)}".`,
      repair: `changed "${excerpt(written)}" to "${excerpt(proper, 100)}"`,
    }),
    server: ({ list, written, proper, server, isRenamed }: Loss<"unmatched-server">["data"]) => ({
      message: `Claude Code ${CONSEQUENCES[list]} what "${excerpt(written)}" names: ${isRenamed ? `its server is now called "${excerpt(server)}"` : `the tools of the server "${excerpt(server)}" are spelt differently`}`,
      help: `Write "${excerpt(proper, 100)}".`,
      repair: `changed "${excerpt(written)}" to "${excerpt(proper, 100)}"`,
    }),
    unconfigured: ({ server, config }: Loss<"unconfigured-server">["data"]) => ({
      message: `This subagent has no tool, and so does not start, unless the user's own config has the server "${excerpt(server)}"`,
      help: `Add that server to ${config}, or give the subagent another tool.`,
    }),
  },
  *check({ project }) {
    for (const { at, data } of project.losses("unconfigured-server"))
      yield { ...at, subject: "tools", related: [{ path: data.config }], say: ["unconfigured", data] };
    for (const { at, data, fix } of project.losses("unmatched-server")) {
      const related = [{ path: data.config }];
      yield { ...at, subject: `${data.list}:${data.written}`, related, say: ["server", data], fix };
    }
    for (const { at, data, fix } of project.losses("dead-permission")) {
      const subject = `${data.list}:${data.written}`;
      if (data.isCovered) yield { ...at, subject, group: "needless", say: ["needless", data], fix };
      else yield { ...at, subject, say: ["dead", data], fix };
    }
    for (const { at, data, fix } of project.losses("moved-from-rule")) {
      const related = [{ path: data.from }, { path: data.to }];
      yield { ...at, subject: `${data.list}:${data.written}`, related, say: ["moved", data], fix };
    }
  },
});
