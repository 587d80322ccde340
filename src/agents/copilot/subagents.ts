import {
  type Definition,
  type DefinitionLoss,
  fieldLoss,
  fieldLossOf,
  isFatal,
  isMissingFrontmatter,
} from "../../loading/definitions/definition.ts";
import { subagentLoader } from "../../loading/definitions/loader.ts";
import { DESCRIPTION, MANUAL_KEY } from "../../loading/definitions/table.ts";
import { relativePath } from "../../snapshot/paths.ts";
import { stringsOf, textOf } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";
import { COPILOT_YAML } from "./skills.ts";

export const subagents = subagentLoader(descriptor, {
  from: "git-root",
  syntax: COPILOT_YAML,
  unreadable: "skipped",
  fields: {
    name: { type: "text" },
    description: { ...DESCRIPTION, blank: "undescribed" },
    tools: { type: ["list", "text"] },
    skills: { type: "list" },
    target: {},
    [MANUAL_KEY]: { type: "boolean" },
  },
  refine(subagent) {
    const { header, folder, seenAs, isBorrowed, losses } = subagent;
    const { values } = header;
    const within = relativePath(folder, seenAs);
    // Workflows keep plain prompts for other agents in .github/agents, and a subfolder may hold pages to read.
    const mayBePage = !within.endsWith(".agent.md") && (!isBorrowed || within.includes("/"));
    if (mayBePage && losses.some(isMissingFrontmatter)) return undefined;
    // VS Code has its own parser, so a mistake that is fatal in the CLI may not be there. Only VS Code knows `handoffs`.
    const isForEditor = values.target === "vscode" || (values.target === undefined && "handoffs" in values);
    if (isForEditor && losses.some((loss) => isFatal(fieldLossOf(loss)?.consequence))) return undefined;

    const id = within.replace(/(?:\.agent)?\.md$/, "").replaceAll("/", "--");
    const tools = stringsOf(values.tools ?? "*").flatMap((list) => list.split(/\s*,\s*/));
    return {
      id,
      name: textOf(values.name) || id,
      isForPeopleOnly: values[MANUAL_KEY] === true || values.infer === false,
      tools: tools.includes("*") ? undefined : tools,
      losses:
        isBorrowed || values.target === "github-copilot" ? losses : losses.map((loss) => forEditor(subagent, loss)),
    };
  },
});

/** In VS Code, the header and the description are optional. */
function forEditor(subagent: Definition, loss: DefinitionLoss): DefinitionLoss {
  const mistake = fieldLossOf(loss)?.mistake;
  if (!mistake || !(mistake.kind === "missing" || isMissingFrontmatter(loss))) return loss;
  return fieldLoss(subagent, mistake, "editor-only");
}
