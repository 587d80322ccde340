import { replace } from "../../edits/fixes.ts";
import { fieldTable } from "../../loading/field-table.ts";
import { frontmatterReader, indentQuotedLines } from "../../loading/frontmatter.ts";
import {
  descriptionFlaws,
  type NameRule,
  nameFlaws,
  type Sheet,
  shapeFlaws,
  textProblem,
  unknownKeyFlaws,
} from "../../loading/subagents/fields.ts";
import { type FolderReading, subagentPart } from "../../loading/subagents/folders.ts";
import { type MarkdownFormat, oncePerFile, readMarkdown } from "../../loading/subagents/markdown.ts";
import type { SubagentFlaw } from "../../loading/subagents/subagent.ts";
import { writtenEntries } from "../../loading/subagents/written-entries.ts";
import { nearMiss } from "../../messages/wording.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { fieldNamed } from "../../text/fields.ts";
import { words } from "../../text/text.ts";
import { stringsOf } from "../../text/values.ts";
import { validateGeminiSubagent } from "./subagents.validators.ts";

const GEMINI_YAML = frontmatterReader({ repair: indentQuotedLines });

const KEYS = "kind name description display_name tools mcp_servers model temperature max_turns timeout_mins".split(" ");
const REMOTE_KEYS = ["agent_card_url", "agent_card_json", "auth"];

const TOOLS = words(`
  read_file replace run_shell_command activate_skill ask_user complete_task enter_plan_mode exit_plan_mode
  get_internal_docs glob google_web_search grep_search invoke_agent list_directory list_mcp_resources read_many_files
  read_mcp_resource search_file_content tracker_add_dependency tracker_create_task tracker_get_task tracker_list_tasks
  tracker_update_task tracker_visualize update_topic web_fetch write_file write_todos`);

/** Every tool, a discovered one, or one of an MCP server's. */
const OTHER_TOOL = /^(?:\*$|discovered_tool_|mcp_\*$|mcp_[^_]+_.)/;

const NAME: NameRule = {
  consequence: "skipped",
  problemOf: (name) => textProblem(name) ?? (/^[a-z0-9_-]+$/.test(String(name)) ? undefined : { kind: "not-slug" }),
  cleaned: (name) => name.toLowerCase().replace(/[\s.:/]+/g, "-"),
};

const FORMAT: MarkdownFormat = {
  reader: GEMINI_YAML,
  unreadable: "skipped",
  flawsOf(sheet, stem) {
    // A remote agent has other keys, and is described by its own card.
    if (sheet.values.kind === "remote" || REMOTE_KEYS.some((key) => key in sheet.values)) return [];
    return [
      ...nameFlaws(sheet, stem, NAME),
      ...descriptionFlaws(sheet, "skipped"),
      ...shapeFlaws(sheet, validateGeminiSubagent, "skipped"),
      ...unknownKeyFlaws(sheet, KEYS, []),
      ...unknownTools(sheet),
    ];
  },
};

function unknownTools({ fields, values }: Sheet): SubagentFlaw[] {
  const field = fieldNamed(fields, "tools");
  if (!field || !Array.isArray(values.tools)) return [];
  const written = new Map(writtenEntries(field).map((entry) => [entry.text, entry]));
  const unknown = stringsOf(values.tools).filter((text) => !TOOLS.includes(text) && !OTHER_TOOL.test(text));
  // In a list that was written for another agent, a name that happens to be close is no slip.
  const isForeign = unknown.some((text) => !nearMiss(text, TOOLS));
  return [...new Set(unknown)].map((text) => {
    const [span, proper] = [written.get(text), isForeign ? undefined : nearMiss(text, TOOLS)];
    const kind = !proper ? "foreign" : proper === text.toLowerCase() ? "letter-case" : "near-miss";
    const edit = span && proper ? replace(span, proper) : undefined;
    return {
      cause: "subagent-dead-tool",
      span: span ?? field.keySpan,
      data: { text, tool: text, key: "tools", kind, proper, edit, outcome: "skipped", examples: TOOLS.slice(0, 3) },
    };
  });
}

const read = oncePerFile((file): FolderReading | undefined => {
  const { values, state, block } = GEMINI_YAML.of(file.content);
  const isListOfRemotes = state === "valid" && block && /^\s*- /.test(file.content.text.slice(block.yaml.start));
  // A leading underscore is the way to turn one off.
  if (isListOfRemotes || nameOf(file.seenAs).startsWith("_")) return undefined;
  const tools = stringsOf(values.tools ?? "*");
  return { ...readMarkdown(file, FORMAT), tools: tools.includes("*") ? undefined : tools };
});

export const subagents = subagentPart({
  own: [".gemini/agents"],
  extension: ".md",
  fields: fieldTable(KEYS, { tools: TOOLS }),
  isStartOnly: true,
  isShallow: true,
  read,
});
