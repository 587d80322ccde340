// A session as `loads` shows it: what arrives, when, and why the rest does not.

import { guessImport } from "../../../loading/imports/guess.ts";
import { type Arrival, skipped } from "../../../loading/load-list.ts";
import { isProse } from "../../../loading/names.ts";
import { linkOf } from "../../../loading/opened.ts";
import type { Item } from "../../../model/item.ts";
import type { Guess } from "../../../model/losses/imports.ts";
import type { Launch } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { MAX_FILE_BYTES } from "../../../snapshot/content.ts";
import { firstOfEachPath, isWithin, nameOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { claudePaths, homeOf, homesOf } from "../homes.ts";
import { misplacedItems } from "../misplaced.ts";
import { droppedSettings } from "../settings/settings-files.ts";
import { LIMITS } from "../vocabulary.ts";
import { type AtSign, documentOf, sentTextOf } from "./document.ts";
import { SYNTAX } from "./import-syntax.ts";
import { asImporter, unseenImportsIn } from "./imports.ts";
import { type ClaudeSession, sessionOf } from "./session.ts";
import { keptOfLater } from "./size-losses.ts";
import type { Loaded, Refusal, Stage } from "./stage.ts";

export function listArrivals(snapshot: Snapshot, { start, read }: Launch): Item[] {
  const session = sessionOf(snapshot, start);
  const { startup } = session;
  const later =
    read === undefined
      ? possibleFiles(snapshot, session).filter(({ path }) => !startup.has(path))
      : session.opening(read);
  const repeated = repeatedPaths(snapshot, session);
  return [
    ...session.above.map(
      (path): Item => ({
        kind: "instructions",
        path,
        name: path,
        status: "loaded",
        reason: { cause: "above-repository" },
        text: "",
      }),
    ),
    ...startup.files.map((file) => entryOf(file, "loaded", repeated)),
    ...firstOfEachPath(later).map((file) => entryOf(file, "later", repeated)),
  ];
}

export function listSkipped(snapshot: Snapshot, start: string): Item[] {
  const session = sessionOf(snapshot, start);
  const possible = possibleFiles(snapshot, session);
  const arriving = new Set(possible.flatMap(({ path, seenAs }) => [path, seenAs]));
  const all = [
    ...stagesOf(snapshot, session).flatMap(({ refusals }) =>
      refusals.flatMap((refusal) => refused(snapshot, refusal, start)),
    ),
    ...possible.flatMap((file) => slipsIn(snapshot, file)),
    ...passedOver(snapshot, session),
    ...misplacedItems(snapshot),
  ];
  return [
    ...firstOfEachPath(all.filter(({ path }) => !arriving.has(snapshot.resolve(path).path))),
    ...droppedSettings(snapshot, start),
  ];
}

function stagesOf(snapshot: Snapshot, session: ClaudeSession): Stage[] {
  return [...new Set([session.startup, ...homesOf(snapshot).map((home) => session.stageOf(home))])];
}

/** A later stage knows what was sent by its name alone, so a file that it finds through a symlink comes again. */
function repeatedPaths(snapshot: Snapshot, session: ClaudeSession): Set<string> {
  const { startup } = session;
  const again = stagesOf(snapshot, session).flatMap(({ files, waiting, parent }) => [
    ...files.filter(({ path }) => parent?.has(path)),
    ...waiting.filter(({ path }) => startup.has(path) && !startup.hasName(path)),
  ]);
  return new Set(again.map(({ path }) => path));
}

function possibleFiles(snapshot: Snapshot, session: ClaudeSession): Loaded[] {
  return stagesOf(snapshot, session).flatMap((stage) => [...stage.files, ...stage.waiting]);
}

function entryOf(file: Loaded, status: Arrival, repeated: ReadonlySet<string>): Item {
  const { path, importer, content, scope } = file;
  return {
    kind: "instructions",
    path,
    name: path,
    status,
    reason: whyLoaded(file, status),
    via: importer?.path ?? linkOf(file),
    scope,
    bytes: content.size,
    isRepeated: repeated.has(path) || undefined,
    keptBytes: status === "later" ? keptOfLater(file) : undefined,
    // It may take the lexer to tell, and few callers ask.
    get text(): string {
      return sentTextOf(content);
    },
  };
}

function whyLoaded({ path, seenAs, origin, importer, scope, content }: Loaded, status: Arrival): Reason | undefined {
  if (!content.isText) return { cause: "garbled" };
  if (scope) return { cause: "on-matching-file", patterns: scope };
  if (importer) return { cause: "imported" };
  if (status === "later") return { cause: "on-nearby-file" };
  if (seenAs !== path) return { cause: "through-link", link: seenAs };
  return origin === "fallback" ? { cause: "fallback" } : undefined;
}

const REFUSALS: Record<Refusal["cause"], Reason> = {
  missing: { cause: "missing" },
  directory: { cause: "directory" },
  loop: { cause: "link-loop" },
  outside: { cause: "outside" },
  unknown: { cause: "unknown" },
  empty: { cause: "empty" },
  "too-large": { cause: "too-large", limit: MAX_FILE_BYTES },
  excluded: { cause: "excluded", setting: "claudeMdExcludes" },
  extension: { cause: "extension" },
  "too-deep": { cause: "too-deep", hops: LIMITS.importHops },
  "beyond-start": { cause: "beyond-start" },
  "same-text": { cause: "same-text" },
};

function refused(snapshot: Snapshot, { seenAs, cause, importer, sign }: Refusal, start: string): Item[] {
  if (!importer || !sign) return [skipped(seenAs, cause === "missing" ? { cause: "broken-link" } : REFUSALS[cause])];
  // Most words that start with "@" are packages and people. A slip is listed under the file that was meant.
  const isNoFile = ["missing", "directory", "outside"].includes(cause);
  if (isNoFile && (!seenAs.endsWith(".md") || sign.context !== "prose" || guessAt(snapshot, importer, sign))) return [];
  if (cause !== "outside" && cause !== "beyond-start") return [skipped(seenAs, REFUSALS[cause], importer.path)];
  const reason = { cause: "needs-approval", start: cause === "outside" ? undefined : start } as const;
  return [skipped(seenAs.replace(/^\.\.\/~/, "~"), reason, importer.path)];
}

/** The files that an import was meant to name, had it been written as Claude Code wants. */
function slipsIn(snapshot: Snapshot, file: Loaded): Item[] {
  if (!isProse(file)) return [];
  const seen = documentOf(file.content).signs.filter(({ context, paths }) => context === "prose" && paths.length);
  const guesses = [
    ...seen.map((sign) => guessAt(snapshot, file, sign)),
    ...unseenImportsIn(snapshot, asImporter(file)).map(({ cause, guess }) => (cause === "slip" ? guess : undefined)),
  ];
  return guesses.flatMap((guess) => {
    if (!guess) return [];
    const reason = { importer: file.path, proper: guess.proper, isTouching: guess.slip === "touching" };
    return [skipped(guess.meant, { cause: "import-slip", ...reason }, file.path)];
  });
}

function guessAt(snapshot: Snapshot, file: Loaded, { offset, paths }: AtSign): Guess | undefined {
  return guessImport(snapshot, SYNTAX, { file: asImporter(file), offset, written: paths[0] });
}

function* passedOver(snapshot: Snapshot, session: ClaudeSession): Generator<Item> {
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
    if (!isWithin(home, start) && !isWithin(start, home)) yield skipped(path, { cause: "off-the-way", start });
    else if (by) yield skipped(path, { cause: "hidden", by });
    else
      yield skipped(
        path,
        session.settings.readsAgentsMd
          ? { cause: "hidden-by-unseen" }
          : { cause: "turned-off", setting: "enabledPlugins" },
      );
  }
}
