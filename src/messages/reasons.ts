// The few words that `loads` puts beside an item.

import type { Reason, Reasons } from "../model/reason.ts";
import { wordMistake } from "./definitions.ts";
import { wordFrontmatter } from "./frontmatter.ts";
import { type Language, phrasebook } from "./language.ts";
import { excerpt, listOf, numberOf } from "./wording.ts";

export const REASONS = phrasebook<{ [Cause in keyof Reasons]: (data: Reasons[Cause]) => string }>("reasons", {
  imported: () => "imported",
  "above-repository": () => "above the repository",
  "through-link": ({ link }) => `through the symlink ${link}`,
  fallback: () => "as a fallback: there is no CLAUDE.md",
  "named-in": ({ config }) => `named in ${config}`,
  legacy: () => "legacy: reports differ on whether it still loads",
  garbled: () => "garbled: not UTF-8",
  cut: ({ limit, unit }) => `cut at the limit of ${numberOf(limit)} ${unit ?? "byte"}s`,
  "middle-cut": ({ limit, isSmallest }) =>
    `loses its middle at ${numberOf(limit)} characters${isSmallest ? ", the smallest cap" : ""}`,
  "on-nearby-file": () => "when a file there is opened",
  "on-matching-file": ({ patterns }) => `when a file that matches ${excerpt(listOf(patterns, 3, "or"), 120)} is opened`,
  "on-request": () => "when the agent asks for it",
  "on-mention": () => "only when someone mentions it",
  "unknown-trigger": () => "it has no known trigger, and the docs do not say what then",

  "people-only": () => "only people can call it",
  "model-only": () => "no slash command: only the model can call it",
  "name-only": ({ setting }) => `by name only: ${setting ? `set in ${setting}` : "the list is over its budget"}`,
  "no-description": () => "the model is not told of it: no description is read",
  "names-only": ({ setting }) => `by name only${setting ? `: ${setting} is on` : ""}`,
  "bad-field": ({ mistake }) => wordMistake(mistake).reason,
  "reserved-name": () => "the name of its folder is reserved",
  "name-taken": ({ by }) => `${by} has the same name`,
  uncallable: () => "neither people nor the model may call it",
  "linked-file": () => "a SKILL.md that is a symlink is not followed",
  "leaves-plugin": () => "its symlink leads out of the plugin",
  "ignored-folder": () => "git ignores its folder",

  hidden: ({ by }) => `hidden by ${by}`,
  "hidden-by-unseen": () => "hidden by a file that was not looked at",
  "turned-off": ({ setting }) => `turned off in ${setting}`,
  excluded: ({ setting }) => `excluded by ${setting}`,
  "not-named": ({ setting, config }) =>
    config ? `no ${setting} in ${config} leads to it` : `not imported, and not in ${setting}`,
  "stops-agent": ({ config }) => `the agent does not start: ${config} is not valid`,
  "link-loop": ({ at }) => (at ? `lost to the symlink loop at ${at}` : "its symlinks form a loop"),
  "linked-guide": () => "it is reached only through a symlink, which is not followed",
  "broken-link": () => "a broken symlink",
  missing: () => "there is no such file",
  directory: () => "it is a folder",
  outside: () => "it is outside the repository, and was not looked at",
  unknown: () => "it could not be looked at",
  empty: () => "it has no text",
  "empty-or-garbled": () => "empty, or not UTF-8",
  "too-large": ({ limit }) => `it is over ${numberOf(limit)} bytes`,
  "past-budget": ({ limit, unit, at }) =>
    `past the limit of ${numberOf(limit)} ${unit ?? "byte"}s${at ? `, which runs out in ${at}` : ""}`,
  "same-text": ({ as }) => (as ? `the same text as ${as}` : "its text has already arrived in another file"),
  "blocked-text": () => "withheld by the scan for prompt injection",
  "no-patterns": () => "it has no globs",
  "dead-patterns": ({ patterns }) => `no file can match ${excerpt(listOf(patterns, 3, "or"), 120)}`,
  "wrong-name": ({ proper }) => `the name must be ${proper}`,
  "wrong-place": ({ proper }) => (proper ? `it belongs in ${proper}` : "not read under this name"),
  "unknown-name": () => "this agent does not look for that name",
  "wrong-suffix": ({ proper }) => `the name must end in ${proper}`,
  extension: () => "files with this extension are not read",
  "import-slip": ({ importer, proper, isTouching }) =>
    proper
      ? `the import in ${importer} must ${isTouching ? "have a space on each side" : `be ${proper}`}`
      : `${importer} cannot import a path with such a space`,
  "too-deep": ({ hops }) => `more than ${hops} imports deep`,
  "needs-approval": ({ start }) => `an import from outside ${start ?? "the repository"} needs each person's approval`,
  "beyond-start": () => "it is outside the start directory",
  "other-start": ({ directory }) => `only when started in ${directory}`,
  "off-the-way": ({ start }) => `not on the way to ${start}, nor below it`,
  "not-from-here": () => "not read from this start directory",
  "not-brought": ({ read }) => `opening ${read} does not load it`,
  "not-at-top": () => "not at the top of the folder that is opened",
  frontmatter: ({ mistake }) => wordFrontmatter(mistake).reason,
  "invalid-json": () => "it is not valid JSON",
  "invalid-setting": () => "a setting has the wrong form",
  "needs-plugin": ({ name }) => `its plugin depends on ${excerpt(name)}, which is not given`,
  "wrong-key": ({ proper }) => `not under "${proper}"`,
  "tools-denied": () => "it runs, but a deny rule takes away all of its tools",
  "wrong-form": () => "not in the form that this agent takes",
  "no-command": () => "it has no command or URL here",
  "missing-script": ({ script }) => `${script} is missing`,
  "command-fails": () => "its command cannot start",
  "one-persons-path": () => "its path is in one person's home folder",
  "never-runs": () => "it never runs",
  "unknown-event": () => "its event is not known",
  "broken-plugin": ({ config }) => `its plugin does not load: ${config} is not valid`,

  "not-text": () => "it is not UTF-8 text",
  "bare-star": () => "the * in tools is not valid YAML",
  "unknown-tool": ({ tool }) => `it lists the unknown tool ${excerpt(tool)}`,
  "either-name": ({ of }) => `${of} has the same name, and either may win`,
});

export function wordReason(reason: Reason, language: Language): string {
  return (REASONS.in(language)[reason.cause] as (data: Reason) => string)(reason);
}
