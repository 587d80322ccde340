// Which instruction files Claude Code loads, at start-up and as it opens files.

import { cached } from "../../../snapshot/memo.ts";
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
import { AGENTS_MDS, CLAUDE_MDS, claudePaths, LOCAL_MDS } from "../homes.ts";
import { scopeMatches, scopeOf } from "../paths-field.ts";
import { type ClaudeSettings, LOCAL_SETTINGS, settingsFor } from "../settings/settings.ts";
import { LIMITS } from "../vocabulary.ts";
import { documentOf, sentTextOf } from "./document.ts";
import { hasTextExtension, importTarget } from "./import-syntax.ts";
import { type Loaded, type Refusal, type Route, Stage, sentAs } from "./stage.ts";

export class ClaudeSession {
  readonly start: string;
  readonly startup = new Stage();
  readonly settings: ClaudeSettings;
  /** CLAUDE files in folders above the repository. */
  readonly above: readonly string[];
  /** AGENTS.md is read only while no CLAUDE file from the start directory upwards yields text. */
  readonly fallsBack: boolean;
  readonly #snapshot: Snapshot;
  readonly #withPersonal: boolean;
  readonly #stages = new Map<string, Stage>();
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
  stageOf(home: string): Stage {
    if (home === this.start || !isWithin(home, this.start)) return this.startup;
    return cached(this.#stages, home, () => {
      const stage = new Stage(this.stageOf(parentOf(home)));
      this.#addNamed(stage, home, "claude", CLAUDE_MDS);
      this.#addNamed(stage, home, "local", LOCAL_MDS);
      this.#addRules(stage, home);
      const isHidden = stage.claudeFiles.length > 0 || stage.isUncertain;
      if (this.fallsBack && !isHidden) this.#addNamed(stage, home, "fallback", AGENTS_MDS);
      return stage;
    });
  }

  /** The files that opening `path` brings, in order. */
  opening(path: string): Loaded[] {
    if (!isWithin(path, this.start)) return [];
    const stages = [...new Set(chainTo(parentOf(path)).map((home) => this.stageOf(home)))].slice(1);
    const matching = ({ waiting }: Stage): Loaded[] =>
      waiting.filter(({ home, scope = [] }) => scopeMatches(scope, relativePath(home, path)));
    const files = [...stages.flatMap((stage) => [...stage.files, ...matching(stage)]), ...matching(this.startup)];
    const own = files.filter(({ origin }) => origin !== "fallback");
    // Here a fallback gives way to the text of a CLAUDE file that comes with it, but not to that of a rule.
    const texts = new Set(own.filter(({ origin }) => origin !== "rule").map(({ content }) => sentTextOf(content)));
    const fallbacks = files.filter(({ origin, content }) => origin === "fallback" && !texts.has(sentTextOf(content)));
    return firstOfEachPath([...own, ...fallbacks].filter(({ path, scope }) => !(scope && this.startup.hasName(path))));
  }

  #noteSentTexts(): void {
    for (const { content } of this.startup.files) this.#sentTexts.add(sentTextOf(content));
  }

  #addNamed(stage: Stage, home: string, origin: Route["origin"], names: readonly string[]): void {
    if (origin === "local" && !this.#withPersonal) return;
    for (const name of names) {
      const seenAs = childOf(home, name);
      const { kind } = this.#snapshot.resolve(seenAs);
      if (kind === "missing" && !this.#snapshot.entry(seenAs)) continue;
      const file = this.#add(stage, { seenAs, origin, home, hops: 0 });
      if (origin === "fallback") continue;
      if (file) stage.claudeFiles.push(file);
      // Claude Code follows a link out of the repository, and may be able to read a file that we cannot.
      else if (kind === "file" ? !this.#snapshot.read(seenAs) : kind === "outside" || kind === "unknown") {
        stage.isUncertain = true;
      }
    }
  }

  #addRules(stage: Stage, home: string): void {
    for (const seenAs of this.#snapshot.walk(childOf(home, ".claude/rules"))) {
      if (seenAs.endsWith(".md")) this.#add(stage, { seenAs, origin: "rule", home, hops: 0 });
    }
  }

  /** The importer comes first, then its imports, depth first. Returns the file if it yields text. */
  #add(stage: Stage, route: Route): Loaded | undefined {
    const file = this.#open(route);
    if ("cause" in file) {
      stage.refusals.push(file);
      return undefined;
    }
    const seen = file.scope ? stage.seenScoped : stage.seen;
    if (stage.seen.has(file.path) || seen.has(file.path)) return file;
    seen.add(file.path);
    const isFallback = route.origin === "fallback";
    // A later stage knows what was sent by its name alone, so a file that it finds through a symlink comes again.
    if (isFallback ? stage.has(file.path) : stage.hasName(sentAs(file))) return file;

    if (file.scope) stage.waiting.push(file);
    else if (isFallback && this.#sentTexts.has(sentTextOf(file.content))) stage.skipCopy(file);
    else stage.send(file);

    const { signs, isUnchecked } = documentOf(file.content);
    stage.isUncertain ||= isUnchecked;
    for (const sign of signs) {
      for (const written of sign.paths) {
        const seenAs = importTarget(this.#snapshot, file.path, written);
        this.#add(stage, { seenAs, origin: file.origin, home: file.home, importer: file, sign, hops: file.hops + 1 });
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
