// One headless run, in which the mock model makes the case's tool calls and calls each subagent.
import { join } from "node:path";
import { anthropicMessages } from "../../dialects.ts";
import type { Draft } from "../../plan.ts";
import type { Sandbox } from "../../sandbox.ts";
import { DUMMY_KEY, type Launch, runSession, type Session } from "../../session.ts";
import { stepCalls } from "../hooks.ts";
import { subagentPrompt, toolCalls } from "./calls.ts";
import { type Request, textOf } from "./request.ts";

const MAIN_PROMPT = "RECORDER_MAIN_PROMPT";

/** Stands in for a user who answers yes. An allow rule would not do: a write below `.claude/` is always asked about. */
const APPROVAL = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };
const APPROVE_WRITE = {
  hooks: {
    PermissionRequest: [
      { matcher: "Write", hooks: [{ type: "command", command: `echo '${JSON.stringify(APPROVAL)}'` }] },
    ],
  },
};

/** The event with which the CLI announces, on stdout, what it found. */
type Init = {
  agents: string[];
  skills: string[];
  slash_commands: string[];
  mcp_servers: { name: string; status: string }[];
  plugins: { name: string }[];
  plugin_errors?: { plugin: string; type: string }[];
};

export type Opening = { init: Init; first: Request };

export type Conversation = Opening & {
  /** The main conversation's last request, which holds the tool results. */
  last: Request;
  subagents: string[];
  /** For each subagent called, the first request it made, if it started. */
  calls: Map<string, Request | undefined>;
};

export type Outcome = Session<Request> & { conversation?: Conversation };

const shellCall = (command: string) => ({ name: "Bash", input: { command } });
const mentions = (request: Request, prompt: string) => textOf(request.messages).includes(prompt);
export const isMain = (request: Request) => Boolean(request.tools?.length) && mentions(request, MAIN_PROMPT);

export async function converse(
  executable: string,
  sandbox: Sandbox,
  draft: Draft,
  findSubagents: (opening: Opening) => string[],
): Promise<Outcome> {
  const toCall = (opening: Opening) =>
    draft.listOnly ? [] : [...new Set([...findSubagents(opening), ...(draft.trySpawn ?? [])])];
  // The first request can overtake the init event.
  let announce: (init: Init) => void;
  const announced = new Promise<Init>((resolve) => {
    announce = resolve;
  });

  const session = await runSession<Request>({
    executable,
    sandbox,
    dialect: anthropicMessages,
    launch: (mockUrl) => launch(draft, sandbox, mockUrl),
    onLine(line) {
      if (line.startsWith('{"type":"system","subtype":"init"')) announce(JSON.parse(line));
    },
    async script(request, earlier) {
      if (!isMain(request)) return [];
      const turn = earlier.filter(isMain).length;
      if (draft.drive) return stepCalls(draft.drive, sandbox, shellCall).slice(turn, turn + 1);
      if (turn > 0) return [];
      return toolCalls(draft, sandbox, toCall({ init: await announced, first: request }));
    },
  });

  const { requests } = session;
  const [first, ...rest] = requests.filter(isMain);
  if (!first) return session;
  const opening = { init: await announced, first };
  const requestOf = (index: number) => requests.find((sent) => !isMain(sent) && mentions(sent, subagentPrompt(index)));
  const calls = new Map(toCall(opening).map((name, index) => [name, requestOf(index)]));
  const conversation = { ...opening, last: rest.at(-1) ?? first, subagents: findSubagents(opening), calls };
  return { ...session, conversation };
}

function launch(draft: Draft, sandbox: Sandbox, mockUrl: string): Launch {
  const { slash, pluginDirs = [], write, setup, args = [], env } = draft;
  return {
    setup,
    args: [
      ...["--print", slash ? `/${slash} ${MAIN_PROMPT}` : MAIN_PROMPT, "--output-format", "stream-json", "--verbose"],
      ...["--debug-file", join(sandbox.root, "debug.log")],
      ...pluginDirs.flatMap((folder) => ["--plugin-dir", join(sandbox.repo, folder)]),
      ...(write ? ["--permission-mode", "default", "--settings", JSON.stringify(APPROVE_WRITE)] : []),
      ...(draft.drive ? ["--include-hook-events"] : []),
      ...args,
    ],
    env: {
      // So that every tool is named in the request.
      ENABLE_TOOL_SEARCH: "false",
      ...env,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      ANTHROPIC_BASE_URL: mockUrl,
      CLAUDE_CODE_TMPDIR: sandbox.env.TMPDIR,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    },
  };
}
