// lefthook and pre-commit, whose configs get an entry, and the managers for which init only says what to add.

import { resolve } from "node:path";
import { Disk } from "../../git/disk.ts";
import { findPackageManager } from "../../git/find-program.ts";
import { readHooks } from "../../git/hooks.ts";
import { shellWord } from "../../messages/command.ts";
import { joinPath, ROOT } from "../../snapshot/paths.ts";
import { type ConfigEntry, linesOfEntry, withEntry } from "./config-text.ts";
import { textOf } from "./git-hook.ts";
import { guardFor, HOOK_OPTIONS, mentionsUs, type Program } from "./hook-text.ts";
import { dependsOn, type PackageJson } from "./manifest.ts";
import { failureOf } from "./programs.ts";
import { findInstalled, type NodeProject } from "./project.ts";
import { type Setup, say, writeSafely } from "./setup.ts";

/** Git sets this variable for a commit's hooks. So `lefthook run pre-commit --all-files` lints everything. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it
const STAGED_IN_A_COMMIT = "${GIT_INDEX_FILE:+--staged}";

/** pre-commit's sample config has this hook, whose default limit is less than our tarball. */
const SIZE_CHECK = "check-added-large-files";

interface HookManager {
  readonly name: string;
  readonly files: readonly string[];
  entry(program: Program): ConfigEntry;
}

const MANAGERS: readonly HookManager[] = [
  {
    name: "lefthook",
    files: ["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem) =>
      ["yml", "yaml", "toml", "json", "jsonc"].map((extension) => `${stem}.${extension}`),
    ),
    // No --fix: lefthook puts unstaged lines back by their number, so after a repair they would land in the wrong place.
    entry: (program) => ({
      path: ["pre-commit", "commands", "lint-instructions"],
      value: { run: `${guardFor(program)}\n${program.call} ${STAGED_IN_A_COMMIT}\n` },
    }),
  },
  {
    name: "pre-commit",
    files: [".pre-commit-config.yaml"],
    // No --fix: pre-commit takes back a repair that lies near an unstaged edit, after we have said that it was made.
    entry(program) {
      const line = `${program.call} --staged`;
      // pre-commit itself says that `node` or `yarn` is missing, but not how to get a file in node_modules.
      const entry = program.call === program.needs ? `sh -c ${shellWord(`${guardFor(program)}; ${line}`)}` : line;
      const always = { pass_filenames: false, always_run: true, verbose: true, stages: ["pre-commit"] };
      const hook = { id: "lint-instructions", name: "lint-instructions", entry, language: "system", ...always };
      return { path: ["repos", 0], value: { repo: "local", hooks: [hook] } };
    },
  },
];

export interface ManagerInUse {
  readonly manager: HookManager;
  readonly path: string;
}

export function findHookManager(disk: Disk): ManagerInUse | undefined {
  return MANAGERS.flatMap((manager) => manager.files.map((path) => ({ manager, path }))).find(({ path }) =>
    disk.stat(path),
  );
}

export async function setUpHookManager(
  setup: Setup,
  { manager, path }: ManagerInUse,
  program: Program,
  project?: NodeProject,
): Promise<void> {
  const { phrases } = setup;
  const disk = new Disk(setup.repository);
  const content = disk.content(path);
  const text = content?.text ?? "";
  const entry = manager.entry(program);
  if (manager.name === "lefthook" && /lint-instructions --staged/.test(text))
    return say(phrases.lefthookOutdated({ path }), "", `${program.call} ${STAGED_IN_A_COMMIT}`, "");
  if (mentionsUs(text)) say(phrases.alreadyRuns({ path }));
  else {
    const edited = disk.stat(path)?.isFile() && content?.isText ? withEntry(path, text, entry) : undefined;
    if (edited === undefined) return say(phrases.addToConfig({ path }), "", ...linesOfEntry(path, entry), "");
    await writeSafely(setup, path, edited, { disk });
    say(phrases.addedTo({ path }));
  }
  await activate(setup, manager.name, project);
  const addsTarball = [...setup.written].some((file) => file.endsWith(".tgz"));
  if (addsTarball && text.includes(SIZE_CHECK)) say(phrases.skipSizeCheck({ hook: SIZE_CHECK }));
}

async function activate({ repository, phrases }: Setup, name: string, project?: NodeProject): Promise<void> {
  const { folder, names, isConfigured } = await readHooks(repository);
  if (textOf(resolve(repository.directory, folder, "pre-commit")).includes(name)) return;
  const own = project && findInstalled(repository, project, `.bin/${name}`);
  const program = own ? repository.locate(own) : findPackageManager(name);
  // The manager's installer may move other hooks aside, so it is run only if there are none.
  const canInstall = program !== undefined && !names.length && !isConfigured;
  const isOn = canInstall && failureOf(program, ["install"], repository.directory) === undefined;
  say(isOn ? phrases.turnedOn({ manager: name }) : phrases.turnOn({ line: `${name} install` }));
}

/** A manager whose hooks are set in package.json, or in any of several files. */
export function managerInManifest(disk: Disk, manifest: PackageJson): string | undefined {
  const hasRc = ["", ".json", ".js", ".cjs", ".yaml", ".yml"].some((extension) =>
    [ROOT, manifest.directory].some((directory) => disk.stat(joinPath(directory, `.huskyrc${extension}`))),
  );
  if (manifest.fields.husky || hasRc) return "husky 4";
  return ["simple-git-hooks", "yorkie"].find((name) => dependsOn(manifest, name));
}

export function adviseOn({ phrases }: Setup, manager: string, { call }: Program): void {
  say(phrases.startCommandWith({ manager }), "", `${call} ${HOOK_OPTIONS} &&`, "");
}
