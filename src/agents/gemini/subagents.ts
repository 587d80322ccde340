import { replace } from "../../edits/fixes.ts";
import { type Definition, type DefinitionLoss, lossIn } from "../../loading/definitions/definition.ts";
import { DESCRIPTION, REQUIRED, type SubagentTable } from "../../loading/definitions/table.ts";
import { entrySpans } from "../../loading/definitions/written-entries.ts";
import { frontmatterReader, indentQuotedLines } from "../../loading/frontmatter.ts";
import { fieldNamed } from "../../text/fields.ts";
import { nearMiss } from "../../text/fuzzy.ts";
import { words } from "../../text/text.ts";
import { stringsOf } from "../../text/values.ts";

const REMOTE_KEYS = ["agent_card_url", "agent_card_json", "auth"];

const TOOLS = words(`
  read_file replace run_shell_command activate_skill ask_user complete_task enter_plan_mode exit_plan_mode
  get_internal_docs glob google_web_search grep_search invoke_agent list_directory list_mcp_resources read_many_files
  read_mcp_resource search_file_content tracker_add_dependency tracker_create_task tracker_get_task tracker_list_tasks
  tracker_update_task tracker_visualize update_topic web_fetch write_file write_todos`);

/** Every tool, a discovered one, or one of an MCP server's. */
const OTHER_TOOL = /^(?:\*$|discovered_tool_|mcp_\*$|mcp_[^_]+_.)/;

export const GEMINI_SUBAGENTS: SubagentTable = {
  from: "start",
  isShallow: true,
  syntax: frontmatterReader({ repair: indentQuotedLines }),
  unreadable: "skipped",
  otherKeys: "skipped",
  fields: {
    kind: { oneOf: ["local", "remote"] },
    name: { ...REQUIRED, blank: "skipped", refuses: ["not-slug"] },
    description: { ...DESCRIPTION, blank: "skipped" },
    display_name: { type: "text", isProse: true },
    tools: { type: "names", offers: TOOLS },
    mcp_servers: { type: "map" },
    model: { type: "text" },
    temperature: { type: "number" },
    max_turns: { type: "count" },
    timeout_mins: { type: "count" },
  },
  refine(subagent) {
    const { header, stem, losses, skipped } = subagent;
    const { text, state, block, values } = header;
    const isListOfRemotes = state === "valid" && block && /^\s*- /.test(text.slice(block.yaml.start));
    // A leading underscore is the way to turn one off.
    if (isListOfRemotes || stem.startsWith("_")) return undefined;
    // A remote agent has other keys, and is described by its own card.
    if (values.kind === "remote" || REMOTE_KEYS.some((key) => key in values)) return { losses: [] };

    const tools = stringsOf(values.tools ?? "*");
    const unknown = Array.isArray(values.tools)
      ? tools.filter((tool) => !TOOLS.includes(tool) && !OTHER_TOOL.test(tool))
      : [];
    const [tool] = unknown;
    return {
      tools: tools.includes("*") ? undefined : tools,
      losses: [...losses, ...unknownTools(subagent, unknown)],
      skipped: tool === undefined ? skipped : { cause: "unknown-tool", tool },
    };
  },
};

function unknownTools(subagent: Definition, unknown: readonly string[]): DefinitionLoss[] {
  const field = fieldNamed(subagent.header.fields, "tools");
  if (!field || !unknown.length) return [];
  const written = entrySpans(field);
  // In a list that was written for another agent, a name that happens to be close is no typing error.
  const isForeign = unknown.some((text) => !nearMiss(text, TOOLS));
  return [...new Set(unknown)].map((text) => {
    const span = written.get(text);
    const proper = isForeign ? undefined : nearMiss(text, TOOLS);
    const nearness = proper === text.toLowerCase() ? "letter-case" : "near-miss";
    const entry = { text, tool: text, key: "tools", kind: proper ? nearness : "foreign", proper } as const;
    const edits = span && proper ? [replace(span, proper)] : undefined;
    const repair = { span: span ?? field.keySpan, edits, isGuess: nearness !== "letter-case" };
    return lossIn(
      subagent,
      "subagent-dead-tool",
      { ...entry, outcome: "skipped", examples: TOOLS.slice(0, 3) },
      repair,
    );
  });
}
