// Hook managers whose files are their owners' to edit. For these, init only says what to add.

import { isAbsolute } from "node:path";
import type { Disk } from "../../git/disk.ts";
import type { GitHooks } from "../../git/hooks.ts";
import { listOf } from "../../messages/wording.ts";
import { joinPath, ROOT } from "../../snapshot/paths.ts";
import { HOOK_OPTIONS, mentionsUs } from "./hook-text.ts";
import { dependsOn, type PackageJson } from "./manifest.ts";

const LEFTHOOK_FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((extension) => `${stem}.${extension}`),
);

/** Git sets this variable for a commit's hooks. So `lefthook run pre-commit --all-files` lints everything. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it
const STAGED_IN_A_COMMIT = "${GIT_INDEX_FILE:+--staged}";

const PRE_COMMIT_FILE = ".pre-commit-config.yaml";

/** The hook of our .pre-commit-hooks.yaml. We cannot tell where this copy came from, and are on no registry. */
const SELF_INSTALLING = [
  "repos:",
  "  - repo: <the git URL or path of lint-instructions>",
  "    rev: <a tag or commit>",
  "    hooks:",
  "      - id: lint-instructions",
];

/** What to add to the config of lefthook, pre-commit or a manager that lives in package.json, if one is in use. */
export function managerAdvice(disk: Disk, binary: string, manifest?: PackageJson): string[] | undefined {
  const find = (paths: readonly string[]): string | undefined => paths.find((path) => disk.stat(path));
  const advice = (manager: string, file: string, lines: readonly string[]): string[] =>
    mentionsUs(disk.content(file)?.text ?? "")
      ? [`${file} already runs lint-instructions.`]
      : [`This repository uses ${manager}, so nothing was changed. Add to ${file}:`, "", ...lines];

  const lefthook = find(LEFTHOOK_FILES);
  // No --fix: lefthook puts unstaged lines back by their number, so after a repair they would land in the wrong place.
  if (lefthook) {
    const isOutdated = /lint-instructions --staged/.test(disk.content(lefthook)?.text ?? "");
    const run = `${binary} ${STAGED_IN_A_COMMIT}`;
    const needs = manifest ? [] : ["", "That needs lint-instructions on the PATH."];
    if (!isOutdated) return advice("lefthook", lefthook, [...lefthookLines(lefthook, run), ...needs]);
    return [
      `${lefthook} runs lint-instructions, but under --all-files it checks nothing. Change its command to:`,
      "",
      run,
    ];
  }

  const preCommit = find([PRE_COMMIT_FILE]);
  if (preCommit && !manifest) return advice("pre-commit", preCommit, SELF_INSTALLING);
  // No --fix: pre-commit takes back a repair that lies near an unstaged edit, after we have said that it was made.
  if (preCommit)
    return advice("pre-commit", preCommit, [
      "repos:",
      "  - repo: local",
      "    hooks:",
      "      - id: lint-instructions",
      "        name: lint-instructions",
      `        entry: ${scalar(`${binary} --staged`)}`,
      "        language: system",
      "        pass_filenames: false",
      "        always_run: true",
      "        verbose: true",
      "        stages: [pre-commit]",
    ]);

  const inManifest = manifest && managerInManifest(disk, manifest);
  if (!inManifest) return undefined;
  return [
    `This repository uses ${inManifest}, so nothing was changed.`,
    "Start its pre-commit command with this, unless it already does:",
    "",
    `${binary} ${HOOK_OPTIONS} &&`,
  ];
}

/** For where husky cannot be used, or would turn off someone's hooks. Without a `binary`, there is no package.json. */
export function plainHookAdvice(disk: Disk, hooks: GitHooks, binary?: string): string[] {
  const { folder, isConfigured, names } = hooks;
  const hook = `${folder}/pre-commit`;
  if (!isAbsolute(hook) && mentionsUs(disk.content(hook)?.text ?? ""))
    return [`${hook} already runs lint-instructions.`];
  const line = `${binary ?? "lint-instructions"} ${HOOK_OPTIONS} || exit`;
  const byHand = names.includes("pre-commit")
    ? [`Add this before the first command of ${hook}:`, "", line]
    : [`Save this as ${hook}, and make it executable:`, "", "#!/bin/sh", line];
  if (binary) {
    const reason = isConfigured
      ? `core.hooksPath is ${folder}, and husky would replace it`
      : `husky would turn off ${listOf(names)} in ${folder}`;
    return [`Nothing was changed: ${reason}.`, ...byHand];
  }
  const selfInstalling = [
    "With pre-commit (https://pre-commit.com), the hook installs itself in each clone.",
    `Save this as ${PRE_COMMIT_FILE}, and run \`pre-commit install\`:`,
    "",
    ...SELF_INSTALLING,
    "",
  ];
  return [
    "Nothing was changed: husky needs a package.json, and there is none.",
    // pre-commit refuses to install where core.hooksPath is set.
    ...(isConfigured ? [] : selfInstalling),
    `${isConfigured ? "Each" : "Without it, each"} person needs lint-instructions on the PATH.`,
    ...byHand,
  ];
}

export function lintStagedAdvice(manifest?: PackageJson): string[] {
  return manifest && dependsOn(manifest, "lint-staged")
    ? [
        "Run lint-instructions before lint-staged, not from its config: lint-staged",
        "undoes a failed task's repairs, and runs no task for a deletion.",
      ]
    : [];
}

function managerInManifest(disk: Disk, manifest: PackageJson): string | undefined {
  const hasRc = ["", ".json", ".js", ".cjs", ".yaml", ".yml"].some((extension) =>
    [ROOT, manifest.directory].some((directory) => disk.stat(joinPath(directory, `.huskyrc${extension}`))),
  );
  if (manifest.fields.husky || hasRc) return "husky 4";
  return ["simple-git-hooks", "yorkie"].find((name) => dependsOn(manifest, name));
}

function lefthookLines(file: string, run: string): string[] {
  if (file.endsWith(".toml")) return ["[pre-commit.commands.lint-instructions]", `run = ${JSON.stringify(run)}`];
  if (file.includes(".json"))
    return JSON.stringify({ "pre-commit": { commands: { "lint-instructions": { run } } } }, undefined, 2).split("\n");
  return ["pre-commit:", "  commands:", "    lint-instructions:", `      run: ${scalar(run)}`];
}

/** As a YAML value. */
function scalar(text: string): string {
  return /^[\w.](?:[\w./ ${}+-]|:(?=\+))*$/.test(text) ? text : JSON.stringify(text);
}
