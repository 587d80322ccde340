// Finds an agent's definitions in the folders that its descriptor names, and reads each by its table.

import { cached, oncePer } from "../../collections.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { DefinitionKind } from "../../model/losses/definitions.ts";
import { childOf, firstOfEachPath, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isReadme } from "../audience.ts";
import { type OpenedFile, openFile } from "../opened.ts";
import { directoriesFrom, directoriesHolding } from "../walk.ts";
import type { Definition, DefinitionFile } from "./definition.ts";
import { isLink } from "./misplaced-subagents.ts";
import { readDefinition, SUBAGENT_KEYS } from "./read.ts";
import { skillFilesIn } from "./skill-files.ts";
import { type DefinitionTable, MANUAL, MANUAL_KEY, type SkillTable, type SubagentTable } from "./table.ts";

export function definitionFile(file: OpenedFile, kind: DefinitionKind, home: string, folder: string): DefinitionFile {
  const name = nameOf(kind === "skill" ? parentOf(file.seenAs) : file.seenAs);
  const ending = kind === "subagent" ? /(?:\.agent)?\.(?:md|toml)$/i : /\.md$/;
  return { ...file, kind, home, folder, stem: kind === "skill" ? name : name.replace(ending, "") };
}

/**
 * Gives `.claude/` for `.claude/skills`. We search by the parent, since no path in git has "skills/" if that is a symlink.
 */
export function parentsOf(folders: readonly string[]): string[] {
  return [...new Set(folders.map((folder) => `${folder.split("/", 1)[0]}/`))];
}

/** The directories that may hold one of `folders`, the root first. */
export function homesWith(snapshot: Snapshot, folders: readonly string[]): string[] {
  const parents = parentsOf(folders);
  return snapshot.memo(`homes:${parents.join()}`, () => directoriesHolding(snapshot, parents));
}

/** The directories in which an agent looks. If two definitions have the same name, the earlier directory wins. */
export function homesFrom(snapshot: Snapshot, { from }: DefinitionTable, start: string): string[] {
  return directoriesFrom(snapshot, from, start).toReversed();
}

function oncePerHome(snapshot: Snapshot, table: DefinitionTable, key: string, find: () => Definition[]): Definition[] {
  return cached(
    snapshot.memo(table, () => new Map<string, Definition[]>()),
    key,
    find,
  );
}

const withManualKey = oncePer(
  (table: SkillTable): SkillTable => ({
    ...table,
    fields: { ...table.fields, [MANUAL_KEY]: table.fields[MANUAL_KEY] ?? MANUAL },
  }),
);

/** An agent that heeds `disable-model-invocation` knows that key, even if it shares the table of one that does not. */
export function skillTableOf({ skills }: Descriptor, table: SkillTable): SkillTable {
  return skills?.heedsManual ? withManualKey(table) : table;
}

/** The skills of one directory, and then its commands. */
export function skillsIn(snapshot: Snapshot, descriptor: Descriptor, table: SkillTable, home: string): Definition[] {
  return oncePerHome(snapshot, table, `${descriptor.id}:${home}`, () => {
    const skills = foldersIn(home, descriptor.skills?.folders).flatMap((folder) =>
      skillFilesIn(snapshot, folder, table.search).map((file) => definitionFile(file, "skill", home, folder)),
    );
    const own = skillTableOf(descriptor, table);
    const commands = foldersIn(home, descriptor.commands?.folders).flatMap((folder) =>
      commandsIn(snapshot, own, home, folder),
    );
    return [...skills.flatMap((file) => readDefinition(snapshot, file, own)), ...commands].map((skill) => {
      const isUnfollowed = table.skipsLinkedFiles && isLink(snapshot, skill.seenAs);
      return isUnfollowed ? { ...skill, losses: [], skipped: { cause: "linked-file" } } : skill;
    });
  });
}

export function commandsIn(snapshot: Snapshot, table: SkillTable, home: string, folder: string): Definition[] {
  const format = table.commands ?? table;
  return filesBelow(snapshot, format, folder).flatMap((file) =>
    readDefinition(snapshot, definitionFile(file, "command", home, folder), format),
  );
}

export function subagentsIn(
  snapshot: Snapshot,
  descriptor: Descriptor,
  table: SubagentTable,
  home: string,
): Definition[] {
  const readFolder = (folder: string, isBorrowed: boolean): Definition[] =>
    filesBelow(snapshot, table, folder)
      .filter(({ seenAs }) => !table.isShallow || !isLink(snapshot, seenAs))
      .flatMap((file) =>
        readDefinition(snapshot, { ...definitionFile(file, "subagent", home, folder), isBorrowed }, table),
      )
      .flatMap((subagent) => {
        // A README loses nothing, though some agents do offer it.
        if (!isSubagentReadme(subagent)) return [subagent];
        return subagent.skipped ? [] : [{ ...subagent, losses: [] }];
      });
  return oncePerHome(snapshot, table, `${descriptor.id}:${home}`, () => {
    const own = foldersIn(home, descriptor.subagents?.folders).flatMap((folder) => readFolder(folder, false));
    const ids = new Set(own.flatMap(({ id, name, skipped }) => (skipped ? [] : [id ?? name])));
    const borrowed = foldersIn(home, descriptor.subagents?.borrowed)
      .flatMap((folder) => readFolder(folder, true))
      .filter(({ id, name }) => !ids.has(id ?? name));
    const declared = table.declared?.(snapshot, home) ?? [];
    const paths = new Set(declared.map(({ path }) => path));
    return [...declared, ...firstOfEachPath([...own, ...borrowed]).filter(({ path }) => !paths.has(path))];
  });
}

export function isSubagentReadme({ seenAs, content, header }: Definition): boolean {
  return !header.isToml && isReadme(seenAs, content, SUBAGENT_KEYS);
}

export function foldersIn(home: string, folders: readonly string[] = []): string[] {
  return folders.map((folder) => childOf(home, folder));
}

export function extensionOf({ syntax }: Pick<DefinitionTable, "syntax">): ".md" | ".toml" {
  return syntax === "toml" ? ".toml" : ".md";
}

export function filesBelow(
  snapshot: Snapshot,
  table: Pick<DefinitionTable, "syntax" | "isShallow">,
  folder: string,
): OpenedFile[] {
  const paths = table.isShallow ? snapshot.namesIn(folder).map((name) => childOf(folder, name)) : snapshot.walk(folder);
  return paths.flatMap((path) => (path.endsWith(extensionOf(table)) && openFile(snapshot, path)) || []);
}
