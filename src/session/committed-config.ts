// Reads the config from a commit, for when the one on disk cannot be trusted.
import { isAbsolute } from "node:path";
import type { ConfigLayer } from "../config/config.ts";
import { loadConfig, nameIn, parseConfig } from "../config/files.ts";
import type { ConfigSource } from "../config/find.ts";
import { CONFIG_FILES, mayHoldConfig } from "../config/places.ts";
import { Disk } from "../git/disk.ts";
import { Entries, readCommit } from "../git/entries.ts";
import type { Repository } from "../git/repository.ts";
import { recordsOf } from "../git/run-git.ts";
import { CommitSource } from "../git/tree-source.ts";
import { TranslatableError } from "../messages/errors.ts";
import type { Content } from "../snapshot/content.ts";
import { childOf } from "../snapshot/paths.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import { settle } from "./run/settle.ts";

/** The files that say where a package comes from. */
const MANIFESTS = ["package.json", "*-lock.*", "*.lock", "*.lockb", "npm-shrinkwrap.json", "pnpm-workspace.yaml"].map(
  (name) => `:(top,glob)**/${name}`,
);

/** Reads blobs as git stores them. Otherwise the .gitattributes on disk could hide a config behind a filter. */
class StoredSource extends CommitSource {
  override content(path: string): Content | undefined {
    return this.blobAt(path);
  }
}

/** `commit` is undefined on a branch that has none yet. `label` is what the user calls it. */
export async function configsInCommit(
  repository: Repository,
  { commit, label, runsCode }: { commit: string | undefined; label: string; runsCode: boolean },
): Promise<ConfigSource> {
  const root = repository.directory;
  const access = { root, runsCode };
  const entries = commit ? await readCommit(repository, commit) : Entries.empty();
  const snapshot = new Snapshot(new StoredSource({ repository, disk: new Disk(repository), index: entries }, entries));
  const textAt = async (path: string): Promise<string | undefined> => {
    const content = await settle(repository, () => snapshot.read(path)?.content);
    if (content?.isTooLarge) throw new TranslatableError((say) => say.committedConfigTooLarge({ name: path }));
    return content?.text;
  };
  return {
    ...access,
    async search(folders) {
      for (const path of folders.flatMap((folder) =>
        [...CONFIG_FILES, "package.json"].map((name) => childOf(folder, name)),
      )) {
        if (!entries.has(path)) continue;
        const text = await textAt(path);
        if (text === undefined && !path.endsWith("package.json"))
          throw new TranslatableError((say) => say.configNotInCommit({ name: path, commit: label }));
        const config = text && mayHoldConfig(path, text) && (await parseConfig(access, repository.locate(path), text));
        if (config) return config;
      }
      return undefined;
    },
    async load(file): Promise<ConfigLayer> {
      const name = nameIn(root, file);
      const text = isAbsolute(name) ? undefined : await textAt(name);
      if (text !== undefined) return (await parseConfig(access, file, text)) ?? { value: {}, name, file };
      if (isAbsolute(name) || name.split("/").includes("node_modules")) return loadConfig(access, file);
      throw new TranslatableError((say) => say.noConfig({ name, commit: label }));
    },
  };
}

/** An installed package is read from disk, where the change may have put it. */
export async function assertPackageIsUntouched(repository: Repository, base: string, name: string): Promise<void> {
  const changed = (...args: string[]): Promise<string[]> =>
    repository.git(["diff-index", "--name-only", "-z", "--text", ...args]).then(recordsOf);
  const pattern = name.replace(/[^\w@/-]/g, "[$&]");
  const [path] = (
    await Promise.all([
      changed(`-G(^|[^[:alnum:]_-])${pattern}([^[:alnum:]_-]|$)`, base, "--", ...MANIFESTS),
      changed(
        base,
        "--",
        `:(top,glob)**/node_modules/${name}/**`,
        `:(top,glob)**/node_modules/${name}`,
        ":(top,glob)**/node_modules",
      ),
    ])
  ).flat();
  if (path !== undefined) throw new TranslatableError((say) => say.packageTouched({ name, path }));
}
