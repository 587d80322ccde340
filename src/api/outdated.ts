// Tells when a reading no longer holds, by looking again at what it rests on. A watcher would have to follow every
// folder, ignored ones too, and cannot on every disk.
import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "../config/config.ts";
import { configPlacesIn } from "../config/places.ts";
import { stampOf } from "../git/disk.ts";
import { chainTo, nameOf, parentOf } from "../snapshot/paths.ts";
import type { CommonOptions } from "./options.ts";
import type { Reading } from "./reading.ts";

/** Call it before anything else is asked of the reading. It works with a bad config too. */
export async function outdatedTest(reading: Reading, { config }: CommonOptions): Promise<() => boolean> {
  const { repository, start } = reading.workspace;
  const folders = chainTo(start).map((folder) => repository.locate(folder));
  const settings = [
    ...(typeof config === "string" ? [config] : []),
    ...folders.flatMap((folder) => ["package.json", ...configPlacesIn(folder)].map((name) => join(folder, name))),
    ...(repository.isGit ? ["index", "info/exclude"].map((name) => join(repository.gitDirectory, name)) : []),
  ];
  const tests = settings.map(changeTest);
  const { paths, surroundings } = await reading.workingTree();
  // A folder's time changes when a file comes or goes there.
  for (const path of [start, ...paths]) surroundings.disk.stat(nameOf(path) === ".gitignore" ? path : parentOf(path));
  tests.push(...(await pluginFiles(reading)).map(changeTest));
  return () => tests.some((hasChanged) => hasChanged()) || surroundings.disk.isOutdated();
}

function changeTest(file: string): () => boolean {
  const stamp = (): string => stampOf(statSync(file, { throwIfNoEntry: false }));
  const first = stamp();
  return () => stamp() !== first;
}

async function pluginFiles(reading: Reading): Promise<string[]> {
  const found = await reading.config().catch(() => undefined);
  const plugins = (found?.value as Config | null | undefined)?.plugins;
  return found && Array.isArray(plugins) ? plugins.map((plugin) => resolve(dirname(found.file), String(plugin))) : [];
}
