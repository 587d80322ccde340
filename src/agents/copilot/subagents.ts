import { fieldTable, SWITCH } from "../../loading/field-table.ts";
import { descriptionFlaws, nameFlaws, optionalName, shapeFlaws } from "../../loading/subagents/fields.ts";
import { subagentPart } from "../../loading/subagents/folders.ts";
import { lacksFrontmatter, type MarkdownFormat, oncePerFile, readMarkdown } from "../../loading/subagents/markdown.ts";
import { stringsOf } from "../../text/values.ts";
import { COPILOT_YAML } from "./skills.ts";
import { validateCopilotSubagent } from "./subagents.validators.ts";

const FORMAT: MarkdownFormat = {
  reader: COPILOT_YAML,
  unreadable: "skipped",
  flawsOf: (sheet, stem) => [
    ...nameFlaws(sheet, stem, optionalName("skipped")),
    ...descriptionFlaws(sheet, sheet.values.description === "" ? "undescribed" : "skipped"),
    ...shapeFlaws(sheet, validateCopilotSubagent, "skipped"),
  ],
};

const readingOf = oncePerFile((file) => readMarkdown(file, FORMAT));

export const subagents = subagentPart({
  own: [".github/agents"],
  borrowed: ".claude/agents",
  extension: ".md",
  fields: fieldTable(["name", "description", "tools", "skills", "target"], { "disable-model-invocation": SWITCH }),
  read(file, within) {
    const reading = readingOf(file);
    const { values } = COPILOT_YAML.of(file.content);
    // The editor has a parser of its own, and asks for no description.
    if (values.target === "vscode" && reading.obstacle) return undefined;
    // Workflows keep plain prompts for other agents in .github/agents.
    const isPrompt = file.seenAs.endsWith(`.github/agents/${within}`) && !within.endsWith(".agent.md");
    if (isPrompt && reading.flaws.some(lacksFrontmatter)) return undefined;
    const id = within.replace(/(?:\.agent)?\.md$/, "").replaceAll("/", "--");
    const tools = stringsOf(values.tools ?? "*").flatMap((list) => list.split(/\s*,\s*/));
    return {
      ...reading,
      id,
      name: reading.name ?? id,
      isManual: values["disable-model-invocation"] === true || values.infer === false,
      tools: tools.includes("*") ? undefined : tools,
    };
  },
});
