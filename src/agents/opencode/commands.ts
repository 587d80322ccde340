// OpenCode's commands. Only people can call them, and one that names an agent which does not exist fails.
import { placeOf } from "../../loading/config-file.ts";
import { spanOf } from "../../loading/definitions/definition.ts";
import { commandsIn, foldersIn, homesWith, subagentsIn } from "../../loading/definitions/find.ts";
import type { CommandTable, SkillTable } from "../../loading/definitions/table.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Location } from "../../model/report.ts";
import { chainTo, ROOT, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { nearMiss } from "../../text/fuzzy.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import { configsOf } from "./config.ts";
import { descriptor } from "./descriptor.ts";
import { OPENCODE_SKILLS, OPENCODE_YAML } from "./skills.ts";
import { BUILT_IN, OPENCODE_SUBAGENTS } from "./subagents.ts";

const COMMANDS: CommandTable = {
  syntax: OPENCODE_YAML,
  fields: { description: {}, agent: {}, model: {}, subtask: { offers: ["true", "false"] } },
  refine({ folder, seenAs }) {
    const name = relativePath(folder, seenAs).slice(0, -".md".length);
    return { name, id: `/${name}`, isForPeopleOnly: true };
  },
};

export const SKILLS_AND_COMMANDS: SkillTable = { ...OPENCODE_SKILLS, commands: COMMANDS };

export function* commandsWithoutAgent({ snapshot, isPayload }: Project): Generator<FoundLoss<"skill-obstacle">> {
  for (const home of new Set([ROOT, ...homesWith(snapshot, descriptor.commands?.folders ?? [])])) {
    const calls = agentsCalledIn(snapshot, home).filter(({ at }) => !isPayload(at.path));
    if (!calls.length) continue;
    const homes = chainTo(home);
    const known = homes.flatMap((each) => agentsOf(snapshot, each));
    const hasPlugins = homes.some((each) => loadsPlugins(snapshot, each));
    for (const { name, at } of calls.filter((call) => !known.includes(call.name))) {
      const nearest = known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? nearMiss(name, known);
      // A plugin may bring any agent.
      if (!hasPlugins || nearest) yield { at, data: { kind: "no-agent", item: "command", name, nearest } };
    }
  }
}

const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

function agentsCalledIn(snapshot: Snapshot, home: string): { name: string; at: Location }[] {
  const inFiles = foldersIn(home, descriptor.commands?.folders)
    .flatMap((folder) => commandsIn(snapshot, SKILLS_AND_COMMANDS, home, folder))
    .map(({ path, header }) => ({ name: header.values.agent, at: () => ({ path, span: spanOf(header, "agent") }) }));
  const inConfigs = configsOf(snapshot, home).flatMap((file) =>
    entriesOf(file.meant.command).map(([key, command]) => ({
      name: isRecord(command) ? command.agent : undefined,
      at: () => placeOf(file, ["command", key, "agent"]),
    })),
  );
  // OpenCode fills in `{env:NAME}`.
  return [...inFiles, ...inConfigs].flatMap(({ name, at }) =>
    typeof name === "string" && name !== "" && !name.includes("{") ? [{ name, at: at() }] : [],
  );
}

/** "mode" is the older word for an agent that people talk to. */
function agentsOf(snapshot: Snapshot, home: string): string[] {
  const configured = configsOf(snapshot, home).flatMap(({ meant }) => [meant.agent, meant.mode].flatMap(entriesOf));
  const modes = foldersIn(home, [".opencode/mode", ".opencode/modes"]).flatMap((folder) => snapshot.namesIn(folder));
  return [
    ...BUILT_IN.primary,
    ...BUILT_IN.subagent,
    ...subagentsIn(snapshot, descriptor, OPENCODE_SUBAGENTS, home).map(({ name }) => name),
    ...configured.map(([name]) => name),
    ...modes.map((name) => name.replace(/\.md$/, "")),
  ];
}

function loadsPlugins(snapshot: Snapshot, home: string): boolean {
  const folders = foldersIn(home, [".opencode/plugin", ".opencode/plugins"]);
  if (folders.some((folder) => snapshot.namesIn(folder).length > 0)) return true;
  return configsOf(snapshot, home).some(({ meant }) => stringsOf(meant.plugin).length > 0);
}
