// Which repository a document belongs to.
import { dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { AGENT_FILES } from "../agents/names.built.ts";
import { findGitHolder, isSameRepository } from "../git/git-directory.ts";
import { isAnyNamed } from "../snapshot/names.ts";

export interface Home {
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

export function homeOfFolder(folder: string): Home {
  return { key: findGitHolder(folder) ?? folder, folder };
}

/**
 * A config is code. So where the editor has named its folders, a file from elsewhere, which someone may only be
 * looking at, has no home.
 */
export function homeOfDocument(uri: string, folders: readonly string[]): Home | undefined {
  const file = fileOf(uri);
  if (file === undefined) return undefined;
  const holder = findGitHolder(dirname(file));
  const [nearest] = folders.filter((folder) => file.startsWith(folder + sep)).sort((a, b) => b.length - a.length);
  const folder = folders.length ? nearest && (holder ?? nearest) : (holder ?? folderOfLoneFile(file));
  if (!folder) return undefined;
  const project = nearest && findGitHolder(nearest);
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
