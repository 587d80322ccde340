// Which config a run obeys, and whether its code may run.
import { join, resolve, sep } from "node:path";
import type { ConfigLayer, FoundConfig } from "../config/config.ts";
import type { ConfigSource } from "../config/find.ts";
import { configPlacesIn } from "../config/places.ts";
import type { Repository } from "../git/repository.ts";
import { childOf } from "../snapshot/paths.ts";
import type { CommonOptions, LintOptions } from "./options.ts";

export interface ConfigRequest extends CommonOptions, Pick<LintOptions, "staged" | "since"> {
  readonly repository: Repository;
  readonly cwd: string;
  /** Where to look, from the root down. */
  readonly folders: readonly string[];
}

export async function chooseConfig(request: ConfigRequest): Promise<FoundConfig | undefined> {
  const { untrusted, configCode = "any" } = request;
  if (untrusted) return configOfBase(request);
  const onDisk = await configOnDisk(request, configCode === "any");
  return configCode === "committed" && onDisk?.skippedCode.length ? configOfHead(request) : onDisk;
}

async function configOnDisk(request: ConfigRequest, runsCode: boolean): Promise<FoundConfig | undefined> {
  const { repository, folders, config } = request;
  const placesIn = (folder: string): string[] =>
    configPlacesIn(repository.locate(folder)).map((name) => childOf(folder, name));
  const places = config === undefined ? folders.flatMap(placesIn) : [];
  // Most repositories have no config, and are spared loading cosmiconfig.
  if (config === undefined && !places.length) return undefined;
  const { configsOnDisk } = await import("../config/find.ts");
  return readWith(configsOnDisk({ root: repository.directory, runsCode }, places), request);
}

async function configOfHead(request: ConfigRequest): Promise<FoundConfig | undefined> {
  const { repository } = request;
  const [{ configsInCommit }, { loadModulesFromHead }, commit] = await Promise.all([
    import("./committed-config.ts"),
    import("../config/committed-modules.ts"),
    repository.commitOf("HEAD"),
  ]);
  loadModulesFromHead(repository.program, repository.directory);
  return readWith(await configsInCommit(repository, { commit, label: "HEAD", runsCode: true }), request);
}

/**
 * The config for an untrusted change. It comes from the ref itself, not from the merge base, which the change's author could
 * choose to be older than some rule. Without --staged or --since, the repository's config is not used.
 */
async function configOfBase(request: ConfigRequest): Promise<FoundConfig | undefined> {
  const { repository, config, cwd, staged, since } = request;
  const label = since ?? (staged ? "HEAD" : undefined);
  if (label === undefined || !repository.isGit) return config === undefined ? undefined : configOnDisk(request, false);
  if (typeof config === "string" && !resolve(cwd, config).startsWith(repository.directory + sep))
    return configOnDisk(request, false);

  const { configsInCommit, assertPackageIsUntouched } = await import("./committed-config.ts");
  const commit = await repository.commitOf(label);
  const base = since === undefined ? commit : await (await import("../git/merge-base.ts")).mergeBase(repository, since);
  const source = await configsInCommit(repository, { commit, label, runsCode: false });
  const vouchFor = async (name: string): Promise<void> => {
    if (base) await assertPackageIsUntouched(repository, base, name);
  };
  const load = async (file: string): Promise<ConfigLayer> => {
    const packageName = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file.replaceAll(sep, "/"))?.[1];
    if (packageName) await vouchFor(packageName);
    return source.load(file);
  };
  return readWith({ ...source, vouchFor, load }, request);
}

async function readWith(
  source: ConfigSource,
  { config, cwd, folders }: ConfigRequest,
): Promise<FoundConfig | undefined> {
  const { withExtended } = await import("../config/find.ts");
  if (typeof config === "object")
    return withExtended({ value: config, name: "config", file: join(cwd, "config") }, source);
  const top = config === undefined ? await source.search(folders) : await source.load(resolve(cwd, config));
  return top && withExtended(top, source);
}
