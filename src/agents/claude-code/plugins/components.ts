// Where a plugin's agents, commands, skills and hooks come from.

import { exists } from "../../../loading/walk.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import { childOf, firstOfEachPath, isWithin, joinPath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { JsonPath } from "../../../text/json.ts";
import { isRecord } from "../../../text/values.ts";
import { DEFAULT_HOOKS, type Declaration, readHooksFile } from "./files.ts";

export const COMPONENT_FIELDS = ["agents", "commands", "skills", "hooks"] as const;

type ComponentField = (typeof COMPONENT_FIELDS)[number];

/** A path that a manifest or a marketplace entry gives for one kind of component. */
interface DeclaredPath {
  readonly file: ConfigFile;
  readonly at: JsonPath;
  readonly written: string;
  /** From the root of the repository. */
  readonly path: string;
  /** Of a command that is declared in a map: its key. */
  readonly name?: string;
}

/** A Markdown file, or a folder that is searched for them at any depth. */
interface ComponentSource {
  readonly path: string;
  readonly isFolder: boolean;
  /** Set if the manifest names the command, rather than its file. */
  readonly name?: string;
}

export interface Components {
  readonly agents: readonly ComponentSource[];
  readonly commands: readonly ComponentSource[];
  /** A folder is one skill if it holds a SKILL.md. Otherwise each folder in it may be one. */
  readonly skills: readonly string[];
  readonly hookFiles: readonly ConfigFile[];
}

export function declaredPaths(root: string, { file, at, fields }: Declaration, field: ComponentField): DeclaredPath[] {
  const value = fields[field];
  const declared = (written: unknown, steps: JsonPath, name?: string): DeclaredPath[] =>
    typeof written === "string"
      ? [{ file, at: [...at, field, ...steps], written, path: joinPath(root, written), name }]
      : [];
  if (Array.isArray(value)) return value.flatMap((written, index) => declared(written, [index]));
  if (field !== "commands" || !isRecord(value)) return declared(value, []);
  return Object.entries(value).flatMap(([name, command]) =>
    isRecord(command) ? declared(command.source, [name, "source"], name) : [],
  );
}

/** A manifest's `agents` and `commands` replace their default folder. All else adds to it. */
export function componentsOf(
  snapshot: Snapshot,
  root: string,
  declarations: readonly Declaration[],
  { listsEverySkill }: { listsEverySkill: boolean },
): Components {
  const declared = (field: ComponentField): DeclaredPath[] =>
    declarations.flatMap((each) => declaredPaths(root, each, field)).filter(({ path }) => isWithin(path, root));
  const isFolder = (path: string): boolean => snapshot.resolve(path).kind === "directory";
  const replacing = (field: "agents" | "commands"): ComponentSource[] => {
    const isReplaced = declarations.some(({ at, fields }) => !at.length && fields[field] !== undefined);
    const usual = { path: childOf(root, field), name: undefined };
    return firstOfEachPath([...(isReplaced ? [] : [usual]), ...declared(field)])
      .filter(({ path }) => exists(snapshot, path))
      .map(({ path, name }) => ({ path, name, isFolder: isFolder(path) }));
  };

  const listed = declared("skills")
    .map(({ path }) => path)
    .filter(isFolder);
  const skills = listsEverySkill && listed.length ? listed : [...[childOf(root, "skills")].filter(isFolder), ...listed];
  const isOneSkill = !skills.length && snapshot.resolve(childOf(root, "SKILL.md")).kind === "file";
  const hookPaths = [childOf(root, DEFAULT_HOOKS), ...declared("hooks").map(({ path }) => path)];
  return {
    agents: replacing("agents"),
    commands: replacing("commands"),
    skills: isOneSkill ? [root] : [...new Set(skills)],
    hookFiles: firstOfEachPath(hookPaths.flatMap((path) => readHooksFile(snapshot, path) ?? [])),
  };
}
