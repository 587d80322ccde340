// Tells an import that fails from a word that merely starts with "@". The first is an error, so doubt means the second.

import { findInAnyCase } from "../agents/claude-code/instructions/import-guess.ts";
import { isAwaited } from "../agents/claude-code/misplaced.ts";
import { commentsOf, lexBlocks } from "../formats/markdown.ts";
import { isWithinAny, type Span, startOf } from "../formats/text.ts";
import { excerpt } from "../messages/wording.ts";
import type { AgentModel, Project } from "../model/project.ts";
import type { Fix, Report } from "../model/report.ts";
import { inspectedStarts, reachedPaths } from "../model/views.ts";
import { edit, insert, replace, safe } from "../repairs/fixes.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";
import { parentOf, ROOT, relativePath } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { isSurelyCredential } from "./credentials.ts";
import { type Import, pathOf } from "./imports.ts";
import { isProse } from "./names.ts";

/** Examples and templates: `@path/to/file.md`, `@<name>.md`. */
const PLACEHOLDER = /[<>{}$]|\.\.\.\/|(?:^|\/)path\/to\//;
const UP_TO_EXTENSION = /^.*?[^./]\.[A-Za-z0-9]+(?![\w/-]|\.\w)/;
const MAX_REPORTS = 200;

export interface BrokenImport extends Import {
  /** The real path of the file that is meant, if there is one. */
  readonly meant?: string;
  /** What is wrong, as a clause. */
  readonly why: string;
  readonly help: string;
  readonly fix?: Fix;
}

/** "word" if it is not surely an import; undefined if it works, or may work on another machine. */
export function diagnose(snapshot: Snapshot, failed: Import): BrokenImport | "word" | undefined {
  const { importer, base, mention, path, outcome } = failed;
  if (outcome === "file" || outcome === "unknown" || !isProse(importer)) return undefined;
  if (isSurelyCredential(path) || isAwaited(snapshot, path) || (/\.\w+$/.test(path) && snapshot.isIgnored(path)))
    return undefined;
  if (outcome === "directory" || PLACEHOLDER.test(mention.target)) return "word";
  if (outcome === "too-deep") {
    const help = "Import it from a file nearer to the top of the chain.";
    return { ...failed, meant: snapshot.resolve(path).path, why: "the chain of imports is too long", help };
  }
  const stem = UP_TO_EXTENSION.exec(mention.target)?.[0] ?? mention.target.replace(/(?<=\w)[.,;:!?)]+$/, "");
  const slip = gluedText(snapshot, failed, stem) ?? misplacedPath(snapshot, failed, stem);
  const isSure = slip || /^\.\.?\/|\.md$/i.test(stem);
  if (!isSure || isWithinAny(asidesOf(importer.content), mention.start)) return "word";
  if (slip) return slip;
  const wanted = pathOf(snapshot, base, stem) ?? path;
  if (snapshot.isIgnored(wanted) || snapshot.resolve(wanted).kind !== "missing") return undefined;
  const why = stem.includes("*") ? "patterns are not expanded" : `there is no ${excerpt(wanted)}`;
  return {
    ...failed,
    why,
    help: "Correct the path, or remove the import. If it is only a mention, put it in backticks.",
  };
}

function gluedText(snapshot: Snapshot, failed: Import, stem: string): BrokenImport | undefined {
  const { importer, base, mention } = failed;
  const rest = mention.target.slice(stem.length);
  const meant = rest ? fileAt(snapshot, pathOf(snapshot, base, stem)) : undefined;
  if (meant === undefined) return undefined;
  const space = edit(importer.path, insert(mention.end - rest.length, " "));
  return {
    ...failed,
    meant,
    why: `"${excerpt(rest, 12)}" counts as part of the path`,
    help: `Put a space after @${stem}.`,
    // A space would break emphasis, or a link to a heading.
    fix: /^[*_#]/.test(rest) ? undefined : safe(`put a space after @${stem}`, space),
  };
}

function misplacedPath(snapshot: Snapshot, failed: Import, stem: string): BrokenImport | undefined {
  const { importer, base, mention } = failed;
  // Without an extension, `@license` would be taken for LICENSE.
  if (!UP_TO_EXTENSION.test(stem)) return undefined;
  const [fromRoot, asWritten] = [pathOf(snapshot, ROOT, stem), pathOf(snapshot, base, stem)];
  const inRoot = fileAt(snapshot, fromRoot);
  // A package's `@AGENTS.md` means its own, never the one at the root.
  const isOwnName = /^(?:\.\/)?(?:AGENTS|CLAUDE|GEMINI|README)\.md$/.test(stem) && base !== ".github";
  const moved =
    fromRoot !== undefined && inRoot !== undefined && inRoot !== importer.path && !isOwnName ? [fromRoot] : [];
  const recased = asWritten === undefined ? undefined : findInAnyCase(snapshot, asWritten);
  const [only, other] = recased === undefined ? moved : [...moved, recased];
  if (only === undefined) return undefined;
  const relative = relativePath(base, only);
  const written = stem.startsWith("./") && !relative.startsWith("../") ? `./${relative}` : relative;
  const change = edit(
    importer.path,
    replace({ start: mention.start + 1, end: mention.start + 1 + stem.length }, written),
  );
  // Through a symlink in another directory, the path may be right for whoever reads the target itself.
  const isCertain = other === undefined && parentOf(importer.path) === base && !/\s/.test(written);
  return {
    ...failed,
    meant: fileAt(snapshot, only),
    why: moved.length ? `it looks for ${excerpt(failed.path)}` : "the letter case differs",
    help: `${moved.length ? "Imports are relative to their own file. " : ""}Write @${written}.`,
    fix: isCertain ? safe(`corrected @${stem} to @${written}`, change) : undefined,
  };
}

function fileAt(snapshot: Snapshot, path: string | undefined): string | undefined {
  const resolution = path === undefined ? undefined : snapshot.resolve(path);
  return resolution?.kind === "file" ? resolution.path : undefined;
}

/** The code blocks of a text. If it cannot be parsed, all of it may be code. */
export const codeBlocksOf = oncePer(({ text }: Content): Span[] => {
  const blocks = lexBlocks(text, startOf(text));
  if (!blocks) return [{ start: 0, end: text.length }];
  return blocks.flatMap((block) => {
    if (block.token.type === "code") return [block];
    // A fence in a list or a quote has no place of its own, so its markers are paired by hand.
    const markers = [...text.slice(block.start, block.end).matchAll(/^[ \t>]*(?:`{3,}|~{3,})/gm)];
    const offsets = [...markers.map(({ index }) => block.start + index), block.end];
    return markers.flatMap((_, at) => (at % 2 ? [] : [{ start: offsets[at] ?? 0, end: offsets[at + 1] ?? 0 }]));
  });
});

/** Where an import is shown or put aside rather than meant. */
const asidesOf = oncePer((content: Content): Span[] => [...codeBlocksOf(content), ...commentsOf(content.text)]);

/** One report for each, unless the agent gets the file some other way. */
export function* importReports(project: Project, agent: AgentModel, broken: Iterable<BrokenImport>): Generator<Report> {
  const starts = inspectedStarts(project);
  const isReached = (meant: string): boolean =>
    starts.some((start) => reachedPaths(project, agent.id, start).has(meant));
  const seen = new Set<string>();
  for (const { importer, mention, path, meant, why, help, fix } of broken) {
    const key = `${importer.path}\0${mention.start}`;
    if (seen.has(key)) continue;
    if (seen.add(key).size > MAX_REPORTS) return;
    if (meant !== undefined && isReached(meant)) continue;
    yield {
      path: importer.path,
      span: { start: mention.start, end: mention.end },
      subject: `import:${mention.target}`,
      message: `${agent.name} loads nothing for @${excerpt(mention.target)}: ${why}`,
      help,
      related: [path, ...(meant === undefined ? [] : [meant])].map((involved) => ({ path: involved })),
      fix,
    };
  }
}
