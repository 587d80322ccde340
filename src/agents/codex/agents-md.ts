import { unsafe } from "../../edits/fixes.ts";
import { audienceOf } from "../../loading/audience.ts";
import { swapWithImporter } from "../../loading/guides/bridges.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { directoriesHolding, isBlank } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { childOf, joinPath, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { withoutComments } from "../../text/markdown.ts";
import { chainAt } from "./chain.ts";
import { OVERRIDE } from "./config.ts";

const MAX_POINTER_BYTES = 1024;

export function* agentsMdLosses(project: Project): Generator<FoundLoss<"agents-md-unread">> {
  for (const directory of directoriesHolding(project.snapshot, [AGENTS_MD])) {
    const losses = [...lossesIn(project, directory)];
    if (losses.length && audienceOf(project, childOf(directory, AGENTS_MD)) === "agent") yield* losses;
  }
}

function* lossesIn(project: Project, directory: string): Generator<FoundLoss<"agents-md-unread">> {
  const { snapshot } = project;
  const path = childOf(directory, AGENTS_MD);
  const { file, path: winner } = chainAt(snapshot, directory).links.at(-1) ?? {};
  if (!file) return;
  if (winner === path) yield* unexpandedImport(project, path, file);
  if (winner !== childOf(directory, OVERRIDE) || !isBlank(file.content)) return;
  const hidden = snapshot.read(path);
  if (!hidden || isBlank(hidden.content)) return;
  yield { at: { path: winner }, data: { why: "empty-override", guide: path, start: directory } };
}

function* unexpandedImport(
  { snapshot }: Project,
  path: string,
  { content, path: real }: TextFile,
): Generator<FoundLoss<"agents-md-unread">> {
  if (content.size > MAX_POINTER_BYTES || !content.text.includes("CLAUDE.md")) return;
  const word = withoutComments(content.text)
    .replace(/^\uFEFF?#.*/gm, "")
    .trim();
  if (!/^@\S+$/.test(word) || nameOf(word.slice(1)) !== "CLAUDE.md") return;
  const target = snapshot.read(joinPath(parentOf(path), word.slice(1)));
  if (!target || target.path === real || isBlank(target.content)) return;
  // A link to a file further up brings nothing that Codex has not had.
  const { links, config } = chainAt(snapshot, parentOf(path));
  if (links.some(({ file }) => file?.path === target.path)) return;
  const start = content.text.lastIndexOf(word);
  const span = { start, end: start + word.length };
  const areSiblings = real === path && target.path === childOf(parentOf(path), "CLAUDE.md");
  const isTooLong = (links.at(-1)?.spent ?? 0) + content.size - word.length + target.content.size > config.budget;
  const swap = areSiblings && !isTooLong ? swapWithImporter({ path, content }, span, target) : undefined;
  yield {
    at: { path: real, span },
    data: { why: "unexpanded", guide: path, start: parentOf(path), word, target: target.path, isTooLong },
    fix: swap && unsafe(...swap),
  };
}
