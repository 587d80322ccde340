// Which repository a document belongs to.
import { dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { AGENT_FILES } from "../agents/names.built.ts";
import { findGitRoot, isSameRepository } from "../git/git-directory.ts";
import { isAnyNamed } from "../snapshot/names.ts";

export interface Root {
  /** The same for all folders of one repository. */
  readonly key: string;
  /** Where the command line would be run. */
  readonly folder: string;
  /** A clone inside the project, such as a dependency. Opening the project was no decision to trust it. */
  readonly isForeign?: boolean;
}

/** Undefined for what is not on this machine's disk, such as an untitled document. */
export function fileOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri).replace(/(?<=[^:/\\])[/\\]$/, "");
  } catch {
    return undefined;
  }
}

export function rootOfFolder(folder: string): Root {
  return { key: findGitRoot(folder) ?? folder, folder };
}

/**
 * A config can run code. So if the editor has workspace folders, a file outside them is not linted: the user may only be
 * looking at it.
 */
export function rootOfDocument(uri: string, folders: readonly string[]): Root | undefined {
  const file = fileOf(uri);
  if (file === undefined) return undefined;
  const gitRoot = findGitRoot(dirname(file));
  const [nearest] = folders.filter((folder) => file.startsWith(folder + sep)).sort((a, b) => b.length - a.length);
  const folder = folders.length ? nearest && (gitRoot ?? nearest) : (gitRoot ?? folderOfLoneFile(file));
  if (!folder) return undefined;
  const project = nearest && findGitRoot(nearest);
  return { key: folder, folder, isForeign: Boolean(project) && !isSameRepository(folder, project as string) };
}

/** Outside git and outside any workspace, only an agent's file is linted, with the folder that it is written for. */
function folderOfLoneFile(file: string): string | undefined {
  const names = file.split(sep);
  const start = names.findLastIndex((_, index) => isAnyNamed([names.slice(index).join("/")], AGENT_FILES));
  if (start < 1) return undefined;
  const folder = names.slice(0, start).join(sep);
  return /[/\\]\.[^/\\]+$/.test(folder) ? dirname(folder) : folder;
}
