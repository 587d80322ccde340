// Tells the editor when a file that was read has changed, by comparing time stamps. A file watcher would have to follow
// every folder, ignored ones too, and does not work on every disk.

import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "../config/config.ts";
import { configPlacesIn } from "../config/places.ts";
import { stampOf } from "../git/disk.ts";
import { readdirOrNothing } from "../git/plain-directory.ts";
import type { WorkingSource } from "../git/working-source.ts";
import { chainTo, childOf, ROOT } from "../snapshot/paths.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import type { CommonOptions } from "./options.ts";
import type { RepositoryReader } from "./reader.ts";

/** Limits the walk into folders in which git lists no file: they may be a large tree that the user's own excludes cover. */
const MAX_UNLISTED_FOLDERS = 1000;

/** Call it before anything else is asked of the reader. It works with a bad config too. */
export async function outdatedTest(reader: RepositoryReader, { config }: CommonOptions): Promise<() => boolean> {
  const { repository, start } = reader.workspace;
  const folders = chainTo(start).map((folder) => repository.locate(folder));
  const settings = [
    ...(typeof config === "string" ? [config] : []),
    ...folders.flatMap((folder) => ["package.json", ...configPlacesIn(folder)].map((name) => join(folder, name))),
    ...(repository.isGit ? ["index", "info/exclude"].map((name) => join(repository.gitDirectory, name)) : []),
  ];
  const tests = settings.map(changeTest);
  const source = await reader.workingTree();
  lookAtFolders(source);
  tests.push(...(await configFiles(reader)).map(changeTest));
  return () => tests.some((hasChanged) => hasChanged()) || source.checkout.disk.isOutdated();
}

/** Stats every folder, so that a file added or removed there is noticed. Empty folders count too, though git lists none. */
function lookAtFolders(source: WorkingSource): void {
  const { disk, repository } = source.checkout;
  const snapshot = new Snapshot(source);
  const folders = [ROOT];
  let unlisted = 0;
  for (const folder of folders) {
    disk.stat(folder);
    for (const child of readdirOrNothing(repository, folder)) {
      const path = childOf(folder, child.name);
      if (child.name === ".gitignore") disk.stat(path);
      if (!child.isDirectory() || child.name === ".git") continue;
      const { kind } = snapshot.resolve(path);
      const isEmpty = kind === "missing" && !snapshot.isIgnoredByRepository(`${path}/`);
      if (kind === "directory" || (isEmpty && ++unlisted <= MAX_UNLISTED_FOLDERS)) folders.push(path);
    }
  }
}

function changeTest(file: string): () => boolean {
  const stamp = (): string => stampOf(statSync(file, { throwIfNoEntry: false }));
  const first = stamp();
  return () => stamp() !== first;
}

/** What the config extends, and its plugins. */
async function configFiles(reader: RepositoryReader): Promise<string[]> {
  const found = await reader.config().catch(() => undefined);
  const plugins = (found?.layers ?? []).flatMap(({ value, file }) => {
    const named = (value as Config | null)?.plugins;
    return Array.isArray(named) ? named.map((plugin) => resolve(dirname(file), String(plugin))) : [];
  });
  return [...(found?.files ?? []), ...plugins];
}
