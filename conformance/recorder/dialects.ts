// The least of each streaming API that its clients accept.
import { randomUUID } from "node:crypto";

/** A text as input is for a free-form tool, which only the Responses API has. */
export type ToolCall = { id: string; name: string; input: object | string };

export type Dialect = {
  pathEnd: string;
  /** The server-sent events of a reply that makes these calls, or that says "ok" when there are none. */
  reply(calls: ToolCall[], model?: string): string[];
};

const data = (payload: object) => `data: ${JSON.stringify(payload)}\n\n`;
const named = (type: string, payload: object) => `event: ${type}\n${data({ type, ...payload })}`;

export const anthropicMessages: Dialect = {
  pathEnd: "/v1/messages",
  reply(calls, model) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const uses = calls.map(({ id, name, input }) => ({
      start: { type: "tool_use", id, name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
    }));
    const text = { start: { type: "text", text: "" }, delta: { type: "text_delta", text: "ok" } };
    const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model, content: [], usage };
    return [
      named("message_start", { message }),
      ...(calls.length > 0 ? uses : [text]).flatMap(({ start, delta }, index) => [
        named("content_block_start", { index, content_block: start }),
        named("content_block_delta", { index, delta }),
        named("content_block_stop", { index }),
      ]),
      named("message_delta", { delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" }, usage }),
      named("message_stop", {}),
    ];
  },
};

export const openAiResponses: Dialect = {
  pathEnd: "/v1/responses",
  reply(calls) {
    const uses = calls.map(({ id, name, input }) =>
      typeof input === "string"
        ? { type: "custom_tool_call", call_id: id, name, input }
        : { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) },
    );
    const text = { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text: "ok" }] };
    const response = { id: "resp_1" };
    return [
      named("response.created", { response }),
      ...(calls.length > 0 ? uses : [text]).map((item) => named("response.output_item.done", { item })),
      named("response.completed", { response }),
    ];
  },
};

export const openAiChat: Dialect = {
  pathEnd: "/v1/chat/completions",
  reply(calls, model) {
    const uses = calls.map(({ id, name, input }, index) => ({
      index,
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const chunk = (choice: object) =>
      data({ id: "chat_1", object: "chat.completion.chunk", created: 0, model, choices: [{ index: 0, ...choice }] });
    const content = calls.length > 0 ? { tool_calls: uses } : { content: "ok" };
    return [
      chunk({ delta: { role: "assistant", ...content }, finish_reason: null }),
      chunk({ delta: {}, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }),
      "data: [DONE]\n\n",
    ];
  },
};

export const googleGenerateContent: Dialect = {
  pathEnd: ":streamGenerateContent",
  reply(calls) {
    const uses = calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
    const parts = calls.length > 0 ? uses : [{ text: "ok" }];
    return [data({ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] })];
  },
};
