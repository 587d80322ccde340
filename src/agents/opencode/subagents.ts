import { fieldTable, SWITCH } from "../../loading/field-table.ts";
import { descriptionFlaws, nameFlaws, optionalName, shapeFlaws } from "../../loading/subagents/fields.ts";
import type { SubagentFolders } from "../../loading/subagents/folders.ts";
import { lacksFrontmatter, type MarkdownFormat, oncePerFile, readMarkdown } from "../../loading/subagents/markdown.ts";
import type { SubagentFlaw } from "../../loading/subagents/subagent.ts";
import { childOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { parseJson } from "../../text/json.ts";
import { isRecord } from "../../text/values.ts";
import { CONFIGS, FOLDER_CONFIGS } from "./config.ts";
import { OPENCODE_YAML } from "./skills.ts";
import { validateOpencodeSubagent } from "./subagents.validators.ts";

/** A file of one of these names changes an agent that OpenCode brings along, which has a description. */
const BUILT_IN = { primary: ["build", "plan", "compaction", "summary", "title"], subagent: ["general", "explore"] };

const FORMAT: MarkdownFormat = {
  reader: OPENCODE_YAML,
  unreadable: "unread",
  flawsOf(sheet, stem) {
    const { description = "" } = sheet.values;
    return [
      ...(sheet.values.name === null ? [] : nameFlaws(sheet, stem, optionalName("stops-agent"))),
      ...descriptionFlaws(sheet, description === "" ? "undescribed" : "stops-agent"),
      ...shapeFlaws(sheet, validateOpencodeSubagent, "stops-agent"),
    ];
  },
};

const readingOf = oncePerFile((file) => readMarkdown(file, FORMAT));

export const SUBAGENT_FOLDERS: SubagentFolders = {
  own: [".opencode/agents", ".opencode/agent"],
  extension: ".md",
  fields: fieldTable(["name", "description", "model", "temperature", "color", "tools", "permission"], {
    mode: ["subagent", "primary", "all"],
    disable: SWITCH,
  }),
  read(file, within, snapshot) {
    const reading = readingOf(file);
    const { values } = OPENCODE_YAML.of(file.content);
    // A blank name is taken at its word.
    const name = values.name === null ? "null" : (reading.name ?? within.slice(0, -".md".length));
    const configured = configuredAgent(snapshot, file.home, name);
    const { mode, disable } = { ...configured, ...values };
    const isManual = mode === undefined ? BUILT_IN.primary.includes(name) : mode === "primary";
    const needsNoHeader = isManual || disable === true || configured || BUILT_IN.subagent.includes(name);
    return {
      ...reading,
      name,
      isManual,
      flaws: reading.flaws.filter((flaw) => !needsNoHeader || !isOmission(flaw)),
      obstacle: reading.obstacle ?? (disable === true ? { cause: "turned-off", setting: "disable" } : undefined),
    };
  },
};

function isOmission(flaw: SubagentFlaw): boolean {
  return lacksFrontmatter(flaw) || (flaw.cause === "subagent-description" && flaw.data.consequence === "undescribed");
}

/** What a config beside it says of the same agent. The file then only adds to that. */
function configuredAgent(snapshot: Snapshot, home: string, name: string): Record<string, unknown> | undefined {
  const tables = snapshot.memo(`opencode:agents:${home}`, () =>
    [...CONFIGS, ...FOLDER_CONFIGS]
      .flatMap((config) => snapshot.read(childOf(home, config)) ?? [])
      .map(({ content }) => parseJson(content.text).value)
      .map((config) => (isRecord(config) ? config.agent : undefined))
      .filter(isRecord),
  );
  return tables.map((agents) => agents[name]).find(isRecord);
}
