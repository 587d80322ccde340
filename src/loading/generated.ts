// Files that a tool writes. An edit to one would be lost at its next run.

import { oncePer } from "../collections.ts";
import type { Project } from "../model/project.ts";
import type { Content } from "../snapshot/content.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { commentsOf } from "../text/markdown.ts";
import { GENERATORS } from "./names.ts";

const BANNER_LINES = 5;
const MAX_BANNER_LENGTH = 4096;

/** The conventional banners, each from the start of a clause. */
const BANNERS = [
  /^(?:this (?:file|document) (?:is |was |has been )?|file |code |\S+\.md (?:is |was )?)?(?:auto(?:matically)?[- ]?|machine[- ]|@)?(?:generated|compiled)(?: automatically| file)?(?:$| (?:by|from|with|using|via|on|at)\b)/i,
  /^(?:please )?(?:do not|don't) (?:manually )?(?:edit|modify)(?: this (?:file|document))?(?: manually| by hand| directly)?$/i,
  /^(?:このファイルは.*)?自動生成(?:ファイル)?(?:$|され|です)/,
];
const CLAUSE_END = /[.,:;!]\s|[.!]$|\s-+\s|[\n()[\]*—–。、：]/;
const HINT = /generated|compiled from|do not edit|自動生成/i;
/** Outside a comment, "Do not edit" may well be a rule for the agent. */
const ABOUT_ITSELF = /this (?:file|document)|auto-?generated|このファイル/i;
const OTHER_FILES = /\bfiles\b|[\w*]\/(?![\w./-]*\.md)/i;

interface Generation {
  /** The generator's folder or config, if it is one that we know. */
  readonly source?: string;
  /** The comment that says so. */
  readonly banner?: string;
  /** False if a comment only hints at it, or the banner is no comment. Such a file is judged as if people wrote it, but no fix edits it. */
  readonly isSure: boolean;
}

/** Undefined if people write the file. */
export function generationOf(
  { snapshot, knownAgents }: Pick<Project, "snapshot" | "knownAgents">,
  path: string,
): Generation | undefined {
  const source = generatorIn(snapshot);
  const isCopiedFrom = (folder: string): boolean =>
    path.startsWith(`${folder}/`) && snapshot.entry(`${source}skills${path.slice(folder.length)}`) !== undefined;
  if (source && knownAgents.some(({ guides, skills }) => guides.includes(path) || skills?.folders.some(isCopiedFrom)))
    return { source, isSure: true };
  const content = snapshot.read(path)?.content;
  return content && bannerOf(content);
}

export function isGenerated(project: Project, path: string): boolean {
  return generationOf(project, path)?.isSure ?? false;
}

/** Whether a file's banner names `name` as its source. */
export function isGeneratedFrom(content: Content, name: string): boolean {
  const { isSure, banner } = bannerOf(content) ?? {};
  return Boolean(isSure && banner?.includes(name));
}

/** The folder or config of a tool that writes every agent's files. */
export function generatorIn(snapshot: Snapshot): string | undefined {
  return GENERATORS.find((name) => snapshot.resolve(name).kind !== "missing");
}

const bannerOf = oncePer(({ text }: Content): Generation | undefined => {
  // A comment may start in these lines and end below them.
  const head = `${text.slice(0, MAX_BANNER_LENGTH).split("\n", BANNER_LINES).join("\n")}-->`;
  const comments = [...commentsOf(head)].map(({ start, end }) => head.slice(start + 4, end - 3));
  if (comments.some(isBanner)) return { banner: comments.join("\n"), isSure: true };
  const isHinted =
    comments.some((comment) => HINT.test(comment) && !OTHER_FILES.test(comment)) ||
    head.split("\n").some((line) => ABOUT_ITSELF.test(line) && isBanner(line));
  return isHinted ? { isSure: false } : undefined;
});

function isBanner(comment: string): boolean {
  const clauses = comment.split(CLAUSE_END).map((clause) => clause.replace(/^[^\p{L}@]+/u, "").trimEnd());
  // In "dist/ is generated; do not edit", the second clause is about the first.
  const subject = clauses.findIndex((clause) => OTHER_FILES.test(clause));
  const own = subject < 0 ? clauses : clauses.slice(0, subject + 1);
  return own.some((clause) => BANNERS.some((banner) => banner.test(clause)));
}
