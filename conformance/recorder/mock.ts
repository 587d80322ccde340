// A model API that keeps every request, and answers with a word or with the tool calls it is given.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Dialect, ToolCall } from "./dialects.ts";

/** Chooses the reply to a request. No calls ends the turn. */
export type Script<Request> = (request: Request, earlier: Request[]) => ToolCall[] | Promise<ToolCall[]>;

export async function startMock<Request>(dialect: Dialect, script: Script<Request>) {
  const requests: Request[] = [];
  const errors: Error[] = [];

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split("?")[0];
    if (incoming.method !== "POST" || !path?.endsWith(dialect.pathEnd)) {
      response.writeHead(404).end("{}");
      return;
    }
    const request = (await json(incoming)) as Request & { model?: string };
    const earlier = [...requests];
    requests.push(request);
    const events = dialect.reply(await script(request, earlier), request.model);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => {
      errors.push(error);
      // Not 500, which agents retry.
      response.writeHead(400).end("{}");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    errors,
    close: () => server.close().closeAllConnections(),
  };
}
