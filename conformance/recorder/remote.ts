// What a case can reach at http://127.0.0.1:8765. The port is free, as the network namespace is new.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer, json } from "node:stream/consumers";

const PORT = 8765;

type Message = { id?: number | string; method: string; params?: { protocolVersion?: string } };

/** The folder whose bare repositories are served. As there is one port, such cases run one at a time. */
let gitRoot: string | undefined;
let gitQueue: Promise<unknown> = Promise.resolve();

/** `/<name>.git` is a git repository, and any other `/<name>` an MCP server. Returns the function that stops it. */
export async function startRemote(): Promise<() => void> {
  const server = createServer((incoming, response) => {
    const answer = incoming.url?.includes(".git/") ? answerGit : answerMcp;
    answer(incoming, response).catch(() => response.writeHead(400).end());
  });
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  return () => server.close().closeAllConnections();
}

export function whileServingGit<Result>(root: string, run: () => Promise<Result>): Promise<Result> {
  const result = gitQueue.then(() => {
    gitRoot = root;
    return run();
  });
  gitQueue = result.catch(() => {});
  return result;
}

async function answerGit(incoming: IncomingMessage, response: ServerResponse): Promise<ServerResponse> {
  const [path, query] = (incoming.url ?? "").split("?");
  const output = execFileSync("git", ["http-backend"], {
    input: await buffer(incoming),
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: gitRoot,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: incoming.method,
      CONTENT_TYPE: incoming.headers["content-type"],
    },
  });
  const bodyStart = output.indexOf("\r\n\r\n") + 4;
  const headers = output.toString("latin1", 0, bodyStart).trim().split("\r\n");
  return response
    .writeHead(
      200,
      headers.flatMap((line) => line.split(": ")),
    )
    .end(output.subarray(bodyStart));
}

/** Streamable HTTP, with the one tool that the cases' own server has. */
async function answerMcp(incoming: IncomingMessage, response: ServerResponse): Promise<ServerResponse> {
  if (incoming.method !== "POST") return response.writeHead(incoming.url?.includes("well-known") ? 404 : 405).end();
  const { id, method, params } = (await json(incoming)) as Message;
  if (id === undefined) return response.writeHead(202).end();
  const name = incoming.url?.slice(1);
  const tool = { name: "ping", description: `PING<${name}>`, inputSchema: { type: "object", properties: {} } };
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name, version: "1" },
    },
    "tools/list": { tools: [tool] },
    ping: {},
  };
  const result = results[method];
  const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  return response
    .writeHead(200, { "content-type": "application/json" })
    .end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
