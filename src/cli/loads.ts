import { type AgentId, loads } from "../index.ts";
import { loadsJson } from "../reporters/json.ts";
import { loadsTree } from "../reporters/loads-tree.ts";
import { type Arguments, oneOf } from "./arguments.ts";
import { print, terminalFor } from "./output.ts";
import { withProgress } from "./progress.ts";

export async function loadsCommand(args: Arguments): Promise<number> {
  const { format = "pretty", agent, read, plugin: plugins, config } = args.values;
  const isJson = oneOf("format", format, ["pretty", "json"]) === "json";
  const agents = agent?.flatMap((ids) => ids.split(",")) as AgentId[] | undefined;
  const result = await withProgress(
    "Reading instruction files",
    loads({ dir: args.operands[0], agents, read, plugins, config }),
  );
  print(isJson ? loadsJson(result) : loadsTree(result, terminalFor(args)), args.values["output-file"]);
  return 0;
}
