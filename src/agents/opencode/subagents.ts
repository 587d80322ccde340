import { fieldLossOf, isMissingFrontmatter } from "../../loading/definitions/definition.ts";
import { DESCRIPTION, type SubagentTable } from "../../loading/definitions/table.ts";
import { relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { ValueMistake } from "../../text/validator.ts";
import { isRecord, textOf } from "../../text/values.ts";
import { configsOf } from "./config.ts";
import { OPENCODE_YAML } from "./skills.ts";

/** OpenCode's built-in agents. A file with one of these names only adjusts that agent, so it needs no description. */
export const BUILT_IN = {
  primary: ["build", "plan", "compaction", "summary", "title"],
  subagent: ["general", "explore"],
};

const PERMISSIONS = ["allow", "ask", "deny"];
const COLOR = /^(#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;

export const OPENCODE_SUBAGENTS: SubagentTable = {
  from: "git-root",
  syntax: OPENCODE_YAML,
  unreadable: "unread",
  fields: {
    name: { type: ["text", "null"], else: "stops-agent" },
    description: { ...DESCRIPTION, missing: "undescribed", blank: "undescribed", else: "stops-agent" },
    model: { type: "text", else: "stops-agent" },
    temperature: { type: "number", else: "stops-agent" },
    color: { pattern: COLOR, else: "stops-agent" },
    tools: { type: "map", else: "stops-agent" },
    permission: { test: wrongPermission, else: "stops-agent" },
    mode: { oneOf: ["subagent", "primary", "all"], else: "stops-agent" },
    disable: { offers: ["true", "false"] },
  },
  refine({ header: { values }, home, folder, seenAs, losses, skipped }, snapshot) {
    const within = relativePath(folder, seenAs).slice(0, -".md".length);
    // An empty `name:` is null in YAML, and OpenCode then calls the agent "null".
    const name = values.name === null ? "null" : textOf(values.name) || within;
    const configured = configuredAgent(snapshot, home, name);
    const { mode, disable } = { ...configured, ...values };
    const isForPeopleOnly = mode === undefined ? BUILT_IN.primary.includes(name) : mode === "primary";
    // In a subfolder, a page with no frontmatter is more likely for a subagent to read than to be one.
    const isPage = within.includes("/") && losses.some(isMissingFrontmatter);
    const needsNoHeader =
      isPage || isForPeopleOnly || disable === true || configured || BUILT_IN.subagent.includes(name);
    return {
      name,
      isForPeopleOnly,
      losses: losses.filter(
        (loss) => !needsNoHeader || !(isMissingFrontmatter(loss) || fieldLossOf(loss)?.consequence === "undescribed"),
      ),
      skipped: disable === true ? { cause: "turned-off", setting: "disable" } : skipped,
    };
  },
};

function wrongPermission(permission: unknown): ValueMistake | undefined {
  const entries = isRecord(permission) ? Object.entries(permission) : [];
  const [tool] = entries.find(([, value]) => !isRecord(value) && !PERMISSIONS.includes(value as string)) ?? [];
  return tool === undefined
    ? undefined
    : { path: ["permission", tool], requirement: { kind: "one-of", values: PERMISSIONS } };
}

/** What an opencode.json in the same directory says about this agent. The agent's Markdown file only adds to that. */
function configuredAgent(snapshot: Snapshot, home: string, name: string): Record<string, unknown> | undefined {
  const tables = configsOf(snapshot, home)
    .map(({ meant }) => meant.agent)
    .filter(isRecord);
  return tables.map((agents) => agents[name]).find(isRecord);
}
