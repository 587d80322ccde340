// The instruction files that a session does not get, and why.

import { guessImport } from "../../../loading/imports/guess.ts";
import { skipped } from "../../../loading/load-list.ts";
import { isProse } from "../../../loading/names.ts";
import type { Item } from "../../../model/item.ts";
import type { Guess } from "../../../model/losses/imports.ts";
import type { Reason } from "../../../model/reason.ts";
import { MAX_FILE_BYTES } from "../../../snapshot/content.ts";
import { firstOfEachPath, isWithin, nameOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { claudePaths, homeOf } from "../homes.ts";
import { misplacedItems } from "../misplaced.ts";
import { droppedSettings } from "../settings/settings-files.ts";
import { LIMITS } from "../vocabulary.ts";
import type { Loaded, Refusal } from "./batch.ts";
import { type AtSign, documentOf } from "./document.ts";
import { SYNTAX } from "./import-syntax.ts";
import { asImporter, unseenImportsIn } from "./imports.ts";
import { batchesOf, possibleFiles } from "./items.ts";
import { type ClaudeSession, sessionOf } from "./session.ts";

export function listSkipped(snapshot: Snapshot, start: string): Item[] {
  const session = sessionOf(snapshot, start);
  const possible = possibleFiles(snapshot, session);
  const arriving = new Set(possible.flatMap(({ path, seenAs }) => [path, seenAs]));
  const all = [
    ...batchesOf(snapshot, session).flatMap(({ refusals }) =>
      refusals.flatMap((refusal) => refused(snapshot, refusal, start)),
    ),
    ...possible.flatMap((file) => miswrittenIn(snapshot, file)),
    ...passedOver(snapshot, session),
    ...misplacedItems(snapshot),
  ];
  return [
    ...firstOfEachPath(all.filter(({ path }) => !arriving.has(snapshot.resolve(path).path))),
    ...droppedSettings(snapshot, start),
  ];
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
  // Most words that start with "@" are packages and people. A miswritten import is listed under the file that was meant.
  const isNoFile = ["missing", "directory", "outside"].includes(cause);
  if (isNoFile && (!seenAs.endsWith(".md") || sign.context !== "prose" || guessAt(snapshot, importer, sign))) return [];
  if (cause !== "outside" && cause !== "beyond-start") return [skipped(seenAs, REFUSALS[cause], importer.path)];
  const reason = { cause: "needs-approval", start: cause === "outside" ? undefined : start } as const;
  return [skipped(seenAs.replace(/^\.\.\/~/, "~"), reason, importer.path)];
}

/** The files that an import was meant to name, had it been written as Claude Code wants. */
function miswrittenIn(snapshot: Snapshot, file: Loaded): Item[] {
  if (!isProse(file)) return [];
  const seen = documentOf(file.content).signs.filter(({ context, paths }) => context === "prose" && paths.length);
  const guesses = [
    ...seen.map((sign) => guessAt(snapshot, file, sign)),
    ...unseenImportsIn(snapshot, asImporter(file)).map(({ cause, guess }) =>
      cause === "miswritten" ? guess : undefined,
    ),
  ];
  return guesses.flatMap((guess) => {
    if (!guess) return [];
    const reason = { importer: file.path, proper: guess.proper, isTouching: guess.mistake === "touching" };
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
    const batch = session.batchAt(home);
    if (batch.has(snapshot.resolve(path).path)) continue;
    const hider = batch.claudeFiles.find((file) => file.home === home) ?? startup.claudeFiles[0];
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
