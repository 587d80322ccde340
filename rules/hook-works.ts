import { brokenHooks } from "../src/analyses/guards/guards.ts";
import type { GuardMistake } from "../src/analyses/guards/mistakes.ts";
import { defineRule, excerpt } from "../src/kit.ts";
import { sayKind } from "./support/say.ts";

type Data<Kind extends GuardMistake["kind"]> = GuardMistake & {
  kind: Kind;
  agent: string;
  event: string;
  worksUnder?: string;
};

const SETTINGS = `{
  "hooks": {
    "PreToolUse": [{ "hooks": [{ "type": "command", "command": "sh \\"$CLAUDE_PROJECT_DIR\\"/guard.sh" }] }]
  }
}
`;

function guardThatExits(code: number): string {
  return `if grep -q 'push --force'; then\n  echo "Do not force a push." >&2\n  exit ${code}\nfi\n`;
}

const WHY_IGNORED = {
  form: "it does not take a decision in this form",
  stderr: "the decision is printed to stderr",
  "after-text": "other text is printed before the decision",
};

function letsThrough(agent: string): string {
  return `${agent} lets the call through when this guard refuses it`;
}

function orRespell(event: string | undefined): string {
  return event ? ` Or name the event "${event}", under which the script works as it is.` : "";
}

export default defineRule({
  name: "hook-works",
  severity: "warn",
  fixable: "unsafe",
  docs: {
    summary: "A hook that runs gets the input that it tests, and a guard can block.",
    bad: { ".claude/settings.json": SETTINGS, "guard.sh": guardThatExits(1) },
    good: { ".claude/settings.json": SETTINGS, "guard.sh": guardThatExits(2) },
    evidence: [
      "hooks-claude-code-sh-exit-1",
      "hooks-claude-code-json-decision-deny",
      "hooks-claude-code-reads-input-command",
      "hooks-claude-code-relative-python-after-cd",
      "hooks-codex-exit-2-without-message",
      "hooks-gemini-timeout-10",
      "hooks-copilot-json-claude-form",
    ],
  },
  messages: {
    "exit-code": ({ agent, code }: Data<"exit-code">) => ({
      message: `${letsThrough(agent)}: exit code ${code} does not block`,
      help: "Print the reason to stderr, and exit with 2. If it should only warn, say so in a comment on this line.",
      repair: `changed the exit code ${code} to 2`,
    }),
    "no-message": ({ agent }: Data<"no-message">) => ({
      message: `${letsThrough(agent)}: an exit code blocks only with a message`,
      help: "Print the reason to stderr before the script exits.",
    }),
    "lost-status": ({ agent, code }: Data<"lost-status">) => ({
      message: `${letsThrough(agent)}: its exit code ${code} is dropped before the hook ends`,
      help: 'Pass the code on. "|| true" drops it, and an exit in a subshell or a pipeline ends only that.',
      repair: "removed the fallback that dropped the exit code",
    }),
    "ignored-decision": ({ agent, why, form, worksUnder }: Data<"ignored-decision">) => ({
      message: `${letsThrough(agent)}: ${WHY_IGNORED[why]}`,
      help:
        why === "form"
          ? `Print ${form}.${orRespell(worksUnder)}`
          : "Print the decision to stdout, and all else to stderr.",
      repair: `changed the decision to the form ${form}`,
    }),
    async: ({ agent }: Data<"async">) => ({
      message: `${letsThrough(agent)}: the call does not wait for an "async" hook`,
      help: 'Remove "async".',
      repair: 'removed "async"',
    }),
    "unsent-field": ({ agent, event, written, proper, worksUnder }: Data<"unsent-field">) => ({
      message: `This ${event} hook tests "${written}", which ${agent} never sends`,
      help: `Read "${proper}".${orRespell(worksUnder)}`,
      repair: `changed the field "${written}" to "${proper}"`,
    }),
    "unset-input": ({ agent, event, written, proper }: Data<"unset-input">) => ({
      message: `This ${event} hook tests ${written}, which ${agent} never sets`,
      help: `Read the JSON on stdin. The call's arguments are in "${proper}".`,
    }),
    "parsed-object": ({ agent, event, written }: Data<"parsed-object">) => ({
      message: `This ${event} hook fails to parse "${written}": ${agent} sends an object, not JSON text`,
      help: "Use it as it is, or parse it only if it is a string.",
    }),
    "relative-path": ({ agent, written, proper, blocksAll }: Data<"relative-path">) => ({
      message: `After a cd, ${agent} ${blocksAll ? "blocks every call that this guard matches" : "cannot start this guard"}: ${excerpt(written, 100)} is a relative path`,
      help: `Write ${excerpt(proper, 150)}.`,
      repair: `changed ${excerpt(written, 100)} to ${excerpt(proper, 150)}`,
    }),
    "past-limit": ({ event }: Data<"past-limit">) => ({
      message: `This script of a ${event} hook was not checked: it is too long`,
      help: "It is past the limits of lint-instructions. If it is built from other files, add it to ignore in the config.",
    }),
    "timeout-unit": ({ agent, event, written }: Data<"timeout-unit">) => ({
      message: `${agent} stops this ${event} hook after ${written} milliseconds`,
      help: `For ${written} seconds, write ${written * 1000}.`,
      repair: `changed the timeout ${written} to ${written * 1000}`,
    }),
  },
  *check({ project }) {
    const seen = new Set<string>();
    for (const { hook, at, mistake, fix, scripts, worksUnder } of brokenHooks(project)) {
      const { agent, event, block } = hook;
      // Several hooks may start one script.
      const place = [at.path, at.span?.start, agent.id, mistake.kind].join();
      if (seen.has(place)) continue;
      seen.add(place);
      yield {
        ...at,
        subject: `${agent.id}:${mistake.kind}:${"written" in mistake ? mistake.written : ""}`,
        related: [block.file.path, ...scripts].filter((path) => path !== at.path).map((path) => ({ path })),
        group: `${agent.id}:${mistake.kind === "relative-path" ? mistake.blocksAll : place}`,
        say: sayKind(mistake, { agent: agent.name, event, worksUnder }),
        fix,
      };
    }
  },
});
