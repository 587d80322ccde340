// One headless run, in which the mock model opens the case's `touch` file and calls each subagent.
import { join, relative } from "node:path";
import { anthropicMessages, type ToolCall } from "../../dialects.ts";
import type { Draft } from "../../plan.ts";
import type { Sandbox } from "../../sandbox.ts";
import { DUMMY_KEY, type Launch, runSession } from "../../session.ts";
import { type Request, textOf } from "./request.ts";

const MAIN_PROMPT = "RECORDER_MAIN_PROMPT";
export const TOUCH_CALL_ID = "toolu_touch";

/** The event with which the CLI announces, on stdout, what it found. */
type Init = {
  agents: string[];
  skills: string[];
  slash_commands: string[];
  mcp_servers: { name: string; status: string }[];
};

export type Opening = { init: Init; first: Request };

export type Conversation = Opening & {
  /** The main conversation's last request, which holds the tool results. */
  last: Request;
  subagents: string[];
  /** For each subagent called, the first request it made, if it started. */
  calls: Map<string, Request | undefined>;
};

export type Outcome = { exitCode: number; output: string; conversation?: Conversation };

const subagentPrompt = (index: number) => `RECORDER_SUBAGENT_${index}.`;
const mentions = (request: Request, prompt: string) => textOf(request.messages).includes(prompt);
const isMain = (request: Request) => mentions(request, MAIN_PROMPT);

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

  const { exitCode, output, requests } = await runSession<Request>({
    executable,
    sandbox,
    dialect: anthropicMessages,
    launch: (mockUrl) => launch(draft, sandbox, mockUrl),
    onLine(line) {
      if (line.startsWith('{"type":"system","subtype":"init"')) announce(JSON.parse(line));
    },
    async script(request, earlier) {
      if (!isMain(request) || earlier.some(isMain)) return [];
      return [...touchCalls(draft, sandbox), ...toCall({ init: await announced, first: request }).map(subagentCall)];
    },
  });

  const [first, ...rest] = requests.filter(isMain);
  if (!first) return { exitCode, output };
  const opening = { init: await announced, first };
  const requestOf = (index: number) => requests.find((sent) => !isMain(sent) && mentions(sent, subagentPrompt(index)));
  const calls = new Map(toCall(opening).map((name, index) => [name, requestOf(index)]));
  const conversation = { ...opening, last: rest.at(-1) ?? first, subagents: findSubagents(opening), calls };
  return { exitCode, output, conversation };
}

function launch({ args = [], env }: Draft, sandbox: Sandbox, mockUrl: string): Launch {
  const debugLog = join(sandbox.root, "debug.log");
  return {
    args: ["--print", MAIN_PROMPT, "--output-format", "stream-json", "--verbose", "--debug-file", debugLog, ...args],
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

function touchCalls({ touch, touchTool = "Read" }: Draft, { repo, cwd }: Sandbox): ToolCall[] {
  if (!touch) return [];
  const path = join(repo, touch);
  const inputs = {
    Read: { file_path: path },
    Write: { file_path: path, content: "new\n" },
    Bash: { command: `cat ${relative(cwd, path)}` },
  };
  return [{ id: TOUCH_CALL_ID, name: touchTool, input: inputs[touchTool] }];
}

function subagentCall(name: string, index: number): ToolCall {
  const input = { subagent_type: name, description: "probe", prompt: subagentPrompt(index), run_in_background: false };
  return { id: `toolu_subagent_${index}`, name: "Agent", input };
}
