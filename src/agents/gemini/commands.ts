// Gemini CLI's commands: TOML files, which only people can call.
import { replace } from "../../edits/fixes.ts";
import { type Definition, type DefinitionLoss, fieldLoss, keyAt } from "../../loading/definitions/definition.ts";
import { homesWith } from "../../loading/definitions/find.ts";
import { describesItself } from "../../loading/definitions/misplaced-skills.ts";
import { type CommandTable, REQUIRED } from "../../loading/definitions/table.ts";
import { lossesOfMisplaced } from "../../loading/misplaced.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { childOf, relativePath } from "../../snapshot/paths.ts";
import { isRecord } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";

const EXTENSION = ".toml";

export const GEMINI_COMMANDS: CommandTable = {
  syntax: "toml",
  inPlugins: "commands",
  unreadable: "skipped",
  fields: { prompt: REQUIRED, description: { type: "text" } },
  refine(command) {
    const name = relativePath(command.folder, command.seenAs).slice(0, -EXTENSION.length).replaceAll("/", ":");
    return { name, id: `/${name}`, isForPeopleOnly: true, losses: lossesOf(command) };
  },
};

function lossesOf(command: Definition): readonly DefinitionLoss[] {
  const { header, content, losses } = command;
  if (content.text.startsWith("\uFEFF")) {
    const span = { start: 0, end: 1 };
    const mistake = { kind: "toml", isBackslash: false, isBom: true } as const;
    return [fieldLoss(command, mistake, "skipped", { span, edits: [replace(span, "")] })];
  }
  const holdsPrompt = (table: unknown): boolean => isRecord(table) && "prompt" in table;
  const parent = Object.keys(header.values).find((key) => [header.values[key]].flat().some(holdsPrompt));
  if (parent === undefined || "prompt" in header.values) return losses;
  const start = header.text.search(/(?<=^[ \t]*)prompt\b/m);
  const span = start < 0 ? undefined : { start, end: start + "prompt".length };
  const nested = fieldLoss(command, { kind: "nested", key: "prompt", keys: ["prompt"], parent }, "skipped", { span });
  return [nested, ...losses.filter((loss) => keyAt(loss) !== "prompt")];
}

/** Commands that were copied from another agent as they stood. */
export function markdownCommands(project: Project): FoundLoss<"misplaced">[] {
  const { snapshot } = project;
  const files = (descriptor.commands?.folders ?? []).flatMap((folder) =>
    homesWith(snapshot, [folder])
      .flatMap((home) => snapshot.walk(childOf(home, folder)))
      .filter((path) => path.endsWith(".md") && describesItself(snapshot, path))
      .filter((path) => !snapshot.entry(path.replace(/\.md$/, EXTENSION)))
      .map((path) => ({ path, mistake: { kind: "extension", folder, extension: EXTENSION } as const })),
  );
  return lossesOfMisplaced(project, files);
}
