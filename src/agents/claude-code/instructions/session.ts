// Which instruction files Claude Code loads, at start-up and as it opens files.

import { cached } from "../../../collections.ts";
import {
  chainTo,
  childOf,
  firstOfEachPath,
  isWithin,
  nameOf,
  parentOf,
  relativePath,
} from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { RULE_FOLDERS } from "../descriptor.ts";
import { AGENTS_MDS, CLAUDE_MDS, claudePaths, LOCAL_MDS } from "../homes.ts";
import { scopeMatches, scopeOf } from "../paths-field.ts";
import { type ClaudeSettings, LOCAL_SETTINGS, settingsFor } from "../settings/settings.ts";
import { LIMITS } from "../vocabulary.ts";
import { Batch, type Loaded, type Refusal, type Route, sentAs } from "./batch.ts";
import { documentOf, sentTextOf } from "./document.ts";
import { hasTextExtension, importTarget } from "./import-syntax.ts";

export class ClaudeSession {
  readonly start: string;
  readonly startup = new Batch();
  readonly settings: ClaudeSettings;
  /** CLAUDE files in folders above the repository. */
  readonly above: readonly string[];
  /** AGENTS.md is read only while no CLAUDE file from the start directory upwards yields text. */
  readonly fallsBack: boolean;
  readonly #snapshot: Snapshot;
  readonly #withPersonal: boolean;
  readonly #batches = new Map<string, Batch>();
  /** The texts that a fallback does not repeat: those of start-up, but for the ones in its own batch. */
  readonly #sentTexts = new Set<string>();

  constructor(snapshot: Snapshot, start: string, withPersonal: boolean) {
    this.#snapshot = snapshot;
    this.#withPersonal = withPersonal;
    this.start = start;
    this.settings = settingsFor(snapshot, start, withPersonal);
    this.above = withPersonal ? filesAbove(snapshot) : [];

    const { startup } = this;
    const chain = chainTo(start);
    for (const home of chain) {
      this.#addNamed(startup, home, "claude", CLAUDE_MDS);
      this.#addRules(startup, home);
      this.#addNamed(startup, home, "local", LOCAL_MDS);
    }
    const isHidden = this.above.length > 0 || startup.claudeFiles.length > 0 || startup.isUncertain;
    this.fallsBack = this.settings.readsAgentsMd && !isHidden;
    if (!this.fallsBack) return;
    this.#noteSentTexts();
    for (const home of chain) this.#addNamed(startup, home, "fallback", AGENTS_MDS);
    this.#noteSentTexts();
    startup.files.sort((a, b) => chain.indexOf(a.home) - chain.indexOf(b.home));
  }

  /** What has arrived once a file in `home` has been opened. */
  batchAt(home: string): Batch {
    if (home === this.start || !isWithin(home, this.start)) return this.startup;
    return cached(this.#batches, home, () => {
      const batch = new Batch(this.batchAt(parentOf(home)));
      this.#addNamed(batch, home, "claude", CLAUDE_MDS);
      this.#addNamed(batch, home, "local", LOCAL_MDS);
      this.#addRules(batch, home);
      const isHidden = batch.claudeFiles.length > 0 || batch.isUncertain;
      if (this.fallsBack && !isHidden) this.#addNamed(batch, home, "fallback", AGENTS_MDS);
      return batch;
    });
  }

  /** The files that opening `path` brings, in order. */
  opening(path: string): Loaded[] {
    if (!isWithin(path, this.start)) return [];
    const batches = [...new Set(chainTo(parentOf(path)).map((home) => this.batchAt(home)))].slice(1);
    const matching = ({ waiting }: Batch): Loaded[] =>
      waiting.filter(({ home, scope = [] }) => scopeMatches(scope, relativePath(home, path)));
    const files = [...batches.flatMap((batch) => [...batch.files, ...matching(batch)]), ...matching(this.startup)];
    const own = files.filter(({ origin }) => origin !== "fallback");
    // Here a fallback gives way to the text of a CLAUDE file that comes with it, but not to that of a rule.
    const texts = new Set(own.filter(({ origin }) => origin !== "rule").map(({ content }) => sentTextOf(content)));
    const fallbacks = files.filter(({ origin, content }) => origin === "fallback" && !texts.has(sentTextOf(content)));
    return firstOfEachPath([...own, ...fallbacks].filter(({ path, scope }) => !(scope && this.startup.hasName(path))));
  }

  #noteSentTexts(): void {
    for (const { content } of this.startup.files) this.#sentTexts.add(sentTextOf(content));
  }

  #addNamed(batch: Batch, home: string, origin: Route["origin"], names: readonly string[]): void {
    if (origin === "local" && !this.#withPersonal) return;
    for (const name of names) {
      const seenAs = childOf(home, name);
      const { kind } = this.#snapshot.resolve(seenAs);
      if (kind === "missing" && !this.#snapshot.entry(seenAs)) continue;
      const file = this.#add(batch, { seenAs, origin, home, hops: 0 });
      if (origin === "fallback") continue;
      if (file) batch.claudeFiles.push(file);
      // Claude Code follows a link out of the repository, and may be able to read a file that we cannot.
      else if (kind === "file" ? !this.#snapshot.read(seenAs) : kind === "outside" || kind === "unknown") {
        batch.isUncertain = true;
      }
    }
  }

  #addRules(batch: Batch, home: string): void {
    for (const seenAs of RULE_FOLDERS.flatMap((folder) => this.#snapshot.walk(childOf(home, folder)))) {
      if (seenAs.endsWith(".md")) this.#add(batch, { seenAs, origin: "rule", home, hops: 0 });
    }
  }

  /** The importer comes first, then its imports, depth first. Returns the file if it yields text. */
  #add(batch: Batch, route: Route): Loaded | undefined {
    const file = this.#open(route);
    if ("cause" in file) {
      batch.refusals.push(file);
      return undefined;
    }
    const seen = file.scope ? batch.seenScoped : batch.seen;
    if (batch.seen.has(file.path) || seen.has(file.path)) return file;
    seen.add(file.path);
    const isFallback = route.origin === "fallback";
    // A later batch knows what was sent by its name alone, so a file that it finds through a symlink comes again.
    if (isFallback ? batch.has(file.path) : batch.hasName(sentAs(file))) return file;

    if (file.scope) batch.waiting.push(file);
    else if (isFallback && this.#sentTexts.has(sentTextOf(file.content))) batch.skipCopy(file);
    else batch.send(file);

    const { signs, isUnchecked } = documentOf(file.content);
    batch.isUncertain ||= isUnchecked;
    for (const sign of signs) {
      for (const written of sign.paths) {
        const seenAs = importTarget(this.#snapshot, file.path, written);
        this.#add(batch, { seenAs, origin: file.origin, home: file.home, importer: file, sign, hops: file.hops + 1 });
      }
    }
    return file;
  }

  #open(route: Route): Loaded | Refusal {
    const { seenAs, origin, importer } = route;
    const { kind, path } = this.#snapshot.resolve(seenAs);
    const refuse = (cause: Refusal["cause"]): Refusal => ({ ...route, path, cause });
    if (kind !== "file") return refuse(kind);
    const name = sentAs({ ...route, path });
    if (this.settings.excludes(seenAs) || this.settings.excludes(name)) return refuse("excluded");
    if (!hasTextExtension(name)) return refuse("extension");
    // An import, or a rule that is a symlink, needs approval to leave the start directory.
    if ((importer || name !== seenAs) && !isWithin(path, this.start)) return refuse("beyond-start");
    if (route.hops > LIMITS.importHops) return refuse("too-deep");
    const content = this.#snapshot.read(path)?.content;
    if (!content) return refuse("unknown");
    if (content.isTooLarge) return refuse("too-large");
    if (!documentOf(content).hasText) return refuse("empty");
    return { ...route, path, content, scope: origin === "rule" ? scopeOf(content) : undefined };
  }
}

/** With `withPersonal`, as on this machine. Without, as in a fresh clone. */
export function sessionOf(snapshot: Snapshot, start: string, withPersonal = true): ClaudeSession {
  const differs = withPersonal && hasPersonalFiles(snapshot);
  return snapshot.memo(`claude:session:${differs}:${start}`, () => new ClaudeSession(snapshot, start, differs));
}

function hasPersonalFiles(snapshot: Snapshot): boolean {
  return snapshot.memo(hasPersonalFiles, () => {
    const isPersonal = (path: string): boolean => LOCAL_MDS.includes(nameOf(path)) || path.endsWith(LOCAL_SETTINGS);
    return filesAbove(snapshot).length > 0 || claudePaths(snapshot).some(isPersonal);
  });
}

function filesAbove(snapshot: Snapshot): string[] {
  return snapshot.memo(filesAbove, () => snapshot.place.filesAbove([...CLAUDE_MDS, ...LOCAL_MDS]));
}
