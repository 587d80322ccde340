// Permission rules that match nothing.

import { listedInstead, removed, rewritten } from "../../../edits/config.ts";
import { followRename } from "../../../edits/renames.ts";
import { editing, MAX_REPORTED, placeOf } from "../../../loading/config-file.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { chainTo, childOf, isWithin, joinPath, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { IgnorePatterns } from "../../../text/ignore-patterns.ts";
import { isRecord, stringsOf } from "../../../text/values.ts";
import { PERMISSION_LISTS, REMOVED_TOOLS } from "../vocabulary.ts";
import { type FoundRuleMistake, joinedCommands, type MistakeFinder, mistakeIn, partsOfRule } from "./rule-syntax.ts";
import { SETTINGS, type SettingsFile } from "./settings.ts";
import { settingsFilesOf } from "./settings-files.ts";

type List = (typeof PERMISSION_LISTS)[number];

export function deadPermissions(project: Project): FoundLoss<"dead-permission">[] {
  const files = settingsFilesOf(project);
  return files.flatMap((file) => {
    // The team's rules hold for each person too, but not the other way round.
    const team = files.find(({ path }) => path === childOf(file.home, SETTINGS) && path !== file.path);
    return PERMISSION_LISTS.flatMap((list) => deadIn(project.snapshot, file, list, team));
  });
}

function rulesIn(file: SettingsFile | undefined, list: List): unknown[] {
  const rules = isRecord(file?.meant.permissions) ? file.meant.permissions[list] : undefined;
  return Array.isArray(rules) ? rules : [];
}

/** Why a rule in the settings of `home` matches nothing. */
export function ruleMistakeOf(
  snapshot: Snapshot,
  home: string,
  list: List,
  rule: string,
): FoundRuleMistake | undefined {
  // No other correction would make it match. As an `allow` rule, it may be a line that was approved once.
  if (joinedCommands(rule).length) return list === "allow" ? undefined : { mistake: "across-commands" };
  return mistakeIn(rule, writePath, notDomain, oneSlash(snapshot, home));
}

function deadIn(
  snapshot: Snapshot,
  file: SettingsFile,
  list: List,
  team?: SettingsFile,
): FoundLoss<"dead-permission">[] {
  const mistakeOf = (rule: unknown): FoundRuleMistake | undefined =>
    typeof rule === "string" ? ruleMistakeOf(snapshot, file.home, list, rule) : undefined;
  const rules = rulesIn(file, list);
  const dead = rules.flatMap((written, index) => {
    const found = mistakeOf(written);
    return found ? [{ ...found, written: String(written), path: ["permissions", list, index] }] : [];
  });
  if (!dead.length) return [];
  const isCovered = coverage(
    stringsOf([...rules, ...rulesIn(team, list)]).filter((rule) => !mistakeOf(rule)),
    list,
  );
  const isCommandCovered = (command: string): boolean =>
    [command, `${command.replace(/:\*$/, "")} *`].some((form) => isCovered(`Bash(${form})`));
  // `Write(path)` and `MultiEdit(path)` need one `Edit(path)` between them.
  const proposed = new Set<string>();
  const namesEveryWrite = rules.includes("Write");
  const losses: FoundLoss<"dead-permission">[] = [];
  for (const { written, path, mistake, proper: meant } of dead) {
    if (losses.length === MAX_REPORTED) break;
    const proper = meant?.filter((rule) => !REMOVED_TOOLS.has(rule) && !proposed.has(rule) && !isCovered(rule));
    const isNeedless = proper?.length === 0 || (mistake === "write-path" && namesEveryWrite);
    if (isNeedless && mistake === "write-path" && (namesEveryWrite || meant?.every(isCovered))) {
      const data = { list, written, mistake, isCovered: true };
      losses.push({ at: placeOf(file, path), data, fix: editing(file, removed(file, path)) });
    }
    if (isNeedless || joinedCommands(written).some(isCommandCovered)) continue;
    for (const rule of proper ?? []) proposed.add(rule);
    const edits = proper ? listedInstead(file, path, proper) : [];
    losses.push({ at: placeOf(file, path), data: { list, written, mistake, proper }, fix: editing(file, edits) });
  }
  return losses;
}

export function movedFromRules(project: Project): FoundLoss<"moved-from-rule">[] {
  if (!project.diff) return [];
  return settingsFilesOf(project).flatMap((file) => [
    ...movedFrom(project, file, "deny"),
    ...movedFrom(project, file, "ask"),
  ]);
}

/** A rule's tool, the way its path starts, the folders or the file that it names outright, and the pattern after them. */
const PATH_RULE = /^(Read|Edit)\((\.?\/)?((?![~/])[^*?[\]{}]+?)(\/|\/[^/]*[*?[].*)?\)$/s;

function* movedFrom(
  project: Project,
  file: SettingsFile,
  list: "deny" | "ask",
): Generator<FoundLoss<"moved-from-rule">> {
  for (const [index, written] of rulesIn(file, list).entries()) {
    const [, tool, start = "", named, pattern = ""] = (typeof written === "string" && PATH_RULE.exec(written)) || [];
    if (named === undefined) continue;
    const from = joinPath(file.home, named);
    // What git ignores is still there in each person's copy, as when .env becomes .env.example.
    const to = followRename(project, from)?.to;
    if (to === undefined || !isWithin(to, file.home) || project.snapshot.isIgnored(from)) continue;
    const proper = `${tool}(${start}${relativePath(file.home, to)}${pattern})`;
    if ([list, "deny" as const].some((each) => coverage(stringsOf(rulesIn(file, each)), each)(proper))) continue;
    const path = ["permissions", list, index];
    const data = { list, written: String(written), from, to, proper };
    yield { at: placeOf(file, path), data, fix: editing(file, rewritten(file, path, proper)) };
  }
}

/** Only `Edit(path)` is asked about a write, whichever tool makes it. */
function writePath(rule: string): FoundRuleMistake | undefined {
  const { tool, specifier = "*" } = partsOfRule(rule);
  const isDead = ["Write", "MultiEdit", "NotebookEdit"].includes(tool) && specifier !== "*";
  return isDead ? { mistake: "write-path", proper: [`Edit(${specifier})`] } : undefined;
}

/** WebFetch is asked only about a host's name, and only as `domain:name`. */
function notDomain(rule: string): FoundRuleMistake | undefined {
  const { tool, specifier = "" } = partsOfRule(rule);
  const [, host] =
    /^(?:url:|domain:(?=\w+:\/\/))?(?:\w+:\/\/)?([\w*-]+(?:\.[\w*-]+)+|localhost)(?:[:/].*)?$/s.exec(specifier) ?? [];
  if (tool !== "WebFetch") return undefined;
  if (host) return { mistake: "not-domain", proper: [`WebFetch(domain:${host})`] };
  return specifier.startsWith("url:") ? { mistake: "not-domain" } : undefined;
}

/** One slash starts at the project. It takes two to start at the root of the disk. */
function oneSlash(snapshot: Snapshot, home: string): MistakeFinder {
  return (rule) => {
    const [, tool, top = ""] = /^(Read|Edit)\(\/(Users|home|root|etc|usr|var|opt|tmp|private)\/.*\)$/s.exec(rule) ?? [];
    const folder = childOf(home, top);
    if (!tool || snapshot.resolve(folder).kind !== "missing" || snapshot.isIgnored(`${folder}/x`)) return undefined;
    return { mistake: "one-slash", proper: [rule.replace("(/", "(//")] };
  };
}

/**
 * Tests whether some working rule already covers a rule, by trying that rule's pattern as if it were a path or a command.
 */
function coverage(working: readonly string[], list: List): (rule: string) => boolean {
  const parts = working.map(partsOfRule);
  const specifiersOf = (name: string): string[] =>
    parts.flatMap(({ tool, specifier = "*" }) => (tool === name ? specifier : []));
  // What may not be read may not be written either.
  const unreadable = list === "deny" ? specifiersOf("Read").filter((path) => path !== "*") : [];
  const coversByTool = new Map([
    ["Bash", commandCoverage(specifiersOf("Bash"))],
    ["Read", pathCoverage(specifiersOf("Read"))],
    ["Edit", pathCoverage([...specifiersOf("Edit"), ...unreadable])],
  ]);
  const exact = new Set(working);
  return (rule) => {
    const { tool, specifier = "*" } = partsOfRule(rule);
    const isListed = [rule, tool, `${tool}(*)`].some((other) => exact.has(other));
    return isListed || (specifier !== "*" && (coversByTool.get(tool)?.(specifier) ?? false));
  };
}

function commandCoverage(commands: readonly string[]): (command: string) => boolean {
  const prefixes = new Set(
    commands.filter((each) => each.endsWith("*")).map((each) => each.replace(/:\*$/, " *").slice(0, -1)),
  );
  return (command) => command.split("").some((_, length) => prefixes.has(command.slice(0, length)));
}

function pathCoverage(written: readonly string[]): (path: string) => boolean {
  const plain = (path: string): string => path.replace(/^\.\//, "");
  const paths = new Set(written.map(plain));
  const patterns = new IgnorePatterns([...paths]);
  return (specifier) => {
    const path = plain(specifier).replace(/^\/|\/$/g, "");
    const isMatched = (step: string): boolean => step !== ROOT && patterns.verdict(step, step !== path) === "ignored";
    return paths.has(plain(specifier)) || chainTo(path).some(isMatched);
  };
}
