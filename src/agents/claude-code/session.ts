// Which instruction files Claude Code loads, at start-up and as it opens files.
import { posix } from "node:path";
import { cached } from "../../snapshot/memo.ts";
import { chainTo, childOf, isWithin, joinPath, nameOf, parentOf, ROOT, relativePath } from "../../snapshot/paths.ts";
import type { Resolution, Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { type AtSign, documentOf, withoutPunctuation } from "./document.ts";
import { scopeMatches, scopeOf } from "./paths-field.ts";
import { LOCAL_SETTINGS, type Settings, settingsFor } from "./settings.ts";
import { LIMITS, TEXT_EXTENSIONS } from "./vocabulary.ts";

export const CLAUDE_MD = "CLAUDE.md";
export const DOT_CLAUDE_MD = ".claude/CLAUDE.md";
export const LOCAL_MD = "CLAUDE.local.md";
export const AGENTS_MDS = ["AGENTS.md", ".claude/AGENTS.md"];

/** How Claude Code comes to a file. An import inherits the origin and the home of its importer. */
export interface Route {
  /** The path before symlinks are followed. */
  readonly seenAs: string;
  readonly origin: "claude" | "local" | "rule" | "fallback";
  /** The directory whose instructions these are. */
  readonly home: string;
  readonly importer?: Loaded;
  readonly sign?: AtSign;
  readonly hops: number;
}

export interface Loaded extends Route, TextFile {
  /** Set on a rule that waits for a matching file. */
  readonly scope?: readonly string[];
}

export interface Refusal extends Route {
  readonly path: string;
  readonly cause:
    | Exclude<Resolution["kind"], "file">
    | "empty"
    | "too-large"
    | "excluded"
    | "extension"
    | "too-deep"
    | "beyond-start";
}

/** What start-up brings, or what one directory below the start adds to its parent. */
export class Stage {
  readonly parent: Stage | undefined;
  readonly files: Loaded[] = [];
  readonly waiting: Loaded[] = [];
  readonly refusals: Refusal[] = [];
  /** The CLAUDE files here that yield text, and so turn the AGENTS.md fallback off. */
  readonly claudeFiles: Loaded[] = [];
  /** A CLAUDE file or an import that we cannot look into may load anything. */
  isUncertain = false;
  readonly seen = new Set<string>();
  readonly #names = new Set<string>();
  readonly #paths = new Set<string>();

  constructor(parent?: Stage) {
    this.parent = parent;
  }

  send(file: Loaded): void {
    this.files.push(file);
    this.#paths.add(file.path);
    this.#names.add(file.origin === "rule" ? file.path : file.seenAs);
  }

  has(path: string): boolean {
    return this.#paths.has(path) || (this.parent?.has(path) ?? false);
  }

  hasName(seenAs: string): boolean {
    return this.#names.has(seenAs) || (this.parent?.hasName(seenAs) ?? false);
  }
}

export class Session {
  readonly start: string;
  readonly startup = new Stage();
  readonly settings: Settings;
  /** CLAUDE files in folders above the repository. */
  readonly above: readonly string[];
  /** AGENTS.md is read only while no CLAUDE file from the start directory upwards yields text. */
  readonly fallsBack: boolean;
  readonly #snapshot: Snapshot;
  readonly #withPersonal: boolean;
  readonly #stages = new Map<string, Stage>();

  constructor(snapshot: Snapshot, start: string, withPersonal: boolean) {
    this.#snapshot = snapshot;
    this.#withPersonal = withPersonal;
    this.start = start;
    this.settings = settingsFor(snapshot, start, withPersonal);
    this.above = withPersonal ? filesAbove(snapshot) : [];

    const { startup } = this;
    const chain = chainTo(start);
    for (const home of chain) {
      this.#addNamed(startup, home, "claude", [CLAUDE_MD, DOT_CLAUDE_MD]);
      this.#addRules(startup, home);
      this.#addNamed(startup, home, "local", [LOCAL_MD]);
    }
    const isHidden = this.above.length > 0 || startup.claudeFiles.length > 0 || startup.isUncertain;
    this.fallsBack = this.settings.readsAgentsMd && !isHidden;
    if (!this.fallsBack) return;
    for (const home of chain) this.#addNamed(startup, home, "fallback", AGENTS_MDS);
    startup.files.sort((a, b) => chain.indexOf(a.home) - chain.indexOf(b.home));
  }

  /** What has arrived once a file in `home` has been opened. */
  stageOf(home: string): Stage {
    if (home === this.start || !isWithin(home, this.start)) return this.startup;
    return cached(this.#stages, home, () => {
      const stage = new Stage(this.stageOf(parentOf(home)));
      this.#addNamed(stage, home, "claude", [CLAUDE_MD, DOT_CLAUDE_MD]);
      this.#addNamed(stage, home, "local", [LOCAL_MD]);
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
    const isNew = (file: Loaded): boolean => !file.scope || !this.stageOf(parentOf(path)).has(file.path);
    const files = [...stages.flatMap((stage) => [...stage.files, ...matching(stage)]), ...matching(this.startup)];
    const isFallback = (file: Loaded): number => Number(file.origin === "fallback");
    return files.filter(isNew).sort((a, b) => isFallback(a) - isFallback(b));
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
      // A link that leads out of the repository is followed by Claude Code, but not by us.
      else if (kind === "outside" || kind === "unknown") stage.isUncertain = true;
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
    if (stage.seen.has(file.path)) return file;
    // A later stage knows what was sent by its name alone, so a file that it finds through a symlink comes again.
    if (route.origin === "fallback" ? stage.has(file.path) : stage.hasName(file.seenAs)) return file;
    if (file.scope) {
      if (stage.waiting.some(({ path }) => path === file.path)) return file;
      stage.waiting.push(file);
    } else {
      stage.seen.add(file.path);
      stage.send(file);
    }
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
    // A rule is known by its target, everything else by the name that led to it.
    const isRule = origin === "rule" && !importer;
    if (this.settings.excludes(seenAs) || (isRule && this.settings.excludes(path))) return refuse("excluded");
    if (!hasTextExtension(isRule ? path : seenAs)) return refuse("extension");
    if ((importer || (isRule && path !== seenAs)) && !isWithin(path, this.start)) return refuse("beyond-start");
    if (route.hops > LIMITS.importHops) return refuse("too-deep");
    const content = this.#snapshot.read(path)?.content;
    if (!content) return refuse("unknown");
    if (content.isTooLarge) return refuse("too-large");
    if (!documentOf(content).hasText) return refuse("empty");
    return { ...route, path, content, scope: origin === "rule" ? scopeOf(content) : undefined };
  }
}

/** With `withPersonal`, as on this machine. Without, as in a fresh clone. */
export function sessionOf(snapshot: Snapshot, start: string, withPersonal = true): Session {
  const differs = withPersonal && hasPersonalFiles(snapshot);
  return snapshot.memo(`claude:session:${differs}:${start}`, () => new Session(snapshot, start, differs));
}

function hasPersonalFiles(snapshot: Snapshot): boolean {
  return snapshot.memo(hasPersonalFiles, () => {
    const isPersonal = (path: string): boolean => nameOf(path) === LOCAL_MD || path.endsWith(LOCAL_SETTINGS);
    return filesAbove(snapshot).length > 0 || claudePaths(snapshot).some(isPersonal);
  });
}

function filesAbove(snapshot: Snapshot): string[] {
  return snapshot.memo(filesAbove, () => snapshot.place.filesAbove([CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD]));
}

/** Every path that has one of Claude Code's names, in any letter case. */
export function claudePaths(snapshot: Snapshot): string[] {
  const names = /(?:^|\/)(?:(?:CLAUDE|AGENTS?)(?:\.local|\.override)?\.md$|\.mcp\.json$|\.claude(?:\/|$))/i;
  return snapshot.memo(claudePaths, () => snapshot.matching(names));
}

/** The directory to which an instruction file belongs. */
export function homeOf(path: string): string {
  const parent = parentOf(path);
  return nameOf(parent) === ".claude" ? parentOf(parent) : parent;
}

/** The directories that hold an instruction file or a `.claude`, parents first. */
export function homesOf(snapshot: Snapshot): string[] {
  return snapshot.memo(homesOf, () => {
    const homes = new Set<string>();
    for (const path of claudePaths(snapshot)) {
      const at = `/${path}/`.lastIndexOf("/.claude/");
      if (at >= 0) homes.add(at === 0 ? ROOT : path.slice(0, at - 1));
      if (at < 0 || /\/(?:CLAUDE|AGENTS)\.md$/.test(path)) homes.add(homeOf(path));
    }
    return [...homes].sort((a, b) => (a === ROOT ? -1 : b === ROOT || a > b ? 1 : -1));
  });
}

/** The path that an import names. It is relative to the real place of the importing file. */
export function importTarget(snapshot: Snapshot, importer: string, written: string): string {
  const [exact, trimmed] = [written, withoutPunctuation(written)].map((path) => {
    if (path.startsWith("~/")) return `../${path}`;
    return path.startsWith("/")
      ? posix.relative(snapshot.place.root, path) || ROOT
      : joinPath(parentOf(importer), path);
  }) as [string, string];
  return exact === trimmed || snapshot.resolve(exact).kind !== "missing" ? exact : trimmed;
}

export function hasTextExtension(path: string): boolean {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return extension === "" || TEXT_EXTENSIONS.includes(extension);
}
