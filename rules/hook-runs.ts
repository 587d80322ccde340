import { command, defineRule, excerpt, keyOf, type Loss, wordRequirement } from "../src/kit.ts";
import { cureAsFix } from "./support/flaws.ts";
import { RULE_MISTAKES } from "./support/permission-rules.ts";
import { sayKind } from "./support/say.ts";

type Fault = Loss<"hook-fault">["data"]["fault"];
type Data<Kind extends Fault["kind"]> = Extract<Fault, { kind: Kind }> & { event: string };

const SETTINGS = `{
  "hooks": {
    "PreToolUse": [
      {
        "matcher": "Bash",
        "hooks": [{ "type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/.claude/hooks/guard.sh" }]
      }
    ]
  }
}
`;
const GUARD = "#!/bin/sh\n! grep -q 'push --force' || exit 2\n";

const MATCHER_MISTAKES: Record<Data<"dead-matcher">["mistake"], { why: string; help: string }> = {
  "letter-case": { why: "letter case counts in a matcher", help: "Correct the letter case." },
  spaces: { why: "a space does not part two names", help: "Part them with |." },
  invalid: { why: "its matcher is not a valid regular expression", help: 'Name the tools, as in "Edit|Write".' },
  rule: {
    why: "a matcher sees only the tool's name",
    help: 'Name only the tool here, and put the rule in the handler\'s "if".',
  },
  "no-name": {
    why: "a matcher sees only a name, and no name looks like this",
    help: 'Name the tools, as in "Edit|Write". The handler\'s "if" can pick files or commands.',
  },
  removed: { why: "there is no such tool any more", help: "Remove the hook." },
  "tool-name": {
    why: "for this event the matcher names how the session starts, not a tool",
    help: 'Write "startup", or leave the matcher out.',
  },
};

/** Only a PreToolUse hook can stop a call, so only it can fail open. */
function never(event: string, scope = ""): string {
  const hook = `Claude Code never runs this ${event} hook${scope}`;
  return event === "PreToolUse" ? `${hook}, and lets the tool call through` : hook;
}

function fails(event: string, outcome: Data<"missing-script">["outcome"]): string {
  const blocks = event === "PreToolUse" && outcome === "closed" ? ", which blocks every call that it matches" : "";
  return outcome === "open" ? never(event) : `This ${event} hook cannot start its script${blocks}`;
}

function unfiltered(event: string): string {
  return `Claude Code runs this ${event} hook where it is not meant to`;
}

export default defineRule({
  name: "hook-runs",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Each hook in settings, plugins and frontmatter runs, and only where it is meant to.",
    bad: { ".claude/settings.json": SETTINGS, ".claude/hooks/guard.sh": GUARD },
    good: { ".claude/settings.json": SETTINGS, ".claude/hooks/guard.sh": { executable: GUARD } },
    evidence: [
      "guard-not-executable",
      "hook-script-missing",
      "hook-matcher-forms",
      "hook-if-forms",
      "hook-environment",
      "guard-script-crlf",
      "frontmatter-hook-scripts-skill",
    ],
  },
  messages: {
    "event-spelling": ({ event, written }: Data<"event-spelling">) => ({
      message: `${never(event)}: the event is not spelt "${excerpt(written)}"`,
      help: `Put the hook under "${event}".`,
      repair: `wrote "${event}"`,
    }),
    "outside-hooks": ({ event }: Data<"outside-hooks">) => ({
      message: `${never(event)}: it stands outside "hooks"`,
      help: 'Move it under "hooks".',
    }),
    "repeated-key": ({ key }: Data<"repeated-key">) => ({
      message: `Claude Code never runs these hooks: "${key}" follows again, and the last one counts`,
      help: "Merge the two.",
    }),
    shape: ({ event, violation }: Data<"shape">) => ({
      message: `${never(event)}: ${keyOf(violation.path)} ${wordRequirement(violation.requirement)}`,
      help: ["timeout", "async", "if", "shell", "matcher"].includes(String(violation.path.at(-1)))
        ? "Correct the value."
        : `The form is "${event}": [{ "hooks": [{ "type": "command", "command": "…" }] }].`,
    }),
    "dead-matcher": ({ event, mistake, written, isWhole, proper }: Data<"dead-matcher">) => ({
      message: `${never(event, isWhole ? "" : ` for "${excerpt(written)}"`)}: ${MATCHER_MISTAKES[mistake].why}`,
      help: proper ? `Write "${excerpt(proper, 100)}".` : MATCHER_MISTAKES[mistake].help,
      repair: proper && `wrote "${excerpt(proper, 100)}"`,
    }),
    "open-matcher": ({ event }: Data<"open-matcher">) => ({
      message: `${unfiltered(event)}: the matcher is a regular expression with an empty choice, which matches everything`,
      help: 'Name the tools, with one | between two: "Edit|Write".',
    }),
    "unused-matcher": ({ event }: Data<"unused-matcher">) => ({
      message: `Claude Code runs this hook on every ${event}: that event has no matcher`,
      help: "Remove the matcher, and let the command decide.",
    }),
    "misplaced-filter": ({ event, key }: Data<"misplaced-filter">) => ({
      message: `${unfiltered(event)}: it ignores "${key}" here`,
      help:
        key === "if"
          ? 'Move it into each handler, beside "type".'
          : 'Write one "matcher" for the group, beside "hooks".',
    }),
    "false-switch": ({ event, key }: Data<"false-switch">) => ({
      message: `Claude Code runs this ${event} hook all the same: there is no "${key}" key`,
      help: "Remove the hook to turn it off.",
    }),
    "dead-condition": ({ event, mistake, proper }: Data<"dead-condition">) => {
      const { why, quoted } = RULE_MISTAKES.english;
      const [rules, isOne] = [proper && quoted(proper), proper?.length === 1];
      return {
        message: `${never(event)}: its "if" does not match, as ${why(mistake)}`,
        help: isOne
          ? `Write ${rules}.`
          : rules
            ? `Give each of ${rules} a handler of its own.`
            : 'Write it like "Bash(git push *)".',
        repair: rules && `wrote ${rules}`,
      };
    },
    "condition-without-tool": ({ event }: Data<"condition-without-tool">) => ({
      message: `${never(event)}: "if" is about a tool call, and this event has none`,
      help: 'Remove "if".',
    }),
    "missing-script": ({ event, script, outcome, isUntracked, movedTo }: Data<"missing-script">) => {
      const why = movedTo ? `has moved to ${movedTo}` : isUntracked ? "is not in the commit" : "does not exist";
      const help = isUntracked ? `Add it: ${command("git add", script)}.` : "Correct the path, or remove the hook.";
      return {
        message: `${fails(event, outcome)}: ${script} ${why}`,
        help: movedTo ? "Write the new path." : help,
        repair: `followed ${script} to ${movedTo}`,
      };
    },
    "script-mode": ({ event, script, outcome }: Data<"script-mode">) => ({
      message: `${fails(event, outcome)}: ${script} is not executable`,
      help: `Run ${command("chmod +x", script)} and commit that. On Windows: ${command("git add --chmod=+x", script)}.`,
      repair: `made ${script} executable`,
    }),
    "script-crlf": ({ event, script, outcome }: Data<"script-crlf">) => ({
      message: `${fails(event, outcome)}: the #! line of ${script} ends in CRLF`,
      help: "Save it with LF line ends. In .gitattributes, `text eol=lf` keeps it so.",
    }),
    "relative-script": ({ event, written }: Data<"relative-script">) => ({
      message: `This ${event} hook fails wherever the plugin is installed: ${excerpt(written)} is looked for in the user's project`,
      help: `Start the path with \${CLAUDE_PLUGIN_ROOT}.`,
      repair: `started the path with \${CLAUDE_PLUGIN_ROOT}`,
    }),
    "empty-variable": ({ event, name, proper }: Data<"empty-variable">) => ({
      message: `This ${event} hook reads $${name}, which Claude Code does not set here: it is always empty`,
      help: proper
        ? `Write $${proper}.`
        : "Read the event from the JSON on stdin, as with `jq -r .tool_input.file_path`.",
      repair: `wrote $${proper}`,
    }),
  },
  *check({ project }) {
    for (const { at, data } of project.losses("hook-fault")) {
      const { event, fault, subject, cure } = data;
      yield {
        ...at,
        subject: `${fault.kind}:${subject}`,
        group: fault.kind === "script-mode" ? String(event === "PreToolUse") : undefined,
        related: "script" in fault ? [{ path: fault.script }] : undefined,
        say: sayKind(fault, { event }),
        fix: cureAsFix(cure),
      };
    }
  },
});
