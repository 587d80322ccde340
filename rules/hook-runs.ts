import { command, defineRule, excerpt, keyOf, listOf, wordRequirement } from "../src/kit.ts";
import { shippedHookLosses } from "../src/loading/hooks/hooks.ts";
import type { HookMistake, MatcherMistake, Outcome } from "../src/model/losses/guards.ts";
import { CONFIG_MISTAKES } from "./support/config-mistakes.ts";
import { RULE_MISTAKES } from "./support/permission-rules.ts";
import { sayKind } from "./support/say.ts";

interface HookWords {
  readonly agent: string;
  readonly event: string;
  readonly isGuard: boolean;
}

type Data<Kind extends HookMistake["kind"]> = Extract<HookMistake, { kind: Kind }> & HookWords;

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

const WHY_DEAD: Record<MatcherMistake, string> = {
  "letter-case": "letter case counts in a matcher",
  spaces: "a space counts as part of a name",
  commas: "a comma does not separate two names",
  several: "for this event a matcher is one exact name",
  invalid: "its matcher is not a valid regular expression",
  rule: "a matcher sees only the tool's name",
  "no-name": "a matcher sees only a name, and no name looks like this",
  removed: "there is no such tool any more",
  "other-name": "its matchers know that tool by another name",
  "server-only": "the matcher names a server, but none of its tools",
  "tool-name": "for this event the matcher names how the session starts, not a tool",
};

function matcherHelp({ why, example, takesIf }: Data<"dead-matcher">): string {
  if (why === "removed") return "Remove the hook.";
  if (why === "tool-name") return 'Write "startup", or leave the matcher out.';
  if (why === "several") return "Give each name a group of its own, or leave the matcher out.";
  const filter = takesIf ? 'The handler\'s "if"' : "The hook's command";
  return `Name only the tools, as in "${example}". ${filter} can pick files or commands.`;
}

/** Only a PreToolUse hook can block a tool call, so only its message adds that the call goes through. */
function never({ agent, event, isGuard }: HookWords, scope = ""): string {
  const hook = `${agent} never runs this ${event} hook${scope}`;
  return isGuard ? `${hook}, and lets the tool call through` : hook;
}

function fails(data: HookWords & { outcome?: Outcome }): string {
  const { agent, event, isGuard, outcome } = data;
  if (outcome === "open") return never(data);
  const blocks = isGuard && outcome === "closed" ? `, so ${agent} blocks every call that it matches` : "";
  return `This ${event} hook cannot start its script${blocks}`;
}

function unfiltered({ agent, event }: HookWords): string {
  return `${agent} runs this ${event} hook where it is not meant to`;
}

function shapeRepair({ badValue: { path, requirement } }: Pick<Data<"shape">, "badValue">): string {
  return requirement.kind === "key" ? `added "${requirement.key}"` : `removed the quotes from "${path.at(-1)}"`;
}

function whose(what: string, owners: readonly string[] = []): string {
  return owners.length ? ` That ${what} is for ${listOf(owners)}.` : "";
}

export default defineRule({
  name: "hook-runs",
  severity: "error",
  fixable: "safe",
  supersedes: ["no-stale-reference", "no-ignored-setting"],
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
      "hooks-codex-version-key",
      "hooks-gemini-matcher-claude-bash",
      "hooks-copilot-script-missing",
    ],
  },
  messages: {
    "dropped-file": ({ agent, mistake }: Data<"dropped-file">) => {
      const { why, ...advice } = CONFIG_MISTAKES.english.describe(mistake);
      return {
        message: `${agent} runs no hook from this file: ${why}`,
        repair: mistake.kind === "value" ? shapeRepair(mistake) : undefined,
        ...advice,
      };
    },
    "unknown-key": ({ agent, key, allowed, owners }: Data<"unknown-key">) => ({
      message: `${agent} runs no hook from this file: it does not know the key "${excerpt(key)}"`,
      help: `Remove it: only ${listOf(allowed.map((name) => `"${name}"`))} can be used here.${whose("key", owners)}`,
      repair: `removed "${excerpt(key)}"`,
    }),
    "event-spelling": (data: Data<"event-spelling">) => ({
      message: `${never(data)}: the event is not spelt "${excerpt(data.written)}"`,
      help: `Put the hook under "${data.event}".${whose("spelling", data.owners)}`,
      repair: `changed the event "${excerpt(data.written)}" to "${data.event}"`,
    }),
    "outside-hooks": (data: Data<"outside-hooks">) => ({
      message: `${never(data)}: it is outside "hooks"`,
      help: 'Move it under "hooks".',
      repair: 'put the events under "hooks"',
    }),
    "repeated-key": ({ agent, key }: Data<"repeated-key">) => ({
      message: `${agent} never runs these hooks: "${key}" follows again, and the last one counts`,
      help: "Merge the two.",
    }),
    shape: (data: Data<"shape">) => {
      const { path, requirement } = data.badValue;
      const isValue = typeof path.at(-1) === "string" && !["hooks", "type", data.event].includes(String(path.at(-1)));
      return {
        message: `${never(data)}: ${keyOf(path)} ${wordRequirement(requirement)}`,
        help: isValue ? "Correct the value." : `Write "${data.event}": ${data.form}.${whose("form", data.owners)}`,
        repair: shapeRepair(data),
      };
    },
    "skipped-type": (data: Data<"skipped-type">) => ({
      message: `${never(data)}: a handler of the type "${data.type}" does not run for this event`,
      help: 'Use "type": "command".',
    }),
    "dead-matcher": (data: Data<"dead-matcher">) => {
      const { why, written, isWhole, proper, owners } = data;
      const help = proper ? `Write "${excerpt(proper, 100)}".` : matcherHelp(data);
      return {
        message: `${never(data, isWhole ? "" : ` for "${excerpt(written)}"`)}: ${WHY_DEAD[why]}`,
        help: help + whose("name", owners),
        repair: proper && `changed the matcher "${excerpt(data.matcher, 100)}" to "${excerpt(proper, 100)}"`,
      };
    },
    "open-matcher": (data: Data<"open-matcher">) => ({
      message: `${unfiltered(data)}: the matcher is a regular expression with an empty choice, which matches everything`,
      help: `Name the tools, with one | between two: "${data.example}".`,
    }),
    "unused-matcher": ({ agent, event }: Data<"unused-matcher">) => ({
      message: `${agent} runs this hook on every ${event}: that event has no matcher`,
      help: "Remove the matcher, and let the command decide.",
    }),
    "misplaced-filter": (data: Data<"misplaced-filter">) => ({
      message: `${unfiltered(data)}: it ignores "${data.key}" here`,
      help:
        data.key === "if"
          ? 'Move it into each handler, beside "type".'
          : 'Write one "matcher" for the group, beside "hooks".',
    }),
    "false-switch": ({ agent, event, key }: Data<"false-switch">) => ({
      message: `${agent} still runs this ${event} hook: there is no "${key}" key`,
      help: "Remove the hook to turn it off.",
    }),
    "dead-condition": (data: Data<"dead-condition">) => {
      const { why, quoted } = RULE_MISTAKES.english;
      const rules = data.proper && quoted(data.proper);
      const otherwise = rules ? `Give each of ${rules} a handler of its own.` : 'Write it like "Bash(git push *)".';
      return {
        message: `${never(data)}: its "if" does not match, as ${why(data.mistake)}`,
        help: data.proper?.length === 1 ? `Write ${rules}.` : otherwise,
        repair: rules && `changed "if" to ${rules}`,
      };
    },
    "condition-without-tool": (data: Data<"condition-without-tool">) => ({
      message: `${never(data)}: "if" is about a tool call, and this event has none`,
      help: 'Remove "if".',
    }),
    "words-in-program": (data: Data<"words-in-program">) => ({
      message: `${never(data)}: beside "args", all of "${excerpt(data.written)}" is taken for the program's name`,
      help: `Write only "${excerpt(data.program)}" here, and move the other words into "args".`,
    }),
    "missing-script": (data: Data<"missing-script">) => {
      const { script, isUntracked, movedTo } = data;
      const why = isUntracked ? "is not in the commit" : "does not exist";
      const help = isUntracked ? `Add it: ${command("git add", script)}.` : "Correct the path, or remove the hook.";
      return {
        message: `${fails(data)}: ${script} ${movedTo ? `has moved to ${movedTo}` : why}`,
        help: movedTo ? "Write the new path." : help,
        repair: `changed the path "${script}" to "${movedTo}"`,
      };
    },
    "script-mode": (data: Data<"script-mode">) => ({
      message: `${fails(data)}: ${data.script} is not executable`,
      help: `Run ${command("chmod +x", data.script)} and commit that. On Windows: ${command("git add --chmod=+x", data.script)}.`,
      repair: `made ${data.script} executable`,
    }),
    "script-crlf": (data: Data<"script-crlf">) => ({
      message: `${fails(data)}: the #! line of ${data.script} ends in CRLF`,
      help: "Save it with LF line ends. In .gitattributes, `text eol=lf` keeps it so.",
    }),
    "relative-script": ({ event, written, variable }: Data<"relative-script">) => ({
      message: `This ${event} hook fails wherever the plugin is installed: ${excerpt(written)} is looked for in the user's project`,
      help: `Start the path with \${${variable}}.`,
      repair: `put \${${variable}} in front of ${excerpt(written)}`,
    }),
    "empty-variable": ({ agent, event, name, proper }: Data<"empty-variable">) => ({
      message: `This ${event} hook reads $${name}, which ${agent} does not set here: it is always empty`,
      help: proper
        ? `Write ${proper}.`
        : "Read the event from the JSON on stdin, as with `jq -r .tool_input.file_path`.",
      repair: `changed $${name} to ${proper}`,
    }),
  },
  *check({ project }) {
    for (const { agent, at, data, fix } of [...project.losses("hook-fault"), ...shippedHookLosses(project)]) {
      const { event, isGuard, mistake, subject } = data;
      yield {
        ...at,
        subject: `${mistake.kind}:${subject}`,
        group: mistake.kind === "script-mode" ? `${agent.id}:${isGuard}` : undefined,
        related: "script" in mistake ? [{ path: mistake.script }] : undefined,
        say: sayKind(mistake, { agent: agent.name, event, isGuard }),
        fix,
      };
    }
  },
});
