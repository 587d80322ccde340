// The instruction files that a session gets, and when.

import type { Arrival } from "../../../loading/load-list.ts";
import { linkOf } from "../../../loading/opened.ts";
import type { Item } from "../../../model/item.ts";
import type { Launch } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { byAncestor, firstOfEachPath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { homesOf } from "../homes.ts";
import { writtenPatterns } from "../paths-field.ts";
import type { Batch, Loaded } from "./batch.ts";
import { matchesNothing } from "./dead-patterns.ts";
import { sentTextOf } from "./document.ts";
import { type ClaudeSession, sessionOf } from "./session.ts";
import { keptOfLater } from "./size-losses.ts";

export function listArrivals(snapshot: Snapshot, { start, read }: Launch): Item[] {
  const session = sessionOf(snapshot, start);
  const { startup } = session;
  const later =
    read === undefined
      ? possibleFiles(snapshot, session).filter(({ path }) => !startup.has(path))
      : session.opening(read);
  const repeated = repeatedPaths(snapshot, session);
  const waiting = firstOfEachPath(later);
  const dead = new Set(read === undefined ? waiting.filter(isNeverMatched) : []);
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
    ...startup.files.map((file) => itemOf(file, "loaded", repeated)),
    ...waiting.filter((file) => !dead.has(file)).map((file) => itemOf(file, "later", repeated)),
    ...[...dead].map(
      (file): Item => ({
        ...itemOf(file, "later", repeated),
        status: "skipped",
        reason: { cause: "dead-patterns", patterns: patternsOf(file) },
      }),
    ),
  ];
}

function patternsOf({ content }: Loaded): string[] {
  return writtenPatterns(frontmatterOf(content).values.paths);
}

function isNeverMatched(file: Loaded): boolean {
  return file.scope !== undefined && !file.importer && matchesNothing(patternsOf(file));
}

export function batchesOf(snapshot: Snapshot, session: ClaudeSession): Batch[] {
  const homes = snapshot.memo(batchesOf, () => byAncestor(homesOf(snapshot))).get(session.start) ?? [];
  return [...new Set([session.startup, ...homes.map((home) => session.batchAt(home))])];
}

/** A later batch knows what was sent by its name alone, so a file that it finds through a symlink comes again. */
function repeatedPaths(snapshot: Snapshot, session: ClaudeSession): Set<string> {
  const { startup } = session;
  const again = batchesOf(snapshot, session).flatMap(({ files, waiting, parent }) => [
    ...files.filter(({ path }) => parent?.has(path)),
    ...waiting.filter(({ path }) => startup.has(path) && !startup.hasName(path)),
  ]);
  return new Set(again.map(({ path }) => path));
}

export function possibleFiles(snapshot: Snapshot, session: ClaudeSession): Loaded[] {
  return batchesOf(snapshot, session).flatMap((batch) => [...batch.files, ...batch.waiting]);
}

function itemOf(file: Loaded, status: Arrival, repeated: ReadonlySet<string>): Item {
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
    // A getter, since working out the text may need the lexer, and few callers ask for it.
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
