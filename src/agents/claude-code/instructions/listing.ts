// A session as `loads` shows it: what arrives, when, and why the rest does not.

import { listOf } from "../../../messages/wording.ts";
import { chainTo, firstOfEachPath, isWithin, nameOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { FileLoad, Launch } from "../../model.ts";
import { isProse } from "../../names.ts";
import { claudePaths, homeOf, homesOf } from "../homes.ts";
import { misplacedFiles } from "../misplaced.ts";
import { mcpFileOf, settingsFileOf } from "../settings/settings.ts";
import { skillsFrom } from "../skills/skills.ts";
import { listedSubagents, subagentsIn } from "../subagents/subagents.ts";
import { LIMITS } from "../vocabulary.ts";
import { documentOf } from "./document.ts";
import { guessImport } from "./import-guess.ts";
import { type Session, sessionOf } from "./session.ts";
import { keptOfLater } from "./size-losses.ts";
import type { Loaded, Refusal, Stage } from "./stage.ts";

export function listArrivals(snapshot: Snapshot, { start, read }: Launch): FileLoad[] {
  const session = sessionOf(snapshot, start);
  const { startup } = session;
  const later =
    read === undefined
      ? possibleFiles(snapshot, session).filter(({ path }) => !startup.has(path))
      : session.opening(read);
  return [
    ...session.above.map((path): FileLoad => ({ path, status: "loaded", reason: "above the repository" })),
    ...startup.files.map((file) => entryOf(file, "loaded")),
    ...firstOfEachPath(later).map((file) => ({ ...entryOf(file, "later"), keptBytes: keptOfLater(file) })),
  ];
}

export function listSkipped(snapshot: Snapshot, start: string): FileLoad[] {
  const session = sessionOf(snapshot, start);
  const possible = possibleFiles(snapshot, session);
  const arriving = new Set(possible.flatMap(({ path, seenAs }) => [path, seenAs]));
  const skipped = [
    ...stagesOf(snapshot, session).flatMap(({ refusals }) =>
      refusals.flatMap((refusal) => refused(snapshot, refusal, start)),
    ),
    ...possible.flatMap((file) => slipsIn(snapshot, file)),
    ...passedOver(snapshot, session),
    ...misplacedFiles(snapshot).map(({ path, reason }) => skip(path, reason)),
  ];
  return [
    ...firstOfEachPath(skipped.filter(({ path }) => !arriving.has(snapshot.resolve(path).path))),
    ...droppedSettings(snapshot, start),
    ...skippedSubagents(snapshot, start),
    ...unlistedSkills(snapshot, start),
  ];
}

function stagesOf(snapshot: Snapshot, session: Session): Stage[] {
  return [...new Set([session.startup, ...homesOf(snapshot).map((home) => session.stageOf(home))])];
}

function possibleFiles(snapshot: Snapshot, session: Session): Loaded[] {
  return stagesOf(snapshot, session).flatMap((stage) => [...stage.files, ...stage.waiting]);
}

function skip(path: string, reason: string, via?: string): FileLoad {
  return { path, status: "skipped", reason, via };
}

function entryOf(file: Loaded, status: "loaded" | "later"): FileLoad {
  const { path, seenAs, importer, content } = file;
  return {
    path,
    status,
    reason: whyLoaded(file, status),
    via: importer?.path ?? (seenAs === path ? undefined : seenAs),
    bytes: content.size,
  };
}

function whyLoaded({ path, seenAs, origin, importer, scope, content }: Loaded, status: string): string | undefined {
  if (!content.isText) return "garbled: not UTF-8";
  if (scope) return `when a file that matches ${listOf(scope, 3, "or")} is opened`;
  if (importer) return "imported";
  if (status === "later") return "when a file there is opened";
  if (seenAs !== path) return `through the symlink ${seenAs}`;
  return origin === "fallback" ? "as a fallback: there is no CLAUDE.md" : undefined;
}

const REFUSALS: Record<Refusal["cause"], string> = {
  missing: "there is no such file",
  directory: "it is a folder",
  loop: "its symlinks form a loop",
  outside: "it lies outside the repository, and was not looked at",
  unknown: "it could not be looked at",
  empty: "it has no text",
  "too-large": "it is over 4 MiB",
  excluded: "excluded by claudeMdExcludes",
  extension: "files with this extension are not read",
  "too-deep": `imports are followed for ${LIMITS.importHops} hops only`,
  "beyond-start": "it lies outside the start directory",
  "same-text": "its text has already arrived in another file",
};

function refused(snapshot: Snapshot, { seenAs, cause, importer, sign }: Refusal, start: string): FileLoad[] {
  if (!importer || !sign) return [skip(seenAs, cause === "missing" ? "the symlink leads nowhere" : REFUSALS[cause])];
  // Most words that start with "@" are packages and people. A slip is listed under the file that was meant.
  const isNoFile = ["missing", "directory", "outside"].includes(cause);
  if (isNoFile && (!seenAs.endsWith(".md") || sign.context !== "prose" || guessImport(snapshot, importer, sign)))
    return [];
  if (cause !== "outside" && cause !== "beyond-start") return [skip(seenAs, REFUSALS[cause], importer.path)];
  const reason = `an import from outside ${cause === "outside" ? "the repository" : start} needs each person's approval`;
  return [skip(seenAs.replace(/^\.\.\/~/, "~"), reason, importer.path)];
}

/** The files that an import was meant to name, had it been written as Claude Code wants. */
function slipsIn(snapshot: Snapshot, file: Loaded): FileLoad[] {
  const signs = isProse(file) ? documentOf(file.content).signs : [];
  return signs.flatMap((sign) => {
    const isAddress = /\w/.test(file.content.text[sign.offset - 1] ?? "");
    const guess = sign.context === "prose" && !isAddress && guessImport(snapshot, file, sign);
    if (!guess) return [];
    const remedy = guess.slip === "touching" ? "have a space on each side" : `be ${guess.proper}`;
    return [skip(guess.meant, `the import in ${file.path} must ${remedy}`, file.path)];
  });
}

function* passedOver(snapshot: Snapshot, session: Session): Generator<FileLoad> {
  const { start, startup } = session;
  for (const path of claudePaths(snapshot)) {
    if (
      !/^(?:AGENTS|CLAUDE|CLAUDE\.local)\.md$/.test(nameOf(path)) ||
      /(?:^|\/)\.claude\/(?:.+\/|CLAUDE\.local)/.test(path)
    )
      continue;
    const home = homeOf(path);
    const stage = session.stageOf(home);
    if (stage.has(snapshot.resolve(path).path)) continue;
    const hider = stage.claudeFiles.find((file) => file.home === home) ?? startup.claudeFiles[0];
    const by = hider?.seenAs ?? session.above[0];
    if (!isWithin(home, start) && !isWithin(start, home)) yield skip(path, `not on the way to ${start}, nor below it`);
    else if (by) yield skip(path, `hidden by ${by}`);
    else
      yield skip(
        path,
        session.settings.readsAgentsMd
          ? "hidden by a CLAUDE file that was not looked at"
          : "AGENTS.md is turned off in enabledPlugins",
      );
  }
}

function* droppedSettings(snapshot: Snapshot, start: string): Generator<FileLoad> {
  for (const path of claudePaths(snapshot)) {
    const parse = /(?:^|\/)\.claude\/settings(?:\.local)?\.json$/.test(path)
      ? settingsFileOf
      : nameOf(path) === ".mcp.json" && mcpFileOf;
    const file = parse && isWithin(start, homeOf(path)) && snapshot.read(path);
    if (!parse || !file) continue;
    const { faults, violations } = parse(file.content);
    if (faults.length || violations.length)
      yield skip(path, faults.length ? "it is not valid JSON" : "a setting has the wrong form");
  }
}

function* skippedSubagents(snapshot: Snapshot, start: string): Generator<FileLoad> {
  const winners = new Map(listedSubagents(snapshot, start).map((subagent) => [subagent.listed?.name, subagent]));
  for (const home of homesOf(snapshot)) {
    for (const subagent of subagentsIn(snapshot, home)) {
      const { seenAs, listed, faults } = subagent;
      const winner = winners.get(listed?.name);
      if (!chainTo(start).includes(home)) yield skip(seenAs, `a subagent only when started in ${home}`);
      else if (!listed) yield skip(seenAs, faults[0]?.reason ?? "it is not valid");
      else if (winner && winner.path !== subagent.path) {
        yield skip(seenAs, `${winner.seenAs} has the same name${winner.home === home ? ", and either may win" : ""}`);
      }
    }
  }
}

function* unlistedSkills(snapshot: Snapshot, start: string): Generator<FileLoad> {
  for (const { seenAs, unlisted } of skillsFrom(snapshot, start)) if (unlisted) yield skip(seenAs, unlisted);
}
